import type { Entity, Query, Store } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import { ID_SPAN } from '@murmura/ecs-core/kit'
import type { Bridge } from '../bridge/bridge.ts'
import type { Checks } from '../bridge/checks.ts'
import { CHARACTER, DYNAMIC, FIXED, PLACED } from '../bridge/link.ts'
import { Character } from '../components.ts'
import type { Form } from '../shapes/forms.ts'
import { Surface } from '../shapes/surface.ts'
import { advance, copy, dot, ORIGIN, quaternion, rotate, set, UNTURNED } from '../vectors.ts'
import { Mover, SKIN } from './mover.ts'

/** The fastest fall, in metres a second. */
const TERMINAL_SPEED = 55
/** A slow walker must still get past the gap that it keeps, or it would come down beside a step. */
const SHORTEST_STEP = SKIN * 3

/**
 * Walks characters, just before the step. Rapier's own controller is not used: it stalls on flat ground, clings to
 * kinematic bodies, and cannot see colliders that are new.
 */
export class Characters {
  private readonly all: Query
  private readonly state: Store<typeof Character.fields>
  private readonly mover: Mover
  private readonly legLengths = new WeakMap<Form, number>()
  private readonly start = newPoint()
  private readonly blockedAt = newPoint()
  private readonly offset = newPoint()
  private readonly scratch = newPoint()
  private readonly turn = quaternion()
  private readonly moved = new Float32Array(3)
  private readonly bridge: Bridge
  private readonly checks: Checks

  constructor(bridge: Bridge, checks: Checks) {
    this.bridge = bridge
    this.checks = checks
    this.all = bridge.world.query(Character)
    this.state = bridge.world.store(Character)
    this.mover = new Mover(bridge)
  }

  move(dt: number): void {
    if (this.all.count === 0) return
    for (const id of this.all.ids()) if (this.bridge.links.mode[id] === CHARACTER) this.moveOne(id, dt)
  }

  private moveOne(id: Entity, dt: number): void {
    const { bridge, state, mover } = this
    const { velocity } = bridge
    this.checks.character.check(id)
    mover.begin(id, state.maxSlope[id])
    this.getClear(id)
    if (state.jump[id] && state.grounded[id]) velocity.y[id] = state.jumpSpeed[id]
    state.jump[id] = 0
    const stands = state.grounded[id] !== 0 && velocity.y[id] <= 0
    this.walk(id, velocity.x[id] * dt, velocity.z[id] * dt, stands)
    const grounded = (stands && mover.settle(this.snapReach(id, dt))) || this.fall(id, dt)
    const ground = mover.hit.entity
    state.grounded[id] = grounded ? 1 : 0
    state.ground[id] = grounded ? bridge.kit.entities.ref(ground) : 0
    if (grounded) {
      velocity.y[id] = 0
      this.ride(ground, dt)
    }
    this.commit(id)
  }

  /** How far the ground may drop in one step and still be walked on: a stair, or a slope at this speed. */
  private snapReach(id: Entity, dt: number): number {
    const { x, z } = this.bridge.velocity
    return Math.max(this.state.stepHeight[id], Math.sqrt(x[id] * x[id] + z[id] * z[id]) * dt) + SKIN
  }

  /** Backs out of whatever has moved into the character. The solver pushes dynamic bodies out instead. */
  private getClear(id: Entity): void {
    const { bridge, mover } = this
    const { touching, isTrigger, mode } = bridge.links
    for (let index = 0; index < touching.length(id); index++) {
      const other = touching.at(id, index) % ID_SPAN
      if (isTrigger[other] || isTrigger[id] || mode[other] === DYNAMIC) continue
      const gap = mover.gapTo(other, this.offset)
      if (!(gap < SKIN / 2)) continue
      mover.probe.skipped.add(other)
      mover.glide(advance(this.offset, ORIGIN, this.offset, SKIN - gap), false)
      mover.probe.skipped.clear()
    }
  }

