import { type AnyComponent, LocalRotation, Rotation, type Schema } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { isComponent } from '@murmura/ecs-core/kit'
import { quat } from 'gl-matrix'
import { Curve, type CurveKey, INTERPOLATIONS, type Interpolation } from './curve.ts'

type Numbers<S extends Schema> = {
  readonly [Name in keyof S as S[Name]['initial'] extends number ? Name : never]?: number
}

/** A time in seconds, the values of some fields then, and how they go on to their next key. */
export type Keyframe<S extends Schema = Schema> = readonly [time: number, values: Numbers<S>, onward?: Interpolation]

/** Options of `track`. */
export interface TrackOptions {
  /** For keys that name none. Default: `linear`. */
  readonly interpolation?: Interpolation
  /** Treats x, y, z and w as one rotation. Default: true for `Rotation` and `LocalRotation`. */
  readonly quaternion?: boolean
}

/** One field, or the four of a quaternion, over time. */
export interface Channel {
  readonly component: AnyComponent
  readonly fields: readonly string[]
  readonly curve: Curve
}

/** The keyframes of one component in a clip. */
export interface Track {
  readonly kind: 'track'
  readonly channels: readonly Channel[]
}

const QUATERNION = ['x', 'y', 'z', 'w']

function numericFields({ fields }: AnyComponent): string[] {
  return Object.keys(fields).filter((name) => fields[name].shape === 'single' && /^[fiu]\d/.test(fields[name].type))
}

/** Scales each rotation to unit length, on the side from which the one before reaches it by the short way. */
function asRotations(place: string, keys: readonly CurveKey[]): CurveKey[] {
  let previous: number[] | undefined
  return keys.map((key) => {
    const length = quat.squaredLength(key.value as number[])
    if (!(length > 0)) {
      throw new MurmuraError(`${place}: the key at ${key.time} s needs x, y, z and w. Make them with math.rotation.`)
    }
    const side = previous !== undefined && quat.dot(previous, key.value as number[]) < 0 ? -1 : 1
    previous = key.value.map((part) => (part * side) / Math.sqrt(length))
    return { ...key, value: previous }
  })
}

/** Keyframes for the numeric fields of a component. Each field follows the keys that mention it. */
export function track<S extends Schema>(
  component: AnyComponent<S>,
  keys: readonly Keyframe<NoInfer<S>>[],
  options: TrackOptions = {},
): Track {
  if (!isComponent(component)) throw new MurmuraError(`track takes a component first, but got ${show(component)}.`)
  const place = `The track of ${component.name}`
  checkOptions(place, options, ['interpolation', 'quaternion'])
  const usual = checkChoice(`${place}: the interpolation`, options.interpolation ?? 'linear', INTERPOLATIONS)
  if (!Array.isArray(keys) || !keys.every(Array.isArray)) {
    throw new MurmuraError(`${place} needs an array of keys, such as [[0, { y: 0 }], [1, { y: 3 }]].`)
  }
  const given = (keys as unknown as readonly Keyframe[]).map(([time, values, onward = usual], index) => {
    const at = `${place}, key ${index}`
    checkNumber(`${at}: the time`, time, index === 0 ? { min: 0 } : { above: keys[index - 1][0] })
    checkOptions(at, values, numericFields(component))
    for (const [name, value] of Object.entries(values)) checkNumber(`${at}: "${name}"`, value)
    return {
      time,
      values: values as Record<string, number>,
      interpolation: checkChoice(`${at}: the interpolation`, onward, INTERPOLATIONS),
    }
  })
  const turns = options.quaternion ?? ([Rotation, LocalRotation] as AnyComponent[]).includes(component)
  const single = numericFields(component).filter((name) => !(turns && QUATERNION.includes(name)))
  const channels = [...(turns ? [QUATERNION] : []), ...single.map((name) => [name])].flatMap((fields) => {
    const own = given
      .filter(({ values }) => fields.some((name) => name in values))
      .map(({ time, values, interpolation }) => ({ time, interpolation, value: fields.map((name) => values[name]) }))
    if (own.length === 0) return []
    return { component, fields, curve: new Curve(fields === QUATERNION ? asRotations(place, own) : own) }
  })
  if (channels.length === 0) throw new MurmuraError(`${place} has no values. Give it a key such as [0, { y: 1 }].`)
  return { kind: 'track', channels }
}
