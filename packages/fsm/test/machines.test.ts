import { checkReplay, component, entity, f32, oneOf, scenario, system } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { hasComponent } from 'bitecs'
import { describe, expect, test } from 'vitest'
import {
  type MachineOptions,
  Machines,
  machine,
  StackRefused,
  stateMachines,
  stateSet,
  toMermaid,
} from '../src/index.ts'
import { drive, newWorld, STORAGES } from './support.ts'

const Task = component(
  'Task',
  { status: oneOf(['running', 'done', 'failed']) },
  { status: (world, e): 'running' | 'done' | 'failed' => world.get(e, Task).status },
)

describe.each(STORAGES)('%s storage', (storage) => {
  test.each([
    ['done', 'Won'],
    ['failed', 'Lost'],
  ] as const)('a held task that is %s leads to %s', async (status, next) => {
    const { world, e, tick, handle, chart } = await drive(storage, {
      states: {
        Work: { holds: [Task], done: 'Won', failed: 'Lost' },
        Won: { type: 'final' },
        Lost: { type: 'final', outcome: 'failed' },
      },
    })
    expect([tick(), handle.status(e)]).toEqual(['', 'running'])
    world.set(e, Task, { status })
    expect([tick(), world.has(e, Task), chart.options.status?.(world, e)]).toEqual([
      `-Work +${next} -${next}`,
      false,
      status,
    ])
    expect(handle.recent(e)).toEqual([{ tick: 1, from: 'Work', to: next, trigger: status }])
  })

  test('payloads reach a query in order, and what hooks send waits a tick', async () => {
    const seen: unknown[] = []
    const { world, e, handle, chart, tick } = (await drive(storage, {
      events: ['hit', 'echo'],
      payloads: { hit: { damage: f32(1), by: entity() } },
      on: {
        hit: {
          action: (id, _w, { payload }) => {
            seen.push({ ...payload })
            handle.send(id, 'echo')
          },
        },
        echo: { action: () => seen.push('echo') },
      },
      states: { A: {} },
    })) as Awaited<ReturnType<typeof drive>>
    handle.send(world.query(chart.states.A), 'hit', { damage: 3, by: e } as never)
    tick('hit')
    expect(seen.splice(0)).toEqual([
      { damage: 3, by: e },
      { damage: 1, by: undefined },
    ])
    tick()
    expect(seen).toEqual(['echo', 'echo'])
  })

  test('a refused pop is reported, a loop is named, and only the machine adds its tags', async () => {
    const { world, tick, chart, e } = await drive(storage, {
      stack: 2,
      events: ['pop', 'spin'],
      states: { A: { on: { pop: { pop: true }, spin: 'B' } }, B: { always: 'C' }, C: { always: 'B' } },
    })
    tick('pop')
    expect(world.events(StackRefused).count).toBe(1)
    expect(() => world.add(e, chart.states.B)).toThrow('Only Test itself adds Test.B')
    expect(hasComponent(world.bitecs, e, chart.states.A)).toBe(storage === 'tags')
    expect(() => tick('spin')).toThrow('goes round B, C')
  })

  test('hook-free hops keep tags, ages, listeners and the record right', async () => {
    const Lamp = machine('Lamp', {
      storage,
      events: ['flip'],
      states: { Off: { on: { flip: 'On' } }, On: { on: { flip: 'Off' } } },
    })
    const world = await newWorld()
    const lamps = world.use(Machines).of(Lamp)
    const [e] = world.spawnMany(70, Lamp)
    let heard = 0
    if (storage === 'tags') world.onAdd(Lamp.states.Off, () => heard++)
    for (let flips = 0; flips < 5; flips++) {
      lamps.send(world.query(Lamp), 'flip')
      world.step()
    }
    expect([world.query(Lamp.states.On).count, world.query(Lamp.states.Off).count, lamps.age(e, 'On')]).toEqual([
      70, 0, 0.1,
    ])
    expect(lamps.recent(e).map(({ tick, to }) => `${tick} ${to}`)).toEqual(['2 On', '3 Off', '4 On'])
    expect(heard).toBe(storage === 'tags' ? 140 : 0)
  })

  const Moods = stateSet(`Moods ${storage}`, {
    storage,
    initial: ['Idle'],
    states: {
      Idle: {},
      Attack: { minActive: 0.2, maxActive: 0.4, reentrant: true, fallback: 'Idle', excludes: ['Defend', 'Idle'] },
      Defend: {},
      Die: { priority: 1, excludes: 'all', maxActive: 1 },
    },
  })

  test('a state set obeys exclusion, priority, minActive and fallback', async () => {
    const world = await newWorld()
    const moods = world.use(Machines).of(Moods)
    const e = world.spawn(Moods)
    expect((['Idle', 'Attack', 'Attack', 'Defend'] as const).map((name) => moods.activate(e, name))).toEqual([
      false,
      true,
      false,
      false,
    ])
    world.step(2)
    expect([moods.activate(e, 'Attack'), moods.age(e, 'Attack')]).toEqual([true, 0])
    world.step(5)
    expect(moods.active(e)).toEqual(['Idle'])
    moods.activate(e, 'Attack')
    expect([moods.activate(e, 'Die', { force: true }), moods.activate(e, 'Idle', { force: true })]).toEqual([
      true,
      false,
    ])
    expect(world.query(Moods.states.Die).count).toBe(1)
  })

  test('queues, buffers, stacks, history and timers replay exactly', async () => {
    const Busy = machine(`Busy ${storage}`, {
      storage,
      stack: 4,
      events: ['a', 'b', 'c', 'd'],
      payloads: { b: { amount: f32() } },
      on: { c: { push: 'P' }, d: { pop: true } },
      states: {
        P: {
          stack: 2,
          on: { b: { target: 'Q', buffer: 0.1 } },
          states: {
            p1: { minActive: 0.05, on: { a: { push: 'p2' } } },
            p2: { maxActive: 0.1, holds: [Task] },
            H: { type: 'history', deep: true },
          },
        },
        Q: { when: { target: 'H', guard: (_e, _world, { age }) => age > 0.05 } },
      },
    })
    const stir = system('stir', (world) => () => {
      const pick = (count: number) => Math.floor(world.random().next() * count)
      if (pick(4) === 0) world.despawn(1 + pick(20))
      if (world.entityCount < 20) world.spawn(Busy, Moods)
      for (const e of world.query(Busy).ids()) {
        while (world.alive(e) && pick(3) === 0) world.use(Machines).of(Busy).send(e, Busy.events[pick(4)])
      }
      for (const e of world.query(Busy.states.Q).ids())
        if (world.alive(e)) world.use(Machines).of(Moods).activate(e, 'Attack')
    })
    const busy = scenario('busy', {
      ticks: 150,
      world: () => ({ capacity: 32, plugins: [stateMachines()], systems: [stir] }),
    })
    await expect(checkReplay(busy)).resolves.toMatch(/\w/)
  }, 60_000)
})

