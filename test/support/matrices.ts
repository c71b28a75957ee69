// Poses as three.js matrices: a model that shares no code with the engine's quaternions.
import fc from 'fast-check'
import { Position, Rotation, Scale } from 'murmura'
import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { expect } from 'vitest'

const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((count) => count / 100)
const triple = (part) => fc.record({ x: part, y: part, z: part }, { noNullPrototype: true })

export const vectors = triple(hundredths(-5, 5))
export const angles = triple(hundredths(-1.5, 1.5))
/** Scaled evenly, since a matrix would shear a turned child of a stretched parent. */
export const poses = fc.record({ position: vectors, angles, size: hundredths(0.5, 3) })

export const turning = ({ x, y, z }) => new Matrix4().makeRotationFromEuler(new Euler(x, y, z))
export const shifting = ({ x, y, z }) => new Matrix4().makeTranslation(x, y, z)
export const product = (...matrices) => matrices.reduce((all, each) => all.multiply(each), new Matrix4())
export const matrixOf = ({ position, angles, size }) =>
  product(shifting(position), turning(angles), new Matrix4().makeScale(size, size, size))

export function quaternionOf(angles) {
  const { x, y, z, w } = new Quaternion().setFromRotationMatrix(turning(angles))
  return { x, y, z, w }
}

export const partsOf = ({ position, angles, size }) => [
  Position(position),
  Rotation(quaternionOf(angles)),
  Scale({ x: size, y: size, z: size }),
]

export function expectMatrix(actual, wanted) {
  expect(actual.elements).toEqual(wanted.elements.map((element) => expect.closeTo(element, 3)))
}

export function expectPose(world, entity, wanted) {
  const place = world.has(entity, Position) ? world.get(entity, Position) : new Vector3()
  const scale = world.has(entity, Scale) ? world.get(entity, Scale) : new Vector3(1, 1, 1)
  const { x, y, z, w } = world.get(entity, Rotation)
  expectMatrix(new Matrix4().compose(place, new Quaternion(x, y, z, w), scale), wanted)
}
