import type { Entity, RayHit, Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import type { Bridge } from '../bridge/bridge.ts'
import { ALL_LAYERS } from '../layers.ts'
import type { RapierRayHit, RapierShapeHit } from '../rapier.ts'
import { type Form, isRound, tipOf, VAST } from '../shapes/forms.ts'
import { advance, copy, DOWN, dot, lengthOf, ORIGIN, type Quaternion, quaternion, rotate } from '../vectors.ts'

/** A sweep that closes on a face more slowly than this runs along it. */
const GRAZING = 1e-4
/** A ray that goes this much farther than the cast still has the better normal. */
const TIE = 1e-3

export const emptyHit = (): RayHit => ({ entity: 0, distance: 0, point: newPoint(), normal: newPoint() })

/**
 * Asks Rapier what lies on a ray, in a shape's way, or inside a shape. Its arguments are checked already, and no user
 * code runs inside it. Colliders that Rapier has not indexed yet are tested one by one.
 */
export class Probe {
  /** Entities that are seen through. */
  readonly skipped = new Set<Entity>()
  private layers = ALL_LAYERS
  private casterLayers = 0
  private ignored: Entity = 0
  private seesTriggers = false
  private readonly line: InstanceType<Bridge['rapier']['Ray']>
  private readonly rayHit: RapierRayHit
  private readonly offset = newPoint()
  private readonly sounding = emptyHit()
  private readonly towards = newPoint()
  private readonly tip = newPoint()
  private readonly turn = quaternion()
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    this.line = new bridge.rapier.Ray(newPoint(), newPoint())
    this.rayHit = new bridge.rapier.RayColliderIntersection(undefined as never, 0, newPoint())
  }

  /** Sets what the next questions can find. `casterLayers`, unless 0, leaves out what does not collide with those. */
  see(layers: number, ignored: Entity, triggers: boolean, casterLayers = 0): this {
    this.layers = layers
    this.ignored = ignored
    this.seesTriggers = triggers
    this.casterLayers = casterLayers
    if (this.skipped.size > 0) this.skipped.clear()
    return this
  }

  /** `direction` is of unit length. */
  ray(origin: Vector, direction: Vector, distance: number, hit: RayHit): boolean {
    const { bridge, line, rayHit } = this
    const { broadPhase, narrowPhase, bodies, colliders } = bridge.simulation.world
    line.origin = origin
    line.dir = direction
    const found = broadPhase.castRayAndGetNormal(
      narrowPhase,
      bodies,
      colliders,
      line,
      distance,
      true,
      this.flags,
      undefined,
      undefined,
      undefined,
      this.predicate,
      rayHit,
    )
    let nearest = found ? bridge.colliderOwners.of(found.collider.handle) : 0
    if (found) this.takeRayHit(nearest, hit)
    if (bridge.fresh.size === 0) return nearest !== 0
    for (const id of bridge.fresh.near(origin, direction, distance, 0)) {
      if (!this.isNear(id, origin, direction, distance, 0)) continue
      if (!bridge.colliderOf(id).castRayAndGetNormal(line, distance, true, rayHit)) continue
      if (nearest !== 0 && !isBefore(id, rayHit.timeOfImpact, hit)) continue
      nearest = id
      this.takeRayHit(id, hit)
    }
    return nearest !== 0
  }

  /** Moves a shape along a unit direction. With `escapes`, it is not stopped by what it is in and moving out of. */
  sweep(
    form: Form,
    from: Vector,
    turn: Quaternion,
    direction: Vector,
    distance: number,
    escapes: boolean,
    hit: RayHit,
  ): boolean {
    const { bridge } = this
    const { broadPhase, narrowPhase, bodies, colliders } = bridge.simulation.world
    const found = broadPhase.castShape(
      narrowPhase,
      bodies,
      colliders,
      from,
      turn,
      direction,
      form.shape,
      0,
      distance,
      !escapes,
      this.flags,
      undefined,
      undefined,
      undefined,
      this.predicate,
    )
    let nearest = found ? bridge.colliderOwners.of(found.collider.handle) : 0
    if (found) takeShapeHit(nearest, found, hit)
    for (const id of bridge.fresh.near(from, direction, distance, form.reach)) {
      if (!this.isNear(id, from, direction, distance, form.reach)) continue
      const collider = bridge.colliderOf(id)
      const local = collider.castShape(ORIGIN, form.shape, from, turn, direction, 0, distance, !escapes)
      if (!local || (nearest !== 0 && !isBefore(id, local.time_of_impact, hit))) continue
      nearest = id
      takeShapeHit(id, local, hit)
      rotate(hit.normal, hit.normal, collider.rotation(this.turn))
      advance(hit.point, collider.translation(this.offset), rotate(hit.point, hit.point, this.turn), 1)
    }
    if (!bridge.forms.hasVast || !isRound(form)) return nearest !== 0
    if (nearest === 0) {
      hit.entity = 0
      hit.distance = distance
    } else this.sound(form, from, turn, direction, advance(this.towards, ORIGIN, hit.normal, -1), hit)
    this.sound(form, from, turn, direction, direction, hit)
    if (direction.y !== -1) this.sound(form, from, turn, direction, DOWN, hit)
    return hit.entity !== 0
  }

  /** The entities that a shape overlaps, in ascending order. */
  overlap(form: Form, at: Vector, turn: Quaternion): Entity[] {
    const { bridge } = this
    const found: Entity[] = []
    bridge.simulation.world.intersectionsWithShape(at, turn, form.shape, ({ handle }) => {
      if (this.admitsHandle(handle)) found.push(bridge.colliderOwners.of(handle))
      return true
    })
    for (const id of new Set(bridge.fresh.near(at, ORIGIN, 0, form.reach))) {
      if (this.isNear(id, at, ORIGIN, 0, form.reach) && bridge.colliderOf(id).intersectsShape(form.shape, at, turn)) {
        found.push(id)
      }
    }
    return found.sort((left, right) => left - right)
  }

  /**
   * Shortens the sweep of a round shape to a face of a vast collider, by rays, which stay exact. One finds the face, and
   * a second follows the point of the shape that would meet it.
   */
  private sound(form: Form, from: Vector, turn: Quaternion, direction: Vector, towards: Vector, hit: RayHit): void {
    const { sounding, tip } = this
    if (!this.ray(from, towards, hit.distance + form.reach * 2, sounding) || sounding.distance === 0) return
    const { entity, normal } = sounding
    if (this.bridge.formOf(entity).reach <= VAST || dot(normal, direction) > -GRAZING) return
    const radius = form.thickness
    // From a little way back, in case the point is in the face already.
    advance(tip, tipOf(form, from, turn, normal, tip), direction, -radius)
    if (!this.ray(tip, direction, hit.distance + radius + TIE, sounding) || sounding.entity !== entity) return
    if (sounding.distance === 0 || (hit.entity !== entity && sounding.distance - radius > hit.distance)) return
    hit.entity = entity
    hit.distance = Math.max(0, sounding.distance - radius)
    copy(hit.point, sounding.point)
    copy(hit.normal, sounding.normal)
  }

  private get flags(): number | undefined {
    return this.seesTriggers ? undefined : this.bridge.rapier.QueryFilterFlags.EXCLUDE_SENSORS
  }

  private get predicate(): ((handle: number) => boolean) | undefined {
    const seesAll = this.layers === ALL_LAYERS && this.ignored + this.skipped.size + this.bridge.fresh.size === 0
    return seesAll ? undefined : this.admitsHandle
  }

  private readonly admitsHandle = (handle: number): boolean => {
    const id = this.bridge.colliderOwners.of(handle)
    return id !== 0 && !this.bridge.tables.fresh.has(id) && this.admits(id)
  }

  private admits(id: Entity): boolean {
    const { groups, isTrigger } = this.bridge.links
    if (this.layers !== ALL_LAYERS && ((groups[id] >>> 16) & this.layers) === 0) return false
    if (this.casterLayers !== 0 && (groups[id] & this.casterLayers) === 0) return false
    if ((isTrigger[id] && !this.seesTriggers) || this.skipped.has(id)) return false
    return this.ignored === 0 || !this.bridge.belongsTo(id, this.ignored)
  }

  /** Whether a collider counts and is close enough to a segment to be worth a call into Rapier. */
  private isNear(id: Entity, from: Vector, direction: Vector, distance: number, margin: number): boolean {
    if (!this.bridge.tables.fresh.has(id)) return false
    const offset = advance(this.offset, this.bridge.position.readKnown(id, this.offset), from, -1)
    advance(offset, offset, direction, -Math.min(distance, Math.max(0, dot(offset, direction))))
    return lengthOf(offset) <= (this.bridge.formOf(id).reach + margin) * 1.001 && this.admits(id)
  }

  private takeRayHit(id: Entity, hit: RayHit): void {
    hit.entity = id
    hit.distance = this.rayHit.timeOfImpact
    advance(hit.point, this.line.origin, this.line.dir, hit.distance)
    if (hit.distance > 0) copy(hit.normal, this.rayHit.normal)
    else advance(hit.normal, ORIGIN, this.line.dir, -1)
  }
}

function isBefore(id: Entity, distance: number, hit: RayHit): boolean {
  return distance < hit.distance || (distance === hit.distance && id < hit.entity)
}

function takeShapeHit(id: Entity, found: RapierShapeHit, hit: RayHit): void {
  hit.entity = id
  hit.distance = found.time_of_impact
  copy(hit.point, found.witness1)
  copy(hit.normal, found.normal1)
}