test('a flat 8-state machine in enum storage takes at most 32 bytes an entity', async () => {
  const count = 100_000
  const states = Object.fromEntries(
    Array.from({ length: 8 }, (_, at) => [`S${at}`, { on: { next: `S${(at + 1) % 8}` } }]),
  )
  const Ring = machine('Ring', { storage: 'enum', events: ['next'], states })
  const bytesUsed = async (running: boolean) => {
    const world = await newWorld({ capacity: count })
    world.spawnMany(count, running ? Ring : [])
    for (let e = 1; running && e <= count; e++) world.use(Machines).of(Ring).send(e, 'next')
    world.step(2)
    return kitOf(world).memory.used
  }
  const bytes = ((await bytesUsed(true)) - (await bytesUsed(false))) / count
  expect(bytes).toBeLessThanOrEqual(32)
})

test.each([
  [{ states: { A: { states: { A: {} } } } }, 'two states named "A"'],
  [{ states: { Open: { when: 'Opne' } } }, 'Did you mean "Open"?'],
  [{ initial: 'b', states: { A: { states: { b: {} } } } }, 'must be one of its children'],
  [{ states: { A: { minActive: 2, maxActive: 1 } } }, 'is above "maxActive"'],
  [{ states: { A: { maxActive: 1 } } }, 'no "timeout"'],
  [{ states: { A: { when: { push: 'A' } } } }, 'needs a stack'],
  [{ states: { A: { onEntr: () => {} } } }, 'Did you mean "onEnter"?'],
])('a bad definition is refused: %j', (options, message) => {
  expect(() => machine('Bad', options as MachineOptions)).toThrow(message)
})

