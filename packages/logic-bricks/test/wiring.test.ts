import { checkReplay, child, f32, named, Position, prefab, scenario, startScenario } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import arena from '../../../demos/scenarios/brick-arena/index.ts'
import {
  actuator,
  brickSet,
  controller,
  linked,
  logicBricks,
  property,
  scriptComponent,
  sensor,
  toMermaid,
} from '../src/index.ts'
import { Count, setOf, start } from './support.ts'

const bump = actuator.property(Count, { add: 1 })

test.each([
  ['and', '0001'],
  ['or', '0111'],
  ['nand', '1110'],
  ['nor', '1000'],
  ['xor', '0100'],
  ['xnor', '1011'],
])('%s of none to three positive sensors', async (gate, wanted) => {
  const { world } = await start()
  const set = setOf([
    controller[gate](
      [1, 2, 3].map((min) => sensor.property(Count, { min, level: true })),
      actuator.motion({ location: { x: 1 } }),
    ),
  ])
  const ids = [0, 1, 2, 3].map((value) => world.spawn(set, Count({ value })))
  world.step()
  expect(ids.map((e) => world.get(e, Position).x).join('')).toBe(wanted)
})

test.each([
  ['on and not false', 1],
  ['-7 / 2 == -3 && -7 % 2 == -1', 1],
  ['"a" + 1.5 == "a1.500000"', 1],
  ['IF(count > 0, 1 / count)', 0],
  ['', 0],
  ['1 / count', 0],
])('expression %s', async (source, wanted) => {
  const { world, after, errors } = await start()
  expect(
    after(1, world.spawn(setOf([controller.expression({ on: sensor.always() }, bump, source)])), Count).value,
  ).toBe(wanted)
  expect(errors).toHaveLength(source === '1 / count' ? 1 : 0)
})

test('mistakes are refused when the set is built', () => {
  for (const [source, problem] of [
    ['1 AND 1', /AND cannot take integer/],
    ['cuont', /Did you mean "count"/],
    ['1 2', /character 3/],
  ]) {
    expect(() => setOf([controller.expression([], bump, source)])).toThrow(problem)
  }
  expect(() => setOf({ states: { idle: [controller.and([], actuator.state('idel'))] } })).toThrow(/Did you mean "idle"/)
  expect(() => controller.and(bump, sensor.always())).toThrow(/its sensors, then its actuators/)
  expect(() => sensor.near({ distanse: 1 })).toThrow(/Did you mean "distance"/)
})

test('script controllers see status, pulse by themselves, and run first with priority', async () => {
  const { world, after } = await start()
  const log = []
  const blip = sensor.delay({ duration: { ticks: 2 }, pulseTrue: true })
  const first = ({ sensors, actuators }) => [log.push(sensors.blip.status), actuators.bump.activate()]
  const e = world.spawn(
    setOf([
      controller.script(sensor.always(), [], () => log.push('late')),
      controller.script({ blip }, { bump }, first, { priority: true }),
    ]),
  )
  expect([after(5, e, Count).value, log]).toEqual([3, ['justActivated', 'late', 'active', 'justDeactivated']])
})

test('links stay in each copy of a prefab, and are cut for good', async () => {
  const { world } = await start()
  const gun = child(named('gun'), setOf({ actuators: { bump } }))
  const Tank = prefab('Tank', setOf([controller.and(sensor.always({ pulseTrue: true }), linked('gun', bump))]), gun)
  const [left, right] = [world.spawn(Tank), world.spawn(Tank)].map((tank) => world.children(tank)[0])
  world.step(2)
  world.despawn(left)
  world.step(2)
  expect(world.get(right, Count).value).toBe(4)
})

