import { Position, Rotation, Velocity } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  type CrowdOptions,
  FleeFrom,
  floorPlan,
  orca,
  rectangle,
  speedModel,
  steering,
  Walker,
  type WalkingModel,
  WalkTo,
} from '../src/index.ts'
import * as oracle from './oracles.ts'
import { at, crowdWorld, distance, runUntil, stateOf, velocityOf } from './support.ts'

const PLAIN = { keepRight: 0, insistence: 0 }
const DT = 1 / 30

/** Seeded crowds from sparse to overlapping, some with a far outlier that makes the cells wrap round their table. */
const crowds = fc.tuple(fc.integer(), fc.integer({ min: 1, max: 90 }), fc.integer({ min: 2, max: 30 }), fc.boolean())

async function stepOnce(
  [seed, count, side, outlier]: [number, number, number, boolean],
  model: WalkingModel,
  options?: CrowdOptions,
) {
  const world = await crowdWorld(options, { seed })
  const random = world.random()
  const pair = (most: number): oracle.Vector => [
    Math.fround(random.range(-most, most)),
    Math.fround(random.range(-most, most)),
  ]
  const bodies = Array.from({ length: count }, (_, index) => ({
    place: pair(outlier && index === 0 ? 5000 : side / 2),
    velocity: pair(1),
    preferred: oracle.times(oracle.unit(pair(1)), 1.5),
    radius: random.range(0.1, 0.3),
    priority: random.range(1, 3),
  }))
  const ids = bodies.map(({ place, velocity, preferred, radius, priority }) => {
    const [x, z] = oracle.add(place, oracle.times(preferred, 1000))
    return world.spawn(
      Walker({ model, radius, priority, speed: 1.5 }),
      at(...place),
      Velocity({ x: velocity[0], z: velocity[1] }),
      WalkTo({ x, z }),
    )
  })
  world.step()
  return bodies.map((body, index) => ({ body, bodies, found: velocityOf(world, ids[index]) as oracle.Vector }))
}

const check = (property: (crowd: [number, number, number, boolean]) => Promise<void>) =>
  fc.assert(fc.asyncProperty(crowds, property), { numRuns: 15, seed: 7 })
const expectNear = (found: oracle.Vector, expected: oracle.Vector) =>
  expect(oracle.size(oracle.minus(found, expected))).toBeLessThan(0.003)

describe('orca', () => {
  it.each([
    [0, 2, [0.5, 0]],
    [0.5, 10, [0.76, 0.82]],
  ])('matches a case worked by hand', async (sideways, horizon, expected) => {
    const world = await crowdWorld()
    const model = orca('ByHand', { horizon, range: 10, maxSpeed: 2 })
    const a = world.spawn(
      Walker({ model, radius: 1.5, speed: Math.hypot(1, sideways) }),
      Velocity({ x: 1, z: sideways }),
      WalkTo({ x: 100, z: 100 * sideways }),
    )
    world.spawn(Walker({ model, radius: 1.5, speed: 1 }), at(5, 0), Velocity({ x: -1 }), WalkTo({ x: -100 }))
    world.step()
    expectNear(velocityOf(world, a) as oracle.Vector, expected as oracle.Vector)
  })

  it('takes the nearest allowed velocity, or else the least breach', async () => {
    const model = orca('Oracle', { ...PLAIN, range: 2, neighbors: 6, horizon: 1.5 })
    const seen = { allowed: 0, tooDense: 0 }
    await check(async (crowd) => {
      for (const { body, bodies, found } of await stepOnce(crowd, model)) {
        const planes = oracle
          .neighboursOf(body, bodies, 2)
          .slice(0, 6)
          .map((other) => oracle.orcaPlane(body, other, 1.5, DT))
        const best = oracle.nearestAllowed(planes, body.preferred, 1.5)
        seen[best ? 'allowed' : 'tooDense']++
        if (best) expectNear(found, best)
        else {
          const slack = oracle.worstBreach(planes, found) - 0.003
          const eased = planes.map(({ normal, offset }) => ({ normal, offset: offset - slack }))
          expect(oracle.nearestAllowed(eased, body.preferred, 1.5)).toBeUndefined()
        }
      }
    })
    expect(Math.min(seen.allowed, seen.tooDense)).toBeGreaterThan(50)
  })

  it('breaks a tie in distance by the lower id', async () => {
    const model = orca('Tied', { ...PLAIN, neighbors: 1 })
    for (const side of [1, -1]) {
      const world = await crowdWorld()
      const e = world.spawn(Walker({ model }), Velocity({ x: 1 }), WalkTo({ x: 50 }))
      for (const z of [0.25 * side, -0.25 * side]) world.spawn(Walker({ speed: 0 }), at(0.75, z))
      world.step()
      expect(Math.sign(velocityOf(world, e)[1])).toBe(-side)
    }
  })

  it('lets the walker with right of way keep to its line', async () => {
    const world = await crowdWorld()
    const model = orca('Polite', PLAIN)
    const ids = [1, -1].map((way) =>
      world.spawn(
        Walker({ model, priority: way > 0 ? 100 : 1 }),
        at(-5 * way, 0.01 * way),
        WalkTo({ x: 5 * way, z: 0.01 * way }),
      ),
    )
    const swerves = [0, 0]
    runUntil(world, 15, () => {
      for (const [index, e] of ids.entries())
        swerves[index] = Math.max(swerves[index], Math.abs(world.get(e, Position).z))
      return ids.every((e) => stateOf(world, e) === 'arrived')
    })
    expect(swerves[0]).toBeLessThan(0.1)
    expect(swerves[1]).toBeGreaterThan(0.4)
  })
})

