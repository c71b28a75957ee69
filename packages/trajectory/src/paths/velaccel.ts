import { math } from '@murmura/ecs-core'
import { BasicPath } from './basic-path.ts'
import { lengthBetween, signedAmount } from './calculus.ts'
import type { Vector2 } from './matrix.ts'
import type { ParamReader } from './param-reader.ts'
import type { PathData } from './path.ts'

/** The options of `velaccel`. */
export interface VelaccelOptions {
  /** Units per second. */
  readonly velocity: Readonly<Vector2>
  /** Units per second, per second. */
  readonly acceleration?: Readonly<Vector2>
  /** It ends after this much path. Without it, it never ends. */
  readonly distance?: number
}

/** Below this change of velocity, as a share of the speed, the closed form for the length loses digits. */
const SMALL_CHANGE = 0.05

/** The integral of the speed over `along`, when the velocity's other component stays at `across`. */
function speedIntegral(along: number, across: number): number {
  if (across <= Math.abs(along) * 1e-20) return (along * Math.abs(along)) / 2
  return (along * math.hypot(along, across) + across * across * math.asinh(along / across)) / 2
}

export class VelaccelPath extends BasicPath {
  readonly type = 'velaccel'
  readonly endTime: number
  readonly velocity: Vector2
  readonly acceleration: Vector2

  constructor(param: ParamReader, present?: { velocity: Vector2; from: VelaccelPath }, headStart: number = 0) {
    super(param.limit('distance', present?.from.limit), headStart)
    this.velocity = param.vector('velocity', present?.velocity)
    this.acceleration = param.vector('acceleration', present?.from.acceleration ?? [0, 0])
    this.endTime = this.findEnd()
  }

  speedAt(time: number): number {
    const { velocity, acceleration } = this
    return math.hypot(velocity[0] + acceleration[0] * time, velocity[1] + acceleration[1] * time)
  }

  travelled(time: number): number {
    const { velocity, acceleration } = this
    const gain = math.hypot(acceleration[0], acceleration[1])
    if (gain * time <= SMALL_CHANGE * this.speedAt(0)) return this.headStart + lengthBetween(this, 0, time)
    const along = (velocity[0] * acceleration[0] + velocity[1] * acceleration[1]) / gain
    const across = Math.abs(velocity[0] * acceleration[1] - velocity[1] * acceleration[0]) / gain
    return this.headStart + (speedIntegral(along + gain * time, across) - speedIntegral(along, across)) / gain
  }

  continued(time: number, changes: ParamReader): BasicPath {
    const { velocity, acceleration } = this
    const now: Vector2 = [velocity[0] + acceleration[0] * time, velocity[1] + acceleration[1] * time]
    return new VelaccelPath(changes, { velocity: now, from: this }, this.travelled(time))
  }

  toJSON(): PathData {
    const param = { velocity: [...this.velocity], acceleration: [...this.acceleration], ending_phase: this.endingPhase }
    return { type: this.type, param }
  }

  protected sample(time: number, out: Vector2): void {
    out[0] = signedAmount(this.velocity[0], this.acceleration[0], time)
    out[1] = signedAmount(this.velocity[1], this.acceleration[1], time)
  }

  private findEnd(): number {
    const left = this.limit - this.headStart
    if (left <= 0) return 0
    if (left === Infinity) return Infinity
    const gain = math.hypot(...this.acceleration)
    if (gain === 0) return left / this.speedAt(0)
    // The slowest way to cover a length is to turn round half way, which takes this long.
    let late = 2 * Math.sqrt(left / gain)
    let early = 0
    for (let middle = late / 2; middle > early && middle < late; middle = (early + late) / 2) {
      if (this.travelled(middle) < this.limit) early = middle
      else late = middle
    }
    return late
  }
}
