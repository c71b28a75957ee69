import { SUBCELLS } from '../generated/follow.generated.ts'
import type { Curve } from '../paths/curve.ts'
import { applyMatrix, type Matrix, type Vector2 } from '../paths/matrix.ts'

const DEEPEST_SPLIT = 3
/** A cell is split when its cubic is further from the curve than this share of the curve's length. */
const TOLERANCE = 1e-6
const CHECKED_FRACTIONS = [0.12, 0.5, 0.88]

/** A curve as cubics over equal lengths, so that a kernel finds a point without searching. */
export interface CurveTable {
  /** How many cells span the curve. One more holds its last point. */
  readonly cellCount: number
  readonly floats: Float32Array
  /** For each cell that is split, the index of its first subcell. */
  readonly splits: ReadonlyMap<number, number>
}

/** The cubic through four values at 0, 1/3, 2/3 and 1. */
function cubicThrough([first, second, third, fourth]: number[]): number[] {
  const [near, far, end] = [second - first, third - first, fourth - first]
  return [first, 9 * near - 4.5 * far + end, -22.5 * near + 18 * far - 4.5 * end, 13.5 * (near - far) + 4.5 * end]
}

/** Tabulates a curve as `matrix` maps it. */
export function tabulate(curve: Curve, matrix: Matrix): CurveTable {
  const cellCount = Math.min(16_384, 48 * (curve.points.length - 1))
  const tolerance = TOLERANCE * curve.length * Math.max(...matrix.map(Math.abs))
  const width = curve.length / cellCount
  const spans = Array.from({ length: cellCount + 1 }, (_, index) => ({ from: index * width, width, depth: 0 }))
  const floats: number[] = []
  const splits = new Map<number, number>()

  const pointAt = (distance: number): Vector2 => {
    const point: Vector2 = [0, 0]
    curve.pointAt(distance, point)
    return applyMatrix(matrix, point)
  }

  for (const [index, { from, width, depth }] of spans.entries()) {
    const nodes = [0, 1, 2, 3].map((third) => pointAt(from + (width * third) / 3))
    const cubics = [0, 1].map((axis) => cubicThrough(nodes.map((node) => node[axis])))
    const strays = (fraction: number): boolean =>
      pointAt(from + width * fraction).some((exact, axis) => {
        const fitted = cubics[axis].reduceRight((value, coefficient) => value * fraction + coefficient)
        return Math.abs(fitted - exact) > tolerance
      })
    floats.push(...cubics[0].flatMap((coefficient, power) => [coefficient, cubics[1][power]]))
    if (depth === DEEPEST_SPLIT || !CHECKED_FRACTIONS.some(strays)) continue
    splits.set(index, spans.length)
    for (let part = 0; part < SUBCELLS; part++) {
      spans.push({ from: from + (width * part) / SUBCELLS, width: width / SUBCELLS, depth: depth + 1 })
    }
  }
  return { cellCount, floats: Float32Array.from(floats), splits }
}
