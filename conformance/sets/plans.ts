import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startScenario } from 'murmura'
import { Crowd, evacuationScenario, type ParsedFloorPlan, parseFloorPlan } from 'murmura/crowd'
import { type ConformanceCase, conformanceSet } from '../set.ts'

/** Seconds without progress after which a run has failed. */
const PATIENCE = 60
/** A real building whose file has no exits. These are its two outer doors. */
const BUILDING = {
  file: 'BUW.wkt',
  params: { count: 500, exits: '30.01 8.27 32.07 8.9; 58.1 26.8 58.73 28.85' },
  seeds: [1, 2, 3, 4, 5, 6, 7, 8],
}

/** Runs what `murmura run PLAN` runs, and checks that everyone leaves by an exit. */
async function checkEmpties(plan: ParsedFloorPlan, seed?: number, given = {}): Promise<void> {
  const scenario = evacuationScenario(plan)
  const params = { ...scenario.params, ...given }
  const world = await startScenario(scenario, { seed, params })
  try {
    const crowd = world.use(Crowd)
    const watch = crowd.watchProgress()
    while (!scenario.until?.(world, params) && world.tick < scenario.ticks && watch.stalledFor < PATIENCE) world.step()
    const { left, text } = crowd.report()
    assert.equal(left, 0, `After ${Math.round(world.time)} s: ${text}`)
    assert.ok(params.count > 0, 'Nobody was inside')
    assert.equal(scenario.counters?.(world, params).out, params.count, 'Not everyone left by an exit')
  } finally {
    world.dispose()
  }
}

async function casesOf(folder: string, file: string): Promise<ConformanceCase[]> {
  const reading = parseFloorPlan(readFileSync(join(folder, file)), { file })
  const cases: ConformanceCase[] = [{ name: `${file} loads`, run: () => reading }]
  const plan = await reading.catch(() => undefined)
  if (plan === undefined) return cases
  if (plan.exits.length > 0) cases.push({ name: `${file} empties`, run: () => checkEmpties(plan) })
  for (const seed of file === BUILDING.file ? BUILDING.seeds : []) {
    cases.push({ name: `${file} empties with seed ${seed}`, run: () => checkEmpties(plan, seed, BUILDING.params) })
  }
  return cases
}

export default conformanceSet({
  source: 'plans',
  async cases(folder) {
    const files = readdirSync(folder).filter((file) => /\.(wkt|dxf|geojson)$/i.test(file))
    return (await Promise.all(files.sort().map((file) => casesOf(folder, file)))).flat()
  },
})
