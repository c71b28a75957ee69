import { lengthBetween } from './calculus.ts'
import type { Vector2 } from './matrix.ts'

/** A point of a curve. Its handles are offsets from it. */
export interface CurvePoint {
  readonly point: Vector2
  readonly in: Vector2
  readonly out: Vector2
}

/** Lengths are right to this share of a segment's size. */
const PRECISION = 1e-12
const DEEPEST_SPLIT = 20
const REMEMBERED_CURVES = 64

/** The coefficients of one coordinate of a segment, lowest power first. */
type Cubic = readonly [number, number, number, number]

function cubicOf(from: CurvePoint, to: CurvePoint, first: CurvePoint, axis: number): Cubic {
  const chord = to.point[axis] - from.point[axis]
  const leaving = from.out[axis]
  const arriving = to.in[axis]
  const start = from.point[axis] - first.point[axis]
  return [start, 3 * leaving, 3 * (chord + arriving - 2 * leaving), 3 * (leaving - arriving) - 2 * chord]
}

/** The parameters inside a segment at which a coordinate stands still. */
function turningPoints([, linear, square, cube]: Cubic): number[] {
  const root = Math.sqrt(square * square - 3 * cube * linear)
  const larger = -(square + (square < 0 ? -root : root))
  return [larger / (3 * cube), linear / larger].filter((parameter) => parameter > 0 && parameter < 1)
}

class Segment {
  readonly x: Cubic
  readonly y: Cubic

  constructor(x: Cubic, y: Cubic) {
    this.x = x
    this.y = y
  }

  speedAt(parameter: number): number {
    const { x, y } = this
    const alongX = x[1] + parameter * (2 * x[2] + parameter * 3 * x[3])
    const alongY = y[1] + parameter * (2 * y[2] + parameter * 3 * y[3])
    return Math.sqrt(alongX * alongX + alongY * alongY)
  }

  pointAt(parameter: number, out: Vector2): void {
    const { x, y } = this
    out[0] = x[0] + parameter * (x[1] + parameter * (x[2] + parameter * x[3]))
    out[1] = y[0] + parameter * (y[1] + parameter * (y[2] + parameter * y[3]))
  }
}

/** A part of a segment that is short enough for one quadrature to measure. */
interface Span {
  readonly segment: Segment
  readonly from: number
  readonly to: number
  readonly lengthBefore: number
  readonly length: number
}

/** A chain of cubic curves, measured along its length and moved to start at (0, 0). */
export class Curve {
  private static readonly remembered = new Map<string, Curve>()
  readonly points: readonly CurvePoint[]
  length = 0
  private readonly spans: Span[] = []

  /** Paths that are made from equal points share one table of lengths. */
  static through(points: readonly CurvePoint[]): Curve {
    const key = JSON.stringify(points)
    const curve = Curve.remembered.get(key) ?? new Curve(points)
    Curve.remembered.set(key, curve)
    if (Curve.remembered.size > REMEMBERED_CURVES) Curve.remembered.delete([...Curve.remembered.keys()][0])
    return curve
  }

  private constructor(points: readonly CurvePoint[]) {
    this.points = points
    for (let index = 1; index < points.length; index++) {
      const [x, y] = [0, 1].map((axis) => cubicOf(points[index - 1], points[index], points[0], axis))
      const segment = new Segment(x, y)
      // A cusp is a kink in the speed, which quadrature can overlook. Both coordinates stand still there.
      const cuts = [0, 0.25, 0.5, 0.75, 1, ...turningPoints(x), ...turningPoints(y)].sort((a, b) => a - b)
      const tolerance = PRECISION * lengthBetween(segment, 0, 1)
      for (let cut = 1; cut < cuts.length; cut++) this.measure(segment, cuts[cut - 1], cuts[cut], tolerance, 0)
    }
  }

  /** Writes the point that lies `distance` along the curve. */
  pointAt(distance: number, out: Vector2): void {
    const { spans } = this
    if (spans.length === 0) {
      out[0] = out[1] = 0
      return
    }
    let low = 0
    for (let high = spans.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (spans[middle].lengthBefore <= distance) low = middle
      else high = middle - 1
    }
    const span = spans[low]
    span.segment.pointAt(parameterAt(span, distance - span.lengthBefore), out)
  }

  private measure(segment: Segment, from: number, to: number, tolerance: number, depth: number): void {
    const middle = (from + to) / 2
    const length = lengthBetween(segment, from, to)
    const error = Math.abs(length - lengthBetween(segment, from, middle) - lengthBetween(segment, middle, to))
    if (error > tolerance && depth < DEEPEST_SPLIT) {
      this.measure(segment, from, middle, tolerance, depth + 1)
      this.measure(segment, middle, to, tolerance, depth + 1)
    } else if (length !== 0) {
      this.spans.push({ segment, from, to, lengthBefore: this.length, length })
      this.length += length
    }
  }
}

/** Newton's method, falling back on bisection where the speed is near zero. */
function parameterAt({ segment, from, to, length }: Span, distance: number): number {
  if (distance <= 0) return from
  if (distance >= length) return to
  let low = from
  let high = to
  let parameter = from + ((to - from) * distance) / length
  for (let round = 0; round < 60; round++) {
    const excess = lengthBetween(segment, from, parameter) - distance
    if (Math.abs(excess) <= PRECISION * length) break
    if (excess > 0) high = parameter
    else low = parameter
    parameter -= excess / segment.speedAt(parameter)
    if (!(parameter > low && parameter < high)) parameter = (low + high) / 2
  }
  return parameter
}
