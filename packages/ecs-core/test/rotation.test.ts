import fc from 'fast-check'
import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { math } from '../src/index.ts'

const runs = { seed: 1, numRuns: 300 }
const angle = fc.oneof(
  fc.integer({ min: -700, max: 700 }).map((whole) => whole / 100),
  fc.constantFrom(0, Math.PI / 2, -Math.PI / 2, Math.PI),
)
const angles = fc.tuple(angle, angle, angle)
const whole = fc.integer({ min: -3, max: 3 })
const vector = fc.tuple(whole, whole, whole).filter((parts) => parts.some(Boolean))
const fromEuler = (euler) => new Quaternion().setFromEuler(new Euler(...euler))
const unit = (parts) => new Vector3(...parts).normalize()
const turned = (parts, rotation) => unit(parts).applyQuaternion(new Quaternion(...rotation))

function expectSame(ours, theirs, digits = 9) {
  const sign = new Quaternion(...ours).dot(theirs) < 0 ? -1 : 1
  for (const [index, part] of theirs.toArray().entries()) expect(ours[index] * sign).toBeCloseTo(part, digits)
}

test('Euler angles mean what they do in three.js, and convert back even in gimbal lock', () => {
  const agrees = (euler) => {
    const ours = math.quatFromEuler(new Float64Array(4), ...euler)
    expectSame(ours, fromEuler(euler))
    expectSame(ours, fromEuler(math.quatToEuler([], ours)))
  }
  fc.assert(fc.property(angles, agrees), runs)
})

test('an axis may have any length', () => {
  const agrees = (axis, radians) =>
    expectSame(math.quatFromAxisAngle([], axis, radians), new Quaternion().setFromAxisAngle(unit(axis), radians))
  fc.assert(fc.property(vector, angle, agrees), runs)
})

test('slerp covers its fraction of the shorter way, and may write over an input', () => {
  const agrees = (start, end, tenths) => {
    const [from, to] = [fromEuler(start).toArray(), fromEuler(end).toArray()]
    const full = math.quatAngle(from, to)
    expect(full).toBeCloseTo(fromEuler(start).angleTo(fromEuler(end)), 6)
    const between = [...to]
    math.quatSlerp(between, from, between, tenths / 10)
    expect(Math.hypot(...between)).toBeCloseTo(1, 12)
    expect(math.quatAngle(from, between)).toBeCloseTo((full * tenths) / 10, 9)
    expect(math.quatAngle(between, to)).toBeCloseTo(full - (full * tenths) / 10, 9)
  }
  fc.assert(fc.property(angles, angles, fc.nat(10), agrees), runs)
})

test('looking along a direction points -Z there, as a three.js camera does', () => {
  const agrees = (forward, up) => {
    const ours = math.quatLookAlong([], forward, up)
    expect(turned([0, 0, -1], ours).distanceTo(unit(forward))).toBeLessThan(1e-12)
    if (unit(forward).cross(unit(up)).length() < 1e-6) return
    expectSame(
      ours,
      new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), unit(forward), unit(up))),
    )
  }
  fc.assert(fc.property(vector, vector, agrees), {
    ...runs,
    examples: [
      [
        [2, 0, 0],
        [1, 0, 0],
      ],
    ],
  })
  expectSame(math.quatLookAlong([], [0, -1, 0]), fromEuler([-Math.PI / 2, 0, 0]))
})

test('the rotation between two directions is the shortest, opposite ones included', () => {
  const agrees = (from, other, opposite) => {
    const to = opposite ? from.map((part) => -3 * part) : other
    const ours = math.quatBetween([], from, to)
    expect(turned(from, ours).distanceTo(unit(to))).toBeLessThan(1e-12)
    expect(math.quatAngle([0, 0, 0, 1], ours)).toBeCloseTo(unit(from).angleTo(unit(to)), 6)
  }
  fc.assert(fc.property(vector, vector, fc.boolean(), agrees), runs)
})

test('a zero vector gives no rotation', () => {
  const zero = [0, 0, 0]
  const results = [
    math.quatFromAxisAngle([], zero, 1),
    math.quatLookAlong([], zero),
    math.quatBetween([], zero, [1, 0, 0]),
  ]
  for (const result of results) expect(result).toEqual([0, 0, 0, 1])
})

test('rotation() takes Euler angles, an axis or a direction, and refuses a mixture', () => {
  for (const options of [{ y: Math.PI / 2 }, { axis: { y: 2 }, angle: Math.PI / 2 }, { forward: { x: -1 } }]) {
    const { x, y, z, w } = math.rotation(options)
    expectSame([x, y, z, w], fromEuler([0, Math.PI / 2, 0]))
  }
  expect(() => math.rotation({ foward: { x: 1 } })).toThrow('Did you mean "forward"?')
  expect(() => math.rotation({ axis: { y: 1 }, x: 1 })).toThrow('with an axis: there is no option "x"')
  expect(() => math.rotation({ y: Number.NaN })).toThrow('y must be a finite number')
})
