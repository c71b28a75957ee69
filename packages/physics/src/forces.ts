import { type Entity, MurmuraError, type Vector } from '@murmura/ecs-core'
import { checkOptions, forEachId, lowestId, newPoint } from '@murmura/ecs-core/base'
import type { Bodies } from './bridge/bodies.ts'
import type { Bridge } from './bridge/bridge.ts'
import { DYNAMIC } from './bridge/link.ts'
import type { ReadBack } from './bridge/read-back.ts'
import type { RapierBody } from './rapier.ts'
import { advance, copy, dot, quaternion, readVector, rotate, set } from './vectors.ts'

/** How a force or impulse is applied. */
export interface PushOptions {
  /** The vector and `at` are in the body's own axes. Default: the world's. */
  readonly local?: boolean
  /** The point where it acts. Default: the centre of mass. */
  readonly at?: Partial<Vector>
}

const PUSH_OPTIONS = ['local', 'at']
const TURN_OPTIONS = ['local']

/** Forces, impulses, and the masses that they act on. */
export class Forces {
  private readonly amount = newPoint()
  private readonly point = newPoint()
  private readonly origin = newPoint()
  private readonly turn = quaternion()
  private readonly bridge: Bridge
  private readonly bodies: Bodies
  private readonly readBack: ReadBack

  constructor(bridge: Bridge, bodies: Bodies, readBack: ReadBack) {
    this.bridge = bridge
    this.bodies = bodies
    this.readBack = readBack
  }

  force(id: Entity, force: Partial<Vector>, options?: PushOptions): void {
    const body = this.prepare('physics.applyForce', id, force, options, PUSH_OPTIONS)
    if (body === undefined) return
    if (options?.at === undefined) body.addForce(this.amount, true)
    else body.addForceAtPoint(this.amount, this.point, true)
    this.bridge.tables.forced.mark(id)
  }

  torque(id: Entity, torque: Partial<Vector>, options?: PushOptions): void {
    const body = this.prepare('physics.applyTorque', id, torque, options, TURN_OPTIONS)
    if (body === undefined) return
    body.addTorque(this.amount, true)
    this.bridge.tables.forced.mark(id)
  }

  impulse(id: Entity, impulse: Partial<Vector>, options?: PushOptions): void {
    const body = this.prepare('physics.applyImpulse', id, impulse, options, PUSH_OPTIONS)
    if (body === undefined) return
    if (options?.at === undefined) body.applyImpulse(this.amount, true)
    else body.applyImpulseAtPoint(this.amount, this.point, true)
    this.readBack.velocities(id)
  }

  angularImpulse(id: Entity, impulse: Partial<Vector>, options?: PushOptions): void {
    const body = this.prepare('physics.applyAngularImpulse', id, impulse, options, TURN_OPTIONS)
    if (body === undefined) return
    body.applyTorqueImpulse(this.amount, true)
    this.readBack.velocities(id)
  }

  /** Ends the forces of the step that has run. Rapier would apply them for good. */
  clear(): void {
    const { forced } = this.bridge.tables
    for (let word = 0; word < this.bridge.kit.words; word++) {
      while (forced.bits[word] !== 0) {
        const id = lowestId(word, forced.bits[word])
        this.bridge.bodyOf(id).resetForces(false)
        this.bridge.bodyOf(id).resetTorques(false)
        forced.unmark(id)
      }
    }
  }

  mass(id: Entity): number {
    const { tables, bodies, links } = this.bridge
    this.checkMember('physics.mass', id)
    if (!tables.body.has(id)) return 0
    return bodies.mass[id] || (this.bridge.bodyOwners.of(links.body[id]) === 0 ? 0 : this.bridge.bodyOf(id).mass())
  }

  inertia(id: Entity): Vector {
    this.checkMember('physics.inertia', id)
    const body = this.bridge.bodyOwners.of(this.bridge.links.body[id]) === 0 ? undefined : this.bridge.bodyOf(id)
    if (body === undefined || body.mass() === 0) return newPoint()
    const principal = body.principalInertia()
    const frame = body.principalInertiaLocalFrame()
    const about = (x: number, y: number, z: number): number => {
      const axis = rotate(this.point, set(this.point, x, y, z), frame, -1)
      return (
        (dot(principal, set(axis, axis.x * axis.x, axis.y * axis.y, axis.z * axis.z)) * this.mass(id)) / body.mass()
      )
    }
    return { x: about(1, 0, 0), y: about(0, 1, 0), z: about(0, 0, 1) }
  }

  setGravity(gravity: Partial<Vector>): void {
    const { bridge } = this
    const { x, y, z } = readVector('physics.setGravity: the gravity', gravity, this.amount)
    if (x === bridge.gravity.x && y === bridge.gravity.y && z === bridge.gravity.z) return
    copy(bridge.gravity, this.amount)
    forEachId(bridge.tables.link.bits, bridge.kit.words, (id) => {
      if (bridge.links.mode[id] === DYNAMIC) bridge.bodyOf(id).wakeUp()
    })
  }

  /** Throws unless the entity is alive and in physics. */
  checkMember(place: string, id: Entity): void {
    const { kit, tables } = this.bridge
    kit.entities.checkAlive(place, id)
    if (tables.link.has(id) && (tables.body.has(id) || tables.collider.has(id))) return
    throw new MurmuraError(`${place}: ${kit.label(id)} has no Body or Collider. Add one first.`)
  }

  /** Leaves the push in `amount` and `point`, in world axes, and returns the body if it can be pushed. */
  private prepare(
    place: string,
    id: Entity,
    given: Partial<Vector>,
    options: PushOptions | undefined,
    known: readonly string[],
  ): RapierBody | undefined {
    const { bridge, amount, point } = this
    this.checkMember(place, id)
    if (options !== undefined) checkOptions(place, options, known)
    try {
      readVector('the vector', given, amount)
      if (options?.at !== undefined) readVector('"at"', options.at, point)
    } catch (error) {
      throw new MurmuraError(`${place} on ${bridge.kit.label(id)}: ${(error as Error).message}`)
    }
    this.bodies.sync(id)
    if (bridge.links.mode[id] !== DYNAMIC) return undefined
    if (options?.local) {
      rotate(amount, amount, bridge.rotation.readRotation(id, this.turn))
      advance(point, bridge.position.read(id, this.origin), rotate(point, point, this.turn), 1)
    }
    bridge.tables.awake.mark(id)
    return bridge.bodyOf(id)
  }
}
