import fc from 'fast-check'
import type { PathData } from '../src/index.ts'

/** Multiples of 1/8, so that zeros, ties and exact reversals come up. */
export const amount = (limit) => fc.integer({ min: -limit * 8, max: limit * 8 }).map((eighths) => eighths / 8)
const vector = (limit) => fc.tuple(amount(limit), amount(limit))
const orZero = (values) => fc.oneof(fc.constant(0), values)
const ending = (limit) => fc.oneof({ weight: 4, arbitrary: amount(limit).map(Math.abs) }, fc.constant(-1))
const typed = (type, param) => fc.record({ type: fc.constant(type), param: fc.record(param) })

const point = fc.oneof(vector(50), fc.record({ point: vector(50), in: vector(40), out: vector(40) }))

export const basicData = fc.oneof(
  typed('linear', {
    speed: amount(40),
    direction: amount(360),
    acceleration: orZero(amount(20)),
    ending_phase: ending(60),
  }),
  typed('circle', {
    radius: amount(30),
    angular_speed: amount(400),
    angle: amount(360),
    angular_acceleration: orZero(amount(90)),
    ending_phase: ending(720),
  }),
  typed('velaccel', { velocity: vector(30), acceleration: vector(15), ending_phase: ending(80) }),
  typed('bezier', {
    points: fc.array(point, { minLength: 2, maxLength: 4 }),
    speed: amount(80),
    acceleration: orZero(amount(40)),
  }),
) as fc.Arbitrary<PathData>

export const pathData = fc.letrec((tie) => ({
  path: fc.oneof({ maxDepth: 3 }, basicData, tie('holder'), tie('transformed')),
  holder: fc.record({
    type: fc.constantFrom('sequence_holder', 'blend_holder'),
    param: fc.array(tie('path'), { maxLength: 4 }),
  }),
  transformed: fc
    .tuple(tie('path'), fc.array(amount(1), { minLength: 4, maxLength: 4 }))
    .map(([data, transform]) => ({ ...(data as object), transform })),
})).path as fc.Arbitrary<PathData>
