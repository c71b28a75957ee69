import { describe, expect, test } from 'vitest'
import {
  createWorld,
  entity,
  event,
  f32,
  inputAction,
  inputAxis,
  Lifetime,
  phase,
  plugin,
  SystemError,
  type SystemOptions,
  scenario,
  service,
  startScenario,
  string,
  system,
} from '../src/index.ts'

function recorder() {
  const log: string[] = []
  const make = (name: string, options?: SystemOptions) => system(name, () => () => void log.push(name), options)
  return { log, make }
}

describe('order', () => {
  test('phases come first, then before and after, then the order of listing', async () => {
    const { log, make } = recorder()
    const think = phase('think', { before: 'update' })
    const base = plugin('base', { systems: [make('base')] })
    const plugins = [plugin('extra', { requires: [base], systems: [make('extra')] })]
    const systems = [
      make('late', { phase: 'late' }),
      make('b', { after: ['c', make('absent')] }),
      make('c'),
      make('first', { before: 'base' }),
      make('plan', { phase: phase('plan', { after: think }) }),
      make('think', { phase: think }),
    ]
    ;(await createWorld({ plugins, systems })).step()
    expect(log).toEqual(['think', 'plan', 'first', 'base', 'extra', 'c', 'b', 'late'])
  })

  test('impossible schedules are refused by name', async () => {
    const { make } = recorder()
    const refusal = (...systems: ReturnType<typeof make>[]) => expect(createWorld({ systems })).rejects
    await refusal(make('a', { before: 'b' }), make('b', { before: 'c' }), make('c', { before: 'a' })).toThrow(
      /cycle: "a" before "b" before "c" before "a"/,
    )
    await refusal(make('a', { after: 'b' }), make('b', { phase: 'late' })).toThrow(
      /"a" must run after "b", but its phase/,
    )
    await refusal(make('aim', { after: 'mvoe' }), make('move')).toThrow(/Did you mean "move"/)
    await refusal(make('a'), make('a')).toThrow(/two systems named "a"/)
    await refusal(system('lazy', (() => {}) as never)).toThrow(/"lazy" must return its step/)
    expect(() => make('a', { phase: 'updaet' as never })).toThrow(/Did you mean "update"/)
    await expect(createWorld({ capasity: 1 } as never)).rejects.toThrow(/Did you mean "capacity"/)
    await expect(createWorld({ plugins: [plugin('p', {}), plugin('p', {})] })).rejects.toThrow(/listed twice/)
  })

  test('run conditions and every-Nth-tick systems', async () => {
    const runs: number[][] = []
    const slow = system(
      'slow',
      () =>
        ({ tick, dt }) =>
          void runs.push([tick, dt]),
      { every: 4, offset: 1, when: (world) => world.tick !== 5 },
    )
    ;(await createWorld({ tickRate: 8, systems: [slow] })).step(10)
    expect(runs).toEqual([
      [1, 0.5],
      [9, 0.5],
    ])
  })

  test('a system that throws is reported with its name and tick, and the world can go on', async () => {
    let fuse = 3
    const bomb = system('bomb', () => () => {
      if (fuse-- === 0) throw new RangeError('boom')
    })
    const world = await createWorld({ systems: [bomb] })
    const failure = await Promise.resolve()
      .then(() => world.step(10))
      .catch((error) => error)
    expect(failure).toBeInstanceOf(SystemError)
    expect([failure.message, failure.cause.name]).toEqual(['System "bomb" failed at tick 3: boom', 'RangeError'])
    world.step(2)
    expect(world.tick).toBe(6)
  })

  test('plugins may set up asynchronously, keep locals and offer services', async () => {
    const Counter = service<{ count: number }>('Counter', 'counter()')
    const counter = plugin('counter', {
      async setup(world) {
        await Promise.resolve()
        world.provide(Counter, world.local({ count: 0 }))
      },
    })
    const count = system('count', (world) => () => void world.use(Counter).count++)
    const world = await createWorld({ plugins: [counter], systems: [count] })
    const start = world.snapshot()
    world.step(3)
    expect(world.use(Counter).count).toBe(3)
    world.restore(start)
    expect(world.use(Counter).count).toBe(0)
    expect(() => world.local({})).toThrow(/only in the set-up/)
    const bare = await createWorld()
    expect(() => bare.use(Counter)).toThrow(/Add counter\(\)/)
  })

  test('the profiler reports every system', async () => {
    const world = await createWorld({ systems: [recorder().make('half', { every: 2 })] })
    world.step(10)
    const { tick, systems } = world.profiler.report()
    expect([tick.runs, systems[0].name, systems[0].runs]).toEqual([10, 'half', 5])
    expect(tick.p99).toBeGreaterThanOrEqual(tick.median)
    world.profiler.reset()
    expect(world.profiler.report().tick.runs).toBe(0)
  })
})

