import type { World } from '@murmura/ecs-core'
import { Meshes } from '../navigation.ts'
import type { BakedMesh } from './baked-mesh.ts'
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

  mesh(): BakedMesh | undefined {
    return isNavMesh(this.ground) ? this.world.use(Meshes).mesh(this.ground) : undefined
  }

  terrain(): Terrain | undefined {
    const { plan } = this
    return plan === undefined ? this.mesh()?.terrain : terrainOfPlan(plan)
  }
}
