import { Position, Velocity, type World } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  Navigation,
  navigation,
  navMesh,
  orca,
  type Point,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkTo,
  walkerExit,
  waypoints,
} from '../src/index.ts'
import { built, clutter, gapBetween, type Line, office, randomFrom, turnedBy, widestThrough } from './layouts.ts'
import { at, crowdWorld, distance, runUntil, slabs, stateOf } from './support.ts'

const MODELS = [orca('Orca'), speedModel('SpeedModel'), steering('Steering')]
const seeds = fc.noShrink(fc.noBias(fc.nat(1e6)))
const forSeeds = (numRuns: number, check: (seed: number) => Promise<void>) =>
  fc.assert(fc.asyncProperty(seeds, check), { numRuns, seed: 1 })
const vector = ([x, z]: Point) => ({ x, y: 0, z })
const to = ([x, z]: Point, more = {}) => WalkTo({ x, z, ...more })
const isOver = (world: World, e: number) => world.get(e, WalkTo).status !== 'running'
const finish = (world: World, seconds: number, ids: Iterable<number>) => {
  runUntil(world, seconds, () => [...ids].every((e) => isOver(world, e)))
  return [...new Set([...ids].map((e) => stateOf(world, e)))].join()
}

/** A room 8 m square, halved by a wall with gaps, each given as its middle and its width. */
function divided(place: (point: Point) => Point, thickness: number, ...gaps: Point[]) {
  const ends = [0, ...gaps.flatMap(([middle, width]) => [middle - width / 2, middle + width / 2]), 8]
  const pieces = [...gaps, undefined].map((_, index) => {
    const box = rectangle([4 - thickness / 2, ends[2 * index]], [4 + thickness / 2, ends[2 * index + 1]])
    return (thickness > 0 ? box : box.slice(1, 3)).map(place)
  })
  const outline = rectangle([0, 0], [8, 8]).map(place)
  return {
    plan: floorPlan('Divided', { outline, [thickness > 0 ? 'holes' : 'walls']: pieces }),
    triangles: built(outline, pieces),
  }
}

describe('paths over a floor plan', () => {
  it('exist for exactly the bodies that fit, and keep them clear of every wall', () =>
    forSeeds(60, async (seed) => {
      const { plan, solids, start, goal } = clutter(seed)
      const world = await crowdWorld({ ground: plan }, { plugins: [navigation()], capacity: 10 })
      for (const closed of [false, true]) {
        if (closed) for (const door of Object.keys(plan.doors)) world.use(Crowd).closeDoor(door)
        const widest = widestThrough(solids(closed))
        for (const width of [widest / 2, widest - 0.001, widest + 0.001].filter((each) => each > 0.01 && each < 1.9)) {
          const mesh = navMesh('Mesh', { from: plan, radius: width / 2 })
          const { points, reachesGoal } = world.use(Navigation).findPath(mesh, vector(start), vector(goal))
          expect(reachesGoal).toBe(width < widest)
          const legs = points.slice(1).map(
            ({ x, z }, index): Line => [
              [points[index].x, points[index].z],
              [x, z],
            ],
          )
          const gaps = legs.flatMap((leg) =>
            solids(closed)
              .flat()
              .map((wall) => gapBetween(leg, wall)),
          )
          expect(Math.min(...gaps)).toBeGreaterThan(width / 2 - 0.003)
        }
      }
      world.dispose()
    }))

  it('take the shorter way round', async () => {
    const world = await crowdWorld({}, { plugins: [navigation()] })
    const mesh = navMesh('Mesh', { from: divided(turnedBy(0), 0, [1, 1], [6, 1]).plan, radius: 0 })
    for (const [z, corner] of [
      [3.4, 1.5],
      [3.6, 5.5],
    ]) {
      const { points } = world.use(Navigation).findPath(mesh, vector([1, z]), vector([7, z]))
      expect(points[1].z).toBeCloseTo(corner, 2)
    }
  })

  it.each(MODELS)('lead a $type walker through the nearest gap that its own body fits', (model) =>
    forSeeds(12, async (seed) => {
      const random = randomFrom(seed)
      const place = turnedBy(random(0, 7), random(-9, 9), random(-9, 9))
      const radius = [0.15, 0.25, 0.35][seed % 3]
      const fits = random() < 0.5
      const { plan } = divided(
        place,
        [0, 0.2, 3][Math.floor(random(0, 3))],
        [2, 2 * radius + (fits ? 0.05 : -0.02)],
        [6.5, 1.2],
      )
      const world = await crowdWorld({ ground: navMesh('Mesh', { from: plan }) })
      const e = world.spawn(
        Walker({ radius, model }),
        at(...place([1, random(0.5, 3)])),
        to(place([7, random(0.5, 3)])),
      )
      let nearest = Infinity
      runUntil(world, 30, () => {
        nearest = Math.min(nearest, distance(world, e, ...place([4, 2])))
        return isOver(world, e)
      })
      expect([stateOf(world, e), nearest < 0.1]).toEqual(['arrived', fits])
    }),
  )

  it('keep a small walker out of gaps when the mesh is given a radius', async () => {
    const world = await crowdWorld({
      ground: navMesh('Mesh', { from: divided(turnedBy(0), 0, [4, 0.9]).plan, radius: 0.5 }),
    })
    expect(finish(world, 10, [world.spawn(at(1, 4), to([7, 4]))])).toBe('unreachable')
  })
})