describe('time', () => {
  test('frames of any length add up to fixed ticks', async () => {
    const world = await createWorld()
    for (let frame = 0; frame < 144; frame++) world.advance(1 / 144)
    expect(world.tick).toBe(60)
    expect([world.advance(1.5 / 60), world.alpha]).toEqual([1, expect.closeTo(0.5)])
    world.paused = true
    expect([world.advance(1), world.alpha]).toEqual([0, expect.closeTo(0.5)])
    world.paused = false
    world.timeScale = 10
    expect(world.advance(1 / 60)).toBe(10)
  })

  test('a frame of 30 seconds runs a bounded number of ticks and leaves no debt', async () => {
    const world = await createWorld()
    expect([world.advance(30), world.advance(1 / 60)]).toEqual([5, 1])
  })

  test.each([undefined, Number.NaN, -1])('advancing by %s names the argument', async (seconds) => {
    const world = await createWorld()
    expect(() => world.advance(seconds as number)).toThrow(/world\.advance: "seconds" must be a finite number/)
  })

  test.each([
    [30, 1],
    [60, 0.1],
    [144, 600],
  ])('at %i Hz a lifetime of %d s ends on its tick', async (tickRate, seconds) => {
    const world = await createWorld({ capacity: 1, tickRate })
    const id = world.spawn(Lifetime({ seconds }))
    world.step(seconds * tickRate - 1)
    expect(world.alive(id)).toBe(true)
    world.step()
    expect(world.alive(id)).toBe(false)
  })
})

