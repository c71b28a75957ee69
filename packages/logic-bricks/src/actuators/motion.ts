import { type Entity, f32, math, Position, Rotation, type Vector, type World } from '@murmura/ecs-core'
import { lengthOf, lowestId, MurmuraError, newQuaternion, newVector, option, readOptions } from '@murmura/ecs-core/base'
import type { VectorColumns } from '@murmura/ecs-core/kit'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf, nonZeroVector, someOf } from '../built-in.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'
import { type TunableVector, Tuning } from './tunable.ts'

const EFFECTS = ['force', 'torque', 'location', 'rotation', 'linearVelocity', 'angularVelocity'] as const
type Effect = (typeof EFFECTS)[number]

/** Options of `actuator.motion`. A constant zero vector is skipped. Any part may be a property: `{ x: Speed }`. */
export interface MotionOptions {
  readonly force?: TunableVector
  readonly torque?: TunableVector
  /** Metres for each tick. */
  readonly location?: TunableVector
  /** XYZ Euler angles for each tick. */
  readonly rotation?: TunableVector
  readonly linearVelocity?: TunableVector
  readonly angularVelocity?: TunableVector
  /** Which vectors are in the owner's axes: all, none, or those listed. Default: all but the velocities. */
  readonly local?: boolean | readonly Effect[]
  /** Adds `linearVelocity` on every tick, instead of replacing the velocity. */
  readonly add?: boolean
  /** The ticks over which a replaced velocity builds up. Default: 0. */
  readonly damping?: number
}

/** Moves a block of entities by one step, straight in the columns wherever no family is involved. */
function stepper(world: World, step: ReadonlyVec3, local: boolean): (first: Entity, block: number) => void {
  const poses = posesOf(world)
  const { x, y, z } = world.store(Position)
  const turned = poses.rotation.members.bits
  const [dx, dy, dz] = [step[0], step[1], step[2]]
  const own = newVector()
  return (first, block) => {
    const word = first >>> 5
    const loners = block & poses.loners(word)
    const straight = local ? loners & ~turned[word] : loners
    for (let rest = straight; rest !== 0; rest &= rest - 1) {
      const entity = lowestId(word, rest)
      x[entity] += dx
      y[entity] += dy
      z[entity] += dz
    }
    for (let rest = loners & ~straight; rest !== 0; rest &= rest - 1) {
      const entity = lowestId(word, rest)
      poses.toWorld(own, entity, step)
      x[entity] += own[0]
      y[entity] += own[1]
      z[entity] += own[2]
    }
    for (let rest = block & ~loners; rest !== 0; rest &= rest - 1) poses.move(lowestId(word, rest), step, local)
  }
}

