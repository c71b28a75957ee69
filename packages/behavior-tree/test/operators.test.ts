import { expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { stage } from './support/stage.ts'

async function expectLike(code, model, values) {
  const { run, keys } = await stage().start(bt.script(code), { keys: { a: values[0], b: values[0] } })
  for (const a of values) {
    for (const b of values) {
      keys.set('a', a)
      keys.set('b', b)
      run()
      expect(keys.get('x'), `with ${a} and ${b}`).toBeCloseTo(Number(model(a, b)), 9)
    }
  }
}

const COMPARISONS = [
  ['a == b', (a, b) => a === b],
  ['a != b', (a, b) => a !== b],
  ['a < b', (a, b) => a < b],
  ['a <= b', (a, b) => a <= b],
  ['a > b', (a, b) => a > b],
  ['a >= b', (a, b) => a >= b],
]

it.each([
  ...COMPARISONS,
  ['a + b', (a, b) => a + b],
  ['a - b - 1', (a, b) => a - b - 1],
  ['-a * b', (a, b) => -a * b],
  ['a / (b - 1) / 2', (a, b) => a / (b - 1) / 2],
  ['a & b', (a, b) => a & b],
  ['a | b', (a, b) => a | b],
  ['a ^ b', (a, b) => a ^ b],
  ['a ^ b & 6', (a, b) => a ^ (b & 6)],
  ['~a', (a) => ~a],
  ['!a', (a) => !a],
  ['a && b', (a, b) => a !== 0 && b !== 0],
  ['a || b', (a, b) => a !== 0 || b !== 0],
  ['a < b < 5', (a, b) => a < b && b < 5],
  ['a ? b : 9', (a, b) => (a ? b : 9)],
  ['a += b', (a, b) => a + b],
  ['a -= b', (a, b) => a - b],
  ['a *= b', (a, b) => a * b],
  ['a /= b - 1', (a, b) => a / (b - 1)],
])('%s agrees with JavaScript on numbers', (code, model) => expectLike(`x := ${code}`, model, [-6, 0, 3, 5, 12]))

it.each(COMPARISONS)('%s agrees with JavaScript on text', (code, model) =>
  expectLike(`x := ${code}`, model, ['ant', 'ants', 'bee']),
)
