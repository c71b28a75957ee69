import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from 'murmura'
import { kitOf } from 'murmura/kit'
import { afterAll, expect, test } from 'vitest'
import { root, tool } from '../scripts/checkout.ts'
import { murmura, node, writeFiles } from './support/node.ts'

const folder = join(root, '.cache', `kernel test-${process.pid}`)
mkdirSync(folder, { recursive: true })
afterAll(() => rmSync(folder, { recursive: true, force: true }))

const SUM = `
export const HEIGHT: f32 = 1.8
export const ALL: u32 = 0xffffffff
export const ROW_BYTES = offsetof<Row>()
export enum Kind { first = 3, second }
@unmanaged export class Row { small: f32; big: f64; signed: i32; column: usize; extra: u32 = 0; _padding: u32 }
@unmanaged export class Odd { big: f64; small: f32 }
export function sum(row: Row, negate: bool): f64 {
  const total = <f64>row.small + row.big + row.signed + load<f32>(row.column) + row.extra
  return negate ? -total : total
}`

const MISTAKES = `
import type { KitMemory } from 'murmura/kit'
import kernel, { Row } from './sum.generated.ts'
declare const memory: KitMemory
const row = new Row(memory).write({ small: 1, big: 1, signed: 1, column: 0 })
// @ts-expect-error
row.write({ small: 1, big: 1, signed: 1 })
// @ts-expect-error
row.update({ smal: 1 })
// @ts-expect-error
row.small = new Float32Array(1)
// @ts-expect-error
memory.job(kernel, 'summ', 1)
// @ts-expect-error
memory.kernel(kernel).sum(row.address)`

test('the generated module agrees with its kernel, and mistakes fail to compile', { timeout: 120_000 }, async () => {
  const config = { extends: join(root, 'tsconfig.json'), include: ['mistakes.ts'], exclude: [] }
  writeFiles(folder, { 'sum.kernel.ts': SUM, 'mistakes.ts': MISTAKES, 'tsconfig.json': JSON.stringify(config) })
  expect(await murmura(['kernel', 'sum.kernel.ts'], folder)).toMatchObject({ status: 0 })
  expect(await node([tool('tsc'), '-p', folder])).toMatchObject({ status: 0, stdout: '' })

  const { default: kernel, Row, Odd, ...constants } = await import(join(folder, 'sum.generated.ts'))
  expect(constants).toEqual({ HEIGHT: 1.8, ALL: 0xffffffff, ROW_BYTES: Row.bytes, Kind: { first: 3, second: 4 } })
  const { memory } = kitOf(await createWorld())
  const column = memory.allocate(Float32Array, 1, 'a column').fill(100)
  const rows = new Row(memory).reserve(3)
  for (const index of [0, 1, 2]) rows.at(index).write({ small: 0.5, big: 2 ** 40 + index, signed: -7, column, at: 9 })
  rows.at(1).extra = 1000
  const sums = [0, 1, 2].map((index) => memory.kernel<any>(kernel).sum(rows.at(index).address, false) - 2 ** 40)
  expect(sums).toEqual([93.5, 1094.5, 95.5])
  expect([rows.signed, rows.column]).toEqual([-7, column.byteOffset])
  expect(() => rows.update({ column: new Float32Array(1) })).toThrow(/Row\.column .* memory\.allocate/)
  expect(() => new Odd(memory).reserve(2)).toThrow('_padding')
})

test.each([
  ['text.kernel.ts', 'export function f(): usize { return changetype<usize>("text") }', 'has static data'],
  ['typo.kernel.ts', 'export function f(): i32 { return nothing }', "Cannot find name 'nothing'"],
  ['hides.kernel.ts', '@unmanaged export class T { address: u32 }', 'T.address has the name of a member'],
  ['byte.kernel.ts', '@unmanaged export class T { flag: u8 }', 'T.flag is a u8'],
  ['plain.ts', '', 'ends in ".kernel.ts"'],
])('refuses %s and writes nothing', { timeout: 120_000 }, async (file, source, message) => {
  writeFiles(folder, { [file]: source })
  expect(await murmura(['kernel', file], folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) })
  expect(existsSync(join(folder, file.replace(/\..*/, '.generated.ts')))).toBe(false)
})
