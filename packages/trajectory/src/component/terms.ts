import { BezierPath } from '../paths/bezier.ts'
import { CirclePath } from '../paths/circle.ts'
import { CustomPath } from '../paths/custom.ts'
import { HolderPath } from '../paths/holders.ts'
import { LinearPath } from '../paths/linear.ts'
import { applyMatrix, IDENTITY, type Matrix, multiply, type Vector2 } from '../paths/matrix.ts'
import { Path, TransformedPath } from '../paths/path.ts'
import { VelaccelPath } from '../paths/velaccel.ts'
import { type CurveTable, tabulate } from './curve-table.ts'

// Chebyshev fits of the square root of 2 times the sine and cosine of half an angle, which stays within a quarter turn
// and needs no folding. With u the square of the angle in turns, each is scale (u² + au + b)(u² + cu + d), and the
// sine is that times the angle. The square of the one is 1 minus the angle's cosine, and their product is its sine.
const HALF_SINE = { scale: 0.109822044, factors: [-3.61802701, 2.62149564, -4.08634984, 15.4321419] }
const HALF_COSINE = { scale: 0.310677863, factors: [-2.14886865, 0.474717212, -3.91385111, 9.58892033] }

/** One summand of a path: a displacement that starts at `start` and holds still after `duration`. */
export interface Term {
  readonly kind: 'parabola' | 'arc' | 'curve'
  readonly start: number
  readonly duration: number
  /**
   * A parabola's velocity and half its acceleration; an arc's inward and onward radius, and the factors of the fits;
   * a curve's pace and half its change, in cells, and its last cell.
   */
  readonly coefficients: readonly number[]
  /** An arc's turns per second, and half their change per second. */
  readonly turning?: Vector2
  readonly table?: CurveTable
}

function basicTerm(path: Path, start: number, matrix: Matrix): Term | undefined {
  const duration = path.endTime
  const mapped = (x: number, y: number, factor: number): Vector2 => applyMatrix(matrix, [x * factor, y * factor])
  if (path instanceof LinearPath) {
    const { unitX, unitY, speed, acceleration } = path
    const coefficients = [...mapped(unitX, unitY, speed), ...mapped(unitX, unitY, acceleration / 2)]
    return { kind: 'parabola', start, duration, coefficients }
  }
  if (path instanceof VelaccelPath) {
    const coefficients = [...mapped(...path.velocity, 1), ...mapped(...path.acceleration, 0.5)]
    return { kind: 'parabola', start, duration, coefficients }
  }
  if (path instanceof CirclePath) {
    const inward = mapped(path.startX, path.startY, -HALF_SINE.scale * HALF_SINE.scale)
    const onward = mapped(-path.startY, path.startX, HALF_SINE.scale * HALF_COSINE.scale)
    const coefficients = [...inward, ...onward, ...HALF_SINE.factors, ...HALF_COSINE.factors]
    const turning: Vector2 = [path.angularSpeed / 360, path.angularAcceleration / 720]
    return { kind: 'arc', start, duration, coefficients, turning }
  }
  if (!(path instanceof BezierPath)) return undefined
  const { curve, turnTime } = path
  const table = tabulate(curve, matrix)
  const cellsPerUnit = table.cellCount / curve.length
  // One that starts backwards waits, and then sets off from rest.
  const coefficients = [Math.max(0, path.speed) * cellsPerUnit, (path.acceleration / 2) * cellsPerUnit, table.cellCount]
  return { kind: 'curve', start: start + turnTime, duration: duration - turnTime, coefficients, table }
}

function collect(path: Path, start: number, matrix: Matrix, terms: Term[]): boolean {
  if (start === Infinity || path.endTime === 0) return true
  if (path instanceof TransformedPath) return collect(path.inner, start, multiply(matrix, path.matrix), terms)
  if (path instanceof CustomPath) return path.motion instanceof Path && collect(path.motion, start, matrix, terms)
  if (path instanceof HolderPath) {
    return path.children.every((child, index) => collect(child, start + path.startTimes[index], matrix, terms))
  }
  const term = basicTerm(path, start, matrix)
  return term !== undefined && terms.push(term) > 0
}

/** A path as a flat sum in the order of the terms' starts, or `undefined` if part of it is a custom motion. */
export function termsOf(path: Path): Term[] | undefined {
  const terms: Term[] = []
  return collect(path, 0, IDENTITY, terms) ? terms.sort((left, right) => left.start - right.start) : undefined
}
