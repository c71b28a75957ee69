import {
  addComponent,
  addEntity,
  getAllEntities,
  getComponent,
  Not,
  observe,
  onAdd,
  query,
  removeComponent,
  removeEntity,
  set,
} from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { all, any, child, component, createWorld, f32, flag, not, pool, system, tag, type World } from '../src/index.ts'

const A = component('A', { value: f32(7) })
const B = tag('B')
const C = component('C', { value: f32(1) })
const F = flag('F')
const COMPONENTS = [A, B, C, F]
const Shots = pool('Shots', [A({ value: 3 }), B], { size: 5, overflow: 'drop' })

/** A world whose one system runs whatever the test hands it. */
async function scripted(capacity = 400) {
  let action = () => {}
  const world = await createWorld({ capacity, systems: [system('script', () => () => action())] })
  const inSystem = (next: () => void) => {
    action = next
    world.step()
  }
  return { world, inSystem }
}

const idsOfRanges = (ranges: Uint32Array) =>
  [...ranges].flatMap((start, at) =>
    at % 2 ? [] : Array.from({ length: ranges[at + 1] - start }, (_, step) => start + step),
  )

describe('queries', () => {
  test('inside a system, every query keeps the membership it began with', async () => {
    const { world, inSystem } = await scripted()
    world.spawnMany(10, A)
    inSystem(() => {
      const visited = []
      for (const id of world.query(A).ids()) {
        visited.push(id)
        world.despawn(id)
        expect(world.spawn(A, B)).toBeGreaterThan(10)
        expect([world.query(A).count, world.query(A, not(B)).count, world.query(B).count]).toEqual([10, 10, 0])
        expect([world.query(A).has(id), world.has(id, A)]).toEqual([true, false])
      }
      expect(visited).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    })
    expect([world.query(B).first(), world.spawn()]).toEqual([11, 1])
  })

  test('outside a system, a loop can despawn and ask again', async () => {
    const world = await createWorld({ capacity: 10 })
    world.spawnMany(10, A)
    const left = [...world.query(A).ids()].map((id) => world.despawn(id) && world.query(A).ids().length)
    expect(left).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1, 0])
    expect(world.query(B, not(A))).toBe(world.query(not(A), B))
  })

  test('entered and exited cover the time since the system last asked, and a reused id is in both', async () => {
    const log: number[][][] = []
    const watch = system(
      'watch',
      (world) => () => void log.push([[...world.query(A).entered()], [...world.query(A).exited()]]),
      { every: 2 },
    )
    const world = await createWorld({ capacity: 10, systems: [watch] })
    world.spawnMany(3, A)
    world.step()
    world.despawn(1)
    world.spawn(A)
    world.step()
    world.remove(2, A)
    world.despawn(world.spawn(A))
    const snapshot = world.snapshot()
    world.step(3)
    world.restore(snapshot)
    world.step()
    expect(log).toEqual([
      [[1, 2, 3], []],
      [[1], [1, 2]],
      [[], []],
      [[1], [1, 2]],
    ])
  })

  const pick = fc.nat(1000)
  const kind = fc.nat(3)
  const operation = fc.oneof(
    fc.record({ op: fc.constantFrom('spawn', 'rawSpawn'), kinds: fc.subarray([0, 1, 2, 3]) }),
    fc.record({ op: fc.constant('many'), kinds: fc.subarray([0, 1, 2, 3]), count: fc.nat(70) }),
    fc.record({ op: fc.constantFrom('add', 'remove', 'despawn', 'rawAdd', 'rawRemove', 'rawDespawn'), pick, kind }),
    fc.record({ op: fc.constantFrom('pooled', 'despawn'), pick, kind }),
  )
  const SHAPES: [Parameters<World['query']>, (has: Set<number>) => boolean][] = [
    [[], () => true],
    [[A, not(B)], (has) => has.has(0) && !has.has(1)],
    [[not(A, F)], (has) => !has.has(0) && !has.has(3)],
    [[any(A, B), any(C, F)], (has) => (has.has(0) || has.has(1)) && (has.has(2) || has.has(3))],
    [
      [any(all(A, B), not(any(C, all(A, F))))],
      (has) => (has.has(0) && has.has(1)) || !(has.has(2) || (has.has(0) && has.has(3))),
    ],
  ]

  test('random changes agree with a simple model and with raw bitecs', async () => {
    const batches = fc.array(fc.record({ inside: fc.boolean(), operations: fc.array(operation, { maxLength: 12 }) }), {
      maxLength: 10,
    })
    const property = fc.asyncProperty(batches, fc.nat(8), async (steps, linkAt) => {
      const { world, inSystem } = await scripted(9000)
      const model = new Map<number, Set<number>>()
      const pooled = new Set([world.pool(Shots).spawn()!, 2, 3, 4, 5])
      model.set(1, new Set([0, 1]))
      let held = new Set<number>()
      const lowest = (wanted: boolean) => {
        for (let id = 1; !wanted || id <= 5; id++)
          if (pooled.has(id) === wanted && !model.has(id) && !held.has(id)) return id
      }
      const born = (id: number | undefined, kinds: number[], fromPool = false) => {
        expect(id).toBe(lowest(fromPool))
        if (id !== undefined) model.set(id, new Set(kinds))
      }
      const matching = () =>
        SHAPES.map(([, matches]) => [...model.keys()].filter((id) => matches(model.get(id)!)).sort((x, y) => x - y))
      const check = (expected: number[][]) => {
        SHAPES.forEach(([terms], index) => {
          const found = world.query(...terms)
          expect([[...found.ids()], idsOfRanges(found.ranges()), found.count]).toEqual([
            expected[index],
            expected[index],
            expected[index].length,
          ])
        })
      }
      steps.forEach(({ inside, operations }, stepIndex) => {
        const linked = stepIndex >= linkAt
        const apply = () => {
          for (const each of operations as any[]) {
            const id = [...model.keys()][each.pick % model.size]
            const raw = linked && each.op.startsWith('raw') && each.kind !== 3 && !each.kinds?.includes(3)
            const parts = each.kinds?.map((index: number) => COMPONENTS[index])
            const op = each.op.replace('raw', '').toLowerCase()
            if (op === 'spawn') born(raw ? addEntity(world.bitecs, ...parts) : world.spawn(...parts), each.kinds)
            else if (op === 'many') for (const made of world.spawnMany(each.count, ...parts)) born(made, each.kinds)
            else if (op === 'pooled') born(world.pool(Shots).spawn(), [0, 1], true)
            else if (id === undefined) continue
            else if (op === 'add') {
              raw ? addComponent(world.bitecs, id, COMPONENTS[each.kind]) : world.add(id, COMPONENTS[each.kind])
              model.get(id)!.add(each.kind)
            } else if (op === 'remove') {
              raw ? removeComponent(world.bitecs, id, COMPONENTS[each.kind]) : world.remove(id, COMPONENTS[each.kind])
              model.get(id)!.delete(each.kind)
            } else {
              raw ? removeEntity(world.bitecs, id) : world.despawn(id)
              model.delete(id)
              if (inside) held.add(id)
            }
          }
        }
        const before = matching()
        if (!inside) apply()
        else inSystem(() => [apply(), check(before)])
        held = new Set()
        const after = matching()
        check(after)
        expect(world.entityCount).toBe(model.size)
        if (!linked) return
        const sorted = (ids: Iterable<number>) => [...ids].sort((x, y) => x - y)
        expect([sorted(getAllEntities(world.bitecs)), sorted(query(world.bitecs, [A, Not(B)]))]).toEqual([
          after[0],
          after[1],
        ])
      })
      world.dispose()
    })
    await fc.assert(property, { seed: 2, numRuns: 150 })
  })
})