test('script components start, update children first, survive faults and are disposed of', async () => {
  const { world, errors } = await start()
  const log = []
  const Logger = scriptComponent('Logger', {
    args: { id: f32() },
    state: { ticks: f32() },
    start: ({ args }) => args.id === 3 && JSON.parse('{'),
    update: ({ args, state }) => log.push(`${args.id}:${++state.ticks}`),
    dispose: ({ args }) => log.push(`-${args.id}`),
  })
  const root = world.spawn(Logger({ id: 1 }), child(Logger({ id: 2 })), child(Logger({ id: 3 })))
  world.step(3)
  world.despawn(root)
  expect([log.join(' '), errors.length]).toEqual(['2:1 1:1 2:2 1:2 -1 -2', 1])
})

const Age = property('age', 'timer')
const Cycling = brickSet('Cycling', {
  states: {
    go: [
      controller.and(sensor.always({ pulseTrue: true, skip: 1 }), [bump, actuator.motion({ location: { x: 1 } })]),
      controller.expression(
        sensor.property(Count, { changed: true, tap: true }),
        actuator.state('<wait>'),
        'count % 3 == 0',
      ),
    ],
    '<wait>': [
      controller.and(sensor.delay({ delay: { ticks: 3 } }), [
        actuator.state(['go', '<wait>'], 'change'),
        actuator.property(Age, { assign: 0 }),
      ]),
    ],
  },
})

test('each of a crowd does what it does alone', async () => {
  async function run(counts) {
    const { world } = await start()
    const ids = counts.map((value) => world.spawn(Cycling(value % 2 ? 'go' : '<wait>'), Count({ value })))
    world.step(25)
    return ids.map((e) => [world.get(e, Count).value, world.get(e, Position).x])
  }
  const alone = []
  for (let value = 0; value < 6; value++) alone.push(...(await run([value])))
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(5), { minLength: 70, maxLength: 99 }), async (counts) => {
      expect(await run(counts)).toEqual(counts.map((value) => alone[value]))
    }),
    { seed: 1, numRuns: 5 },
  )
})

test('diagrams and the inspector show the wiring', async () => {
  expect(toMermaid(Cycling)).toContain('sensor0 --> controller0\n  controller0 --> actuator0')
  expect(toMermaid(Cycling)).not.toContain('<wait>')
  const { world } = await start()
  expect(Cycling.options.describe(world, world.spawn(Cycling))).toMatchObject({ detail: 'go', children: { length: 3 } })
})

test('sets restore and replay', { timeout: 60_000 }, async () => {
  await checkReplay(
    scenario('cycling', {
      ticks: 60,
      world: () => ({ capacity: 64, plugins: [logicBricks()] }),
      setup: (world) => void world.spawnMany(40, Cycling),
    }),
  )
  await checkReplay(arena, { ticks: 240 })
})

test('the arena can be won', { timeout: 60_000 }, async () => {
  const world = await startScenario(arena)
  world.step(arena.ticks)
  expect(arena.counters(world)).toMatchObject({ coins: 5, won: 1 })
  world.dispose()
})

test("a link keeps another entity's sensor awake and its actuator on, for as long as the controller is active", async () => {
  const { world, bricks, after } = await start()
  const [ready, move] = [sensor.always(), actuator.motion({ location: { x: 1 } })]
  const cart = world.spawn(named('cart'), setOf({ sensors: { ready }, actuators: { move } }))
  const Driver = setOf({ states: { on: [controller.and(linked('cart', ready), linked('cart', move))], off: [] } })
  const driver = world.spawn(Driver)
  expect(after(4, cart).x).toBe(4)
  bricks.setStates(driver, Driver, ['off'])
  expect([after(4, cart).x, bricks.isPositive(cart, ready), bricks.isOn(cart, move)]).toEqual([5, false, false])
})

test('a custom actuator has its own columns, and stops when the set is removed', async () => {
  const { world } = await start()
  const log = []
  const counter = actuator.custom({
    type: 'Counter',
    continuous: true,
    fields: { runs: f32() },
    setup: ({ store }) => ({ run: (e) => store.runs[e]++, stop: (e) => log.push(store.runs[e]) }),
  })
  const set = setOf([controller.and(sensor.always(), counter)])
  const e = world.spawn(set)
  world.step(3)
  world.remove(e, set)
  world.step()
  expect(log).toEqual([3])
})
