import { Position } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  flowField,
  flowMeter,
  navMesh,
  type Point,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkTo,
  walkerExit,
} from '../src/index.ts'
import { at, crowdWorld, runUntil, slabs, stateOf } from './support.ts'

const RUNS = { numRuns: Number(process.env.FIELD_RUNS ?? 25), seed: 17, endOnFailure: true }
const between = (least: number, most: number) => fc.noBias(fc.nat(9973)).map((n) => least + ((most - least) * n) / 9973)
const models = fc.constantFrom({}, { model: speedModel('Plain', { wallRepulsion: 0 }) })
const cellSizes = fc.constantFrom(undefined, undefined, 0.3, 1, 2.5)
const poses = fc.record({
  angle: fc.oneof(fc.constant(0), between(0, 2 * Math.PI)),
  x: between(-9, 9),
  z: between(-9, 9),
})

/** Turns and shifts what is drawn square to the axes. */
function posed({ angle, x, z }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const point = (u: number, v: number): Point => [x + u * cos - v * sin, z + u * sin + v * cos]
  return {
    point,
    box: (u0, v0, u1, v1) => rectangle([u0, v0], [u1, v1]).map(([u, v]) => point(u, v)),
    placeOf(world, e) {
      const place = world.get(e, Position)
      return [(place.x - x) * cos + (place.z - z) * sin, (place.z - z) * cos - (place.x - x) * sin]
    },
  }
}

const isOver = (world, e) => ['arrived', 'unreachable'].includes(stateOf(world, e))