test('misspelt names are refused', async () => {
  const Door = machine('Door', {
    events: ['open'],
    states: { Shut: { states: { Locked: { on: { open: 'Open' } } } }, Open: {} },
  })
  const world = await newWorld()
  const doors = world.use(Machines).of(Door)
  const e = world.spawn(Door('Locked'))
  expect(() => doors.send(e, 'opn')).toThrow('Did you mean "open"?')
  expect(() => doors.isIn(e, 'Lockd')).toThrow('Did you mean "Locked"?')
  expect(() => machine('Bad', { states: { A: { when: 'B' } } })).toThrow('no state "B"')
  expect(() => machine('Bad', { events: ['go'], states: { A: { on: { og: 'A' } } } })).toThrow('"og" is not among')
})

test('misspelt names in nested states and state sets are refused', () => {
  const Turret = machine('Turret', { states: { Up: { states: { Scan: {} } } } })
  expect(Turret.states.Scna).toBeUndefined()
  expect(() => Turret('Scna')).toThrow('Did you mean "Scan"?')
  expect(() => machine('Bad', { states: { A: { states: { b: { when: { target: 'c' } } } } } })).toThrow('no state "c"')
  expect(() => machine('Bad', { states: { A: { states: { b: { onEntr() {} } } } } })).toThrow('"onEnter"?')
  expect(() => stateSet('Bad', { states: { Wet: { excludes: ['Wte'] } } })).toThrow('no state "Wte"')
})

test('a diagram keeps names as text', () => {
  const diagram = toMermaid(machine('M', { events: ['go'], states: { '"<b>': { on: { go: 'B' } }, B: {} } }))
  expect(diagram).toBe(
    'stateDiagram-v2\n  state "#34;#60;b#62;" as s1\n  state "B" as s2\n  [*] --> s1\n  s1 --> s2 : go\n',
  )
})

describe.each(STORAGES)('in %s storage', (storage) => {
  test('among regions, the deepest state wins a tie of priorities', async () => {
    const Left = { states: { A: { on: { go: 'B' } }, B: {} } }
    const Both = { type: 'parallel', on: { go: 'Out' }, states: { Left, Right: { states: { C: {} } } } }
    const { tick } = await drive(storage, { events: ['go'], states: { Both, Out: {} } })
    expect(tick('go')).toBe('-A +B')
  })

  test("a callback's age is the seconds since its state was entered", async () => {
    const ages = []
    const B = { onExit: (_e, _world, { age }) => ages.push(age), on: { go: 'A' } }
    const { tick } = await drive(storage, { events: ['go'], states: { A: { on: { go: 'B' } }, B } })
    for (const events of [[], ['go'], [], [], ['go']]) tick(...events)
    expect(ages).toEqual([0.3])
  })

  test('history goes back to the state that was left', async () => {
    const On = { on: { go: 'Off' }, states: { A: { on: { next: 'B' } }, B: {}, H: { type: 'history' } } }
    const { tick } = await drive(storage, { events: ['go', 'next'], states: { On, Off: { on: { go: 'H' } } } })
    tick('next', 'go')
    expect(tick('go')).toBe('-Off +On +B')
  })
})
