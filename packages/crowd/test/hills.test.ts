import { GroundHeight, Position, Rotation } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Crowd, Focus, flowField, heightMap, Obstacle, rectangle, Walker, WalkTo } from '../src/index.ts'
import { building, GROUNDS, gapTo, hills, inState } from './hordes-support.ts'
import { at, crowdWorld, runUntil, stateOf, TwoDoors } from './support.ts'

/** A mesa of 5 m, with a ramp up from the south. */
const mesa = (x, z) =>
  Math.abs(x) > 8 || z < -8 ? 0 : z <= 8 ? 5 : Math.abs(x) <= 2 ? Math.max(0, 5 - (z - 8) / 2) : 0
const Mesa = hills('Mesa', 50, mesa)
const fast = Walker({ speed: 5 })

it('has the heights that it was given, in the triangles of a physics heightfield', async () => {
  const ground = heightMap('Fold', { heights: [[0, 0, 2], new Float32Array([0, 4, 2])], width: 4, depth: 6 })
  const places = [
    [-2, -3, 0],
    [0, 3, 4],
    [-1, 0, 0],
    [-0.5, 1.5, 2],
    [9, 9, 2],
  ]
  for (const [x, z, y] of places) expect(ground.heightAt(x, z)).toBeCloseTo(y, 6)
  expect((await crowdWorld({ ground })).use(GroundHeight).at(0, 3)).toBe(4)
})

it('keeps walkers on the ground and off its cliffs, and leads them up the ramp', async () => {
  const world = await crowdWorld({ ground: Mesa })
  const Top = flowField('Top', { goals: [rectangle([3, -6], [6, -3])] })
  const walkers = [WalkTo({ x: -4, z: -5 }), WalkTo({ route: Top })].map((order, x) =>
    world.spawn(at(x * 4, -20), fast, order),
  )
  runUntil(world, 18, () => {
    for (const e of walkers) {
      const { x, y, z } = world.get(e, Position)
      if (world.tick > 0) expect(y).toBeCloseTo(Mesa.heightAt(x, z), 3)
      if (y > 0.01 && y < 4.99) expect(Math.abs(x) < 3 && z > 8).toBe(true)
    }
    return inState(world, walkers, 'arrived') === 2
  })
})

it('takes a slope limit', async () => {
  const world = await crowdWorld({ ground: hills('Strict', 50, mesa, { slope: 0.4 }) })
  const e = world.spawn(at(0, 22), fast, WalkTo({ x: 0, z: 0 }))
  runUntil(world, 15, () => stateOf(world, e) === 'unreachable')
  expect(world.get(e, Position).y).toBeCloseTo(0, 1)
})

it('moves walkers off cliffs and onto the map, and scatters them only where they can stand', async () => {
  const world = await crowdWorld({ ground: Mesa })
  const walkers = [world.spawn(at(8.6, 0), Walker), world.spawn(at(400, 3), Walker)]
  walkers.push(...world.use(Crowd).scatter(rectangle([4, -12], [30, 4]), 300))
  world.step()
  for (const e of walkers) {
    const { x, y } = world.get(e, Position)
    expect(x).toBeLessThan(24.8)
    expect(Math.min(y, 5 - y)).toBeCloseTo(0, 3)
  }
})

it('finds where a ray first meets the ground', () => {
  const cast = (y, direction, distance = Infinity) => Mesa.cast({ origin: { x: -20, y, z: 0 }, direction, distance })
  expect(cast(25, { x: 3, y: -3, z: 0 })).toEqual({ x: expect.closeTo(0), y: expect.closeTo(5), z: 0 })
  expect(cast(2.5, { x: 1, y: 0, z: 0 }).x).toBeCloseTo(-8.5)
  expect([cast(2.5, { x: 1, y: 0, z: 0 }, 11), cast(6, { x: 1, y: 0, z: 0 })]).toEqual([undefined, undefined])
  expect(() => cast(1, { x: Number.NaN, y: 0, z: 0 })).toThrow('"direction"')
})

