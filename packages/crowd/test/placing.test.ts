import { Position, system, type World } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Crowd, floorPlan, navMesh, type Point, rectangle, Walker, walkerSource } from '../src/index.ts'
import { at, crowdWorld, slabs, TwoDoors } from './support.ts'

function bodies(world: World) {
  return Array.from(world.query(Walker).ids(), (e) => ({ ...world.get(e, Position), ...world.get(e, Walker) }))
}

function leastGap(world: World) {
  let least = Infinity
  const all = bodies(world)
  for (const [index, a] of all.entries()) {
    for (const b of all.slice(index + 1))
      least = Math.min(least, Math.hypot(a.x - b.x, a.z - b.z) - a.radius - b.radius)
  }
  return least
}

const turn = ([x, z]: Point, angle: number): Point => [
  x * Math.cos(angle) - z * Math.sin(angle),
  x * Math.sin(angle) + z * Math.cos(angle),
]
const turned = (to: Point, angle: number) => rectangle([0, 0], to).map((corner) => turn(corner, angle))

describe('scatter', () => {
  it('keeps any groups clear of each other and of the walls, or changes nothing', async () => {
    const group = fc.record({
      radius: fc.double({ min: 0.1, max: 1.4, noNaN: true }),
      share: fc.integer({ min: 1, max: 35 }),
    })
    const property = fc.asyncProperty(
      fc.nat(628),
      fc.array(group, { minLength: 2, maxLength: 4 }),
      async (hundredths, groups) => {
        const outline = turned([9, 6], hundredths / 100)
        const world = await crowdWorld({ ground: floorPlan('Turned', { outline }) }, { capacity: 3000 })
        for (const [index, { radius, share }] of groups.entries()) {
          const before = world.hash()
          try {
            world.use(Crowd).scatter(outline, Math.ceil((0.54 * share) / (Math.PI * radius ** 2)), Walker({ radius }))
          } catch (error) {
            expect([index > 0, world.hash(), String(error)]).toEqual([
              true,
              before,
              expect.stringContaining('already there'),
            ])
          }
        }
        expect(leastGap(world)).toBeGreaterThan(-1e-5)
        for (const { x, z, radius } of bodies(world)) {
          const [along, across] = turn([x, z], -hundredths / 100)
          expect(Math.min(along, 9 - along, across, 6 - across)).toBeGreaterThan(radius * 0.998)
        }
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 25 })
  })

  it('builds up a dense crowd over several calls, and packs tighter than a square lattice', async () => {
    const room = rectangle([0, 0], [10, 10])
    const world = await crowdWorld()
    for (let call = 0; call < 4; call++) world.use(Crowd).scatter(room, 100, Walker({ radius: 0.2 }))
    world.use(Crowd).scatter(rectangle([20, 0], [30, 10]), 680, Walker({ radius: 0.2 }))
    expect(leastGap(world)).toBeGreaterThan(-1e-5)
  })

  it.each([0, 0.3, Math.PI / 4])('fills a passage that is barely wider than a body, turned by %f', async (angle) => {
    const world = await crowdWorld({ ground: floorPlan('Passage', { outline: turned([60, 0.51], angle) }) })
    world.use(Crowd).scatter(rectangle([-90_000, -90_000], [90_000, 90_000]), 115)
    expect(leastGap(world)).toBeGreaterThan(-0.03)
    for (const { x, z } of bodies(world)) expect(turn([x, z], -angle)[1]).toBeCloseTo(0.255, 1)
  })

  it('lines up along a thin turned area, and stays apart far out and across a seam', async () => {
    const world = await crowdWorld()
    world.use(Crowd).scatter(turned([400, 0.05], 0.7), 750)
    world.use(Crowd).scatter(rectangle([90_000, 90_000], [90_005, 90_005]), 80)
    expect(leastGap(world)).toBeGreaterThanOrEqual(0)
    const ring = await crowdWorld({ wrap: { x: [0, 20] } })
    ring.spawn(Walker({ radius: 2 }), at(20, 1))
    const ids = ring.use(Crowd).scatter(rectangle([0, 0.8], [4, 1.2]), 3)
    for (const e of ids) expect(ring.get(e, Position).x).toBeGreaterThan(2.2)
  })

  it('sees those that the same system has just spawned, and closed doors', async () => {
    const area = rectangle([-2, 3], [2, 5])
    const twice = system(
      'twice',
      (world) => () => {
        world.use(Crowd).closeDoor('south')
        for (let call = 0; call < 2; call++) world.use(Crowd).scatter(area, 12, Walker({ radius: 0.17 }))
      },
      { phase: 'late' },
    )
    const world = await crowdWorld({ ground: TwoDoors }, { systems: [twice] })
    world.step()
    expect(leastGap(world)).toBeGreaterThan(-1e-5)
    expect(Math.min(...bodies(world).map(({ x }) => Math.abs(x)))).toBeGreaterThan(0.169)
  })

  it('takes no notice of those on another storey', async () => {
    const world = await crowdWorld({
      ground: navMesh('Floors', { from: slabs([0, 6, 0, 6, 0, 0], [0, 6, 0, 6, 4, 4]) }),
    })
    for (const y of [0, 4]) world.use(Crowd).scatter(rectangle([1, 1], [5, 5]), 60, Position({ y }))
    world.step()
    expect(bodies(world).filter(({ y }) => y > 3)).toHaveLength(60)
  })
})

describe('sources', () => {
  it('keep clear of each other in the same tick', async () => {
    const world = await crowdWorld()
    const area = rectangle([0, 0], [2, 2])
    for (const [name, radius] of [
      ['Small', 0.15],
      ['Large', 0.3],
    ] as const) {
      const Source = walkerSource(name, { area, walker: Walker({ radius, speed: 0 }), rate: 150, limit: 5 })
      world.spawnMany(2, Source)
    }
    world.step()
    expect(world.query(Walker).count).toBeGreaterThan(10)
    expect(leastGap(world)).toBeGreaterThan(-1e-5)
  })

  it('keep their rate in a thin turned area, and put nobody where the body does not fit', async () => {
    const world = await crowdWorld({ ground: floorPlan('Hall', { outline: rectangle([-1, -1.5], [200, 200]) }) })
    const Line = walkerSource('Line', { area: turned([200, 0.05], 0.8), walker: Walker, rate: 90 })
    const Giants = walkerSource('Giants', {
      area: rectangle([50, -1], [60, 0]),
      walker: Walker({ radius: 2 }),
      rate: 9,
    })
    const sources = world.spawn(Line, Giants)
    world.step(30)
    expect([world.get(sources, Line).count, world.get(sources, Giants).count]).toEqual([90, 0])
  })
})