describe('meshes from triangles', () => {
  it('let walkers through a 0.8 m door at any angle, and send a wide one round', () =>
    forSeeds(3, async (seed) => {
      const random = randomFrom(seed)
      const place = turnedBy(random(0, 7), random(), random())
      const { triangles } = divided(place, [0, 0.2, 1][seed % 3], [2, 0.8], [6, 1.6])
      const world = await crowdWorld({ ground: navMesh('Mesh', { from: triangles }) })
      for (const body of [...MODELS.map((model) => ({ model, radius: 0.25 })), { radius: 0.5 }]) {
        const e = world.spawn(Walker(body), at(...place([1, 1])), to(place([7, 1])))
        let nearest = Infinity
        runUntil(world, 30, () => {
          nearest = Math.min(nearest, distance(world, e, ...place([4, 2])))
          return isOver(world, e)
        })
        expect([stateOf(world, e), nearest < 0.3]).toEqual(['arrived', body.radius < 0.4])
        world.despawn(e)
      }
    }))
})

describe('a walker’s state', () => {
  const place = turnedBy(0.6, 0.13, 0.37)
  const [open, shut] = [divided(place, 0, [7, 1]), divided(place, 0)]
  const meshesOf = (ground: typeof open) => Object.values(ground).map((from) => navMesh('Mesh', { from }))
  const [openMeshes, shutMeshes] = [meshesOf(open), meshesOf(shut)]

  it.each([0, 1])('is not arrived behind a thin wall, nor unreachable beside one (mesh %i)', async (kind) => {
    for (const [ground, across] of [
      [openMeshes[kind], 'arrived'],
      [shutMeshes[kind], 'unreachable'],
    ] as const) {
      const world = await crowdWorld({ ground })
      for (const side of [1, -1]) {
        const start = at(...place([4 - side * 0.3, 2]))
        const near = world.spawn(start, to(place([4 - side * 0.03, 1])))
        expect(finish(world, 5, [near])).toBe('arrived')
        world.despawn(near)
        const far = world.spawn(start, to(place([4 + side * 0.03, 2]), { within: 1 }))
        expect(finish(world, 30, [far])).toBe(across)
        const here = distance(world, far, ...place([4 - side, 2]))
        expect(here > distance(world, far, ...place([4 + side, 2]))).toBe(across === 'arrived')
        world.despawn(far)
      }
    }
  })

  it('is not arrived behind a wall of a bare plan', async () => {
    const world = await crowdWorld({ ground: shut.plan })
    const goal = place([4.1, 2])
    const orders = [to(goal, { within: 1 }), WalkTo({ route: waypoints('Over', { points: [goal] }), within: 1 })]
    const ids = orders.map((order, index) => world.spawn(at(...place([2, 1 + index * 2])), order))
    world.step(400)
    expect(ids.map((e) => stateOf(world, e))).toEqual(['stuck', 'stuck'])
  })

  const Storeys = navMesh('Storeys', {
    from: slabs(
      [-4, 0, 0, 8, 0, 0],
      [0, 16, 4, 8, 0, 0],
      [0, 12, 0, 3, 0, 3],
      [12, 16, 0, 8, 3, 3],
      [2, 12, 4, 8, 3, 3],
    ),
  })

  it.each([1, 60, 75])('is not arrived under a target that is lifted a storey at tick %i', async (tick) => {
    const world = await crowdWorld({ ground: Storeys })
    const target = world.spawn(at(6, 6))
    const e = world.spawn(at(10, 6), WalkTo({ target }))
    world.step(tick)
    world.set(target, Position, { y: 3 })
    expect([finish(world, 60, [e]), world.get(e, Position).y]).toEqual(['arrived', 3])
  })

  it('is not arrived where a target was before it hopped over a wall', async () => {
    const world = await crowdWorld({ ground: openMeshes[0] })
    const target = world.spawn(at(...place([3.9, 2])))
    const e = world.spawn(at(...place([2, 2])), WalkTo({ target, within: 0.6 }))
    runUntil(world, 5, () => distance(world, e, ...place([3.9, 2])) < 0.7)
    world.set(target, Position, vector(place([4.05, 2])))
    expect(finish(world, 30, [e])).toBe('arrived')
    expect(distance(world, e, ...place([5, 2]))).toBeLessThan(distance(world, e, ...place([3, 2])))
  })

  it('is not unreachable when a target that it leads is heading for a wall', async () => {
    const world = await crowdWorld({ ground: shutMeshes[0] })
    const target = world.spawn(at(...place([3.5, 2])), Velocity(vector(turnedBy(0.6)([5, 0]))))
    expect(finish(world, 20, [world.spawn(at(...place([1, 7])), WalkTo({ target, lead: true }))])).toBe('arrived')
  })
})

