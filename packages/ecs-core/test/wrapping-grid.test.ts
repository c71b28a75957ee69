import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWorld, grid, Position } from '../src/index.ts'

// Quarters are exact, so ties and points on an edge are common and their answers certain.
const quarters = (min, max) => fc.integer({ min: 4 * min, max: 4 * max }).map((count) => count / 4)
const point = fc.record({ x: quarters(-25, 25), y: quarters(-25, 25), z: quarters(-3, 3) })
const COPIES = Array.from({ length: 61 }, (_, index) => index - 30)

test('a grid that wraps finds what a search through every copy of the space does', async () => {
  const world = await createWorld({ capacity: 64 })
  const wraps = fc.constantFrom({ x: 10, y: 7.5 }, { y: 12 }, { x: 3, y: 16, z: 2 })
  const inputs = [
    fc.array(point, { maxLength: 40, size: 'max' }),
    point,
    point,
    quarters(0, 9),
    wraps,
    fc.constantFrom(0.3, 2, 50),
  ]
  const property = fc.property(...inputs, (points, centre, end, radius, wrap, cellSize) => {
    world.clear()
    const ids = points.map((each) => world.spawn(Position(each)))
    const near = grid(world, world.query(Position), { cellSize, wrap })
    const axes = ['x', 'y', 'z']
    const copiesOf = (id, axis) => COPIES.map((copy) => points[id - 1][axis] + copy * (wrap[axis] ?? 0))
    const squared = (id) =>
      axes.reduce((sum, axis) => sum + Math.min(...copiesOf(id, axis).map((at) => (at - centre[axis]) ** 2)), 0)
    const inReach = ids.filter((id) => squared(id) <= radius ** 2)
    const byDistance = (list) => list.toSorted((left, right) => squared(left) - squared(right))
    expect([...near.within(centre, radius)]).toEqual(inReach)
    expect([...near.nearest(centre, 3, radius)]).toEqual(byDistance(inReach).slice(0, 3))
    expect([...near.nearest(centre, 5)]).toEqual(byDistance(ids).slice(0, 5))
    for (const id of ids)
      expect(Object.values(near.offset(centre, id)).reduce((sum, side) => sum + side ** 2, 0)).toBe(squared(id))

    const isBetween = (id, axis) => copiesOf(id, axis).some((at) => at >= centre[axis] && at <= centre[axis] + radius)
    const boxed = near.inBox({ x: centre.x, y: centre.y }, { x: centre.x + radius, y: centre.y + radius })
    expect([...boxed]).toEqual(ids.filter((id) => isBetween(id, 'x') && isBetween(id, 'y')))

    const side = Object.values(near.offset(centre, end))
    const isPassed = (id) => {
      const [us, vs, ws] = axes.map((axis) =>
        [...new Set(copiesOf(id, axis).map((at) => at - centre[axis]))].filter(
          (at) => !wrap[axis] || Math.abs(at) <= 2 * wrap[axis],
        ),
      )
      const copies = us.flatMap((u) => vs.flatMap((v) => ws.map((w) => [u, v, w])))
      const dot = (left, right) => left[0] * right[0] + left[1] * right[1] + left[2] * right[2]
      return copies.some((copy) => {
        const share = Math.min(1, Math.max(0, dot(copy, side) / (dot(side, side) || 1)))
        const off = copy.map((at, axis) => at - share * side[axis])
        return dot(off, off) <= (radius / 3) ** 2
      })
    }
    expect([...near.alongSegment(centre, end, radius / 3).sort()]).toEqual(ids.filter(isPassed))
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('in a plane, it sees across the edge and gives the short way there', async () => {
  const world = await createWorld()
  const [west, east, middle] = [1, 99, 50].map((x) => world.spawn(Position({ x, y: x, z: x / 50 })))
  world.store(Position).x[world.spawn(Position)] = Number.NaN
  const near = grid(world, world.query(Position), { cellSize: 5, plane: 'xz', wrap: { x: 100 } })
  expect([...near.nearest(west, 9)]).toEqual([east, middle])
  expect(near.offset(west, east)).toEqual({ x: -2, y: 0, z: expect.closeTo(1.96) })
  expect([...near.alongSegment({ x: 96 }, { x: 4 }, 3)]).toEqual([east, west])
  expect(() => grid(world, world.query(Position), { cellSize: 5, plane: 'xz', wrap: { y: 9 } })).toThrow(
    'no option "y"',
  )
})
