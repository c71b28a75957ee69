import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../scripts/checkout.ts'

/** The consumer is checked against an install, by `npm run check-install`. */
const CHECKED = /^test\/(types|fixtures\/consumer)\//
const ASSERTS_A_TYPE = /@ts-expect-erro[r]|\b(expectTypeOf|assertType)[(<]/
/** A program in a template is text, for its test to compile. */
const PROGRAM = /= `\n[^`]*`/g

function filesIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === 'node_modules') return []
    return entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`
  })
}

test('types are asserted only where the compiler looks', () => {
  const asserting = ['packages', 'test', 'demos', 'benchmarks', 'conformance', 'validation', 'scripts', 'starter']
    .flatMap(filesIn)
    .filter((file) => /(^|\/)(test|kernels)\/.*\.ts$/.test(file))
    .filter((file) => ASSERTS_A_TYPE.test(readFileSync(join(root, file), 'utf8').replace(PROGRAM, '')))
  expect(asserting).toContain('test/types/core.test-d.ts')
  expect(
    asserting.filter((file) => !CHECKED.test(file)),
    'Move these assertions to test/types',
  ).toEqual([])
})
