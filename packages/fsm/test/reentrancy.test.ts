import { component, f32, system } from '@murmura/ecs-core'
import { describe, expect, test } from 'vitest'
import { type MachineOptions, Machines, machine, stateSet } from '../src/index.ts'
import { drive, logged, newWorld, STORAGES } from './support.ts'

describe.each(STORAGES)('%s storage', (storage) => {
  test('removing a machine runs each onExit once, while its data is there', async () => {
    const Fuel = component('Fuel', { left: f32(3) })
    const seen: number[] = []
    const { world, e, chart, trace, tick } = await drive(storage, {
      states: { P: { holds: [Fuel], onExit: (id, w) => seen.push(w.get(id, Fuel).left), states: { a: {} } } },
    })
    world.remove(e, chart)
    expect([trace(), tick(), seen, world.has(e, Fuel), world.has(e, chart.states.a)]).toEqual([
      '-a -P',
      '',
      [3],
      false,
      false,
    ])
  })

  test('a hook that restarts its own machine ends the old run, with its events', async () => {
    const restart = (id: number) => {
      world.remove(id, chart)
      world.add(id, chart('C'))
    }
    const { world, chart, tick } = (await drive(storage, {
      events: ['go'],
      states: { A: { on: { go: 'B' } }, B: { onEnter: restart, states: { b: {} } }, C: { on: { go: 'A' } } },
    })) as Awaited<ReturnType<typeof drive>>
    expect([tick('go', 'go'), tick()]).toEqual(['-A +B -B +C', ''])
  })

  test('a despawn from onExit still exits the same state lower on the stack', async () => {
    const { tick } = await drive(storage, {
      stack: 2,
      events: ['deeper', 'back'],
      states: { Menu: { onExit: (id, w) => w.despawn(id), on: { deeper: { push: 'Menu' }, back: { pop: true } } } },
    })
    expect([tick('deeper'), tick('back')]).toEqual(['pause Menu +Menu', '-Menu -Menu'])
  })

  test('a machine that is both spawned and held starts once', async () => {
    const log: string[] = []
    const states = logged({ Work: { when: 'End' }, End: { type: 'final' } }, log)
    const Inner = machine('Inner', { storage, states })
    const Outer = machine('Outer', { storage, states: { Busy: { holds: [Inner] } } })
    const world = await newWorld()
    world.spawn(Outer, Inner)
    expect(log).toEqual(['+Work'])
  })

  test('a child that holds the same task as its parent starts it afresh', async () => {
    const Job = machine('Job', {
      storage,
      states: { Work: { maxActive: 0.2, timeout: 'End' }, End: { type: 'final' } },
    })
    const { tick, world } = await drive(storage, {
      events: ['again'],
      states: { P: { holds: [Job], states: { a: { on: { again: 'b' } }, b: { holds: [Job], done: 'a' } } } },
    })
    world.step(5)
    expect([tick('again'), tick(), tick()]).toEqual(['-a +b', '', '-b +a'])
  })

  test('every entry has one exit when hooks despawn entities and restart machines at random', async () => {
    const Load = component('Load', { kilos: f32() })
    const depths = new Map<string, number>()
    const faults: string[] = []
    let meddling = true
    const dice = (sides: number) => Math.floor(world.random().next() * sides)
    function meddle() {
      const victim = 1 + dice(4)
      const deed = meddling && world.has(victim, Busy) ? dice(40) : -1
      if (deed === 0) world.despawn(victim)
      if (deed === 1 || deed === 2) world.remove(victim, Busy)
      if (deed === 2 && world.alive(victim)) world.add(victim, Busy)
    }
    const count = (name: string, change: number) => (e: number) => {
      const depth = (depths.get(`${e} ${name}`) ?? 0) + change
      depths.set(`${e} ${name}`, depth)
      if (depth < 0 || !world.has(e, Busy.states[name])) faults.push(`${e} ${name} ${change}`)
      meddle()
    }
    const hooked = (states: object): MachineOptions['states'] =>
      Object.fromEntries(
        Object.entries(states).map(([name, state]) => {
          const hooks = { onEnter: count(name, 1), onExit: count(name, -1), onUpdate: count(name, 0) }
          const stackHooks = { onPause: count(name, 0), onResume: count(name, 0) }
          return [name, { ...state, ...hooks, ...stackHooks, states: state.states && hooked(state.states) }]
        }),
      )
    const X = { stack: 2, states: { x1: { on: { a: { push: 'x2' } } }, x2: { holds: [Load], maxActive: 0.2 } } }
    const Y = { states: { y1: { on: { a: 'y2' } }, y2: { holds: [Load], when: { target: 'y1', action: meddle } } } }
    const Busy = machine('Busy', {
      storage,
      stack: 3,
      events: ['a', 'b', 'c', 'd', 'e'],
      on: { b: { push: 'R', action: meddle }, c: { pop: true, action: meddle }, d: 'Q', e: { reset: 'R' } },
      states: hooked({ R: { type: 'parallel', states: { X, Y } }, Q: { holds: [Load] } }),
    })
    const world = await newWorld({ capacity: 4 })
    const handle = world.use(Machines).of(Busy)
    for (let tick = 0; tick < 1500; tick++) {
      while (world.entityCount < 4) world.spawn()
      for (let e = 1; e <= 4; e++) {
        if (world.alive(e)) world.add(e, Busy)
        while (world.has(e, Busy) && dice(2) === 0) handle.send(e, Busy.events[dice(5)])
      }
      world.step()
    }
    meddling = false
    for (let e = 1; e <= 4; e++) world.remove(e, Busy)
    expect([faults, [...depths].filter(([, depth]) => depth !== 0), world.query(Load).count]).toEqual([[], [], 0])
  })

  test('a system that changes the state of 1,000 entities while it walks that state meets each once', async () => {
    const Phase = stateSet('Phase', { storage, initial: ['A'], states: { A: { excludes: ['B'] }, B: {} } })
    const met: number[] = []
    const walk = system('walk', (world) => {
      const queries = [world.query(Phase.states.A), world.query(Phase.states.B)]
      return () => {
        for (const query of queries) {
          for (const e of query.ids()) if (met.push(e)) world.use(Machines).of(Phase).activate(e, 'B')
        }
      }
    })
    const world = await newWorld({ systems: [walk] })
    const all = world.spawnMany(1000, Phase)
    world.step()
    expect([met, world.query(Phase.states.B).count]).toEqual([[...all], 1000])
  })
})

test.each([
  [{ onUpdate: () => JSON.parse('') }, 'Machine "Test", state "A", entity 1: '],
  [{ when: { target: 'B', guard: () => JSON.parse('') } }, 'Machine "Test", state "A", entity 1: '],
  [{ when: 'B' }, 'Machine "Test", state "B", entity 1: '],
  [{ when: { action: () => JSON.parse('') } }, 'Machine "Test", entity 1: '],
])('an error in a callback names its place (%#)', async (A, place) => {
  const { tick } = await drive('tags', { states: { A, B: { onEnter: () => JSON.parse('') } } })
  expect(tick).toThrow(`${place}Unexpected end of JSON`)
})