describe('what fits', () => {
  const crossings = fc.record({
    pose: poses,
    body: models,
    cellSize: cellSizes,
    radius: fc.oneof(between(0.1, 0.4), between(0.1, 2)),
    spare: fc.constantFrom(-0.05, -0.01, 0.01, 0.02, 0.1),
    thickness: fc.constantFrom(0, 0.12, 3),
    detour: fc.boolean(),
    start: between(0, 1),
  })

  it('is a gap wider than the body, and no other, at any angle and cell size', () =>
    fc.assert(
      fc.asyncProperty(crossings, async ({ pose, body, cellSize, radius, spare, thickness, detour, start }) => {
        const { point, box } = posed(pose)
        const unit = Math.max(1, 3 * radius)
        const [near, far, top] = [2 * unit, 2 * unit + 2 * radius + spare, 12 * unit]
        const pieces = [
          [0, near],
          [far, detour ? top - 1.5 * unit : top],
        ]
        const solid =
          thickness > 0
            ? { holes: pieces.map(([from, to]) => box(0, from, thickness, to)) }
            : { walls: pieces.map(([from, to]) => [point(0, from), point(0, to)]) }
        const end = thickness + 3 * unit
        const world = await crowdWorld({ ground: floorPlan('Gap', { outline: box(-3 * unit, 0, end, top), ...solid }) })
        const route = flowField('Across', { goals: [box(end - unit, 0, end, 4 * unit)], cellSize })
        const Gap = flowMeter('Gap', { from: point(thickness / 2, near), to: point(thickness / 2, far) })
        const meter = world.spawn(Gap)
        const e = world.spawn(
          Walker({ ...body, radius }),
          at(...point(-unit * (0.4 + start), unit * (0.5 + 3 * start))),
          WalkTo({ route }),
        )
        runUntil(world, 40 * unit, () => isOver(world, e))
        expect(stateOf(world, e)).toBe(spare > 0 || detour ? 'arrived' : 'unreachable')
        const { forward, backward } = world.get(meter, Gap)
        expect(Math.abs(forward - backward)).toBe(spare > 0 ? 1 : 0)
      }),
      RUNS,
    ))

  it('among scattered posts and walls is what a chain of narrow gaps does not fence off', () => {
    const sticks = fc.array(fc.tuple(between(2, 6), between(0, 4), between(0, Math.PI), between(0.05, 0.9)), {
      minLength: 6,
      maxLength: 14,
    })
    const toSegment = ([x, z], [[ax, az], [bx, bz]]) => {
      const share = Math.max(
        0,
        Math.min(1, ((x - ax) * (bx - ax) + (z - az) * (bz - az)) / ((bx - ax) ** 2 + (bz - az) ** 2)),
      )
      return Math.hypot(ax + share * (bx - ax) - x, az + share * (bz - az) - z)
    }
    const side = ([x, z], [[ax, az], [bx, bz]]) => (bx - ax) * (z - az) - (bz - az) * (x - ax)
    const straddles = (a, b) => side(a[0], b) * side(a[1], b) < 0
    const apart = (a, b) =>
      straddles(a, b) && straddles(b, a)
        ? 0
        : Math.min(...a.map((end) => toSegment(end, b)), ...b.map((end) => toSegment(end, a)))
    const property = fc.asyncProperty(
      poses,
      sticks,
      between(0.1, 0.45),
      cellSizes,
      models,
      async (pose, sticks, radius, cellSize, body) => {
        const { point, box } = posed(pose)
        const walls = sticks.map(([u, v, angle, half]) =>
          [-half, half].map((along) => point(u + along * Math.cos(angle), v + along * Math.sin(angle))),
        )
        const [south, north] = [0, 4].map((v) => [point(-1, v), point(9, v)])
        const isFenced = (width) => {
          const chain = new Set([south])
          for (const wall of chain)
            for (const other of [...walls, north]) if (apart(wall, other) < width) chain.add(other)
          return chain.has(north)
        }
        fc.pre(isFenced(2 * radius) === isFenced(2 * radius + 0.01))
        const world = await crowdWorld({ ground: floorPlan('Thicket', { outline: box(-1, 0, 9, 4), walls }) })
        const route = flowField('Through', { goals: [box(8, 0, 9, 4)], cellSize })
        const e = world.spawn(Walker({ ...body, radius }), at(...point(0, 2)), WalkTo({ route }))
        expect(world.use(Crowd).travelCost(route, ...point(0, 2), radius) === Infinity).toBe(isFenced(2 * radius))
        runUntil(world, 60, () => isOver(world, e))
        expect(stateOf(world, e)).toBe(isFenced(2 * radius) ? 'unreachable' : 'arrived')
      },
    )
    return fc.assert(property, RUNS)
  })

  const Slit = floorPlan('Slit', {
    outline: rectangle([0, 0], [10, 8]),
    walls: [
      [
        [5, 0],
        [5, 2],
      ],
      [
        [5, 3.6],
        [5, 8],
      ],
    ],
    doors: {
      leaf: [
        [5, 2],
        [5, 3],
      ],
    },
  })
  const Beyond = flowField('Beyond', { goals: [rectangle([8, 0], [10, 8])] })

  it('follows closed doors, and a radius that changes', async () => {
    const world = await crowdWorld({ ground: Slit })
    world.use(Crowd).closeDoor('leaf')
    const [slim, growing] = [3, 7].map((z) =>
      world.spawn(Walker({ radius: 0.29 }), at(7.5 - z, z), WalkTo({ route: Beyond })),
    )
    world.step(5)
    world.add(growing, Walker({ radius: 0.31 }))
    runUntil(world, 20, () => isOver(world, slim) && isOver(world, growing))
    expect([slim, growing].map((e) => stateOf(world, e))).toEqual(['arrived', 'unreachable'])
    world.use(Crowd).openDoor('leaf')
    runUntil(world, 20, () => stateOf(world, growing) === 'arrived')
  })

  it('does not depend on which bodies were seen first, or on a restore', async () => {
    const hashes = []
    for (const asked of [[], [0.44, 0.299, 0.2, 0.1]]) {
      const world = await crowdWorld({ ground: Slit })
      world.use(Crowd).closeDoor('leaf')
      for (const radius of asked) world.use(Crowd).travelCost(Beyond, 1, 1, radius)
      for (let index = 0; index < 20; index++) {
        world.spawn(
          Walker({ radius: 0.1 + index * 0.017 }),
          at(0.6 + (index % 4), 1 + (index >> 2)),
          WalkTo({ route: Beyond }),
        )
      }
      world.step(40)
      const snapshot = world.snapshot()
      if (asked.length > 0) {
        world.use(Crowd).openDoor('leaf')
        world.step(10)
        world.restore(snapshot)
      }
      world.step(100)
      hashes.push(world.hash())
    }
    expect(hashes[1]).toBe(hashes[0])
  })

  it('includes the 0.8 m door of a hut on a 2 km plain', async () => {
    const { point, box } = posed({ angle: 0.4, x: 700.3, z: 900.1 })
    const walls = [[point(0, 1), point(0, 0), point(3, 0), point(3, 3), point(0, 3), point(0, 1.8)]]
    const world = await crowdWorld({ ground: floorPlan('Plain', { outline: rectangle([0, 0], [2000, 2000]), walls }) })
    const e = world.spawn(at(...point(15, 2)), WalkTo({ route: flowField('Home', { goals: [box(2, 2, 3, 3)] }) }))
    runUntil(world, 30, () => stateOf(world, e) === 'arrived')
  })

  it('is judged on a mesh too', async () => {
    const ground = navMesh('Bend', { from: slabs([0, 10, 0, 2, 0, 0], [8, 10, 2, 10, 0, 0]) })
    const world = await crowdWorld({ ground })
    const e = world.spawn(at(1, 1), WalkTo({ route: flowField('End', { goals: [rectangle([8, 9], [10, 10])] }) }))
    runUntil(world, 20, () => stateOf(world, e) === 'arrived')
    expect(world.get(e, Position).z).toBeGreaterThanOrEqual(9)
  })
})

