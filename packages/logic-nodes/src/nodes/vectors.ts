import { math } from '@murmura/ecs-core'
import { fromPoint, lengthOf, newQuaternion, newVector, pointOf } from '@murmura/ecs-core/base'
import { mat3, quat, vec3 } from 'gl-matrix'
import { nodeType } from '../authoring/node-type.ts'
import { choiceSetting, socket } from '../authoring/sockets.ts'
import type { Evaluator } from '../authoring/spec.ts'
import { isVector } from '../values/value.ts'
import { BLOCK_SIZE, type NumberWire, type VectorWire } from '../values/wires.ts'

const result = newVector()
const turn = newQuaternion()
const matrix = new Float64Array(9)

function packing(x: NumberWire, y: NumberWire, z: NumberWire | undefined, out: VectorWire): Evaluator {
  return {
    all(lanes, count): void {
      if (count === BLOCK_SIZE) {
        out.x.set(x.values)
        out.y.set(y.values)
        if (z !== undefined) out.z.set(z.values)
      } else
        for (let index = 0; index < count; index++)
          out.setParts(lanes[index], x.at(lanes[index]), y.at(lanes[index]), z?.at(lanes[index]) ?? 0)
    },
  }
}

/** The vector (x, y, 0). */
export const vectorXY = nodeType('vectorXY', {
  kind: 'parameter',
  inputs: { x: socket('number', 0), y: socket('number', 0) },
  outputs: { out: 'vector' },
  setup: ({ inputs: { x, y }, outputs: { out } }) => packing(x, y, undefined, out),
})

/** The vector (x, y, z). */
export const vectorXYZ = nodeType('vectorXYZ', {
  kind: 'parameter',
  inputs: { x: socket('number', 0), y: socket('number', 0), z: socket('number', 0) },
  outputs: { out: 'vector' },
  setup: ({ inputs: { x, y, z }, outputs: { out } }) => packing(x, y, z, out),
})

/** A vector's parts. `out` is the vector itself. */
export const splitVector = nodeType('splitVector', {
  kind: 'parameter',
  inputs: { vector: socket('vector') },
  outputs: { out: 'vector', x: 'number', y: 'number', z: 'number' },
  setup:
    ({ inputs: { vector }, outputs: { out, x, y, z } }) =>
    (lane) => {
      out.set(lane, vector.at(lane))
      x.set(lane, vector.x[lane])
      y.set(lane, vector.y[lane])
      z.set(lane, vector.z[lane])
    },
})

type Operation = (a: Float64Array, b: Float64Array, factor: number) => ArrayLike<number>

const OPERATIONS = {
  normalize: (a) => vec3.normalize(result, a),
  negate: (a) => vec3.subtract(result, vec3.zero(result), a),
  lerp: (a, b, factor) => vec3.lerp(result, a, b, factor),
  cross: (a, b) => vec3.cross(result, a, b),
  project: (a, b) => vec3.scale(result, b, vec3.dot(a, b) / (vec3.dot(b, b) || 1)),
  reflect: (a, b) => vec3.scaleAndAdd(result, a, b, (-2 * vec3.dot(a, b)) / (vec3.dot(b, b) || 1)),
} satisfies Record<string, Operation>

/** Normalizes or negates `a`, or combines it with `b`. `project` is onto `b`; `reflect` is off a surface whose normal is `b`. */
export const vectorMath = nodeType('vectorMath', {
  kind: 'parameter',
  inputs: { a: socket('vector'), b: socket('vector', {}), factor: socket('number', 1) },
  settings: { operator: choiceSetting('normalize', 'negate', 'lerp', 'dot', 'cross', 'project', 'reflect') },
  outputs: { out: 'any' },
  refine: (_, { operator }) => ({ out: operator === 'dot' ? 'number' : 'vector' }),
  setup({ inputs: { a, b, factor }, settings: { operator }, outputs: { out } }) {
    if (operator === 'dot') return (lane) => (out as NumberWire).set(lane, vec3.dot(a.array(lane), b.array(lane)))
    const operate: Operation = OPERATIONS[operator]
    return (lane) => (out as VectorWire).setArray(lane, operate(a.array(lane), b.array(lane), factor.at(lane)))
  },
})

/** The length of a vector. */
export const vectorLength = nodeType('vectorLength', {
  kind: 'parameter',
  inputs: { vector: socket('vector') },
  outputs: { out: 'number' },
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, lengthOf(inputs.vector.array(lane))),
})

/** The angle between two vectors, in radians. */
export const vectorAngle = nodeType('vectorAngle', {
  kind: 'parameter',
  inputs: { a: socket('vector'), b: socket('vector') },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { a, b }, outputs: { out } }) =>
    (lane) =>
      out.set(
        lane,
        math.atan2(lengthOf(vec3.cross(result, a.array(lane), b.array(lane))), vec3.dot(a.array(lane), b.array(lane))),
      ),
})

/** The distance between two points or objects. */
export const getDistance = nodeType('getDistance', {
  kind: 'parameter',
  inputs: { a: socket('vector'), b: socket('vector') },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { a, b }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, lengthOf(vec3.subtract(result, a.array(lane), b.array(lane)))),
})

/** The matrix of XYZ Euler angles, as a list of its columns: the turned X, Y and Z axes. */
export const eulerToMatrix = nodeType('eulerToMatrix', {
  kind: 'parameter',
  inputs: { euler: socket('vector') },
  outputs: { out: 'list' },
  setup:
    ({ inputs: { euler }, outputs: { out } }) =>
    (lane) => {
      mat3.fromQuat(matrix, math.quatFromEuler(turn, euler.x[lane], euler.y[lane], euler.z[lane]))
      out.set(
        lane,
        [0, 3, 6].map((at) => pointOf(matrix, at)),
      )
    },
})

/** The reverse of `eulerToMatrix`. Anything but a list of three vectors has no result. */
export const matrixToEuler = nodeType('matrixToEuler', {
  kind: 'parameter',
  inputs: { matrix: socket('list') },
  outputs: { out: 'vector' },
  reads: 'containers',
  setup:
    ({ inputs, outputs: { out } }) =>
    (lane) => {
      const columns = inputs.matrix.at(lane)
      if (columns.length !== 3 || !columns.every(isVector)) return
      for (const [index, column] of columns.entries()) matrix.set(fromPoint(result, column), index * 3)
      out.setArray(lane, math.quatToEuler(result, quat.fromMat3(turn, matrix)))
    },
})
