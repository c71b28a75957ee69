import { show } from '@murmura/ecs-core/base'
import { BasicPath } from './basic-path.ts'
import { signedAmount, timeToReach } from './calculus.ts'
import { Curve, type CurvePoint } from './curve.ts'
import { isList, type Vector2 } from './matrix.ts'
import { ParamReader, type Place } from './param-reader.ts'
import type { PathData } from './path.ts'

/** A corner, or a point with handles. The handles are offsets from the point. */
export type BezierPoint =
  | Readonly<Vector2>
  | { readonly point: Readonly<Vector2>; readonly in?: Readonly<Vector2>; readonly out?: Readonly<Vector2> }

/** The options of `bezier`. */
export interface BezierOptions {
  /** At least two. The first is moved to wherever the object starts. */
  readonly points: readonly BezierPoint[]
  /** Units per second along the curve. */
  readonly speed: number
  /** Units per second, per second. */
  readonly acceleration?: number
}

const MOST_POINTS = 4096

function readPoint(value: unknown, place: Place, strict: boolean): CurvePoint {
  if (isList(value) || typeof value !== 'object') return { point: place.vector(value), in: [0, 0], out: [0, 0] }
  const param = new ParamReader(value, place, strict)
  const point = { point: param.vector('point'), in: param.vector('in', [0, 0]), out: param.vector('out', [0, 0]) }
  param.finish()
  return point
}

function readCurve(param: ParamReader): Curve {
  return param.read('points', (value: unknown, place: Place): Curve => {
    if (!Array.isArray(value) || value.length < 2 || value.length > MOST_POINTS) {
      place.fail(`must be a list of 2 to ${MOST_POINTS} points, but got ${show(value)}.`)
    }
    const curve = Curve.through(Array.from(value, (item, index) => readPoint(item, place.inside(index), param.strict)))
    return Number.isFinite(curve.length) ? curve : place.fail('are too far apart to measure.')
  })
}

export class BezierPath extends BasicPath {
  readonly type = 'bezier'
  readonly endTime: number
  readonly curve: Curve
  readonly speed: number
  readonly acceleration: number
  /** When a speed that starts negative turns positive; 0 if that never happens. */
  readonly turnTime: number
  private readonly start: Vector2 = [0, 0]

  constructor(param: ParamReader, present?: { speed: number; from: BezierPath }, headStart: number = 0) {
    const curve = present?.from.curve ?? readCurve(param)
    super(curve.length, headStart)
    this.curve = curve
    this.speed = param.number('speed', present?.speed)
    this.acceleration = param.number('acceleration', present?.from.acceleration ?? 0)
    this.turnTime = this.speed < 0 && this.acceleration > 0 ? -this.speed / this.acceleration : 0
    this.endTime = this.findEnd()
    curve.pointAt(headStart, this.start)
  }

  travelled(time: number): number {
    const { speed, acceleration, turnTime } = this
    const untilTurn = turnTime > 0 && time > turnTime ? turnTime : time
    const distance = Math.max(0, this.headStart + signedAmount(speed, acceleration, untilTurn))
    return distance + signedAmount(0, acceleration, time - untilTurn)
  }

  continued(time: number, changes: ParamReader): BasicPath {
    return new BezierPath(changes, { speed: this.speed + this.acceleration * time, from: this }, this.travelled(time))
  }

  toJSON(): PathData {
    const { type, speed, acceleration } = this
    return { type, param: { points: structuredClone(this.curve.points), speed, acceleration } }
  }

  protected sample(time: number, out: Vector2): void {
    this.curve.pointAt(time < this.endTime ? this.travelled(time) : this.limit, out)
    out[0] -= this.start[0]
    out[1] -= this.start[1]
  }

  private findEnd(): number {
    const { speed, acceleration, turnTime } = this
    const left = this.limit - this.headStart
    if (left <= 0) return 0
    if (turnTime > 0) return turnTime + timeToReach(0, acceleration, this.limit - this.travelled(turnTime))
    // One that comes to rest at the very end arrives, however the curve's length was rounded.
    const arrives = speed >= 0 && speed * speed * (1 + 1e-10) >= -2 * acceleration * left
    return arrives ? timeToReach(speed, acceleration, left) : Infinity
  }
}
