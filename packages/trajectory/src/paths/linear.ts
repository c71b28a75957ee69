import { math } from '@murmura/ecs-core'
import { BasicPath } from './basic-path.ts'
import { amountTravelled, signedAmount, timeToTravel } from './calculus.ts'
import type { Vector2 } from './matrix.ts'
import type { ParamReader } from './param-reader.ts'
import type { PathData } from './path.ts'

/** The options of `linear`. */
export interface LinearOptions {
  /** Units per second. It may be negative, or become so. */
  readonly speed: number
  /** Degrees: 0 is +x and 90 is +y. 0 by default. */
  readonly direction?: number
  /** Units per second, per second. */
  readonly acceleration?: number
  /** It ends after this much path, the way back included. Without it, it never ends. */
  readonly distance?: number
}

export class LinearPath extends BasicPath {
  readonly type = 'linear'
  readonly endTime: number
  readonly speed: number
  readonly direction: number
  readonly acceleration: number
  readonly unitX: number
  readonly unitY: number

  constructor(param: ParamReader, present: Partial<LinearOptions> = {}, headStart: number = 0) {
    super(param.limit('distance', present.distance), headStart)
    this.speed = param.number('speed', present.speed)
    this.direction = param.number('direction', present.direction)
    this.acceleration = param.number('acceleration', present.acceleration ?? 0)
    this.unitX = math.cosDegrees(this.direction)
    this.unitY = math.sinDegrees(this.direction)
    this.endTime = timeToTravel(this.speed, this.acceleration, this.limit - headStart)
  }

  travelled(time: number): number {
    return this.headStart + amountTravelled(this.speed, this.acceleration, time)
  }

  continued(time: number, changes: ParamReader): BasicPath {
    const { direction, acceleration, limit: distance } = this
    const speed = this.speed + acceleration * time
    return new LinearPath(changes, { speed, direction, acceleration, distance }, this.travelled(time))
  }

  toJSON(): PathData {
    const { type, speed, direction, acceleration } = this
    return { type, param: { speed, direction, acceleration, ending_phase: this.endingPhase } }
  }

  protected sample(time: number, out: Vector2): void {
    const amount = signedAmount(this.speed, this.acceleration, time)
    out[0] = amount * this.unitX
    out[1] = amount * this.unitY
  }
}
