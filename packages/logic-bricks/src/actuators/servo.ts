import { array, type Entity, f32, type Vector } from '@murmura/ecs-core'
import { fromPoint, newVector } from '@murmura/ecs-core/base'
import { Physics } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'
import { readTarget, type Target } from '../operations/targets.ts'
import { readVector } from '../operations/vectors.ts'
import { Settings } from '../settings.ts'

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
  const settings = new Settings('actuator.servo', options, [
    'velocity',
    'local',
    'angular',
    'reference',
    'proportional',
    'integral',
    'derivative',
    'min',
    'max',
  ])
  const target = settings.vector('velocity') ?? newVector()
  const [local, angular] = [settings.flag('local', true), settings.flag('angular')]
  const gains = {
    p: settings.number('proportional', 30),
    i: settings.number('integral', 0.5),
    d: settings.number('derivative', 0),
  }
  const [min, max] = (['min', 'max'] as const).map((key) =>
    readVector(settings.at(key), options[key]).map((limit, axis) =>
      options[key]?.['xyz'[axis] as 'x'] === undefined ? (key === 'min' ? -Infinity : Infinity) : limit,
    ),
  )
  const { reference } = options
  if (reference !== undefined) readTarget(settings.at('reference'), reference)
  return customActuator({
    type: 'Servo Motion',
    detail: settings.detail,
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
            const error = target[axis] - amount[axis]
            const push = weight[axis] * (gains.p * error + gains.i * (sum[at] + error) + gains.d * (error - last[at]))
            amount[axis] = Math.min(max[axis], Math.max(min[axis], push))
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
