import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'
import { mat2, vec2 } from 'gl-matrix'

/** A point or displacement in the plane. */
export type Vector2 = [x: number, y: number]

/** A 2x2 transform in gl-matrix's order: where the x axis goes, then where the y axis goes. */
export type Matrix = readonly [number, number, number, number]

export const IDENTITY: Matrix = [1, 0, 0, 1]

/** The transform that applies `inner` first and `outer` second. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return mat2.multiply([1, 0, 0, 1], outer, inner) as [number, number, number, number]
}

export function applyMatrix(matrix: Matrix, vector: Vector2): Vector2 {
  return vec2.transformMat2(vector, vector, matrix) as Vector2
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || value instanceof Float32Array || value instanceof Float64Array
}

/** Takes a `mat2`, or a `mat2d` whose offset is ignored. */
export function checkMatrix(place: string, value: unknown): Matrix {
  if (!isList(value) || (value.length !== 4 && value.length !== 6)) {
    throw new MurmuraError(`${place} must be four numbers such as [1, 0, 0, 1], but got ${show(value)}.`)
  }
  const entry = (index: number): number => checkNumber(`${place}[${index}]`, value[index])
  return [entry(0), entry(1), entry(2), entry(3)]
}
