import type { World } from '@murmura/ecs-core'
import { Meshes } from '../navigation.ts'
import { pathfinderOfPlan } from '../paths/plan-pathfinder.ts'
import type { Pathfinder } from '../paths/way.ts'
import { Captured } from './bakery.ts'
import { Doors } from './doors.ts'
import type { FloorPlan } from './floor-plan.ts'
import { isFloorPlan, isNavMesh, type NavMesh } from './nav-mesh.ts'
import { terrainOfPlan } from './plan-terrain.ts'
import type { Terrain } from './terrain.ts'

/** The ground of one world's crowd as it is now. A mesh is baked when it is first asked for. */
export class Site {
  readonly ground: FloorPlan | NavMesh | undefined
  readonly doors: typeof Doors.initial
  private readonly world: World

  constructor(world: World, ground: FloorPlan | NavMesh | undefined) {
    this.world = world
    this.ground = ground
    this.doors = world.resource(Doors)
  }

  get plan(): FloorPlan | undefined {
    const source = isNavMesh(this.ground) ? this.ground.from : this.ground
    return isFloorPlan(source) ? source : undefined
  }

  /** Whether the ground is to be made of colliders that have not been taken yet, and may not even be there. */
  get awaitsColliders(): boolean {
    return isNavMesh(this.ground) && this.ground.from === 'colliders' && this.world.resource(Captured).digest === ''
  }

  /** What finds ways over the ground, round the doors that are closed now. */
  pathfinder(): Pathfinder | undefined {
    const { ground, doors } = this
    if (isNavMesh(ground)) return this.world.use(Meshes).pathfinder(ground, doors.closed)
    return ground && pathfinderOfPlan(ground, doors.closed)
  }

  terrain(): Terrain | undefined {
    const { plan, ground } = this
    if (plan !== undefined) return terrainOfPlan(plan)
    return isNavMesh(ground) ? this.world.use(Meshes).baked(ground).terrain : undefined
  }
}
