import { component, createWorld, entity, f32, f64, Position, tag, u32 } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compiledSystem } from '../src/index.ts'

const Seen = component('Seen', { count: u32(), ids: f64(), far: f64() })
const Prey = tag('Prey')
const Hunter = component('Hunter', { target: entity(), gap: f32() })

const LAYOUTS: Record<string, (next: () => number, index: number) => number> = {
  scattered: (next) => next() * 20 - 10,
  lattice: (next) => Math.floor(next() * 12) * 0.1,
  piled: (next) => (next() < 0.5 ? 3 : next()),
  'far off': (next) => 1e6 + next() * 9,
  'with outliers': (next, index) => (index % 17 === 0 ? [1e30, -3e9, Infinity, Number.NaN][index % 4] : next() * 8),
}

async function checkAgainstAllPairs(
  seed: number,
  count: number,
  layout: string,
  radius: number,
  plane: any,
  period: number,
) {
  const axes = [...(plane ?? 'xyz')]
  const wrap = period > 0 ? Object.fromEntries(axes.slice(seed % 2).map((axis) => [axis, [-1, period - 1]])) : {}
  const near = { all: { stores: {}, query: [Prey], radius, plane, wrap } }
  const look = compiledSystem('look', { stores: { seen: Seen }, near, precision: 64 }, ({ seen }, { near }) => {
    seen.count = near.all.length
    for (const other of near.all) {
      seen.ids += other.entity
      seen.far = Math.max(seen.far, other.distance)
    }
  })
  const world = await createWorld({ capacity: count, seed, systems: [look] })
  const random = world.random()
  const p: any = world.store(Position)
  for (const e of world.spawnMany(count, Position, Seen)) {
    for (const axis of 'xyz') p[axis][e] = LAYOUTS[layout](() => random.next(), e)
    if (seed % 3 === 0 || random.chance(0.8)) world.add(e, Prey)
  }
  world.step()
  const prey = world.query(Prey).ids()
  for (const e of world
    .query(Seen)
    .ids()
    .filter((id) => count < 1000 || id % 20 === 0)) {
    const expected = { count: 0, ids: 0, far: 0 }
    for (const other of prey) {
      let squared = 0
      for (const axis of axes) {
        const offset = p[axis][other] - p[axis][e]
        squared += (axis in wrap ? offset - period * Math.round(offset / period) : offset) ** 2
      }
      if (other === e || !(squared <= radius * radius)) continue
      Object.assign(expected, {
        count: expected.count + 1,
        ids: expected.ids + other,
        far: Math.max(expected.far, Math.sqrt(squared)),
      })
    }
    expect(world.get(e, Seen)).toEqual({ ...expected, far: expect.closeTo(expected.far, 6) })
  }
  world.dispose()
}

test('neighbours are exactly those within the radius, however the points lie', async () => {
  const setting = fc.tuple(
    fc.nat(1000),
    fc.integer({ min: 1, max: 150 }),
    fc.constantFrom(...Object.keys(LAYOUTS)),
    fc.constantFrom(0, 0.3, 0.5, 2, 7, 1e9),
    fc.constantFrom(undefined, 'xy', 'xz'),
    fc.constantFrom(0, 0, 8, 12.5),
  )
  const isFair = ([, , layout, , , period]: any[]) => period === 0 || layout !== 'with outliers'
  await fc.assert(
    fc.asyncProperty(setting.filter(isFair), (args) => checkAgainstAllPairs(...args)),
    { seed: 1, numRuns: 100 },
  )
})

test('also when there are so many that they are taken in the order of cells', async () => {
  await checkAgainstAllPairs(3, 3001, 'scattered', 1.5, undefined, 20)
  await checkAgainstAllPairs(4, 3200, 'with outliers', 0.3, 'xz', 0)
})

test('neighbours show the state from before the run, and their order does not depend on capacity', async () => {
  const near = { all: { stores: { p: Position }, radius: 1.5 } }
  const blend = compiledSystem('blend', { stores: { p: Position }, near }, ({ p }, { near }) => {
    for (const other of near.all) p.y = p.y * 0.5 + other.p.y
  })
  const heights = async (capacity: number) => {
    const world = await createWorld({ capacity, systems: [blend] })
    for (let x = 0; x < 40; x++) world.spawn(Position({ x, y: x / 64 }))
    world.step()
    return [...world.store(Position).y.subarray(1, 41)]
  }
  expect((await heights(40))[39]).toBe(39 / 128 + 38 / 64)
  expect(await heights(100_000)).toEqual(await heights(40))
})

test('a hunter keeps its nearest prey as a target, and loses it when another takes its id', async () => {
  const prey = { stores: { p: Position }, query: [Prey] }
  const options = { stores: { p: Position, hunter: Hunter }, near: { prey: { ...prey, radius: 5 } }, lookup: { prey } }
  const hunt = compiledSystem('hunt', options, ({ p, hunter }, { near, lookup }) => {
    const quarry = lookup.prey(hunter.target)
    hunter.gap = quarry ? quarry.p.x - p.x : -1
    if (quarry) return
    let nearest = Infinity
    for (const other of near.prey) {
      if (other.distance >= nearest) continue
      nearest = other.distance
      hunter.target = other.entity
    }
  })
  const world = await createWorld({ systems: [hunt] })
  const wolf = world.spawn(Position, Hunter)
  const [far, close] = [4, 2].map((x) => world.spawn(Prey, Position({ x })))
  world.step(2)
  expect(world.get(wolf, Hunter)).toEqual({ target: close, gap: 2 })
  world.despawn(close)
  expect(world.spawn(Prey, Position({ x: 50 }))).toBe(close)
  world.step()
  expect(world.get(wolf, Hunter)).toEqual({ target: far, gap: -1 })
})

test('constants need no function, and a set whose fields are not read needs no stores', async () => {
  const weigh = compiledSystem(
    'weigh',
    {
      stores: { hunter: Hunter },
      values: { weight: 10 },
      near: { prey: { query: [Prey], radius: 5 } },
      lookup: { prey: { query: [Prey] } },
    },
    ({ hunter }, { values, near, lookup }) => {
      for (const other of near.prey) hunter.gap += values.weight * other.distance
      if (lookup.prey(hunter.target)) hunter.gap += 1
    },
  )
  const world = await createWorld({ capacity: 10, systems: [weigh] })
  const [target] = [2, 3, 9].map((x) => world.spawn(Prey, Position({ x })))
  const hunter = world.spawn(Position, Hunter({ target }))
  world.step()
  expect(world.get(hunter, Hunter).gap).toBe(51)
})