describe('speedModel', () => {
  it('matches the equations', () => {
    const model = speedModel('Equations')
    return check(async (crowd) => {
      for (const { body, bodies, found } of await stepOnce(crowd, model)) {
        expectNear(found, oracle.speedModelVelocity(body, oracle.neighboursOf(body, bodies, 3)))
      }
    })
  })

  it('ignores a neighbour behind a wall', async () => {
    const speeds = []
    for (const walls of [
      [],
      [
        [
          [0.5, -5],
          [0.5, 5],
        ],
      ],
    ] as [number, number][][][]) {
      const world = await crowdWorld({ ground: floorPlan('Screen', { outline: rectangle([-9, -9], [9, 9]), walls }) })
      const e = world.spawn(Walker({ model: speedModel('Screened'), speed: 1 }), WalkTo({ x: 5 }))
      world.spawn(Walker, at(1, 0))
      world.step()
      speeds.push(velocityOf(world, e)[0].toFixed(3))
    }
    expect(speeds).toEqual(['0.500', '1.000'])
  })
})

describe('steering', () => {
  const WEIGHTS = { separation: 2, alignment: 1.5, cohesion: 0.5, maxForce: 4, mass: 2, range: 1.5 }

  it.each(['sum', 'priority'] as const)('combines forces by %s', (combine) => {
    const model = steering(combine, { ...WEIGHTS, combine })
    return check(async (crowd) => {
      for (const { body, bodies, found } of await stepOnce(crowd, model)) {
        expectNear(
          found,
          oracle.steeredVelocity(body, oracle.neighboursOf(body, bodies, 1.5), DT, combine === 'priority'),
        )
      }
    })
  })

  it('sees across the seams of a wrapped world', () => {
    const model = steering('Wrapped', WEIGHTS)
    return check(async ([seed, count]) => {
      for (const { body, bodies, found } of await stepOnce([seed, count, 8, false], model, {
        wrap: { x: [-4, 4], z: [-4, 4] },
      })) {
        const shifts = [-8, 0, 8].flatMap((x) => [-8, 0, 8].map((z): oracle.Vector => [x, z]))
        const images = shifts.flatMap((shift) =>
          bodies
            .filter((other) => other !== body)
            .map((other) => ({ ...other, place: oracle.add(other.place, shift) })),
        )
        expectNear(found, oracle.steeredVelocity(body, oracle.neighboursOf(body, images, 1.5), DT, false))
      }
    })
  })

  it('overshoots when it seeks, and not when it arrives', async () => {
    const world = await crowdWorld()
    const ids = [0, 4].map((slowingRadius) =>
      world.spawn(
        Walker({ model: steering(`Slowing${slowingRadius}`, { slowingRadius, seek: 3 }), speed: 3 }),
        WalkTo({ x: 10 }),
      ),
    )
    const furthest = [0, 0]
    runUntil(world, 20, () => {
      for (const [index, e] of ids.entries()) furthest[index] = Math.max(furthest[index], world.get(e, Position).x)
      return world.time > 15
    })
    expect(furthest[0]).toBeGreaterThan(10.2)
    expect(furthest[1]).toBeCloseTo(10, 1)
  })

  it('catches a crossing target sooner by pursuing than by seeking', async () => {
    const times = []
    for (const lead of [false, true]) {
      const world = await crowdWorld()
      const model = steering('Hunting', { seek: 5 })
      const target = world.spawn(Walker({ model, speed: 2 }), at(20, -10), Velocity({ z: 2 }))
      const e = world.spawn(Walker({ model, speed: 3 }), WalkTo({ target, lead }))
      runUntil(world, 60, () => stateOf(world, e) === 'arrived')
      times.push(world.time)
    }
    expect(times[1]).toBeLessThan(times[0] - 0.5)
  })

  it('flees from where a target is, and evades where it will be', async () => {
    const world = await crowdWorld()
    const model = steering('Timid')
    const target = world.spawn(at(5, 0), Velocity({ z: 3 }))
    const [flees, evades] = [false, true].map((lead) => world.spawn(Walker({ model }), FleeFrom({ target, lead })))
    world.step()
    expect(velocityOf(world, flees).map(Math.sign)).toEqual([-1, 0])
    expect(velocityOf(world, evades).map(Math.sign)).toEqual([-1, -1])
  })

  it('wanders as far off course at any tick rate', async () => {
    const model = steering('Wandering', { wander: 2 })
    const spreads = []
    for (const tickRate of [15, 120]) {
      const world = await crowdWorld({}, { tickRate })
      const ids = Array.from({ length: 400 }, (_, index) =>
        world.spawn(Walker({ model }), at(index * 5, 0), Velocity({ x: 1.3 })),
      )
      world.step(tickRate * 3)
      spreads.push(ids.reduce((sum, e) => sum + Math.abs(world.get(e, Position).z), 0) / ids.length)
    }
    expect(spreads[0]).toBeGreaterThan(0.3)
    expect(spreads[0] / spreads[1]).toBeCloseTo(1, 0.5)
  })
})