it('refuses heights that are not a grid of numbers', () => {
  const define = (heights, more?) => () => heightMap('Bad', { heights, width: 10, depth: 10, ...more })
  expect(define([1, 2, 3, 4])).toThrow('at least two rows')
  expect(define([[0, 0], [0]])).toThrow('row 1 must have 2 numbers')
  expect(
    define([
      [0, 0],
      [0, Number.NaN],
    ]),
  ).toThrow('row 1, column 1')
  expect(define(Mesa.heights, { slope: 45 })).toThrow('radians')
})

it('sees over hills just where a fine walk along the line stays above them', async () => {
  const ground = hills('Bumps', 30, (x, z) => 2 * Math.sin(x) * Math.cos(z * 0.7))
  const people = (await crowdWorld({ ground })).use(Crowd)
  const metres = (least, most) => fc.integer({ min: least * 4, max: most * 4 }).map((quarters) => quarters / 4)
  const place = fc.record({ x: metres(-15, 15), y: metres(0, 4), z: metres(-15, 15) })
  const property = fc.property(place, place, (from, to) => {
    const gaps = Array.from({ length: 2001 }, (_, step) => {
      const [x, y, z] = ['x', 'y', 'z'].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / 2000)
      return y - ground.heightAt(x, z)
    })
    fc.pre(Math.abs(Math.min(...gaps)) > 0.03)
    expect(people.canSee(from, to)).toBe(Math.min(...gaps) > 0)
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})

it('does not see through walls, closed doors or obstacles, but over low ones and into the one that it looks at', async () => {
  const world = await crowdWorld({ ground: TwoDoors })
  const people = world.use(Crowd)
  const [guard, thief] = [world.spawn(at(-5, 4), Walker), world.spawn(at(5, 4), Walker)]
  expect(people.canSee(guard, thief)).toBe(true)
  expect(people.canSee(guard, { x: 5, y: 1, z: -4 })).toBe(false)
  people.closeDoor('south')
  expect(people.canSee(guard, thief)).toBe(false)
  people.openDoor('south')
  const crate = building(world, 3, 4, 1, 1, 0.5)
  expect([people.canSee(guard, thief), people.canSee(guard, crate)]).toEqual([false, true])
  world.set(crate, Obstacle, { height: 1 })
  expect([people.canSee(guard, thief), people.canSee(guard, { x: 4, y: 0, z: 4 })]).toEqual([true, false])
  expect(() => people.canSee(guard, { x: 1, z: 2 })).toThrow('the second place: y')
})

it.each(GROUNDS)('far walkers keep to the ground and out of obstacles while they coast, on %s', async (_, ground) => {
  // Four coast at once, whether or not their ids follow one another, and the last three singly.
  const run = async (between) => {
    const world = await crowdWorld({ ground }, { tickRate: 60 })
    world.spawn(Focus, at(900, 0))
    const house = building(world, 0, 0, 3, 9, 0.5)
    const walkers = Array.from({ length: 7 }, (_, index) => {
      for (let count = 0; count < between; count++) world.spawn(Position)
      return world.spawn(at(-8, index * 1.3 - 4), Rotation, Walker({ speed: 5 }), WalkTo({ x: 9, z: index * 1.3 - 4 }))
    })
    runUntil(world, 9, () => {
      for (const e of walkers) {
        const { x, y, z } = world.get(e, Position)
        expect(gapTo(world, e, house)).toBeGreaterThan(0.24)
        // By now each has turned from -Z to its way, which is eastward.
        if (world.tick === 30) expect(world.get(e, Rotation).y).toBeLessThan(-0.25)
        if (world.tick > 0 && ground?.heightAt) expect(y).toBeCloseTo(ground.heightAt(x, z), 4)
      }
      return inState(world, walkers, 'arrived') === 7
    })
    return world.time
  }
  for (const between of [0, 2]) expect(await run(between)).toBeLessThan(6)
})
