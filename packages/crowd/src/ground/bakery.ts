import { resource, StaticGeometry, type Triangles, type World } from '@murmura/ecs-core'
import { engineOf, fingerprintOf } from '@murmura/ecs-core/internal'
import type { Navcat } from './bake.ts'
import { BakedMesh } from './baked-mesh.ts'
import type { NavMesh } from './nav-mesh.ts'

/** The colliders as they were when a tick first needed them, so that a loaded world bakes the same mesh. */
export const Captured = resource('NavigationColliders', {
  digest: '',
  positions: new Float32Array(0) as Float32Array,
  indices: new Uint32Array(0) as Uint32Array,
})

/** Meshes from plans and triangles never change, so worlds share them. */
const sharedMeshes = new WeakMap<NavMesh, BakedMesh>()

/** Bakes one world's navigation meshes when they are first needed. */
export class Bakery {
  /** Every mesh that this world has asked for, as last baked. */
  readonly baked = new Map<NavMesh, BakedMesh>()
  private readonly digests = new Map<NavMesh, string>()
  private readonly world: World
  private readonly nav: Navcat

  constructor(world: World, nav: Navcat) {
    this.world = world
    this.nav = nav
  }

  mesh(definition: NavMesh): BakedMesh {
    const { from } = definition
    if (from === 'colliders') return this.fromColliders(definition)
    const mesh = sharedMeshes.get(definition) ?? new BakedMesh(this.nav, definition, from)
    sharedMeshes.set(definition, mesh)
    this.baked.set(definition, mesh)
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
    if (this.digests.get(definition) !== colliders.digest) {
      this.baked.set(definition, new BakedMesh(this.nav, definition, colliders))
      this.digests.set(definition, colliders.digest)
    }
    // A question asked between ticks must not change the world's state.
    if (captured.digest === '' && engineOf(this.world).clock.inTick) this.captureColliders()
    return this.baked.get(definition) as BakedMesh
  }
}
