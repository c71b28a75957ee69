import type { Part, Scenario } from '@murmura/ecs-core'
import { paramValue } from '../commands/arguments.ts'
import { Progress } from '../io/progress.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import { type Exports, loadExports, scenarioIn } from '../loader/load-scenario.ts'
import { bench } from './bench.ts'
import type { BenchOptions } from './options.ts'
import { describeRegressions } from './output/tables.ts'
import { formatBench } from './output/text.ts'
import { asScenario, isSystem } from './subject.ts'

export interface BenchFlags extends Omit<BenchOptions, 'vs'> {
  readonly vs?: string
  readonly param?: Readonly<Record<string, string>>
  readonly json?: boolean
}

/** A module exports a scenario, or a system and the `parts` of its entities. */
function subjectIn(exports: Exports, target: string, fallback?: Exports): Scenario {
  if (!isSystem(exports.default)) return scenarioIn(exports, target)
  return asScenario(exports.default, (exports.parts ?? fallback?.parts) as Part[] | undefined)
}

export async function benchFiles(
  target: string,
  { vs: other, param = {}, json, ...options }: BenchFlags,
): Promise<void> {
  const print = json ? reserveStandardOutput() : console.log
  const exports = await loadExports(target)
  const subject = subjectIn(exports, target)
  const vs = other === undefined ? undefined : subjectIn(await loadExports(other), other, exports)
  const params = Object.fromEntries(
    Object.entries(param).map(([name, list]) => [
      name,
      list.split(',').map((text) => paramValue(text, subject.params[name])),
    ]),
  )
  const progress = new Progress()
  const onProgress = (done: number, total: number): void => progress.update(subject.name, done, total)
  const result = await bench(subject, { ...options, params, vs, onProgress }).finally(() => progress.end())
  print(json ? JSON.stringify(result, null, 2) : formatBench(result))
  for (const file of [options.csv, options.html, options.trace]) if (file) console.error(`Wrote ${file}`)
  if (json) for (const line of describeRegressions(result)) console.error(line)
  if (result.regressions?.length) process.exitCode = 1
}
