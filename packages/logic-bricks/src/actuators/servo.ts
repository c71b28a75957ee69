import { array, type Entity, f32, type Vector } from '@murmura/ecs-core'
import { clamp, fromPoint, newVector, option, readOptions } from '@murmura/ecs-core/base'
import { Physics } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf } from '../built-in.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'
import { readTarget, type Target } from '../operations/targets.ts'
import { readVector } from '../operations/vectors.ts'

/** Options of `actuator.servo`. */
export interface ServoOptions {
  /** The velocity to reach and hold. Default: none. */
  readonly velocity?: Partial<Vector>
  /** Whether it and the limits are in the owner's axes. Default: true. */
  readonly local?: boolean
  /** Drives the angular velocity, with a torque. */
  readonly angular?: boolean
  /** The velocity is relative to this entity. */
  readonly reference?: Target
  /** The gains. Defaults: 30, 0.5 and 0. */
  readonly proportional?: number
  readonly integral?: number
  readonly derivative?: number
  /** Limits on the force, for the axes that are given. */
  readonly min?: Partial<Vector>
  readonly max?: Partial<Vector>
}

/** Pushes a dynamic body toward a velocity, by PID control. */
export function servo(options: ServoOptions): Actuator<never, undefined> {
  const { velocity, local, angular, min, max, ...gains } = readOptions('actuator.servo', options, {
    velocity: (place, given) => readVector(place, given),
    local: option.flag(true),
    angular: option.flag(),
    reference: (place, given) => given === undefined || readTarget(place, given),
    proportional: option.number(30),
    integral: option.number(0.5),
    derivative: option.number(0),
    min: (place, given) => readVector(place, given, -Infinity),
    max: (place, given) => readVector(place, given, Infinity),
  })
  const { proportional: p, integral: i, derivative: d } = gains
  const { reference } = options
  return customActuator({
    type: 'Servo Motion',
    detail: detailOf(options),
    continuous: true,
    fields: { sum: array(f32(), 3), last: array(f32(), 3) },
    targets: reference === undefined ? [] : [reference],
    setup({ world, store: { sum, last }, finder }) {
      const [poses, dynamics, physics] = [posesOf(world), dynamicsOf(world), world.use(Physics)]
      const find = reference === undefined ? undefined : finder(reference)
      const columns = angular ? dynamics.spin : dynamics.velocity
      const [amount, other, arm] = [newVector(), newVector(), newVector()]
      function measure(entity: Entity): void {
        columns.read(amount, entity)
        const frame = find?.(entity) ?? 0
        if (frame !== 0) vec3.subtract(amount, amount, columns.read(other, frame))
        if (frame !== 0 && !angular)
          vec3.subtract(
            amount,
            amount,
            vec3.cross(other, dynamics.spin.read(other, frame), poses.offset(arm, frame, entity)),
          )
        if (local) poses.toLocal(amount, entity, amount)
      }
      return {
        run(entity) {
          if (!dynamics.isDynamic(entity)) return false
          measure(entity)
          const weight = angular ? fromPoint(other, physics.inertia(entity)) : other.fill(physics.mass(entity))
          for (let axis = 0, at = entity * 3; axis < 3; axis++, at++) {
            const error = velocity[axis] - amount[axis]
            const push = weight[axis] * (p * error + i * (sum[at] + error) + d * (error - last[at]))
            amount[axis] = clamp(push, min[axis], max[axis])
            if (amount[axis] === push) sum[at] += error
            last[at] = error
          }
          if (angular) dynamics.applyTorque(entity, amount, local)
          else dynamics.applyForce(entity, amount, local)
          return true
        },
        stop(entity) {
          sum.fill(0, entity * 3, entity * 3 + 3)
          last.fill(0, entity * 3, entity * 3 + 3)
        },
      }
    },
  })
}
