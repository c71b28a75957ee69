import { array, type Entity, f32, Position } from '@murmura/ecs-core'
import { newQuaternion, newVector, option, readOptions } from '@murmura/ecs-core/base'
import { vec3 } from 'gl-matrix'
import { PULSES, type PulseOptions, type Sensor } from '../brick.ts'
import { builtInSensor, signedAxis } from '../built-in.ts'
import { posesOf } from '../operations/poses.ts'
import type { SignedAxis } from '../operations/vectors.ts'

/** Options of `sensor.movement`. */
export interface MovementOptions extends PulseOptions {
  /** Default: `+x`. */
  readonly axis?: SignedAxis | 'all'
  /** Measures movement relative to the parent, along the owner's own axes. */
  readonly local?: boolean
  /** Metres in a tick. Default: 0.01. */
  readonly threshold?: number
}

/** True if the owner has moved further than a threshold along an axis since the last sample. */
export function movement(options: MovementOptions = {}): Sensor<undefined> {
  const { axis, local, threshold } = readOptions('sensor.movement', options, {
    ...PULSES,
    axis: (place, given) => (given === 'all' ? undefined : signedAxis('+x')(place, given)),
    local: option.flag(),
    threshold: option.number(0.01),
  })
  return builtInSensor(options, {
    type: 'Movement',
    fields: { last: array(f32(), 3) },
    requires: [Position],
    levelIsEvent: false,
    setup({ world, store: { last } }) {
      const poses = posesOf(world)
      const [step, turn] = [newVector(), newQuaternion()]
      function sample(entity: Entity): boolean {
        if (local) poses.relativePosition(step, entity)
        else poses.position.read(step, entity)
        for (let part = 0; part < 3; part++) {
          const now = step[part]
          step[part] -= last[entity * 3 + part]
          last[entity * 3 + part] = now
        }
        if (local) {
          poses.relativeRotation(turn, entity)[3] *= -1
          vec3.transformQuat(step, step, turn)
        }
        return (
          (axis ? vec3.dot(step, axis) : Math.max(Math.abs(step[0]), Math.abs(step[1]), Math.abs(step[2]))) > threshold
        )
      }
      return { wake: sample, sample }
    },
  })
}
