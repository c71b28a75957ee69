import { fileURLToPath } from 'node:url'
import asc from 'assemblyscript/asc'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { math } from '../src/index.ts'

const runs = { seed: 1, numRuns: 3000 }
let probe: any

beforeAll(async () => {
  const baseDir = fileURLToPath(new URL('..', import.meta.url))
  const flags = [
    '--baseDir',
    baseDir,
    '-o',
    'probe.wasm',
    '--runtime',
    'stub',
    '--enable',
    'simd',
    '--initialMemory',
    '1',
  ]
  let binary: any
  const { error, stderr } = await asc.main(['test/kernels/math-probe.ts', ...flags], {
    writeFile: (file, contents) => {
      if (file.endsWith('.wasm')) binary = contents
    },
  })
  if (error) throw new Error(stderr.toString())
  probe = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports
  expect(new Uint8Array(probe.memory.buffer).some(Boolean), 'static data').toBe(false)
})

function lanes(name, type, inputs) {
  const view = new type(probe.memory.buffer)
  view.set(inputs)
  probe[name]()
  return [...view.subarray(0, 16 / type.BYTES_PER_ELEMENT)]
}

const between = (size) => fc.integer().map((whole) => (whole / 2 ** 31) * size)
const angles = fc.oneof(fc.double(), between(10), between(3e8), fc.constantFrom(0, -0, 90, 180, -270, Math.PI))
const four = (size) => fc.array(between(size).map(Math.fround), { minLength: 4, maxLength: 4 })

test.each(['sin', 'cos'])('%s on 64-bit lanes gives the bits of the script', (name) => {
  const same = (left, right) => {
    expect(lanes(`${name}F64x2`, Float64Array, [left, right])).toEqual([math[name](left), math[name](right)])
  }
  fc.assert(fc.property(angles, angles, same), runs)
})

test('directions in degrees give the bits of the script', () => {
  const same = (left, right) => {
    lanes('storeDirections', Float64Array, [left, right])
    // Adding 0 makes -0 and 0 alike.
    expect(Array.from(new Float64Array(probe.memory.buffer, 0, 4), (part) => part + 0)).toEqual(
      [left, right].flatMap((angle) => [math.cosDegrees(angle) + 0, math.sinDegrees(angle) + 0]),
    )
  }
  fc.assert(fc.property(angles, angles, same), runs)
})

test('the scalar sine and cosine give the bits of the script', () => {
  const same = (angle) => {
    expect([probe.sinF64(angle), probe.cosF64(angle)]).toEqual([math.sin(angle), math.cos(angle)])
  }
  fc.assert(fc.property(angles, same), runs)
})

test.each([
  ['sinTurnsF32x4', 5, (turns) => Math.sin(turns * 2 * Math.PI), () => 3e-7],
  ['cosTurnsF32x4', 5, (turns) => Math.cos(turns * 2 * Math.PI), () => 3e-7],
  ['sinF32x4', 30, Math.sin, (angle) => 3e-7 + 1e-7 * Math.abs(angle)],
  ['cosF32x4', 30, Math.cos, (angle) => 3e-7 + 1e-7 * Math.abs(angle)],
  ['expF32x4', 87, Math.exp, (power) => 2e-7 * Math.exp(power)],
])('%s keeps its stated tolerance', (name, size, exact, tolerance) => {
  const close = (inputs) =>
    lanes(name, Float32Array, inputs).every(
      (got, lane) => Math.abs(got - exact(inputs[lane])) <= tolerance(inputs[lane]),
    )
  fc.assert(fc.property(four(size), close), runs)
})

test('atan2F32x4 keeps its stated tolerance', () => {
  const close = (y, x) =>
    lanes('atan2F32x4', Float32Array, [...y, ...x]).every(
      (got, lane) => Math.abs(got - Math.atan2(y[lane], x[lane])) <= 4e-7,
    )
  fc.assert(fc.property(four(9), four(9), close), runs)
})

test('32-bit lanes are exact at the values that people check', () => {
  expect(lanes('sinTurnsF32x4', Float32Array, [0, 0.25, 1e30, -1.25])).toEqual([0, 1, 0, -1])
  expect(lanes('cosTurnsF32x4', Float32Array, [0, 0.25, 0.5, 1e30])).toEqual([1, 0, -1, 1])
  expect(lanes('expF32x4', Float32Array, [0, -Infinity, 1000, Number.NaN])).toEqual([1, 0, Infinity, Number.NaN])
  expect(lanes('atan2F32x4', Float32Array, [0, 0, -1, Number.NaN, 0, -1, 0, 0])).toEqual(
    [0, Math.PI, -Math.PI / 2, Number.NaN].map(Math.fround),
  )
})
