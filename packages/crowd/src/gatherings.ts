import type { Entity } from '@murmura/ecs-core'
import { Aim, State } from './generated/walk.generated.ts'
import { FARTHEST } from './geometry/polygon.ts'
import type { Terrain } from './ground/terrain.ts'
import type { Walkers } from './walkers.ts'

/** The share of the ground that the bodies of a group at rest cover. */
const PACKING = 0.5
/** One that has been held up for this many seconds may stay this many times further out: walls may hem the group in. */
const SHUT_OUT_AFTER = 1.5
const SHUT_OUT_ROOM = 2

/**
 * Only one body fits on a point. A walker that comes up against those who have arrived at its goal has arrived too, once
 * it is inside the circle that they fill.
 */
export class Gatherings {
  private readonly walkers: Walkers
  private readonly arrive: (e: Entity) => void
  private readonly joiners: Entity[] = []
  /** The sum of the squared radii of those at each goal that somebody is joining, by `firstKey` and `secondKey`. */
  private readonly sizes = new Map<number, Map<number, number>>()

  constructor(walkers: Walkers, arrive: (e: Entity) => void) {
    this.walkers = walkers
    this.arrive = arrive
  }

  /** Notes a walker that is beside one who has arrived at its goal. */
  add(e: Entity): void {
    const { course } = this.walkers
    // Who walks to an entity must get to it: its order may be an attack.
    if (course.aim[e] !== Aim.goal || course.orderTarget[e] !== 0) return
    this.joiners.push(e)
    const sizes = this.sizes.get(this.firstKey(e)) ?? new Map<number, number>()
    this.sizes.set(this.firstKey(e), sizes.set(this.secondKey(e), 0))
  }

  /** Lets those of the noted walkers arrive that are near enough. `ids` are all walkers. */
  admit(ids: Uint32Array, terrain: Terrain | undefined): void {
    const { walkers, joiners } = this
    if (joiners.length === 0) return
    const { walker, course, position } = walkers
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (walker.state[e] !== State.arrived || course.orderTarget[e] !== 0) continue
      const sizes = this.sizes.get(this.firstKey(e))
      const size = sizes?.get(this.secondKey(e))
      if (size !== undefined) sizes?.set(this.secondKey(e), size + walker.radius[e] * walker.radius[e])
    }
    for (const e of joiners) {
      const size = this.sizes.get(this.firstKey(e))?.get(this.secondKey(e)) ?? 0
      const x = course.aimX[e]
      const y = position.y[e]
      const z = course.aimZ[e]
      const room = Math.sqrt(size / PACKING) * (course.heldUp[e] < SHUT_OUT_AFTER ? 1 : SHUT_OUT_ROOM)
      if (walkers.distanceTo(e, x, z) > course.within[e] + room) continue
      if (terrain?.walls.isClear(position.x[e], y, position.z[e], x, y, z, 0) ?? true) this.arrive(e)
    }
    joiners.length = 0
    this.sizes.clear()
  }

  private firstKey(e: Entity): number {
    const { course } = this.walkers
    return course.orderX[e] + course.route[e] * 4 * FARTHEST
  }

  private secondKey(e: Entity): number {
    const { course } = this.walkers
    return course.orderZ[e] + Math.round(course.orderY[e]) * 4 * FARTHEST
  }
}
