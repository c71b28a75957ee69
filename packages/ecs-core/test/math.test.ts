import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { math } from '../src/index.ts'

const between = (low, high) => fc.nat(2 ** 31 - 1).map((whole) => low + (whole / (2 ** 31 - 1)) * (high - low))
const finite = fc.double({ noNaN: true, noDefaultInfinity: true })
const positive = finite.map(Math.abs)
const angles = fc.oneof(between(-7, 7), between(-2e8, 2e8))

function stepsApart(left, right) {
  if (Object.is(left, right)) return 0
  const [leftBits, rightBits] = new BigInt64Array(Float64Array.of(left, right).buffer)
  return Math.abs(Number(leftBits - rightBits))
}

test.each([
  ['sin', 2, [angles]],
  ['cos', 2, [angles]],
  ['tan', 4, [angles]],
  ['asin', 3, [between(-1, 1)]],
  ['acos', 3, [between(-1, 1)]],
  ['atan', 2, [fc.oneof(between(-3, 3), finite)]],
  ['atan2', 2, [between(-3, 3), between(-3, 3)]],
  ['atan2', 2, [finite, finite]],
  ['exp', 1, [between(-750, 712)]],
  ['log', 1, [fc.oneof(between(0, 3), positive)]],
  ['pow', 2, [between(0, 3), between(-700, 700)]],
  ['pow', 2, [positive, between(-2, 2)]],
  ['pow', 2, [between(-9, 9), fc.integer({ min: -99, max: 99 })]],
  ['hypot', 3, [finite, finite, finite]],
  ['asinh', 3, [fc.oneof(between(-3, 3), finite)]],
])('%s is within %i steps of Math', (name, steps, inputs) => {
  const close = (values) => stepsApart(math[name](...values), Math[name](...values)) <= steps
  fc.assert(fc.property(fc.tuple(...inputs), close), { seed: 1, numRuns: 3000 })
})

const special = [0, -0, 1, -1, 2, -3, 0.5, -0.5, 5e-324, Infinity, -Infinity, Number.NaN]

test.each(['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'exp', 'log', 'pow', 'hypot', 'asinh'])(
  '%s treats zeros, infinities and NaN as Math does',
  (name) => {
    for (const first of special) {
      for (const second of special) {
        const [ours, theirs] = [math[name](first, second), Math[name](first, second)]
        if (theirs === 0 || !Number.isFinite(theirs)) expect(ours, `${first}, ${second}`).toBe(theirs)
        else expect(stepsApart(ours, theirs), `${first}, ${second}`).toBeLessThan(4)
      }
    }
  },
)

test('huge angles stay on the unit circle', () => {
  const onCircle = (angle) =>
    Math.abs(math.hypot(math.sin(angle), math.cos(angle)) - 1) < 1e-15 &&
    Math.abs(math.hypot(math.sinDegrees(angle), math.cosDegrees(angle)) - 1) < 1e-15
  fc.assert(fc.property(finite, onCircle), { seed: 1, numRuns: 2000 })
})

test('degrees are exact at right angles and close elsewhere', () => {
  for (const quarters of [-4, -3, -2, -1, 0, 1, 2, 3, 4, 4e12 + 1]) {
    expect(math.sinDegrees(quarters * 90)).toBe([0, 1, 0, -1][(quarters + 4) % 4])
    expect(math.cosDegrees(quarters * 90)).toBe([1, 0, -1, 0][(quarters + 4) % 4])
  }
  for (let degrees = -400; degrees < 400; degrees += 7.3) {
    expect(math.sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 14)
    expect(math.cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 14)
  }
})

test('powers that a number can hold are exact', () => {
  for (let base = 2; base < 40; base++) {
    for (let power = 1, exact = base; exact < 2 ** 53; power++, exact *= base) expect(math.pow(base, power)).toBe(exact)
  }
  expect([math.pow(1.5, 3), math.pow(81, 0.25), math.pow(2, -1074)]).toEqual([3.375, 3, 5e-324])
  expect([math.pow(2, 1e308), math.pow(2, -1e308), math.pow(1, 1e308)]).toEqual([Infinity, 0, 1])
})

test('the bits are pinned, since recorded replays depend on them', () => {
  const digests = {}
  for (const name of 'sin cos tan asin acos atan atan2 exp log pow hypot asinh sinDegrees cosDegrees'.split(' ')) {
    const results = Array.from({ length: 2000 }, (_, index) => math[name]((index - 700) / 97, (index % 41) / 7 - 3))
    digests[name] = createHash('sha256').update(results.join()).digest('hex').slice(0, 12)
  }
  expect(digests).toMatchInlineSnapshot(`
    {
      "acos": "dceea459198a",
      "asin": "c015471d01c9",
      "asinh": "17217d16e441",
      "atan": "f1e308a06e92",
      "atan2": "26f454ed024b",
      "cos": "2edf92077af8",
      "cosDegrees": "f1f531d177e1",
      "exp": "304536093362",
      "hypot": "8764b51fff76",
      "log": "d4fa2723b929",
      "pow": "9d66cbb26c67",
      "sin": "db9a217bff51",
      "sinDegrees": "da98060bdeb6",
      "tan": "f7522f3c2786",
    }
  `)
})
