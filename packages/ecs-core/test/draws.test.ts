import { expect, test } from 'vitest'
import { createWorld } from '../src/index.ts'

const random = (await createWorld({ capacity: 1, seed: 5 })).random('draws')
const COUNT = 8000

/** The largest gap between the sample's distribution and that of a density, which is integrated over the sample's range. */
function distanceFrom(density: (x: number) => number, draw: () => number, from: number, to: number) {
  const sample = Array.from({ length: COUNT }, draw).sort((left, right) => left - right)
  const steps = 20_000
  const sums = [0]
  for (let step = 0.5; step < steps; step++) sums.push(sums.at(-1)! + density(from + ((to - from) * step) / steps))
  const share = (x: number) => sums[Math.min(steps, Math.round(((x - from) / (to - from)) * steps))] / sums[steps]
  return Math.max(...sample.map((x, index) => Math.abs(share(x) - index / COUNT)))
}

const bell = (mean: number, deviation: number) => (x: number) => Math.exp(-(((x - mean) / deviation) ** 2) / 2)

test.each([
  ['log-normal', () => random.logNormal(1, 0.5), (x) => bell(1, 0.5)(Math.log(x)) / x, 0, 40],
  ['gamma', () => random.gamma(2.5, 3), (x) => x ** 1.5 * Math.exp(-x / 3), 0, 80],
  ['gamma of a shape below 1', () => random.gamma(0.7), (x) => x ** -0.3 * Math.exp(-x), 0, 15],
  ['Weibull', () => random.weibull(1.5, 2), (x) => Math.sqrt(x) * Math.exp(-((x / 2) ** 1.5)), 0, 15],
  ['normal cut wide', () => random.boundedNormal(50, 20, 10, 85), bell(50, 20), 10, 85],
  ['normal cut narrow', () => random.boundedNormal(0, 1, -0.2, 1.2), bell(0, 1), -0.2, 1.2],
  ['normal cut far out', () => random.boundedNormal(0, 1, 9, Infinity), bell(0, 1), 9, 11],
  ['normal cut far below', () => random.boundedNormal(3, 2, -9.3, -9), bell(3, 2), -9.3, -9],
] as const)('%s draws follow their density', (_, draw, density, from, to) => {
  expect(distanceFrom(density, draw, from, to)).toBeLessThan(0.02)
})

test('a bounded draw with no room or no spread is the nearest allowed number', () => {
  expect([
    random.boundedNormal(0, 1, 2, 2),
    random.boundedNormal(5, 0, 0, 3),
    random.boundedNormal(0, 1e-300, 1, 2),
  ]).toEqual([2, 3, 1])
})

test('parameters that make no distribution are named', () => {
  expect(() => random.gamma(0)).toThrow(/random.gamma: the shape/)
  expect(() => random.weibull(1, -1)).toThrow(/random.weibull: the scale/)
  expect(() => random.logNormal(Number.NaN, 1)).toThrow(/random.logNormal: the mean/)
  expect(() => random.boundedNormal(0, 1, 2, 1)).toThrow(/"max"/)
})
