import { type Entity, MurmuraError, Position, type Store, Velocity, type World } from '@murmura/ecs-core'
import { type ArenaList, type Kit, type KitQuery, kitOf, type Members } from '@murmura/ecs-core/kit'
import { Walker, WalkTo } from './components.ts'
import { Course } from './course.ts'
import { Aim } from './generated/walk.generated.ts'
import { lengthOf } from './geometry/segment.ts'

/** The columns of one world's walkers, and the small moves on them that every part of the crowd makes. */
export class Walkers {
  readonly world: World
  readonly kit: Kit
  readonly query: KitQuery
  readonly position: Store<typeof Position.fields>
  readonly velocity: Store<typeof Velocity.fields>
  readonly walker: Store<typeof Walker.fields>
  readonly order: Store<typeof WalkTo.fields>
  readonly course: Store<typeof Course.fields>
  readonly corners: ArenaList<Float32Array>
  readonly rooms: ArenaList<Float32Array>
  readonly ordered: Members
  readonly orderedQuery: KitQuery
  /** What `sight` found. For an order's goal, `within` is how near the walker's centre must come. */
  readonly sighted = { x: 0, y: 0, z: 0, within: 0 }

  constructor(world: World) {
    this.world = world
    this.kit = kitOf(world)
    this.query = this.kit.query(Walker, Course, Position, Velocity)
    this.position = world.store(Position)
    this.velocity = world.store(Velocity)
    this.walker = world.store(Walker)
    this.order = world.store(WalkTo)
    this.course = world.store(Course)
    this.corners = this.course.corners as ArenaList<Float32Array>
    this.orderedQuery = this.kit.query(WalkTo)
    this.rooms = this.course.rooms as ArenaList<Float32Array>
    this.ordered = this.kit.members(WalkTo)
  }

  /** Throws unless an entity is a walker. `place` starts the error. */
  check(place: string, e: Entity): void {
    this.kit.entities.checkAlive(place, e)
    if (!this.world.has(e, Walker)) throw new MurmuraError(`${place}: ${this.kit.label(e)} is not a Walker.`)
  }

  aimAt(e: Entity, aim: number, x: number, z: number): void {
    this.course.aim[e] = aim
    this.course.aimX[e] = x
    this.course.aimZ[e] = z
  }

  /** Makes the place where a walker stands the one that it keeps. */
  stay(e: Entity, aim: number = Aim.hold): void {
    this.aimAt(e, aim, this.position.x[e], this.position.z[e])
  }

  forgetPath(e: Entity): void {
    this.corners.release(e)
    this.rooms.release(e)
  }

  /** Starts timing a walker's headway afresh. */
  dropAnchor(e: Entity): void {
    this.course.anchorX[e] = this.position.x[e]
    this.course.anchorZ[e] = this.position.z[e]
    this.course.stalled[e] = this.course.heldUp[e] = this.course.calm[e] = 0
  }

  distanceTo(e: Entity, x: number, z: number): number {
    return lengthOf(x - this.position.x[e], z - this.position.z[e])
  }

  /** Puts where a target is in `sighted`, or with `lead`, where it will be when the two could meet. False if it is gone. */
  sight(e: Entity, targetRef: number, lead: number): boolean {
    const { world, position, velocity, sighted } = this
    const target = world.resolve(targetRef)
    if (target === undefined || !world.has(target, Position)) return false
    sighted.x = position.x[target]
    sighted.y = position.y[target]
    sighted.z = position.z[target]
    if (lead !== 0 && world.has(target, Velocity)) {
      const closing = this.walker.speed[e] + lengthOf(velocity.x[target], velocity.z[target])
      const seconds = closing > 0 ? this.distanceTo(e, sighted.x, sighted.z) / closing : 0
      sighted.x += velocity.x[target] * seconds
      sighted.z += velocity.z[target] * seconds
    }
    return Number.isFinite(sighted.x + sighted.y + sighted.z)
  }
}
