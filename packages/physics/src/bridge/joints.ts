import { type Entity, MurmuraError, math, type Query, type Store, type Vector } from '@murmura/ecs-core'
import { pointOf } from '@murmura/ecs-core/base'
import type { Members } from '@murmura/ecs-core/kit'
import { Joint } from '../components.ts'
import type { Rapier, RapierBody } from '../rapier.ts'
import { WORLD_BODY } from '../simulation.ts'
import {
  advance,
  combine,
  LARGEST,
  lengthOf,
  ORIGIN,
  type Quaternion,
  quaternion,
  rotate,
  setRotation,
  UNTURNED,
} from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import { ANY, NOT_NEGATIVE, Ranges } from './checks.ts'
import { copyName, JointLink, NONE, Winding } from './link.ts'
import { Watch } from './watch.ts'

type JointType = (typeof Joint.fields.type.choices)[number]

/** Writing one of these makes a new joint from the pose that the bodies then have. */
const LAYOUT = ['type', 'body', 'to', 'anchor', 'axis']
/** Writing only these keeps Rapier's joint, and with it the forces that it has built up. */
const DRIVE = ['target', 'maxForce']
const REBUILDING = Object.keys(Joint.fields).filter((name) => !DRIVE.includes(name))
/** The axes that limits and motors act on, as Rapier numbers them. The first is the joint's own. */
const FREE_AXES: Partial<Record<JointType, readonly number[]>> = { prismatic: [0], revolute: [3], spherical: [3, 4, 5] }

/**
 * Rapier knows an angle only within a half turn. So its 0 is moved to a wide hinge whenever that has turned by
 * `RECENTRE`, and it is told of limits and targets no farther than `WINDOW` from there.
 */
const RECENTRE = 0.5
const WINDOW = 2.5
const TURN = 2 * Math.PI
/** Pi, as a 32-bit field holds it. */
const HALF_TURN = Math.fround(Math.PI)
const POSITION = Joint.fields.motor.code('position')

const clamp = (value: number, widest: number): number => Math.min(Math.max(value, -widest), widest)

