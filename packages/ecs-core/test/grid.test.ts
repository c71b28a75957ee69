import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createWorld, grid, Position, system, tag } from '../src/index.ts'

const Enemy = tag('Enemy')
const AXES = ['x', 'y', 'z']

describe('against brute force', () => {
  // Halves fall on the edges of cells and make ties.
  const ordinary = fc.oneof(
    fc.integer({ min: -12, max: 12 }).map((halves) => halves / 2),
    fc.integer({ min: -30_000, max: 30_000 }).map((millimetres) => Math.fround(millimetres / 1000)),
  )
  const rarely = (...values) =>
    fc.oneof({ weight: 15, arbitrary: ordinary }, { weight: 1, arbitrary: fc.constantFrom(...values) })
  const pointOf = (coordinate) => fc.record({ x: coordinate, y: coordinate, z: coordinate })
  const position = pointOf(rarely(4096, -1e10, 3e38, Infinity, -Infinity, Number.NaN))
  const point = pointOf(rarely(4096, -1e10, 1e30, -1e30))
  const distance = fc.constantFrom(0, 0.5, 1, 2.5, 7, 20, 1e12, Infinity)
  const search = fc.record({ from: point, to: point, radius: distance, count: fc.constantFrom(0, 1, 3, 20, 1000) })

  test.each([undefined, 'xy', 'xz'])('every search agrees in plane %s', async (plane) => {
    const world = await createWorld({ capacity: 1000 })
    const { x, y, z } = world.store(Position)
    const axes = plane ? [...plane] : AXES
    const minus = (left, right) => axes.map((axis) => left[axis] - right[axis])
    const dot = (left, right) => left.reduce((sum, part, axis) => sum + part * right[axis], 0)

    const agrees = (positions, cellSize, searches) => {
      world.clear()
      const everyone = positions.map((at, index) => {
        const id = index % 7 === 3 ? world.spawn(Position) : world.spawn(Position, Enemy)
        ;[x[id], y[id], z[id]] = [at.x, at.y, at.z]
        return { id, x: x[id], y: y[id], z: z[id] }
      })
      const enemies = everyone.filter(
        (each) => world.has(each.id, Enemy) && axes.every((axis) => Number.isFinite(each[axis])),
      )
      const ranked = (keyOf) =>
        enemies
          .map((each) => [keyOf(each), each.id])
          .filter(([key]) => key !== false)
          .sort((left, right) => left[0] - right[0] || left[1] - right[1])
          .map(([, id]) => id)
      const near = grid(world, world.query(Position, Enemy), { cellSize, plane })
      for (const { from, to, radius, count } of searches) {
        const squared = (each) => dot(minus(each, from), minus(each, from))
        const reached = (each) => squared(each) <= radius * radius
        expect([...near.within(from, radius)]).toEqual(ranked((each) => reached(each) && 0))
        expect([...near.nearest(from, count, radius)]).toEqual(
          ranked((each) => reached(each) && squared(each)).slice(0, count),
        )
        expect([...near.inBox(from, to)]).toEqual(
          ranked((each) => axes.every((axis) => each[axis] >= from[axis] && each[axis] <= to[axis]) && 0),
        )
        const side = minus(to, from)
        const along = (each) => {
          const share = Math.min(Math.max(dot(minus(each, from), side) / (dot(side, side) || 1), 0), 1)
          const gap = minus(each, from).map((part, axis) => part - side[axis] * share)
          return dot(gap, gap) <= radius * radius && share
        }
        expect([...near.alongSegment(from, to, radius)]).toEqual(ranked(along))
      }
    }
    const positions = fc.array(position, { maxLength: 500, size: 'max' })
    const cellSize = fc.constantFrom(1e-6, 0.1, 0.5, 1, 3, 1e6)
    fc.assert(fc.property(positions, cellSize, fc.array(search, { minLength: 12, maxLength: 12 }), agrees), {
      seed: 1,
      numRuns: 80,
      examples: [[[], 1, fc.sample(search, { seed: 1, numRuns: 12 })]],
    })
    world.dispose()
  })
})

