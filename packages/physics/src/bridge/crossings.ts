import { any, type Entity, LocalPosition, type Query, type Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import { Character, Frozen } from '../components.ts'
import { advance, lengthOf, ORIGIN, set } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import type { Contacts } from './contacts.ts'
import { DYNAMIC, Gliding, Link, NONE } from './link.ts'

/**
 * Finds what characters and kinematic bodies pass right through in one step, where either is a trigger. Rapier looks
 * only at where they end up.
 */
export class Crossings {
  private readonly steered: Query
  /** Those that are moving, and by entity the way from where each ends this step back to where it began. */
  private readonly movers: Entity[] = []
  private readonly waysBack: Float32Array
  private readonly nearby: Entity[] = []
  private readonly way = newPoint()
  private readonly otherWay = newPoint()
  private readonly centre = newPoint()
  private readonly halfSize = newPoint()
  private readonly bridge: Bridge
  private readonly contacts: Contacts

  constructor(bridge: Bridge, contacts: Contacts) {
    this.bridge = bridge
    this.contacts = contacts
    this.steered = bridge.world.query(Link, any(Gliding, Character, Frozen, LocalPosition))
    this.waysBack = new Float32Array(bridge.kit.rows * 3)
  }

  /** Call just before the step. */
  begin(): void {
    const { bridge, movers, waysBack, way } = this
    for (const id of movers) waysBack.fill(0, id * 3, id * 3 + 3)
    movers.length = 0
    if (bridge.triggers === 0) return
    for (const id of this.steered.ids()) {
      if (!bridge.tables.link.has(id) || bridge.links.collider[id] === NONE) continue
      advance(way, bridge.bodyOf(id).translation(way), bridge.position.readKnown(id, this.centre), -1)
      if (lengthOf(way) === 0) continue
      movers.push(id)
      waysBack[id * 3] = way.x
      waysBack[id * 3 + 1] = way.y
      waysBack[id * 3 + 2] = way.z
    }
  }

  /** Call after the step, once the bodies have been read back. */
  end(): void {
    for (const id of this.movers) this.sweep(id)
  }

  private sweep(id: Entity): void {
    const { bridge, way, centre, halfSize, nearby } = this
    const { reach, thickness } = bridge.formOf(id)
    const length = lengthOf(this.wayBack(id, way))
    // Its poses overlap from step to step, so they leave no gap.
    if (length <= thickness) return
    // Of two that cross, the faster finds the other within its own step of its path.
    const margin = reach + length
    advance(centre, bridge.position.readKnown(id, centre), way, 0.5)
    set(halfSize, Math.abs(way.x) / 2 + margin, Math.abs(way.y) / 2 + margin, Math.abs(way.z) / 2 + margin)
    nearby.length = 0
    const { broadPhase, narrowPhase, bodies, colliders } = bridge.simulation.world
    broadPhase.collidersWithAabbIntersectingAabb(narrowPhase, bodies, colliders, centre, halfSize, this.note)
    for (const other of nearby)
      if (this.mayTrigger(id, other) && this.crossed(id, other)) this.contacts.brush(id, other)
  }

  private readonly note = (handle: number): boolean => this.nearby.push(this.bridge.colliderOwners.of(handle)) > 0

  private mayTrigger(id: Entity, other: Entity): boolean {
    const { isTrigger } = this.bridge.links
    return other !== 0 && other !== id && isTrigger[id] + isTrigger[other] > 0 && this.bridge.canMeet(id, other)
  }

  /** Runs both back through the step. */
  private crossed(id: Entity, other: Entity): boolean {
    const ours = this.bridge.colliderOf(id)
    const theirs = this.bridge.colliderOf(other)
    if (!ours.castCollider(this.way, theirs, this.wayBack(other, this.otherWay), 0, 1, true)) return false
    // An overlap at the end is Rapier's to report.
    return !ours.intersectsShape(this.bridge.formOf(other).shape, theirs.translation(), theirs.rotation())
  }

  private wayBack(id: Entity, out: Vector): Vector {
    const { bridge, waysBack } = this
    if (bridge.links.mode[id] === DYNAMIC) return advance(out, ORIGIN, bridge.velocity.read(id, out), -bridge.world.dt)
    return set(out, waysBack[id * 3], waysBack[id * 3 + 1], waysBack[id * 3 + 2])
  }
}
