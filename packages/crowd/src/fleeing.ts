import type { Entity, Query, Store } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { FleeFrom, Walker } from './components.ts'
import { Aim, Status } from './generated/walk.generated.ts'
import { COORDINATE, FARTHEST } from './geometry/polygon.ts'
import { lengthOf } from './geometry/segment.ts'
import type { Walkers } from './walkers.ts'

/** Turns each `FleeFrom` into the velocity that its walker would flee at. Those are zero between ticks. */
export class Fleeing {
  readonly x: Float32Array
  readonly z: Float32Array
  private readonly walkers: Walkers
  private readonly query: Query
  private readonly order: Store<typeof FleeFrom.fields>

  constructor(walkers: Walkers) {
    const { world, kit } = walkers
    this.walkers = walkers
    this.query = world.query(FleeFrom, Walker)
    this.order = world.store(FleeFrom)
    this.x = kit.memory.allocate(Float32Array, world.capacity + 1, 'fleeing walkers')
    this.z = kit.memory.allocate(Float32Array, world.capacity + 1, 'fleeing walkers')
  }

  beforeMoving(): void {
    const { walkers, order } = this
    const { position, sighted } = walkers
    for (const e of this.query.ids()) this.check(e)
    for (const e of this.query.ids()) {
      sighted.x = order.x[e]
      sighted.z = order.z[e]
      const threatened = order.target[e] === 0 || walkers.sight(e, order.target[e], order.lead[e])
      const awayX = position.x[e] - sighted.x
      const awayZ = position.z[e] - sighted.z
      const distance = lengthOf(awayX, awayZ)
      const flees = threatened && distance < order.distance[e]
      order.status[e] = flees ? Status.running : Status.done
      if (!flees) continue
      const speed = walkers.walker.speed[e]
      this.x[e] = distance > 0 ? (awayX / distance) * speed : speed
      this.z[e] = distance > 0 ? (awayZ / distance) * speed : 0
    }
  }

  /** A walker that has fled keeps its new place. */
  afterMoving(): void {
    const { walkers, order } = this
    const { aim } = walkers.course
    for (const e of this.query.ids()) {
      if (order.status[e] === Status.running && aim[e] <= Aim.hold) walkers.stay(e, aim[e])
      this.x[e] = this.z[e] = 0
    }
  }

  private check(e: Entity): void {
    const { x, z, distance } = this.order
    if (Math.max(Math.abs(x[e]), Math.abs(z[e])) <= FARTHEST && distance[e] >= 0) return
    const place = `The FleeFrom of ${this.walkers.kit.label(e)}`
    checkNumber(`${place}: "x"`, x[e], COORDINATE)
    checkNumber(`${place}: "z"`, z[e], COORDINATE)
    checkNumber(`${place}: "distance"`, distance[e], { min: 0 })
  }
}