describe('world.bitecs', () => {
  test('raw writes get defaults before raw observers run, and reach listeners', async () => {
    const world = await createWorld({ capacity: 2 })
    const seen: number[] = []
    observe(world.bitecs, onAdd(A), (id) => seen.push(world.store(A).value[id]))
    world.onRemove(A, (id) => seen.push(-world.get(id, A).value))
    const id = addEntity(world.bitecs, A)
    addComponent(world.bitecs, id, set(C, { value: 5 }))
    expect(getComponent(world.bitecs, id, C)).toEqual({ value: 5 })
    world.spawn(A({ value: 9 }))
    expect(() => addEntity(world.bitecs)).toThrow(/capacity is 2/)
    removeEntity(world.bitecs, id)
    expect(seen).toEqual([7, 9, -7])
  })

  test('a raw despawn cascades, and foreign components do not outlive their entity', async () => {
    const world = await createWorld({ capacity: 10 })
    const Foreign = {}
    const parent = world.spawn(A, child(A))
    addComponent(world.bitecs, parent, Foreign)
    removeEntity(world.bitecs, parent)
    expect([
      world.entityCount,
      world.spawn(),
      query(world.bitecs, [A]).length,
      query(world.bitecs, [Foreign]).length,
    ]).toEqual([0, 1, 0, 0])
  })

  test('it follows a restore, and reading it changes neither hashes nor ids', async () => {
    const [linked, plain] = [await createWorld({ capacity: 10 }), await createWorld({ capacity: 10 })]
    query(linked.bitecs, [A])
    for (const world of [linked, plain]) {
      world.spawnMany(4, A, F)
      world.despawn(2)
      const snapshot = world.snapshot()
      world.remove(1, A)
      world.despawn(3)
      world.spawnMany(3, B)
      world.restore(snapshot)
      world.spawn(C)
    }
    expect(linked.hash()).toBe(plain.hash())
    expect([A, B, C, F].map((each) => [...query(linked.bitecs, [each])].sort())).toEqual([[1, 3, 4], [], [2], []])
  })
})

