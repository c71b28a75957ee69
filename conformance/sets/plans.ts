import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startScenario } from 'murmura'
import { Crowd, evacuationScenario, type ParsedFloorPlan, parseFloorPlan, parseJuPedSim } from 'murmura/crowd'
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

/** Runs a scenario of JuPedSim's web app within its own time limit. Where a start has one exit, all must take that one. */
async function checkWebScenario(folder: string, configFile: string): Promise<void> {
  const geometryFile = configFile.replace('.config.json', '.wkt')
  const [config, geometry] = [configFile, geometryFile].map((file) => readFileSync(join(folder, file), 'utf8'))
  const { scenario, ignored } = await parseJuPedSim({ config, configFile, geometry, geometryFile })
  assert.ok(ignored.includes('config.simulation_settings.simulationParams.mass'), 'An unused key is not listed')
  const { distributions, journeys } = JSON.parse(config)
  const wanted: Record<string, number> = {}
  for (const { stages } of journeys)
    wanted[stages.at(-1)] = (wanted[stages.at(-1)] ?? 0) + distributions[stages[0]].parameters.number
  const world = await startScenario(scenario)
  try {
    const results = world.use(Crowd).recordResults()
    while (!scenario.until?.(world, scenario.params) && world.tick < scenario.ticks) world.step()
    assert.deepEqual(Object.fromEntries(results.read().exits.map(({ name, people }) => [name, people])), wanted)
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'plans',
  async cases(folder) {
    const files = readdirSync(folder).filter((file) => /\.(wkt|dxf|geojson)$/i.test(file))
    const scenarios = readdirSync(folder)
      .filter((file) => file.endsWith('.config.json'))
      .map((file) => ({ name: `${file} empties by its journeys`, run: () => checkWebScenario(folder, file) }))
    return [...(await Promise.all(files.sort().map((file) => casesOf(folder, file)))).flat(), ...scenarios]
  },
})