describe('events', () => {
  const Ping = event('Ping', { value: f32(-1), from: entity(), note: string('hi') })

  test('every reader sees every event once, before or after the emitter and at any rate', async () => {
    const seen: Record<string, number[]> = { before: [], after: [], slow: [], host: [] }
    const reader = (name: string, every = 1) =>
      system(
        name,
        (world) => {
          const pings = world.events(Ping)
          return () => {
            for (const row of pings.rows()) seen[name].push(pings.columns.value[row])
          }
        },
        { every },
      )
    const emitter = system(
      'emit',
      (world) =>
        ({ tick }) =>
          void (tick < 10 && world.events(Ping).emit({ value: tick })),
    )
    const world = await createWorld({ systems: [reader('before'), reader('slow', 3), emitter, reader('after')] })
    world.events(Ping).listen(({ value }) => seen.host.push(value))
    world.events(Ping).emit()
    world.step(5)
    expect(world.events(Ping).read()).toEqual([{ value: 4, from: undefined, note: 'hi' }])
    world.step(15)
    for (const values of Object.values(seen)) expect(values).toEqual([-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
    expect(world.events(Ping).count).toBe(0)
  })

  test('events emitted while reading wait for the next turn', async () => {
    const counts: number[] = []
    const echo = system('echo', (world) => () => {
      const pings = world.events(Ping)
      for (const ping of pings.read()) pings.emit(ping)
      counts.push(pings.count)
    })
    const world = await createWorld({ systems: [echo] })
    world.events(Ping).push()
    world.step(3)
    expect(counts).toEqual([1, 1, 1])
  })

  test('the limit and bad values are clear errors', async () => {
    const rare = (await createWorld()).events(event('Rare', { value: f32() }, { limit: 1 }))
    expect(() => rare.emit({ valu: 1 } as never)).toThrow(/Did you mean "value"/)
    rare.emit()
    expect(() => rare.emit()).toThrow(/More than 1 Rare events.*"limit"/)
  })
})

describe('input', () => {
  const Jump = inputAction('jump', 'Space', 'Pad0.South')
  const Steer = inputAxis('steer', { negative: ['KeyA'], positive: ['KeyD'], analog: ['Pad0.LeftX'] })

  test('edges last one tick, and a tap between two ticks is not lost', async () => {
    const world = await createWorld()
    const { input } = world
    const after = (feed: () => void) => {
      feed()
      world.step()
      return [input.down(Jump), input.pressed(Jump), input.released(Jump)].map(Number).join('')
    }
    expect([
      after(() => input.press('Space')),
      after(() => input.hold('Space', true)),
      after(() => input.hold('Space', false)),
      after(() => [input.press(Jump), input.release(Jump)]),
      after(() => {}),
    ]).toEqual(['110', '100', '001', '011', '000'])
    expect(() => input.press('w' as never)).toThrow(/Did you mean "KeyW"/)
  })

  test('axes, the pointer and text', async () => {
    const world = await createWorld()
    const { input } = world
    input.setAxis('Pad0.LeftX', 0.1)
    input.press('KeyA')
    input.movePointer(0.75, 0.5)
    input.nudgePointer(0, 0.125)
    input.scroll(-1)
    input.type('hi')
    expect(input.value(Steer)).toBe(0)
    world.step()
    expect([input.value(Steer), input.pointer, input.typed]).toEqual([
      -1,
      { x: 0.75, y: 0.5, dx: 0.25, dy: 0.125, wheel: -1 },
      'hi',
    ])
    input.setAxis('Pad0.LeftX', 0.5)
    input.placePointer(0, 0)
    world.step()
    expect([input.value(Steer), input.pointer, input.typed]).toEqual([-0.5, { x: 0, y: 0, dx: 0, dy: 0, wheel: 0 }, ''])
  })
})

describe('randomness', () => {
  test('streams follow the seed, ignore each other, and never change', async () => {
    const [first, second, other] = await Promise.all([7, 7, 8].map((seed) => createWorld({ seed })))
    second.random('noise').next()
    const draws = [first, second, other].map((world) => [world.random('loot').next(), world.random('loot').at(5, 1)])
    expect(draws[0]).toEqual(draws[1])
    expect(draws[0]).not.toEqual(draws[2])
    expect(draws[0]).toMatchInlineSnapshot(`
      [
        0.7128772323485464,
        0.6701768122147769,
      ]
    `)
  })

  test('draws are evenly spread, in sequence and across entities and ticks', async () => {
    const world = await createWorld()
    const random = world.random()
    const sources = [
      () => random.next(),
      (index: number) => random.at(index),
      (index: number) => random.at(1, index),
      () => [world.step(), random.at(1)][1]!,
    ]
    for (const source of sources) {
      const pairs = new Array(16).fill(0)
      for (let index = 0; index < 32_000; index += 2)
        pairs[Math.floor(source(index) * 4) * 4 + Math.floor(source(index + 1) * 4)]++
      expect(pairs.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(40)
    }
    const normals = Array.from({ length: 20_000 }, () => random.normal(3, 2))
    expect(normals.reduce((sum, value) => sum + (value - 3) ** 2, 0) / normals.length).toBeCloseTo(4, 0)
    expect(new Set(Array.from({ length: 100 }, () => random.int(-1, 1)))).toEqual(new Set([-1, 0, 1]))
  })
})

describe('scenarios', () => {
  const demo = scenario('demo', {
    params: { count: 3 },
    world: ({ count }) => ({ capacity: count }),
    setup: (world, { count }) => void world.spawnMany(count),
    autoplay: (world) => world.input.hold('Space', world.tick === 1),
  })

  test('parameters, seed and scripted input apply', async () => {
    const world = await startScenario(demo, { params: { count: 5 }, seed: 9 })
    world.step(2)
    expect([world.entityCount, world.seed, world.input.down('Space')]).toEqual([5, 9, true])
    await expect(startScenario(demo, { params: { cuont: 1 } as never })).rejects.toThrow(/Did you mean "count"/)
  })
})
