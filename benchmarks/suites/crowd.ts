import { createWorld, type Entity, Position, Velocity, type World } from 'murmura'
import { compare } from 'murmura/cli'
import { crowd, orca, steering, Walker, WalkTo } from 'murmura/crowd'
import { CHEAPEST, recastCrowd } from '../peers/crowd/recast-crowd.ts'
import { FLOCK, flockingWork, SCENE, starts, walkingWork } from '../peers/crowd/scene.ts'
import { onOneStorey, onTenStoreys } from '../peers/crowd/storeys.ts'
import { yukaBoids } from '../peers/crowd/yuka-boids.ts'
import { type Contender, suite } from '../suite.ts'

const COUNT = 10_000
const MANY = 100_000
const { radius, speed, range, neighbors, tickRate } = SCENE
const Avoiding = orca('Avoiding', { range, neighbors })
const Flocking = steering('Flocking', { range, ...FLOCK })

async function streams(count: number): Promise<{ world: World; ids: Entity[] }> {
  const world = await createWorld({ capacity: count, tickRate, plugins: [crowd()] })
  const walker = Walker({ radius, speed, model: Avoiding })
  return {
    world,
    ids: starts(count).map(({ x, z, goalX }) => world.spawn(walker, Position({ x, z }), WalkTo({ x: goalX, z }))),
  }
}

/** The cost of a walker in a crowd ten times as large, over the same ticks of the same scene. */
async function scaling(): Promise<Record<string, number>> {
  const [few, many] = [await streams(COUNT), await streams(MANY)]
  const { first, second } = await compare(few.world, many.world, { warmUp: 5, rounds: 15, stepsPerRound: 3 })
  few.world.dispose()
  many.world.dispose()
  const [amongFew, amongMany] = [(first.median * 1e6) / COUNT, (second.median * 1e6) / MANY]
  return {
    'ns per walker at 10,000': amongFew,
    'ns per walker at 100,000': amongMany,
    'cost at 100,000 over 10,000': amongMany / amongFew,
  }
}

async function walkers(): Promise<Contender> {
  const { world, ids } = await streams(COUNT)
  return {
    step: () => world.step(),
    work: () =>
      walkingWork(
        starts(COUNT),
        ids.map((e) => world.get(e, Position)),
      ),
    dispose: () => world.dispose(),
  }
}

async function boids(): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT, tickRate, plugins: [crowd()] })
  const ids = starts(COUNT).map(({ x, z, headingX, headingZ }) =>
    world.spawn(Walker({ speed, model: Flocking }), Position({ x, z }), Velocity({ x: headingX, z: headingZ })),
  )
  return {
    step: () => world.step(),
    work: () => flockingWork(ids.map((e) => world.get(e, Position))),
    dispose: () => world.dispose(),
  }
}

export default suite(
  {
    name: 'orca',
    peer: 'recast-navigation',
    target: 8,
    // The two avoid each other by different rules, so they only get about as far.
    tolerance: { metresWalked: 0.3, walkersClear: 0.01 },
    stepsPerRound: 3,
    ours: async () => ({ ...(await walkers()), figures: scaling }),
    theirs: () => recastCrowd(COUNT),
  },
  {
    name: 'orca-cheapest',
    peer: 'recast-navigation',
    // With so few velocities to choose from, Detour's walkers get less far.
    tolerance: { metresWalked: 0.35, walkersClear: 0.01 },
    stepsPerRound: 3,
    ours: walkers,
    theirs: () => recastCrowd(COUNT, CHEAPEST),
  },
  {
    name: 'boids',
    peer: 'yuka',
    target: 50,
    tolerance: { neighbors: 0.1 },
    rounds: 15,
    stepsPerRound: 5,
    ours: boids,
    theirs: () => yukaBoids(COUNT),
  },
  {
    name: 'storeys',
    peer: 'one storey',
    target: 0.8,
    // Those upstairs slow down on the stairs, where the others walk on.
    tolerance: { metresWalked: 0.1 },
    warmUp: 10,
    stepsPerRound: 10,
    ours: onTenStoreys,
    theirs: onOneStorey,
  },
)
