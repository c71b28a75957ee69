import { type Entity, MurmuraError, math, type World } from '@murmura/ecs-core'
import { lengthOf, newVector } from '@murmura/ecs-core/base'
import type { SignedAxis } from '@murmura/logic-bricks'
import { AXES, type Dynamics, dynamicsOf, type Poses, perWorld, posesOf } from '@murmura/logic-bricks/internal'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'
import { choiceSetting } from '../authoring/sockets.ts'
import { axisSetting } from './settings.ts'

/** Radians within which an object counts as facing its target. */
const FACING = 0.01

/** The settings of nodes that turn an object about one of its axes until its front faces something. */
export const TURN_SETTINGS = { axis: choiceSetting('y', 'x', 'z'), front: axisSetting }

export interface Turn {
  readonly axis: 'x' | 'y' | 'z'
  readonly front: SignedAxis
}

export function checkTurn(_: unknown, { axis, front }: Turn): undefined {
  if (front.endsWith(axis))
    throw new MurmuraError(`turning about ${axis} cannot move the front ${front}. Change one of them.`)
}

/** One tick of Move To and of Rotate To, which the path nodes use too. */
export class Pilot {
  private readonly poses: Poses
  private readonly dynamics: Dynamics
  private readonly dt: number
  private readonly offset = newVector()
  private readonly across = newVector()

  constructor(world: World) {
    this.poses = posesOf(world)
    this.dynamics = dynamicsOf(world)
    this.dt = world.dt
  }

  /** Returns true, and does nothing, if the object is within `stopAt` of the target. */
  move(id: Entity, target: ReadonlyVec3, speed: number, stopAt: number, asDynamic: boolean): boolean {
    const offset = this.offsetTo(id, target)
    if (lengthOf(offset) <= stopAt) return true
    if (asDynamic) offset[1] = 0
    vec3.scale(offset, vec3.normalize(offset, offset), asDynamic ? speed : speed * this.dt)
    if (asDynamic) this.dynamics.walk(id, offset[0], offset[2])
    else this.poses.move(id, offset, false)
    return false
  }

  /** Returns whether the object faces the target. A speed of 0 snaps. */
  rotate(id: Entity, target: ReadonlyVec3, speed: number, { axis, front }: Turn): boolean {
    const about = AXES[axis === 'y' ? '+y' : axis === 'x' ? '+x' : '+z']
    const seen = this.poses.toLocal(this.offset, id, this.offsetTo(id, target))
    const sideways = vec3.dot(vec3.cross(this.across, AXES[front], seen), about)
    const ahead = vec3.dot(AXES[front], seen)
    const angle = Math.abs(sideways) + Math.abs(ahead) < 1e-6 ? 0 : math.atan2(sideways, ahead)
    if (speed !== 0 && Math.abs(angle) < FACING) return true
    const share = speed === 0 ? 1 : Math.min(1, speed * this.dt)
    this.poses.turnAbout(id, about, angle * share, true)
    return speed === 0
  }

  private offsetTo(id: Entity, target: ReadonlyVec3): Float64Array {
    vec3.subtract(this.offset, target, this.poses.position.read(this.offset, id))
    return this.offset
  }
}

export const pilotOf = perWorld('logic pilot', (world) => new Pilot(world))
