import { type ExternalState, MurmuraError, type Vector } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import type { Rapier, RapierQueue, RapierWorld } from './rapier.ts'
import { ORIGIN } from './vectors.ts'

/** The handle of the fixed body that stands for the world in joints. It is the first that is made. */
export const WORLD_BODY = 0

/** What a world must have in common with a save. */
export interface Setting {
  readonly build: string
  readonly layers: readonly string[]
  readonly substeps: number
}

const NEWLINE = 10

/** Rapier's world, as state that is saved. A restore replaces it, so keep handles and never Rapier's objects. */
export class Simulation implements ExternalState {
  readonly name = 'physics'
  /** Poses, velocities and contacts are in columns, which are hashed already. */
  readonly hashed = false
  readonly events: RapierQueue
  readonly rapier: Rapier
  private current: RapierWorld | undefined
  private readonly header: readonly string[]
  private readonly substeps: number
  private readonly dt: number

  constructor(rapier: Rapier, { build, layers, substeps }: Setting, dt: number) {
    this.rapier = rapier
    this.substeps = substeps
    this.dt = dt
    this.header = [`the ${show(build)} build of Rapier ${rapier.version()}`, `the layers ${JSON.stringify(layers)}`]
    this.events = new rapier.EventQueue(true)
    this.current = this.empty()
  }

  get world(): RapierWorld {
    if (this.current === undefined) throw new MurmuraError('This world has been disposed. Create a new one.')
    return this.current
  }

  step(gravity: Vector): void {
    const { world } = this
    // `World.step` also visits every body and collider from JavaScript, for the sake of soft bodies. We have none.
    world.physicsPipeline.step(
      gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      this.events,
    )
  }

  /** Removes a body that has no collider. `World.removeRigidBody` would look at every other one, for soft bodies' sake. */
  removeBody(handle: number): void {
    const { bodies, islands, colliders, softBodies, impulseJoints, multibodyJoints } = this.world
    const unvisited = { raw: colliders.raw, unmapRemovedColliders(): void {} } as typeof colliders
    bodies.remove(handle, islands, unvisited, softBodies, impulseJoints, multibodyJoints)
  }

  save(): Uint8Array {
    const header = new TextEncoder().encode(`${this.header.join('\n')}\n`)
    const snapshot = this.world.takeSnapshot()
    const bytes = new Uint8Array(header.length + snapshot.length)
    bytes.set(header)
    bytes.set(snapshot, header.length)
    return bytes
  }

  load(bytes: Uint8Array | undefined): () => void {
    const loaded = bytes === undefined ? this.empty() : this.read(bytes)
    return () => {
      this.world.free()
      this.current = loaded
    }
  }

  free(): void {
    this.world.free()
    this.events.free()
    this.current = undefined
  }

  private empty(): RapierWorld {
    const world = new this.rapier.World(ORIGIN)
    world.timestep = this.dt
    world.numSolverIterations = this.substeps
    world.createRigidBody(this.rapier.RigidBodyDesc.fixed())
    return world
  }

  private read(bytes: Uint8Array): RapierWorld {
    const damaged = 'The physics in this state is damaged and cannot be loaded. Use another save.'
    let start = 0
    for (const ours of this.header) {
      const end = bytes.indexOf(NEWLINE, start)
      const saved = new TextDecoder().decode(bytes.slice(start, Math.max(start, end)))
      if (!saved.startsWith('the ')) throw new MurmuraError(damaged)
      if (saved !== ours) {
        throw new MurmuraError(
          `The state was saved with ${saved}, but this world has ${ours}. Give physics() the same.`,
        )
      }
      start = end + 1
    }
    const world = this.world.serializationPipeline.deserializeAll(bytes.subarray(start))
    if (!world) throw new MurmuraError(damaged)
    return world
  }
}
