import { readFileSync } from 'node:fs'
import { inspectSave, loadWorld, type Scenario, startScenario, type World } from 'murmura'
import type { Subject } from './subjects.ts'

/** The tick at which a save is taken. The frozen worlds are timed to be in mid-action then. */
export const SAVE_TICK = 120
/** The tick at which hashes are pinned. */
export const PIN_TICK = 240
const MAX_COUNT = 100

/** A scenario's world at its start, small enough to keep files and tests light. */
export function startSmall(scenario: Scenario): Promise<World> {
  const { count } = scenario.params
  return startScenario(scenario, { params: typeof count === 'number' ? { count: Math.min(count, MAX_COUNT) } : {} })
}

/** A world with the subject's save loaded. */
export async function resume({ scenario, saveFile }: Subject): Promise<World> {
  const bytes = readFileSync(saveFile)
  const world = await startScenario(scenario, { params: inspectSave(bytes).scenario?.params })
  loadWorld(world, bytes, { file: saveFile })
  return world
}

/** Whether a save has walkers. Their movement may improve, so such a save is judged by outcomes and has no pin. */
export function hasWalkers({ saveFile }: Subject): boolean {
  return inspectSave(readFileSync(saveFile)).components.some(({ name }) => name === 'Walker')
}

/** Runs a world to the pinned tick, disposes of it and returns its hash there. */
export function finalHash(world: World): string {
  world.step(PIN_TICK - world.tick)
  const hash = world.hash()
  world.dispose()
  return hash
}
