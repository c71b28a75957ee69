import { nodes } from '@murmura/logic-nodes'
import { expect, test } from 'vitest'
import { beats, rig, script } from './rig.ts'

const NUMBERS = [-3, 1, 2, 4, 7]
const PAIRS = NUMBERS.flatMap((a) => NUMBERS.map((b) => [a, b]))
const math = (operator) => (a, b) => nodes.math({ a, operator, b })
const compare = (operator) => (a, b) => nodes.compare({ a, operator, b })

test.each([
  ['add', math('add'), (a, b) => a + b],
  ['subtract', math('subtract'), (a, b) => a - b],
  ['multiply', math('multiply'), (a, b) => a * b],
  ['divide', math('divide'), (a, b) => a / b],
  ['==', compare('=='), (a, b) => a === b],
  ['!=', compare('!='), (a, b) => a !== b],
  ['<', compare('<'), (a, b) => a < b],
  ['<=', compare('<='), (a, b) => a <= b],
  ['>', compare('>'), (a, b) => a > b],
  ['>=', compare('>='), (a, b) => a >= b],
  ['clamp', (value, max) => nodes.clamp({ value, min: -3, max }), Math.min],
  ['interpolate', (a, b) => nodes.interpolate({ a, b, factor: 0.25 }), (a, b) => 0.75 * a + 0.25 * b],
  [
    'mapRange',
    (value, toMax) => nodes.mapRange({ value, fromMin: 2, fromMax: 6, toMin: 10, toMax }),
    (a, b) => (10 * (6 - a) + b * (a - 2)) / 4,
  ],
  ['threshold', (value, threshold) => nodes.threshold({ value, threshold }), (a, b) => (a > b ? a : 0)],
  [
    'threshold, below',
    (value, threshold) => nodes.threshold({ value, operator: '<', threshold }),
    (a, b) => (a < b ? a : 0),
  ],
  ['withinRange', (value, max) => nodes.withinRange({ value, min: 1, max }), (a, b) => a > 1 && a < b],
])('%s agrees with JavaScript, on sockets of numbers and of anything', async (_, node, model) => {
  const { logs, step } = await rig(() => {
    const untyped = [0, 1].map((side) => script(...PAIRS.map((pair) => pair[side])))
    const typed = untyped.map((value) => nodes.clamp({ value, min: -9, max: 9 }))
    return [node(...untyped), node(...typed)]
  })
  step(PAIRS.length)
  const wanted = PAIRS.map(([a, b]) => expect.closeTo(Number(model(a, b)), 5))
  expect(logs.map((log) => log.map(Number))).toEqual([wanted, wanted])
})

test.each([
  ['pulsify', (when) => nodes.pulsify({ when, gap: 0.2 }), 'x--x-x-x--'],
  ['barrier', (when) => nodes.barrier({ when, seconds: 0.2 }), '-----xxxx-'],
])('%s counts whole ticks through a broken condition', async (_, node, wanted) => {
  expect((await rig(() => node(beats('xx-xxxxxx-')))).picture(10)).toBe(wanted)
})