describe('arriving', () => {
  const allModels = fc.constantFrom({}, { model: speedModel('Usual') }, { model: steering('Steered') })
  // Each with how far outside it the centre of a body with a radius of 0.25 may end.
  const goals = fc.constantFrom(
    [[4.1, 0, 6, 4], 0],
    [[3, 0.5, 3.06, 3.5], 0],
    [[5.54, 1.5, 6.17, 2.5], 0],
    [[5.9, 0, 6, 4], 0.32],
    [[5.85, 3.85, 6, 4], 0.32],
  )

  it('is being where an exit with the same polygon takes the walker', () =>
    fc.assert(
      fc.asyncProperty(
        poses,
        goals,
        allModels,
        cellSizes,
        between(0.3, 3.7),
        async (pose, [[u0, v0, u1, v1], outside], body, cellSize, start) => {
          const { point, box, placeOf } = posed(pose)
          const outline = [
            [0, 0],
            [6, 0],
            [6, 1.5],
            [6.17, 1.5],
            [6.17, 2.5],
            [6, 2.5],
            [6, 4],
            [0, 4],
          ].map(([u, v]) => point(u, v))
          const world = await crowdWorld({ ground: floorPlan('Recess', { outline }) })
          const area = box(u0, v0, u1, v1)
          const e = world.spawn(
            Walker(body),
            at(...point(1, start)),
            WalkTo({ route: flowField('Out', { goals: [area], cellSize }) }),
          )
          const before = world.snapshot()
          runUntil(world, 20, () => stateOf(world, e) === 'arrived')
          const [u, v] = placeOf(world, e)
          expect(Math.hypot(Math.max(0, u0 - u, u - u1), Math.max(0, v0 - v, v - v1))).toBeLessThanOrEqual(outside)
          const { tick } = world
          world.restore(before)
          world.spawn(walkerExit('Exit', { area }))
          runUntil(world, 20, () => !world.alive(e))
          expect(world.tick).toBe(tick)
        },
      ),
      RUNS,
    ))

  it('is not touching a strip through a thin wall', async () => {
    const area = rectangle([5, 0], [5.05, 2])
    const world = await crowdWorld({
      ground: floorPlan('Screen', {
        outline: rectangle([0, 0], [9, 6]),
        walls: [
          [
            [5, 0],
            [5, 4],
          ],
        ],
      }),
    })
    const e = world.spawn(at(4.8, 1), WalkTo({ route: flowField('Strip', { goals: [area] }) }))
    runUntil(world, 20, () => stateOf(world, e) === 'arrived')
    expect(world.get(e, Position).x).toBeGreaterThan(5)
  })
})

describe('a walker by a wall', () => {
  const starts = fc.constantFrom([2.98, 1], [2.98, 0.02], [0.02, 0.02], [1.2, -0.9], [3.02, 1])

  it('is led out to its own side, even from a niche that the field keeps out of', () =>
    fc.assert(
      fc.asyncProperty(
        poses,
        starts,
        fc.constantFrom(undefined, 0.05, 1),
        models,
        async (pose, [u, v], cellSize, body) => {
          const { point, box } = posed(pose)
          const outline = [
            [0, 0],
            [1, 0],
            [1, -1.2],
            [1.6, -1.2],
            [1.6, 0],
            [6, 0],
            [6, 4],
            [0, 4],
          ].map(([x, z]) => point(x, z))
          const world = await crowdWorld({
            ground: floorPlan('Niche', { outline, walls: [[point(3, 0), point(3, 3)]] }),
          })
          const route = flowField('Out', { goals: [box(3.3, 0, 6, 1)], cellSize, clearance: 0.35 })
          const e = world.spawn(Walker(body), at(...point(u, v)), WalkTo({ route }))
          runUntil(world, 15, () => isOver(world, e))
          expect(stateOf(world, e)).toBe('arrived')
        },
      ),
      RUNS,
    ))

  it('keeps its lane along a corridor', () =>
    fc.assert(
      fc.asyncProperty(poses, fc.constantFrom(0.3, 0.6, 1.5), async (pose, lane) => {
        const { point, box, placeOf } = posed(pose)
        const world = await crowdWorld({ ground: floorPlan('Corridor', { outline: box(0, 0, 20, 1.8) }) })
        const route = flowField('Along', { goals: [box(19, 0, 20, 1.8)] })
        const e = world.spawn(Walker({ radius: 0.2 }), at(...point(1, lane)), WalkTo({ route }))
        runUntil(world, 10, () => placeOf(world, e)[0] > 7)
        expect(Math.abs(placeOf(world, e)[1] - lane)).toBeLessThan(0.15)
      }),
      RUNS,
    ))
})