  private walk(id: Entity, x: number, z: number, stands: boolean): void {
    const { mover, start, blockedAt, offset } = this
    const { position, wall } = mover
    copy(start, position)
    if (!mover.walk(x, z)) return
    const obstacle = wall.entity
    const touched = copy(this.scratch, wall.point)
    copy(offset, wall.normal)
    copy(blockedAt, position)
    if (stands && this.bridge.links.mode[obstacle] !== DYNAMIC && this.stepUp(id, x, z)) return
    copy(position, blockedAt)
    if (this.bridge.links.mode[obstacle] !== DYNAMIC) return
    // The impulse of a collision without a bounce, between the character's mass and the body's.
    const { velocity, bodies, tables } = this.bridge
    const body = this.bridge.bodyOf(obstacle)
    const closing =
      dot(body.velocityAtPoint(touched, start), offset) - velocity.x[id] * offset.x - velocity.z[id] * offset.z
    if (closing <= 0) return
    const mass = bodies.mass[id] || this.bridge.bodyOf(id).mass()
    body.applyImpulse(advance(offset, ORIGIN, offset, (-closing * mass * body.mass()) / (mass + body.mass())), true)
    tables.awake.mark(obstacle)
  }

  /** Tries the walk again from a step higher. Returns whether that got further, on to ground that is low enough. */
  private stepUp(id: Entity, x: number, z: number): boolean {
    const { mover, start, blockedAt } = this
    const { position } = mover
    const height = this.state.stepHeight[id]
    if (height === 0) return false
    copy(position, start)
    mover.lift(height)
    const stretch = Math.max(1, SHORTEST_STEP / Math.sqrt(x * x + z * z))
    mover.walk(x * stretch, z * stretch)
    const gain = (position.x - blockedAt.x) * x + (position.z - blockedAt.z) * z
    if (gain <= (x * x + z * z) * 0.01 || !mover.settle(position.y - start.y + SKIN)) return false
    return mover.hit.point.y - (start.y - this.legLength(mover.form) - SKIN) <= height + 1e-3
  }

  /** How far a shape reaches below its origin. */
  private legLength(form: Form): number {
    let length = this.legLengths.get(form)
    if (length === undefined) {
      const { positions } = new Surface(this.bridge.rapier).add(form.geometry, ORIGIN, UNTURNED)
      length = positions.reduce((most, value, at) => (at % 3 === 1 ? Math.max(most, -value) : most), -Infinity)
      this.legLengths.set(form, length)
    }
    return length
  }

  /** Rises or falls for one step. Returns whether it landed. */
  private fall(id: Entity, dt: number): boolean {
    const { bridge, mover } = this
    const before = bridge.velocity.y[id]
    const after = Math.max(before + bridge.gravity.y * bridge.bodies.gravityScale[id] * dt, -TERMINAL_SPEED)
    const rise = ((before + after) / 2) * dt
    const { y } = mover.position
    const landed = mover.glide(set(this.offset, 0, rise, 0), rise < 0)
    const hitCeiling = rise > 0 && mover.position.y - y < rise / 2
    bridge.velocity.y[id] = hitCeiling ? 0 : after
    return landed
  }

  /** Goes where the ground will take the point underfoot in this step. */
  private ride(ground: Entity, dt: number): void {
    const { bridge, mover, offset, scratch, turn } = this
    const mode = bridge.links.mode[ground]
    if (mode === FIXED || mode === PLACED) return
    const body = bridge.bodyOf(ground)
    const foot = set(this.start, mover.position.x, mover.hit.point.y, mover.position.z)
    if (mode === DYNAMIC) advance(offset, ORIGIN, body.velocityAtPoint(foot, offset), dt)
    else {
      rotate(offset, advance(offset, foot, body.translation(scratch), -1), body.rotation(turn), -1)
      advance(offset, body.nextTranslation(scratch), rotate(offset, offset, body.nextRotation(turn)), 1)
      advance(offset, offset, foot, -1)
    }
    mover.probe.skipped.add(ground)
    mover.glide(offset, false)
  }

  private commit(id: Entity): void {
    const { bridge, moved } = this
    const { position } = this.mover
    moved[0] = position.x
    moved[1] = position.y
    moved[2] = position.z
    bridge.position.receive(id, moved)
    bridge.bodyOf(id).setNextKinematicTranslation(position)
  }
}
