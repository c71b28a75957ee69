import { math } from '@murmura/ecs-core'
import { BasicPath } from './basic-path.ts'
import { amountTravelled, signedAmount, timeToTravel } from './calculus.ts'
import type { Vector2 } from './matrix.ts'
import type { ParamReader } from './param-reader.ts'
import type { PathData } from './path.ts'

/** The options of `circle`. */
export interface CircleOptions {
  readonly radius: number
  /** Degrees per second, from +x towards +y. */
  readonly angularSpeed: number
  /** Where on the circle it starts, in degrees as seen from the centre. */
  readonly angle?: number
  /** Degrees per second, per second. */
  readonly angularAcceleration?: number
  /** It ends after turning this many degrees, in either direction. Without it, it never ends. */
  readonly sweep?: number
}

export class CirclePath extends BasicPath {
  readonly type = 'circle'
  readonly endTime: number
  readonly radius: number
  readonly angularSpeed: number
  readonly angle: number
  readonly angularAcceleration: number
  /** From the centre to the start. */
  readonly startX: number
  readonly startY: number

  constructor(param: ParamReader, present: Partial<CircleOptions> = {}, headStart: number = 0) {
    super(param.limit('sweep', present.sweep), headStart)
    this.radius = param.number('radius', present.radius)
    this.angularSpeed = param.number('angularSpeed', present.angularSpeed)
    this.angle = param.number('angle', present.angle ?? 0)
    this.angularAcceleration = param.number('angularAcceleration', present.angularAcceleration ?? 0)
    this.startX = this.radius * math.cosDegrees(this.angle)
    this.startY = this.radius * math.sinDegrees(this.angle)
    this.endTime = timeToTravel(this.angularSpeed, this.angularAcceleration, this.limit - headStart)
  }

  travelled(time: number): number {
    return this.headStart + amountTravelled(this.angularSpeed, this.angularAcceleration, time)
  }

  continued(time: number, changes: ParamReader): BasicPath {
    const { radius, angularAcceleration, limit: sweep } = this
    const angularSpeed = this.angularSpeed + angularAcceleration * time
    const present = { radius, angularSpeed, angle: this.angleAt(time), angularAcceleration, sweep }
    return new CirclePath(changes, present, this.travelled(time))
  }

  toJSON(): PathData {
    const { type, radius, angle, angularSpeed: angular_speed, angularAcceleration: angular_acceleration } = this
    return { type, param: { radius, angular_speed, angle, angular_acceleration, ending_phase: this.endingPhase } }
  }

  protected sample(time: number, out: Vector2): void {
    const angle = this.angleAt(time)
    out[0] = this.radius * math.cosDegrees(angle) - this.startX
    out[1] = this.radius * math.sinDegrees(angle) - this.startY
  }

  private angleAt(time: number): number {
    return this.angle + signedAmount(this.angularSpeed, this.angularAcceleration, time)
  }
}
