import { checkReplay, Position, startScenario } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { Crowd, parseJuPedSim, Walker } from '../src/index.ts'

const box = (x, y, toX, toY) => ({
  type: 'polygon',
  coordinates: [
    [x, y],
    [toX, y],
    [toX, toY],
    [x, toY],
    [x, y],
  ],
})
const geometry = 'POLYGON((0 0, 20 0, 20 10, 0 10, 0 0))'
const start = (parameters, area = box(1, 3, 5, 7)) => ({ ...area, parameters: { radius: 0.2, v0: 1, ...parameters } })
const exits = { west: box(0, 0, 0.5, 10), east: box(19, 0, 20, 10) }
const direct = [{ id: 'j', stages: ['start', 'east'] }]
const base = { exits, distributions: { start: start({ number: 1 }, box(2.7, 4.7, 3.3, 5.3)) }, journeys: direct }
const parse = (config, plan = geometry) => parseJuPedSim({ config: JSON.stringify(config, null, 1), geometry: plan })

async function run(config, { plan = geometry, params = {}, watch = (_world) => {} } = {}) {
  const { scenario } = await parse(config, plan)
  const world = await startScenario(scenario, { params })
  const recorder = world.use(Crowd).recordResults()
  while (!scenario.until!(world, scenario.params) && world.time < 120) {
    world.step()
    watch(world)
  }
  const results = recorder.read()
  return {
    ...results,
    seed: world.seed,
    by: Object.fromEntries(results.exits.map(({ name, people }) => [name, people])),
  }
}

test('people keep to their journey, through another exit too, and those without one take the nearest', async () => {
  const { by } = await run({
    ...base,
    exits: { ...exits, middle: box(9, 0, 10, 10) },
    distributions: { start: start({ number: 6 }), free: start({ number: 4 }, box(10.5, 0, 13, 3)) },
  })
  expect(by).toEqual({ east: 6, middle: 4 })
})

test('a checkpoint holds people, and zones slow them', async () => {
  const plain = (await run(base)).evacuationTime!
  expect(plain).toBeCloseTo(16, 0)
  const checkpoints = { desk: { ...box(10, 0, 11, 10), waiting_time: 5 } }
  const held = await run({ ...base, checkpoints, journeys: [{ id: 'j', stages: ['start', 'desk', 'east'] }] })
  expect(held.evacuationTime).toBeCloseTo(plain + 5, 0)
  const slowed = await run({ ...base, zones: { mud: { ...box(8, -1, 12, 11), speed_factor: 0.5 } } })
  expect(slowed.evacuationTime).toBeCloseTo(plain + 4, 0)
})

test('a flow comes in over its time, splits by the percentages, and is throttled at an exit', async () => {
  const link = (from, to) => ({ from, to, journey_id: 'j' })
  const destinations = [
    { target: 'west', percentage: 80 },
    { target: 'east', percentage: 20 },
  ]
  const config = {
    config: { simulation_settings: { baseSeed: 7 } },
    exits: { ...exits, west: { ...exits.west, enable_throughput_throttling: true, max_throughput: 1 } },
    distributions: {
      start: start({
        number: 60,
        use_flow_spawning: true,
        flow_start_time: 5,
        flow_end_time: 25,
        v0_distribution: 'gaussian',
        v0_std: 0.1,
      }),
    },
    checkpoints: { fork: box(6, 0, 7, 10) },
    journeys: [{ id: 'j', stages: ['start', 'fork', 'east', 'west'] }],
    transitions: [link('start', 'fork'), link('fork', 'east'), link('fork', 'west')],
    waypoint_routing: { fork: { j: { destinations } } },
  }
  const { by, left, exits: out, people, seed } = await run(config)
  expect(seed).toBe(7)
  expect(left.times[1]).toBeCloseTo(5 + 1 / 3, 1)
  expect(by.east + by.west).toBe(60)
  expect(Math.abs(by.west - 48)).toBeLessThan(8)
  expect(out[1].clearedAt! - out[1].firstAt!).toBeGreaterThan(by.west - 1.1)
  expect(people[0].speed.max - people[0].speed.min).toBeGreaterThan(0.2)
  await checkReplay((await parse(config)).scenario, { ticks: 900 })
})

test('pre-movement, a count of its own, and map coordinates', async () => {
  const far = ({ coordinates, ...rest }) => ({
    ...rest,
    coordinates: coordinates.map(([x, y]) => [x + 395_000, y + 5_268_000]),
  })
  const waits = {
    use_premovement: true,
    premovement_distribution: 'uniform',
    premovement_param_a: 3,
    premovement_param_b: 4,
  }
  const config = { exits: { east: far(exits.east) }, distributions: { start: far(start({ number: 2, ...waits })) } }
  const plan = 'POLYGON((395000 5268000, 395020 5268000, 395020 5268010, 395000 5268010, 395000 5268000))'
  const watch = (world) => {
    if (world.tick === 290) for (const e of world.query(Walker).ids()) expect(world.get(e, Position).x).toBeLessThan(5)
  }
  const { by, people } = await run(config, { plan, params: { count: 9 }, watch })
  expect(by).toEqual({ east: 9 })
  expect([people[0].preMovement.min >= 3, people[0].preMovement.max <= 4]).toEqual([true, true])
})

test('keys that have no effect are listed once each, and another model is warned of', async () => {
  const { ignored, warnings } = await parse({
    ...base,
    note: 'hello',
    config: { simulation_settings: { simulationParams: { model_type: 'SocialForceModel', mass: 80 } } },
    exits: { west: { ...exits.west, colour: 1 }, east: { ...exits.east, colour: 2 } },
  })
  expect(ignored.toSorted()).toEqual(['config.simulation_settings.simulationParams.mass', 'exits.*.colour', 'note'])
  expect(warnings).toEqual([expect.stringMatching(/^config\.json:\d+:\d+: .*model_type is "SocialForceModel"/)])
})

test.each([
  [{ exits: {} }, /exits is empty/],
  [{ exits: [] }, /exits is empty/],
  [
    { distributions: { start: start({ number: 'ten' }) } },
    /config\.json:\d+:\d+: distributions\.start\.parameters\.number must be a number from 0 to 1000000, but is "ten"/,
  ],
  [{ distributions: { start: box(1, 1, 2, 2) } }, /distributions\.start\.parameters is missing/],
  [{ distributions: { start: start({ number: 1, use_premovement: true }) } }, /Give it "premovement_param_a"/],
  [{ distributions: { start: start({ number: 1, use_flow_spawning: true }) } }, /flow_end_time must be after/],
  [{ exits: { east: box(30, 0, 31, 1) } }, /exits\.east is not on the floor of geometry\.wkt/],
  [{ journeys: [{ id: 'j', stages: ['start', 'eats'] }] }, /journeys\.0 names the stage "eats".*east/],
  [
    { checkpoints: { desk: box(9, 0, 10, 1) }, journeys: [{ id: 'j', stages: ['start', 'desk'] }] },
    /leads nowhere from "desk"/,
  ],
])('refuses %j', (change, message) => expect(parse({ ...base, ...change })).rejects.toThrow(message))