/** Keeps Rapier's joints in step with `Joint`. A joint holds whenever both its ends are in physics. */
export class Joints {
  private readonly all: Query
  private readonly joints: Store<typeof Joint.fields>
  private readonly links: Store<typeof JointLink.fields>
  private readonly linked: Members
  private readonly windings: Store<typeof Winding.fields>
  private readonly wound: Members
  private readonly turn = quaternion()
  private readonly otherTurn = quaternion()
  private readonly watch: Watch
  private readonly ranges: Ranges
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    const { world, kit } = bridge
    this.bridge = bridge
    this.all = world.query(Joint)
    this.joints = world.store(Joint)
    this.links = world.store(JointLink)
    this.linked = kit.members(JointLink)
    this.windings = world.store(Winding)
    this.wound = kit.members(Winding)
    this.watch = new Watch(kit, JointLink, JointLink, [Joint])
    this.ranges = new Ranges(kit, Joint, {
      anchor: ANY,
      axis: ANY,
      toAnchor: ANY,
      length: NOT_NEGATIVE,
      min: [-Infinity, LARGEST],
      max: [-LARGEST, Infinity],
      target: ANY,
      maxForce: [0, Infinity],
      stiffness: NOT_NEGATIVE,
      damping: NOT_NEGATIVE,
    })
    kit.guard(Joint, (id) => this.check(id))
    world.onRemove(Joint, (id) => kit.remove(id, this.linked))
    world.onRemove(JointLink, (id) => {
      this.remove(id)
      kit.remove(id, this.wound)
    })
  }

  sync(): void {
    if (this.all.count === 0) return
    const { bridge, links, joints, watch } = this
    const changed = watch.findChanges()
    for (const id of this.all.ids()) {
      const isNew = !this.linked.has(id)
      const isWritten = isNew || (changed[id >>> 5] & (1 << id)) !== 0
      if (isWritten) this.check(id)
      if (isNew) bridge.kit.add(id, this.linked)
      const body = bridge.bodyHandleOf(this.bodyEnd(id))
      const to = joints.to[id] === 0 ? WORLD_BODY : bridge.bodyHandleOf(bridge.kit.entities.resolve(joints.to[id]))
      if (isWritten && watch.differs(id, LAYOUT)) {
        links.isMeasured[id] = 0
        bridge.kit.remove(id, this.wound)
      }
      if (isWritten && !this.wound.has(id) && this.isWide(id)) this.startWinding(id)
      if (body !== links.bodyHandle[id] || to !== links.toHandle[id] || (isWritten && watch.differs(id, REBUILDING))) {
        this.remove(id)
        links.bodyHandle[id] = body
        links.toHandle[id] = to
        if (body !== NONE && to !== NONE) this.create(id)
      } else if (isWritten && links.handle[id] !== NONE) this.drive(id)
      if (this.wound.has(id) && links.handle[id] !== NONE) this.wind(id, isWritten)
      if (isWritten) watch.accept(id)
    }
  }

  private bodyEnd(id: Entity): Entity | undefined {
    return this.joints.body[id] === 0 ? id : this.bridge.kit.entities.resolve(this.joints.body[id])
  }

  private typeOf(id: Entity): JointType {
    return Joint.fields.type.choices[this.joints.type[id]]
  }

  private check(id: Entity): void {
    this.ranges.check(id)
    const problem = this.problemOf(id)
    if (problem !== undefined) throw new MurmuraError(`Joint of ${this.bridge.kit.label(id)}: ${problem}`)
  }

  private problemOf(id: Entity): string | undefined {
    const { joints } = this
    const { kit, tables } = this.bridge
    const type = this.typeOf(id)
    const ends = [this.bodyEnd(id), kit.entities.resolve(joints.to[id])]
    const loose = ends.find((end) => end !== undefined && !tables.body.has(end) && !tables.collider.has(end))
    const isLimited = joints.min[id] > -Infinity || joints.max[id] < Infinity
    if (loose !== undefined) return `${kit.label(loose)} has no Body or Collider. Name two that do in "body" and "to".`
    if (ends[0] !== undefined && ends[0] === ends[1]) return 'both ends are the same entity. Change "to".'
    if (lengthOf(pointOf(joints.axis, id * 3)) === 0) return '"axis" is zero. Give a direction, such as [0, 1, 0].'
    if (joints.min[id] > joints.max[id]) return '"min" is above "max". Swap them.'
    if (type === 'rope' && joints.length[id] === 0) return 'a rope needs a "length" above 0.'
    const beyond = type === 'spherical' ? this.beyondHalfTurn(id) : undefined
    if (beyond) return `a spherical joint's "${beyond}" must be within a half turn. For more, use a revolute one.`
    if (FREE_AXES[type] !== undefined || (!isLimited && joints.motor[id] === 0)) return undefined
    return `a ${type} joint has no limits or motor. Use a revolute, prismatic or spherical one.`
  }

  private beyondHalfTurn(id: Entity): string | undefined {
    const { joints } = this
    return (['min', 'max', 'target'] as const).find((field) => {
      const size = Math.abs(joints[field][id])
      return size > HALF_TURN && size < Infinity && (field !== 'target' || joints.motor[id] === POSITION)
    })
  }

  /** Whether a hinge needs its whole turns counted. One without limits otherwise takes the shorter way to its target. */
  private isWide(id: Entity): boolean {
    if (this.typeOf(id) !== 'revolute') return false
    const { min, max, motor, target } = this.joints
    const aim = motor[id] === POSITION ? Math.abs(target[id]) : 0
    if (min[id] === -Infinity && max[id] === Infinity) return aim > HALF_TURN
    const farthest = Math.max(Math.abs(min[id]), Math.abs(max[id]))
    return farthest > WINDOW || (motor[id] === POSITION && farthest + aim > Math.PI)
  }

  /** The count starts from the turn that is nearest to the last target, which a motor may have overshot. */
  private startWinding(id: Entity): void {
    const known = this.links as unknown as Record<string, Float32Array>
    const wasAimed = this.links.isMeasured[id] && known[copyName(Joint, 'motor')][id] === POSITION
    this.bridge.kit.add(id, this.wound)
    if (wasAimed) this.windings.angle[id] = clamp(known[copyName(Joint, 'target')][id], Math.PI)
  }

  private wind(id: Entity, isWritten: boolean): void {
    const { bridge, links, turn, otherTurn } = this
    const { angle, centre } = this.windings
    const { world } = bridge.simulation
    const joint = world.getImpulseJoint(links.handle[id])
    combine(turn, joint.frameX2(turn), world.getRigidBody(links.bodyHandle[id]).rotation(otherTurn))
    combine(turn, turn, world.getRigidBody(links.toHandle[id]).rotation(otherTurn), -1)
    combine(turn, turn, this.farFrame(id, 0, otherTurn), -1)
    const seen = 2 * math.atan2(turn.x, turn.w)
    angle[id] = seen + Math.round((angle[id] - seen) / TURN) * TURN
    if (!isWritten && Math.abs(angle[id] - centre[id]) < RECENTRE) return
    centre[id] = angle[id]
    joint.setFrameX1(this.farFrame(id, centre[id], turn))
    this.limit(id)
    this.drive(id)
  }

  /** The joint's frame on the other body, turned about the axis. */
  private farFrame(id: Entity, angle: number, out: Quaternion): Quaternion {
    const { frame } = this.links
    setRotation(out, frame[id * 4], frame[id * 4 + 1], frame[id * 4 + 2], frame[id * 4 + 3])
    return angle === 0 ? out : combine(out, { x: math.sin(angle / 2), y: 0, z: 0, w: math.cos(angle / 2) }, out)
  }

  private centreOf(id: Entity): number {
    return this.wound.has(id) ? this.windings.centre[id] : 0
  }

  /** A limit or a target position as Rapier is told it. */
  private told(id: Entity, value: number): number {
    if (this.wound.has(id)) return clamp(value - this.centreOf(id), WINDOW)
    return clamp(value, this.typeOf(id) === 'prismatic' ? LARGEST : Math.PI)
  }

  private remove(id: Entity): void {
    const { links } = this
    const { bodyOwners, simulation } = this.bridge
    const toIsThere = links.toHandle[id] === WORLD_BODY || bodyOwners.of(links.toHandle[id]) !== 0
    if (links.handle[id] !== NONE && toIsThere && bodyOwners.of(links.bodyHandle[id]) !== 0) {
      simulation.world.removeImpulseJoint(simulation.world.getImpulseJoint(links.handle[id]), true)
    }
    links.handle[id] = NONE
  }

  private describe(id: Entity, { JointData }: Rapier): ReturnType<Rapier['JointData']['rope']> {
    const { length, stiffness, damping } = this.joints
    const alongX = { x: 1, y: 0, z: 0 }
    switch (this.typeOf(id)) {
      case 'revolute':
        return JointData.revolute(ORIGIN, ORIGIN, alongX)
      case 'prismatic':
        return JointData.prismatic(ORIGIN, ORIGIN, alongX)
      case 'spherical':
        return JointData.spherical(ORIGIN, ORIGIN)
      case 'rope':
        return JointData.rope(length[id], ORIGIN, ORIGIN)
      case 'spring':
        return JointData.spring(length[id], stiffness[id], damping[id], ORIGIN, ORIGIN)
      default:
        return JointData.fixed(ORIGIN, UNTURNED, ORIGIN, UNTURNED)
    }
  }

  private create(id: Entity): void {
    const { joints, links } = this
    const { world } = this.bridge.simulation
    const body = world.getRigidBody(links.bodyHandle[id])
    const to = world.getRigidBody(links.toHandle[id])
    const anchor = pointOf(joints.anchor, id * 3)
    const [x, y, z, w] = math.quatBetween([0, 0, 0, 1], [1, 0, 0], joints.axis.subarray(id * 3, id * 3 + 3))
    const frame = { x, y, z, w }
    if (!links.isMeasured[id]) this.measure(id, body, to, anchor, frame)
    const type = this.typeOf(id)
    const farEnd = pointOf(type === 'rope' || type === 'spring' ? joints.toAnchor : links.pivot, id * 3)
    const joint = world.createImpulseJoint(this.describe(id, this.bridge.rapier), to, body, true)
    joint.setLocalFrame1(farEnd, this.farFrame(id, this.centreOf(id), quaternion()))
    joint.setLocalFrame2(anchor, frame)
    joint.setContactsEnabled(joints.collide[id] !== 0)
    links.handle[id] = joint.handle
    this.limit(id)
    this.drive(id)
  }

  private limit(id: Entity): void {
    const { min, max } = this.joints
    if (min[id] === -Infinity && max[id] === Infinity) return
    const { raw } = this.bridge.simulation.world.impulseJoints
    for (const axis of FREE_AXES[this.typeOf(id)] ?? []) {
      raw.jointSetLimits(this.links.handle[id], axis, this.told(id, min[id]), this.told(id, max[id]))
    }
  }

  /** Notes where the pivot and its frame lie as seen from the other body. */
  private measure(id: Entity, body: RapierBody, to: RapierBody, anchor: Vector, frame: Quaternion): void {
    const pivot = rotate({ ...anchor }, anchor, body.rotation())
    advance(pivot, advance(pivot, pivot, body.translation(), 1), to.translation(), -1)
    rotate(pivot, pivot, to.rotation(), -1)
    const seen = combine(quaternion(), combine(quaternion(), frame, body.rotation()), to.rotation(), -1)
    this.links.pivot.set([pivot.x, pivot.y, pivot.z], id * 3)
    this.links.frame.set([seen.x, seen.y, seen.z, seen.w], id * 4)
    this.links.isMeasured[id] = 1
  }

  private drive(id: Entity): void {
    const { joints, links } = this
    const { world } = this.bridge.simulation
    const motor = Joint.fields.motor.choices[joints.motor[id]]
    if (motor === 'off') return
    const { raw } = world.impulseJoints
    FREE_AXES[this.typeOf(id)]?.forEach((axis, index) => {
      const target = index === 0 ? joints.target[id] : 0
      if (motor === 'speed') raw.jointConfigureMotor(links.handle[id], axis, 0, target, 0, joints.damping[id])
      else
        raw.jointConfigureMotor(
          links.handle[id],
          axis,
          this.told(id, target),
          0,
          joints.stiffness[id],
          joints.damping[id],
        )
      raw.jointSetMotorMaxForce(links.handle[id], axis, Math.min(joints.maxForce[id], LARGEST))
    })
    world.getRigidBody(links.bodyHandle[id]).wakeUp()
    world.getRigidBody(links.toHandle[id]).wakeUp()
  }
}
