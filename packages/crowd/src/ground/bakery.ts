import { resource, StaticGeometry, type Triangles, type World } from '@murmura/ecs-core'
import { fingerprintOf } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { pathfinderOfPlan } from '../paths/plan-pathfinder.ts'
import type { BarePathfinder } from '../paths/way.ts'
import type { Navcat } from './bake.ts'
import { BakedMesh } from './baked-mesh.ts'
import { isFloorPlan, type NavMesh, type TriangleMesh } from './nav-mesh.ts'
import { TileStore } from './tile-store.ts'

/** The colliders as they were when a tick first needed them, so that a loaded world bakes the same mesh. */
export const Captured = resource('NavigationColliders', {
  digest: '',
  positions: new Float32Array(0) as Float32Array,
  indices: new Uint32Array(0) as Uint32Array,
})

/** Meshes from triangles never change, so worlds share them. */
const sharedMeshes = new WeakMap<NavMesh, BakedMesh>()

/** Bakes one world's navigation meshes when they are first needed. */
export class Bakery {
  /** Every mesh that this world has asked for, as it last was. */
  readonly used = new Map<NavMesh, BarePathfinder>()
  private readonly ofColliders = new Map<NavMesh, { digest: string; mesh: BakedMesh; store: TileStore }>()
  private readonly world: World
  private readonly nav: Navcat

  constructor(world: World, nav: Navcat) {
    this.world = world
    this.nav = nav
  }

  pathfinder(definition: NavMesh, closedDoors: readonly string[]): BarePathfinder {
    const { from } = definition
    const pathfinder = isFloorPlan(from) ? pathfinderOfPlan(from, closedDoors) : this.baked(definition)
    this.used.set(definition, pathfinder)
    return pathfinder
  }

  /** A mesh from triangles or colliders. */
  baked(definition: NavMesh): BakedMesh {
    const { from } = definition
    if (from === 'colliders') return this.fromColliders(definition)
    const mesh =
      sharedMeshes.get(definition) ?? new BakedMesh(new TileStore(this.nav, definition), from as TriangleMesh)
    sharedMeshes.set(definition, mesh)
    return mesh
  }

  /** Takes the colliders as they are now. */
  captureColliders(): void {
    const { digest, positions, indices } = this.currentColliders()
    Object.assign(this.world.resource(Captured), { digest, positions: positions.slice(), indices: indices.slice() })
  }

  private currentColliders(): Triangles & { digest: string } {
    const { positions, indices } = this.world.use(StaticGeometry).triangles()
    return { positions, indices, digest: fingerprintOf([positions, indices]) }
  }

  private fromColliders(definition: NavMesh): BakedMesh {
    const captured = this.world.resource(Captured)
    const colliders = captured.digest === '' ? this.currentColliders() : captured
    let baked = this.ofColliders.get(definition)
    if (baked?.digest !== colliders.digest) {
      // The mesh goes back to its triangles later, so it needs a copy of its own.
      const triangles = { positions: colliders.positions.slice(), indices: colliders.indices.slice() }
      const store = baked?.store ?? new TileStore(this.nav, definition)
      baked = { digest: colliders.digest, mesh: new BakedMesh(store, triangles), store }
      this.ofColliders.set(definition, baked)
    }
    // A question asked between ticks must not change the world's state.
    if (captured.digest === '' && kitOf(this.world).clock.inTick) this.captureColliders()
    return baked.mesh
  }
}
