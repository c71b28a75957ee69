import { createWorld, type Entity, loadWorld, MurmuraError, named, Position, saveWorld } from '@murmura/ecs-core'
import { property } from '@murmura/logic-bricks'
import { GraphGlobals, graph, logicNodes, nodes } from '@murmura/logic-nodes'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { worldWith } from './rig.ts'

const Score = property('Score', 'float')
const Count = graph('Count', (object) => nodes.modifyProperty({ object, property: Score }))
const TOTAL = { category: 'game', key: 'total' }

describe('shared state', () => {
  test('each owner hands its own global to its sub-tree', async () => {
    const Ticket = graph('Ticket', (object) =>
      nodes.setProperty({ object, property: Score, value: nodes.getGlobal(TOTAL) }),
    )
    const Queue = graph('Queue', (object) => {
      nodes.setGlobal({ ...TOTAL, value: nodes.math({ a: nodes.getGlobal({ ...TOTAL, default: 0 }), b: 1 }) })
      nodes.executeTree({ object, tree: Ticket })
    })
    const world = await worldWith()
    const ids = [0, 1, 2].map(() => world.spawn(Score, Queue))
    world.step(2)
    expect(ids.map((id) => world.get(id, Score).value)).toEqual([1, 2, 3])
  })

  test('a callback that stores what a node read loses no update', async () => {
    const world = await worldWith()
    const Tally = graph('Tally', () =>
      nodes.call({
        argument: nodes.getGlobal({ ...TOTAL, default: 0 }),
        callback: (total, world) => world.use(GraphGlobals).set('game', 'total', Number(total) + 1),
      }),
    )
    world.spawnMany(100, Tally)
    world.step(2)
    expect(world.use(GraphGlobals).get('game', 'total')).toBe(100)
  })
})

describe('despawns in the middle of a pass', () => {
  test('an owner that an earlier one despawned does not act', async () => {
    const world = await worldWith()
    const acted: Entity[] = []
    const Duel = graph('Duel', () =>
      nodes.call({
        callback(_, world, owner) {
          acted.push(owner)
          world.despawn(owner === left ? right : left)
        },
      }),
    )
    const [left, right]: Entity[] = [world.spawn(Duel), world.spawn(Duel)]
    world.step(2)
    expect(acted).toEqual([left])
  })
})

test('a graph that is first met in the middle of a tick starts as one met before does', async () => {
  const Begin = graph('Begin', () =>
    nodes.call({ when: nodes.onInit(), callback: (_, world) => void world.spawn(named('late'), Score, Count) }),
  )
  const scores: number[] = []
  for (const isKnown of [true, false]) {
    const world = await worldWith()
    if (isKnown) world.spawn(Score, Count)
    world.spawn(Begin)
    world.step(4)
    scores.push(world.get(world.find('late') as Entity, Score).value)
  }
  expect(scores).toEqual([1, 1])
})

describe('sub-trees', () => {
  const Boss = graph('Boss', () => nodes.executeTree({ object: 'worker', tree: Count }))

  test('one whose installer has gone is taken over by the next that executes it', async () => {
    const world = await worldWith()
    const worker = world.spawn(named('worker'), Score)
    const [first] = [world.spawn(Boss), world.spawn(Boss)]
    world.step(3)
    world.despawn(first)
    world.step(2)
    expect(world.get(worker, Score).value).toBe(4)
  })

  test('one that is removed and installed again by another owner runs once in a tick', async () => {
    const world = await worldWith()
    const worker = world.spawn(named('worker'), Score)
    const early = world.spawn(Boss({ stopped: true }))
    world.spawn(Boss)
    world.step(2)
    world.remove(worker, Count)
    world.add(early, Boss({ stopped: false }))
    world.set(early, Boss, { state: 'running' })
    world.step(2)
    expect(world.get(worker, Score).value).toBe(3)
  })

  test('an error in one leaves no other waiting to run after a rollback', async () => {
    let fails = true
    const Faulty = graph('Faulty', () =>
      nodes.call({
        callback() {
          if (fails) throw new Error('broken')
        },
      }),
    )
    const Mixed = graph('Mixed', (object) => {
      const counts = nodes.hasProperty({ object, property: Score })
      nodes.addTree({ when: counts, object, tree: Count, start: true })
      nodes.addTree({ when: nodes.not({ value: counts }), object, tree: Faulty, start: true })
    })
    const world = await worldWith()
    world.spawn(Mixed)
    const id = world.spawn(Score, Mixed)
    world.step()
    const before = world.snapshot()
    expect(() => world.step()).toThrow(/broken/)
    fails = false
    world.restore(before)
    world.step()
    expect(world.get(id, Score).value).toBe(1)
  })
})

describe('saves', () => {
  test('the time scale comes back in a fresh world', async () => {
    const Slow = graph('Slow', (object) => {
      nodes.setProperty({ object, property: Score, value: nodes.getTimeScale() })
      nodes.setTimeScale({ when: nodes.onInit(), scale: 0.5 })
    })
    const world = await worldWith()
    const id = world.spawn(Position, Score, Slow)
    world.step(2)
    const fresh = await createWorld({
      capacity: 4000,
      tickRate: 10,
      plugins: [logicNodes()],
      definitions: [Position, Slow],
    })
    onTestFinished(() => fresh.dispose())
    await loadWorld(fresh, await saveWorld(world))
    fresh.step()
    expect(fresh.get(id, Score).value).toBe(0.5)
  })

  test('any text of persistent globals is taken in whole, or refused with our own error', async () => {
    const globals = (await worldWith()).use(GraphGlobals)
    const leaf = fc.constantFrom('container', 'number', 'vector', 'object', '__proto__', 'length', 0, 1, 2, -1, null)
    const item = fc.oneof(leaf, fc.array(leaf, { maxLength: 4 }), fc.tuple(fc.constant('container'), fc.nat(3)))
    const row = fc.oneof(item, fc.record({ keys: fc.array(leaf), items: fc.array(item) }, { requiredKeys: [] }))
    fc.assert(
      fc.property(fc.array(row, { maxLength: 4 }), (rows) => {
        const before = globals.exportPersistent()
        try {
          globals.importPersistent(JSON.stringify([['container', 0], ...rows]))
        } catch (error) {
          expect(error).toBeInstanceOf(MurmuraError)
          expect(globals.exportPersistent()).toBe(before)
        }
      }),
      { seed: 9, numRuns: 500 },
    )
  })
})
