import type * as Module from '@dimforge/rapier3d-compat'
import { MurmuraError } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'

export type Rapier = Omit<typeof Module, 'default'>
export type RapierWorld = Module.World
export type RapierBody = Module.RigidBody
export type RapierCollider = Module.Collider
export type RapierShape = Module.Shape
export type RapierManifold = Module.TempContactManifold
export type RapierRayHit = Module.RayColliderIntersection
export type RapierShapeHit = Module.ShapeCastHit
export type RapierQueue = Module.EventQueue

/** A build of Rapier other than the standard one. */
export interface RapierBuild {
  /** What saves record, such as `deterministic` or `simd`. Builds give different results, so a save needs its own. */
  readonly name: string
  /** The imported module of a 3D `-compat` package. */
  readonly module: { init(): Promise<unknown>; version(): string }
}

// Two worlds that start at once must not each start the WebAssembly: the second would replace the first's memory.
const started = new WeakMap<object, Promise<unknown>>()

/** Loads and starts a build. Nothing of Rapier is loaded before this is called. */
export async function loadRapier(build: RapierBuild | undefined): Promise<Rapier> {
  const rapier = (build === undefined ? await import('@dimforge/rapier3d-compat') : build.module) as Rapier
  if (
    typeof rapier?.init !== 'function' ||
    rapier.SphericalImpulseJoint === undefined ||
    rapier.Compound === undefined
  ) {
    throw new MurmuraError('physics: "rapier.module" must be an imported 3D "-compat" build of Rapier 0.21.')
  }
  await getOrMake(started, rapier.init, () => rapier.init())
  return rapier
}
