import type { Entity } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import { ID_SPAN } from '@murmura/ecs-core/kit'
import type { RapierCollider } from '../rapier.ts'
import type { Form } from '../shapes/forms.ts'
import { isSurface } from '../shapes/geometry.ts'
import { quaternion, set } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import { DYNAMIC } from './link.ts'

/** Wakes the bodies that a change to a collider disturbs, which Rapier would leave asleep in the air or inside it. */
export class Sleepers {
  private readonly nearby: Entity[] = []
  private readonly centre = newPoint()
  private readonly halfSize = newPoint()
  private readonly turn = quaternion()
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
  }

  wakeTouching(id: Entity): void {
    const { touching, mode, isTrigger } = this.bridge.links
    if (isTrigger[id]) return
    for (let index = 0; index < touching.length(id); index++) {
      const other = touching.at(id, index) % ID_SPAN
      if (mode[other] === DYNAMIC) this.bridge.bodyOf(other).wakeUp()
    }
  }

  /** Wakes those that a collider overlaps where it has just appeared. */
  wakeInside(id: Entity, { reach, shape, geometry }: Form): void {
    const { bridge, nearby, centre, turn } = this
    if (bridge.links.isTrigger[id]) return
    const halfSize = set(this.halfSize, reach, reach, reach)
    bridge.simulation.world.collidersWithAabbIntersectingAabb(bridge.position.read(id, centre), halfSize, this.note)
    bridge.rotation.readRotation(id, turn)
    for (let other = nearby.pop(); other !== undefined; other = nearby.pop()) {
      if (!bridge.canMeet(id, other)) continue
      // A surface would be copied into Rapier for each test.
      if (isSurface(geometry) || bridge.colliderOf(other).intersectsShape(shape, centre, turn))
        bridge.bodyOf(other).wakeUp()
    }
  }

  private readonly note = ({ handle }: RapierCollider): boolean => {
    const { colliderOwners, links, tables } = this.bridge
    const id = colliderOwners.of(handle)
    if (id !== 0 && links.mode[id] === DYNAMIC && !tables.awake.has(id)) this.nearby.push(id)
    return true
  }
}
