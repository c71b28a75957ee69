import { math } from '@murmura/ecs-core'
import { describe, expect, test } from 'vitest'
import { ARITIES, probe } from './support/probe.ts'
import { seeded } from './support/random-programs.ts'

const SPECIAL = [
  0,
  0.5,
  1,
  2,
  3,
  90,
  180,
  709.9,
  745.5,
  1e-40,
  1e-300,
  5e-324,
  2e8,
  3e9,
  2 ** 53,
  1e30,
  1e300,
  Infinity,
  Number.NaN,
].flatMap((each) => [each, -each])
const random = seeded(1)
const anySize = () => (random() - 0.5) * 10 ** (random() < 0.7 ? 3 * random() : 80 * random() - 40)
const ROWS = [
  ...SPECIAL.flatMap((a) => SPECIAL.map((b) => [a, b, 0])),
  ...Array.from({ length: 5000 }, () => [anySize(), anySize(), anySize()]),
]
const CALLS: [string, (...args: number[]) => number][] = [
  ...Object.entries(ARITIES).map(([name, arity]): any => [
    `math.${name}(${arity === 1 ? 'a' : 'a, b'})`,
    (a: number, b: number) => (math as any)[name](a, b),
  ]),
  ['math.hypot(a, b, c)', math.hypot],
  ['a ** b', math.pow],
]
const EXACT: typeof CALLS = [
  ['a % b', (a, b) => a % b],
  ['Math.round(a)', Math.round],
  ['Math.sign(a)', Math.sign],
  ['Math.max(a, 0)', (a) => Math.max(a, 0)],
  ['Math.min(a, b)', (a, b) => Math.min(a, b)],
  ['a | 0', (a) => a | 0],
  ['a >>> b', (a, b) => a >>> b],
  ['(a >>> 0) % 10', (a) => (a >>> 0) % 10],
]

test('every scalar function of math is covered', () => {
  expect(
    Object.keys(math)
      .filter((name) => !/^(quat|rotation)/.test(name))
      .sort(),
  ).toEqual(Object.keys(ARITIES).sort())
})

describe('of f64 fields', () => {
  test.each([...CALLS, ...EXACT])('%s has the bits of JavaScript', async (expression, model) => {
    const results = (await probe(expression, 64, ROWS.length))(ROWS)
    expect(ROWS.filter((row, index) => !Object.is(results[index], model(...row))).slice(0, 3)).toEqual([])
  })
})

describe('of f32 fields', () => {
  const rows = ROWS.map((row) => row.map(Math.fround))

  test.each(EXACT)('%s is exact', async (expression, model) => {
    const results = (await probe(expression, 32, rows.length))(rows)
    expect(rows.filter((row, index) => !Object.is(results[index], model(...row))).slice(0, 3)).toEqual([])
  })

  test.each(CALLS)('%s is as close as the manual says', async (expression, model) => {
    const results = (await probe(expression, 32, rows.length))(rows)
    const isFar = (row: number[], index: number) => {
      const expected = Math.fround(model(...row))
      const allowed = /\.(sin|cos)\(/.test(expression)
        ? 4e-7 + Math.abs(row[0]) * 1e-15
        : 4e-7 * Math.abs(expected) + 3e-45
      return !(
        results[index] === expected ||
        Math.abs(results[index] - expected) <= allowed ||
        Object.is(results[index], expected)
      )
    }
    expect(rows.filter(isFar).slice(0, 3)).toEqual([])
  })

  test('sines and cosines never exceed 1, and are exact at 0', async () => {
    const peaks = Array.from({ length: 20_000 }, (_, index) => [(Math.PI / 2) * (index % 8) + (random() - 0.5) * 2e-3])
    const largest = await probe('Math.max(Math.abs(math.sin(a)), Math.abs(math.cos(a)))', 32, peaks.length)
    expect(Math.max(...largest(peaks))).toBe(1)
    expect((await probe('math.cos(a) + math.sin(a)', 32))([[0]])).toEqual([1])
  })
})
