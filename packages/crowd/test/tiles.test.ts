import { createWorld, Position } from '@murmura/ecs-core'
import fc from 'fast-check'
import * as navcat from 'navcat'
import { expect, it } from 'vitest'
import { BakedMesh } from '../src/ground/baked-mesh.ts'
import { TileStore } from '../src/ground/tile-store.ts'
import { Crowd, Navigation, navigation, navMesh, Walker, WalkTo } from '../src/index.ts'
import { at, crowdWorld, runUntil, slabs, stateOf } from './support.ts'

it('bakes again only the tiles near a change, and none when that is undone', () => {
  let baked = 0
  const counting = { ...navcat, buildPolyMesh: (...all) => ++baked && navcat.buildPolyMesh(...all) }
  const road = [0, 300, 0, 6, 0, 0]
  const store = new TileStore(counting, navMesh('Road', { from: slabs(road), cellSize: 0.25 }))
  const bakes = (source) => {
    baked = 0
    return [new BakedMesh(store, source).polygons(), baked]
  }
  const stepped = slabs(road, [140, 144, 1, 5, 0.3, 0.3])
  const [before, after, undone] = [bakes(slabs(road)), bakes(stepped), bakes(slabs(road))]
  expect([before[1], after[1], undone[1]]).toEqual([10, 1, 0])
  expect(undone[0]).toEqual(before[0])
  expect(after[0]).toEqual(new BakedMesh(new TileStore(navcat, store.definition), stepped).polygons())
})

it('goes nearly straight across the seams of an open floor', async () => {
  const mesh = navMesh('Plain', { from: slabs([-50, 50, -50, 50, 0, 0]), cellSize: 0.25 })
  const paths = (await createWorld({ plugins: [navigation()] })).use(Navigation)
  const metres = fc.integer({ min: -48, max: 48 })
  const place = fc.record({ x: metres, y: fc.constant(0), z: metres })
  const property = fc.property(place, place, (from, to) => {
    const { points, reachesGoal } = paths.findPath(mesh, from, to)
    expect(reachesGoal).toBe(true)
    expect(points.length).toBeLessThanOrEqual(2)
  })
  fc.assert(property, { seed: 2, numRuns: 200 })
})

it('takes a long road that lies across its box, and refuses ground that is too large', async () => {
  const positions = [0, 0, 0, -2, 0, 2, 1098, 0, 1102, 1100, 0, 1100]
  const world = await crowdWorld({ ground: navMesh('Long', { from: { positions, indices: [0, 1, 2, 0, 2, 3] } }) })
  const e = world.spawn(at(499, 501), Walker({ speed: 5 }), WalkTo({ x: 549, z: 551 }))
  runUntil(world, 15.5, () => stateOf(world, e) === 'arrived')
  const vast = await crowdWorld({ ground: navMesh('Vast', { from: slabs([0, 5000, 0, 5000, 0, 0]) }) })
  vast.spawn(Walker)
  expect(() => vast.step()).toThrow('Raise "cellSize"')
})

it('keeps the floor under a deck, which hides what is above it', async () => {
  const from = slabs([-10, 10, -10, 10, 0, 0], [-5, 5, -5, 5, 4, 4])
  const world = await crowdWorld({ ground: navMesh('Canopy', { from, cellSize: 0.25 }) })
  const e = world.spawn(at(0, 0), Walker)
  world.step()
  expect(world.get(e, Position)).toEqual({ x: 0, y: 0, z: 0 })
  const sees = (x, y) => world.use(Crowd).canSee(e, { x, y, z: 0 })
  expect([sees(3, 6), sees(30, 6), sees(3, 3), sees(3, -1)]).toEqual([false, true, true, false])
})