describe.each([orca('AnyOrca'), speedModel('AnySpeed'), steering('AnySteering', { separation: 1 })])(
  '$type',
  (model) => {
    it('parts 80 walkers on one spot', async () => {
      const world = await crowdWorld()
      const ids = world.spawnMany(80, Walker({ model }), at(40, 40), WalkTo({ x: 400, z: 40 }))
      world.step(1500)
      const places = Array.from(ids, (e) => world.get(e, Position))
      expect(places.every(({ x, z }) => Number.isFinite(x + z))).toBe(true)
      expect(new Set(places.map(({ x, z }) => `${x.toFixed(2)} ${z.toFixed(2)}`)).size).toBe(80)
    })

    it('never crosses a wall, even at 5 m a step', async () => {
      const world = await crowdWorld(
        {
          ground: floorPlan('Wedge', {
            outline: [
              [0, -4],
              [20, 0],
              [0, 4],
            ],
          }),
        },
        { tickRate: 4 },
      )
      const ids = Array.from({ length: 30 }, (_, index) =>
        world.spawn(
          Walker({ model, speed: 20 }),
          at(1 + index / 5, (index % 5) - 2),
          WalkTo({ x: 50, z: index * 4 - 60 }),
        ),
      )
      runUntil(world, 30, () => {
        for (const { x, z } of ids.map((e) => world.get(e, Position)))
          expect(x > 0 && Math.abs(z) < 4 - x / 5).toBe(true)
        return world.time > 20
      })
    })

    it('arrives, facing the way it went', async () => {
      const world = await crowdWorld()
      const e = world.spawn(Walker({ model }), Rotation, WalkTo({ x: 6 }))
      runUntil(world, 10, () => stateOf(world, e) === 'arrived')
      expect(distance(world, e, 6, 0)).toBeLessThan(0.25)
      expect(world.get(e, Rotation).y).toBeCloseTo(-Math.SQRT1_2, 2)
    })
  },
)

it('refuses a bad model when it is defined', () => {
  expect(() => orca('Bad', { neighbours: 5 } as never)).toThrow('Did you mean "neighbors"?')
  expect(() => speedModel('Bad', { timeGap: 0 })).toThrow('"timeGap" must be a finite number, at least 0.1')
  expect(() => steering('Bad', { combine: 'priorty' as never })).toThrow('Did you mean "priority"?')
})

it('takes null for the default of a setting', () => {
  expect(orca('Null range', { range: null }).settings).toEqual(orca('No range').settings)
})
