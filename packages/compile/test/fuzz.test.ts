import { expect, test } from 'vitest'
import { hashAfter } from './support/arena.ts'
import { checkProgram } from './support/differential.ts'
import { compiledMath32, functionOf } from './support/probe.ts'
import { randomProgram } from './support/random-programs.ts'

const math32 = await compiledMath32()
const seeds = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index)

test('at 64 bits, random programs give the bits that JavaScript gives', async () => {
  for (const seed of seeds(0, 50)) await checkProgram(seed, 64, math32)
})

test('at 32 bits, they give those of the stated rules', async () => {
  for (const seed of seeds(50, 50)) await checkProgram(seed, 32, math32)
})

test('precision shows in the results of a good share of the programs', async () => {
  let differing = 0
  for (const seed of seeds(50, 8)) {
    const [step, helper] = Object.values(randomProgram(seed)).map(functionOf)
    if ((await hashAfter(seed, step, helper)) !== (await hashAfter(seed, step, helper, { precision: 64 }))) differing++
  }
  expect(differing).toBeGreaterThan(2)
})

test('in worlds large enough to be split and sorted, threads change nothing', async () => {
  for (const seed of seeds(120, 3)) {
    const [step, helper] = Object.values(randomProgram(seed)).map(functionOf)
    const hashes = []
    for (const threads of [1, 2, 4]) hashes.push(await hashAfter(seed, step, helper, { threads, count: 12_000 }))
    expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]])
  }
  await checkProgram(121, 64, math32, { threads: 2, count: 4000 })
})
