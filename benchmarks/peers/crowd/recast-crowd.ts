import { Crowd, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'
import type { Contender } from '../../suite.ts'
import { JOURNEY, SCENE, starts, walkingWork } from './scene.ts'

/** Detour's flag for avoiding others. Its path optimisers and separation stay off, since ours does no such work here. */
const OBSTACLE_AVOIDANCE = 2

/** How many velocities Detour tries for each walker: rings of divisions, refined to a depth. Its default is 7, 2 and 5. */
interface Sampling {
  readonly adaptiveDivs: number
  readonly adaptiveRings: number
  readonly adaptiveDepth: number
}

/** One round of 11 velocities. Fewer save no more time, and only hold the walkers up. */
export const CHEAPEST: Sampling = { adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 }

/** The opposing streams in recast-navigation's Crowd, on one flat polygon. It looks at 6 neighbours, its fixed limit. */
export async function recastCrowd(count: number, sampling?: Sampling): Promise<Contender> {
  await init()
  const half = Math.sqrt(count) / 2 + JOURNEY + 10
  const floor = [-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half]
  const { navMesh } = generateSoloNavMesh(floor, [0, 1, 2, 0, 2, 3], {
    cs: 1,
    ch: 0.2,
    maxEdgeLen: 0,
    walkableRadius: 0,
  })
  if (navMesh === undefined) throw new Error('recast-navigation could not bake the floor.')
  const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: SCENE.radius })
  crowd.raw.setObstacleAvoidanceParams(0, Object.assign(crowd.raw.getObstacleAvoidanceParams(0), sampling))
  const walkers = starts(count)
  const agents = walkers.map(({ x, z, goalX }) => {
    const agent = crowd.addAgent(
      { x, y: 0, z },
      {
        radius: SCENE.radius,
        maxSpeed: SCENE.speed,
        collisionQueryRange: SCENE.range,
        updateFlags: OBSTACLE_AVOIDANCE,
      },
    )
    agent.requestMoveTarget({ x: goalX, y: 0, z })
    return agent
  })
  return {
    step: () => crowd.update(1 / SCENE.tickRate),
    work: () =>
      walkingWork(
        walkers,
        agents.map((agent) => agent.position()),
      ),
    dispose() {
      crowd.destroy()
      navMesh.destroy()
    },
  }
}