describe.each(MODELS)('in a turned office, under $type,', (model) => {
  const body = Walker({ model })

  it('a walker arrives however it is shoved about', () =>
    forSeeds(8, async (seed) => {
      const { plan, tour, anywhere } = office(seed)
      const goal = anywhere()
      for (const byPath of [true, false]) {
        const world = await crowdWorld({ ground: byPath ? navMesh('Mesh', { from: plan }) : plan }, { capacity: 10 })
        const route = waypoints('Tour', { points: [...tour, goal], halfWidth: seed % 3 === 0 ? 0.05 : 0.5 })
        const e = world.spawn(body, at(...anywhere()), byPath ? to(goal) : WalkTo({ route }))
        const random = randomFrom(seed)
        for (let shove = 0; shove < 10 && !isOver(world, e); shove++) {
          const { x, z } = world.get(e, Position)
          const shoved: Point = [x + random(-0.7, 0.7), z + random(-0.7, 0.7)]
          world.set(e, Position, vector(shoved))
          world.step(25)
        }
        expect(finish(world, 120, [e])).toBe('arrived')
        world.dispose()
      }
    }))

  it('a crowd gets from the last room to the first, by paths and by waypoints', () =>
    forSeeds(3, async (seed) => {
      const { plan, tour, room } = office(seed)
      const [x, z] = tour[tour.length - 1]
      for (const order of [to([x, z]), WalkTo({ route: waypoints('Tour', { points: tour }) })]) {
        const world = await crowdWorld({ ground: navMesh('Mesh', { from: plan }) }, { seed })
        const Out = walkerExit('Out', { area: rectangle([x - 0.5, z - 0.5], [x + 0.5, z + 0.5]) })
        const exit = world.spawn(Out)
        world.use(Crowd).scatter(room(2, 2), 20, body, order)
        runUntil(world, 200, () => world.get(exit, Out).count === 20)
      }
    }))
})

it.each(MODELS)('a dense $type group turns back at a waypoint that few can stand on', async (model) => {
  const world = await crowdWorld()
  const route = waypoints('Hairpin', {
    points: [
      [0, 0],
      [0, 20],
    ],
    halfWidth: 0.1,
  })
  const ids = world
    .use(Crowd)
    .scatter(rectangle([-5, -5], [5, 5]), 120, Walker({ model }), WalkTo({ route, within: 5 }))
  expect(finish(world, 120, ids)).toBe('arrived')
})