async function row(step = () => {}) {
  const probe = system('probe', (world) => {
    const near = grid(world, world.query(Position), { cellSize: 1, plane: 'xz' })
    return () => step(near, world)
  })
  const world = await createWorld({ capacity: 16, systems: [probe] })
  const ids = [0, 1, 2, 3].map((x) => world.spawn(Position({ x, y: 100 * x })))
  return { world, ids, near: grid(world, world.query(Position), { cellSize: 1, plane: 'xz' }) }
}

test('an entity stands for its position and is left out, and a box may be open', async () => {
  const { world, ids, near } = await row()
  const [first, second, third, fourth] = ids
  const results = [
    near.within(second, 1),
    near.nearest(third, 2),
    near.alongSegment(fourth, second, 0),
    near.inBox({ x: 2 }, {}),
  ]
  expect(results.map((result) => [...result])).toEqual([
    [first, third],
    [second, fourth],
    [third, second],
    [third, fourth],
  ])
  world.store(Position).x[first] = Number.NaN
  expect([...near.nearest(first, 1)]).toEqual([])
})

test('a system sees positions as of its first search, until it updates', async () => {
  const counts = []
  const { world } = await row((near, world) => {
    const countBehind = () => counts.push(near.inBox({}, { x: -1 }).length)
    countBehind()
    world.store(Position).x[near.nearest({}, 1)[0]] = -9
    countBehind()
    near.update()
    countBehind()
  })
  world.step(2)
  expect(counts).toEqual([0, 0, 1, 1, 1, 2])
})

test('a search never sees an earlier tick, or what a restore has undone', async () => {
  const seen = []
  const { world, ids, near } = await row((near) => seen.push(near.nearest({ x: 9 }, 1)[0]))
  const start = world.snapshot()
  world.step()
  world.store(Position).x[ids[0]] = 9
  world.step()
  world.restore(start)
  expect(near.nearest({ x: 9 }, 1)[0]).toBe(ids[3])
  world.step()
  expect(seen).toEqual([ids[3], ids[0], ids[3]])
})

test('a loop may search from an entity that it has despawned, and results reuse one array', async () => {
  const results = []
  const { world } = await row((near, world) => {
    for (const id of world.query(Position).ids()) {
      world.despawn(id)
      results.push(near.nearest(id, 1))
    }
  })
  world.step()
  expect(results.map((result) => result.length)).toEqual([1, 1, 1, 1])
  expect(new Set(results).size).toBe(1)
})

test('mistakes are named', async () => {
  const { world, near } = await row()
  const other = await createWorld({ capacity: 1 })
  const query = world.query(Position)
  expect(grid(world, query, { cellSize: 1, plane: 'xz' })).toBe(near)
  expect(() => grid(other, query, { cellSize: 1 })).toThrow('a query of the same world')
  expect(() => grid(world, query, { cellsize: 1 })).toThrow('Did you mean "cellSize"?')
  expect(() => grid(world, query, { cellSize: 0 })).toThrow('cellSize must be')
  expect(() => grid(world, query, { cellSize: 1, plane: 'yz' })).toThrow('plane must be')
  expect(() => near.within({}, Number.NaN)).toThrow('the radius must be')
  expect(() => near.within({ x: Number.NaN }, 1)).toThrow('x: NaN')
  expect(() => near.within([1, 2, 3], 1)).toThrow('{ x, y, z }')
  expect(() => near.within(9, 1)).toThrow('entity 9 does not exist')
  expect(() => near.nearest({}, 1.5)).toThrow('whole number')
  expect(() => near.alongSegment({}, { x: Infinity }, 1)).toThrow('x: Infinity')
  const ghost = world.spawn(Enemy)
  expect(() => grid(world, world.query(Enemy), { cellSize: 1 }).within({}, 1)).toThrow(
    `entity ${ghost} has no Position`,
  )
  world.dispose()
  expect(() => near.within({}, 1)).toThrow('disposed')
})
