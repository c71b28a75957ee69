import { type Entity, math, type RayHit, type Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import type { Bridge } from '../bridge/bridge.ts'
import { DYNAMIC } from '../bridge/link.ts'
import { ALL_LAYERS } from '../layers.ts'
import { emptyHit, Probe } from '../queries/probe.ts'
import { type Form, isRound, tipOf, VAST } from '../shapes/forms.ts'
import { advance, copy, cross, DOWN, dot, lengthOf, ORIGIN, quaternion, set } from '../vectors.ts'

/** The gap that a character keeps to what it touches. It is narrow enough for Rapier to report a contact. */
export const SKIN = 0.01
const NEGLIGIBLE = 1e-6
const MOST_SLIDES = 4
/** Normals with a greater dot product are of one face. */
const ALIKE = 0.999
/** How far past an edge, and from how high, the surface behind it is looked at. */
const PEEK_IN = 0.02
const PEEK_HEIGHT = 0.05

/** Moves one character's shape through the world, by casts. */
export class Mover {
  readonly position = newPoint()
  readonly rotation = quaternion()
  /** What the last cast met. */
  readonly hit: RayHit = emptyHit()
  /** A wall that the last `walk` met, for choice one that can be shoved, if its entity is not 0. */
  readonly wall: RayHit = emptyHit()
  readonly probe: Probe
  form = undefined as unknown as Form
  /** The least upward part of the normal of ground. */
  private flatEnough = 0
  private readonly rest = newPoint()
  private readonly direction = newPoint()
  private readonly scratch = newPoint()
  private readonly lastNormal = newPoint()
  private readonly peek = emptyHit()
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    this.probe = new Probe(bridge)
  }

  begin(id: Entity, maxSlope: number): void {
    const { bridge } = this
    const groups = bridge.links.groups[id]
    bridge.position.read(id, this.position)
    bridge.rotation.readRotation(id, this.rotation)
    this.form = bridge.formOf(id)
    this.flatEnough = Math.max(math.cos(maxSlope) - 1e-4, 0.01)
    this.probe.see(groups >>> 16 === 0 ? 0 : groups & ALL_LAYERS, id, false, groups >>> 16)
  }

  /** How far the character is from a collider, if within `SKIN`. `away` becomes the direction out of it. */
  gapTo(other: Entity, away: Vector): number {
    const { bridge, form, position, rotation, peek } = this
    const contact = bridge.colliderOf(other).contactShape(form.shape, position, rotation, SKIN)
    if (!contact) return Infinity
    copy(away, contact.normal1)
    if (bridge.formOf(other).reach <= VAST || contact.distance >= SKIN / 2) return contact.distance
    // Against a vast collider Rapier's answer may be metres out, so a ray has the last word.
    const found = this.probe.ray(position, advance(this.scratch, ORIGIN, away, -1), form.reach * 2, peek)
    if (found && peek.entity === other && peek.distance === 0) return contact.distance
    if (!found || peek.entity !== other) return contact.distance > -form.thickness ? contact.distance : Infinity
    if (!isRound(form)) return contact.distance > -form.reach ? contact.distance : Infinity
    const tip = tipOf(form, position, rotation, copy(away, peek.normal), this.scratch)
    return Math.max(contact.distance, dot(advance(tip, tip, peek.point, -1), away))
  }

  /** Goes straight as far as it can, and takes what it has gone off `way`. Returns whether it met something. */
  travel(way: Vector): boolean {
    const { position, direction, hit } = this
    const length = lengthOf(way)
    if (length < NEGLIGIBLE) return false
    advance(direction, ORIGIN, way, 1 / length)
    const found = this.probe.sweep(this.form, position, this.rotation, direction, length + SKIN * 2, true, hit)
    const free = found ? hit.distance - SKIN / Math.max(0.5, -dot(direction, hit.normal)) : length
    const gone = Math.min(length, Math.max(0, free))
    advance(position, position, direction, gone)
    advance(way, way, direction, -gone)
    return free < length
  }

  /** Goes straight up or down. Returns whether it met something. */
  lift(height: number): boolean {
    return this.travel(set(this.rest, 0, height, 0))
  }

  /** Moves by an offset, gliding along whatever is in the way. With `lands`, what holds it up ends the move and gives true. */
  glide(offset: Vector, lands: boolean): boolean {
    const { lastNormal, scratch: crease } = this
    const { normal } = this.hit
    const rest = copy(this.rest, offset)
    let inCrease = false
    for (let slide = 0; slide < MOST_SLIDES && this.travel(rest); slide++) {
      if (lands && this.hitIsGround()) return true
      advance(rest, rest, normal, -Math.min(0, dot(rest, normal)))
      if (lands && slide > 0 && dot(rest, lastNormal) < 0 && dot(normal, lastNormal) < ALIKE) {
        // Between two steep faces the only way is along their crease. A gentle one is ground, and so is a pit.
        const sine = lengthOf(cross(crease, normal, lastNormal))
        // Opposite faces have no crease.
        if (sine < NEGLIGIBLE) return true
        advance(crease, ORIGIN, crease, 1 / sine)
        if (inCrease || 1 - crease.y * crease.y >= this.flatEnough * this.flatEnough) return true
        advance(rest, ORIGIN, crease, dot(rest, crease))
        inCrease = true
      }
      copy(lastNormal, normal)
    }
    return false
  }

  /** Moves level, following slopes and turning along walls. Returns whether there was a wall. */
  walk(x: number, z: number): boolean {
    const { hit, wall, scratch: level } = this
    const rest = set(this.rest, x, 0, z)
    wall.entity = 0
    for (let slide = 0; slide < MOST_SLIDES && this.travel(rest); slide++) {
      const { normal } = hit
      if (normal.y >= this.flatEnough) {
        rest.y = -(normal.x * rest.x + normal.z * rest.z) / normal.y
        continue
      }
      const width = lengthOf(set(level, normal.x, 0, normal.z))
      if (width < NEGLIGIBLE) break
      advance(level, ORIGIN, level, 1 / width)
      if (wall.entity === 0 || this.bridge.links.mode[hit.entity] === DYNAMIC) {
        wall.entity = hit.entity
        copy(wall.point, hit.point)
        copy(wall.normal, level)
      }
      rest.y = 0
      advance(rest, rest, level, -Math.min(0, dot(rest, level)))
      // In a corner, following the second wall would lead back along the first.
      if (rest.x * x + rest.z * z <= 0) break
    }
    return wall.entity !== 0
  }

  /** Goes down on to ground within reach, or stays where it is and returns false. */
  settle(reach: number): boolean {
    const { y } = this.position
    if (this.lift(-reach) && this.hitIsGround()) return true
    this.position.y = y
    return false
  }

  /** A round foot meets the edge of a step at a slant, so there it is the surface just behind the edge that counts. */
  private hitIsGround(): boolean {
    const { normal, point } = this.hit
    if (normal.y >= this.flatEnough) return true
    if (normal.y < 0.05) return false
    const inward = PEEK_IN / Math.sqrt(normal.x * normal.x + normal.z * normal.z)
    const above = set(this.scratch, point.x - normal.x * inward, point.y + PEEK_HEIGHT, point.z - normal.z * inward)
    const { peek } = this
    return this.probe.ray(above, DOWN, PEEK_HEIGHT * 2, peek) && peek.distance > 0 && peek.normal.y >= this.flatEnough
  }
}
