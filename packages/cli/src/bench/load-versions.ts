import type { Params, Part, Scenario } from '@murmura/ecs-core'
import { loadExports, scenarioIn } from '../loader/load-scenario.ts'
import { asScenario, isSystem } from './subject.ts'

/** Each module exports a scenario, or a system and the `parts` of its entities. A system without any gets the first's. */
export async function loadVersions(targets: readonly string[], params?: Params): Promise<Scenario[]> {
  const versions: Scenario[] = []
  let parts: Part[] | undefined
  for (const target of targets) {
    const exports = await loadExports(target, params)
    parts = (exports.parts as Part[] | undefined) ?? parts
    versions.push(isSystem(exports.default) ? asScenario(exports.default, parts) : scenarioIn(exports, target))
  }
  return versions
}
