import { math } from '@murmura/ecs-core'
import { quat } from 'gl-matrix'
import { EASINGS, type Easing } from './easing.ts'

/** How a value gets from one key to the next. `cubic` is a smooth curve that never overshoots a key. */
export type Interpolation = 'step' | 'linear' | 'cubic' | Easing

/** Every interpolation's name. */
export const INTERPOLATIONS = ['step', 'linear', 'cubic', ...Object.keys(EASINGS)] as readonly Interpolation[]

/** One key of a curve: one number, or the four of a unit quaternion. */
export interface CurveKey {
  readonly time: number
  readonly value: readonly number[]
  readonly interpolation: Interpolation
}

/** The slope at a key: flat at the ends and at peaks, and elsewhere gentle enough not to overshoot. */
function slopeAt(keys: readonly CurveKey[], index: number, part: number): number {
  if (index === 0 || index === keys.length - 1) return 0
  const [before, after] = [index - 1, index].map(
    (from) => (keys[from + 1].value[part] - keys[from].value[part]) / (keys[from + 1].time - keys[from].time),
  )
  return before * after > 0 ? (2 * before * after) / (before + after) : 0
}

/** Keys in ascending time, ready to be sampled. */
export class Curve {
  readonly keys: readonly CurveKey[]
  /** 1, or 4 for a quaternion. */
  readonly width: number
  private readonly slopes: readonly (readonly number[])[]
  private readonly easings: readonly (((fraction: number) => number) | undefined)[]

  constructor(keys: readonly CurveKey[]) {
    this.keys = keys
    this.width = keys[0].value.length
    this.slopes = keys.map(({ value }, index) => value.map((_, part) => slopeAt(keys, index, part)))
    this.easings = keys.map(({ interpolation }) => EASINGS[interpolation as Easing])
  }

  /** Writes the value at a time. Before the first key and after the last, it is that key's. */
  sample(out: Float64Array, time: number): void {
    const { keys, width } = this
    const index = this.keyAt(time)
    const key = keys[index]
    if (index === keys.length - 1 || time <= key.time || key.interpolation === 'step') {
      for (let part = 0; part < width; part++) out[part] = key.value[part]
      return
    }
    const next = keys[index + 1]
    const fraction = (time - key.time) / (next.time - key.time)
    if (key.interpolation === 'cubic') {
      this.sampleCubic(out, index, fraction)
      return
    }
    const eased = this.easings[index]?.(fraction) ?? fraction
    if (width === 4) math.quatSlerp(out, key.value as number[], next.value as number[], eased)
    else out[0] = key.value[0] + (next.value[0] - key.value[0]) * eased
  }

  private sampleCubic(out: Float64Array, index: number, t: number): void {
    const { keys, slopes, width } = this
    const span = keys[index + 1].time - keys[index].time
    for (let part = 0; part < width; part++) {
      const from = keys[index].value[part]
      const bend = (1 - t) * slopes[index][part] - t * slopes[index + 1][part]
      out[part] = from + (keys[index + 1].value[part] - from) * t * t * (3 - 2 * t) + span * t * (1 - t) * bend
    }
    if (width === 4) quat.normalize(out, out)
  }

  /** The last key that is not after `time`, or the first. */
  private keyAt(time: number): number {
    const { keys } = this
    // Ticks add up to a hair less than a key's time, which must not delay a step by a whole tick.
    const reached = time + 1e-9
    let low = 0
    for (let high = keys.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (keys[middle].time <= reached) low = middle
      else high = middle - 1
    }
    return low
  }
}