describe('pools', () => {
  const poolOf = (overflow: 'error' | 'drop' | 'recycle') => pool(`Pool ${overflow}`, A, { size: 100, overflow })

  test('the 101st spawn follows the policy and is counted', async () => {
    const world = await createWorld({ capacity: 300 })
    const [strict, dropping, recycling] = (['error', 'drop', 'recycle'] as const).map((policy) =>
      world.pool(poolOf(policy)),
    )
    for (const each of [strict, dropping, recycling]) each.spawnMany(100)
    const oldest = world.ref(201)
    expect(() => strict.spawn()).toThrow(/Pool "Pool error" has no room for 1 more: 100 of 100.*"size"/)
    expect([dropping.spawn(), dropping.spawnMany(3).length, dropping.dropped]).toEqual([undefined, 0, 4])
    expect([recycling.spawn(), recycling.recycled, recycling.active, world.resolve(oldest)]).toEqual([
      201,
      1,
      100,
      undefined,
    ])
    expect(() => world.spawn()).toThrow(/capacity is 300/)
  })

  test('a reused slot has nothing of its last occupant', async () => {
    const world = await createWorld({ capacity: 10 })
    const first = world.pool(Shots).spawn(A({ value: 99 }), C, F)!
    world.remove(first, B)
    world.despawn(first)
    const second = world.pool(Shots).spawn()!
    expect([second, world.componentsOf(second), world.get(second, A).value]).toEqual([first, [A, B], 3])
  })

  test('recycling always takes the oldest, in and out of systems and across restores', async () => {
    const Ring = pool('Ring', A, { size: 6, overflow: 'recycle' })
    const steps = fc.array(
      fc.record({
        inside: fc.boolean(),
        kill: fc.array(fc.nat(5), { maxLength: 2 }),
        count: fc.nat(6),
        restore: fc.boolean(),
      }),
      { maxLength: 30 },
    )
    const property = fc.asyncProperty(steps, async (script) => {
      const { world, inSystem } = await scripted(6)
      let ages: number[] = []
      let born = 0
      for (const { inside, kill, count, restore } of script) {
        const act = () => {
          for (const id of kill)
            if (world.alive(id + 1)) ages = ages.filter((age) => age !== world.get(id + 1, A).value)
          for (const id of kill) world.despawn(id + 1)
          for (const id of world.pool(Ring).spawnMany(count)) world.set(id, A, { value: ages[ages.push(born++) - 1] })
          world.pool(Ring).spawn(A({ value: ages[ages.push(born++) - 1] }))
          ages = ages.slice(-6)
        }
        inside ? inSystem(act) : act()
        if (restore) world.restore(world.snapshot())
        expect([...world.query(A).ids()].map((id) => world.get(id, A).value).sort((x, y) => x - y)).toEqual(ages)
        expect(world.pool(Ring).active).toBe(ages.length)
      }
      world.dispose()
    })
    await fc.assert(property, { seed: 3, numRuns: 100 })
  })

  test('a pool fits into the gaps when no run is long enough', async () => {
    const world = await createWorld({ capacity: 10 })
    for (const id of world.spawnMany(10)) if (id % 2 === 0) world.despawn(id)
    expect([...world.pool(Shots).spawnMany(9)]).toEqual([2, 4, 6, 8, 10])
  })
})