/** Pushes, moves and turns the owner on every tick while it is on. */
export function motion(options: MotionOptions): Actuator<never, undefined> {
  const tuning = new Tuning()
  const { force, torque, location, rotation, local, ...read } = readOptions('actuator.motion', options, {
    force: tuning.vector,
    torque: tuning.vector,
    location: tuning.vector,
    rotation: tuning.vector,
    linearVelocity: tuning.vector,
    angularVelocity: tuning.vector,
    local: someOf(EFFECTS, EFFECTS.slice(0, 4)),
    add: option.flag(),
    damping: option.number(0),
  })
  const { linearVelocity: linear, angularVelocity: angular, add, damping } = read
  const turn = rotation && math.quatFromEuler(newQuaternion(), rotation[0], rotation[1], rotation[2])
  const ramps = { linear: f32(), angular: f32() }
  return customActuator({
    type: 'Motion',
    detail: detailOf(options),
    continuous: true,
    fields: damping > 0 ? ramps : undefined,
    properties: tuning.parts.map(({ source }) => source.component),
    requires: [Position, turn ? Rotation : []],
    setup({ world, store }) {
      const [poses, dynamics] = [posesOf(world), dynamicsOf(world)]
      const tune = tuning.loader(world)
      if (!(tune || force || torque || turn || linear || angular))
        return { runBlock: stepper(world, location ?? [0, 0, 0], local.location) }
      const [wanted, now] = [newVector(), newVector()]
      function drive(
        entity: Entity,
        columns: VectorColumns,
        target: ReadonlyVec3,
        inOwnAxes: boolean,
        ramp: Float32Array,
        adds: boolean,
      ): void {
        if (inOwnAxes) poses.toWorld(wanted, entity, target)
        else vec3.copy(wanted, target)
        columns.read(now, entity)
        if (adds) vec3.add(wanted, wanted, now)
        else if (damping > 0) {
          const share = ramp[entity] === Infinity ? vec3.dot(now, wanted) / vec3.dot(wanted, wanted) : ramp[entity]
          ramp[entity] = Math.min(1, (share || 0) + 1 / damping)
          vec3.scale(wanted, wanted, ramp[entity])
        }
        columns.write(entity, wanted)
      }
      return {
        start(entity) {
          if (damping > 0) store.linear[entity] = store.angular[entity] = Infinity
        },
        run(entity) {
          tune?.(entity)
          if (tune && turn) math.quatFromEuler(turn, rotation[0], rotation[1], rotation[2])
          if (force) dynamics.applyForce(entity, force, local.force)
          if (torque) dynamics.applyTorque(entity, torque, local.torque)
          if (location) poses.move(entity, location, local.location)
          if (turn) poses.turn(entity, turn, local.rotation)
          if (linear) drive(entity, dynamics.velocity, linear, local.linearVelocity, store.linear, add)
          if (angular) drive(entity, dynamics.spin, angular, local.angularVelocity, store.angular, false)
        },
      }
    },
  })
}

/** Options of `actuator.character`. */
export interface CharacterOptions {
  /** Metres for each tick. */
  readonly location?: Partial<Vector>
  /** XYZ Euler angles for each tick. */
  readonly rotation?: Partial<Vector>
  /** Whether both are in the owner's axes. Default: true. */
  readonly local?: boolean
  /** Sums `location` with the present walk, and keeps that walk's speed. */
  readonly add?: boolean
  /** Jumps at once, and after each landing. */
  readonly jump?: boolean
}

/** Walks, turns and jumps a `Character`, and stops its walk when it turns off. Anything else is simply moved. */
export function character(options: CharacterOptions): Actuator<never, undefined> {
  const { location, rotation, local, add, jump } = readOptions('actuator.character', options, {
    location: nonZeroVector,
    rotation: nonZeroVector,
    local: option.flag(true),
    add: option.flag(),
    jump: option.flag(),
  })
  if (location?.[1]) throw new MurmuraError('actuator.character: "location" cannot have a y. Use "jump".')
  const turn = rotation && math.quatFromEuler(newQuaternion(), rotation[0], rotation[1], rotation[2])
  return customActuator({
    type: 'Character Motion',
    detail: detailOf(options),
    continuous: true,
    setup({ world }) {
      const [poses, dynamics] = [posesOf(world), dynamicsOf(world)]
      const [walk, now] = [newVector(), newVector()]
      function walkOn(entity: Entity, step: ReadonlyVec3): void {
        vec3.scale(walk, local ? poses.toWorld(walk, entity, step) : step, 1 / world.dt)
        dynamics.velocity.read(now, entity)[1] = 0
        if (add && lengthOf(now) > 0) vec3.scale(walk, vec3.normalize(walk, vec3.add(walk, walk, now)), lengthOf(now))
        dynamics.walk(entity, walk[0], walk[2])
      }
      return {
        run(entity) {
          if (location && dynamics.isCharacter(entity)) walkOn(entity, location)
          else if (location) poses.move(entity, location, local)
          if (turn) poses.turn(entity, turn, local)
          if (jump) dynamics.jump(entity)
        },
        stop(entity) {
          if (location && dynamics.isCharacter(entity)) dynamics.walk(entity, 0, 0)
        },
      }
    },
  })
}
