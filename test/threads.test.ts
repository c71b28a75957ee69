import { pathToFileURL } from 'node:url'
import { type Scenario, startScenario } from 'murmura'
import { expect, test } from 'vitest'
import { bundledScenarios } from '../packages/cli/src/loader/bundled.ts'

/** Counts at which the kernels really are split. The other scenarios run at their usual size. */
const COUNTS: Record<string, number> = { 'bullet-hell': 120_000, crowd: 12_000, boids: 12_000, guards: 500 }

test.each([...bundledScenarios()])('%s has the same hash on 1, 2 and 4 threads', async (name, file) => {
  const scenario: Scenario = (await import(pathToFileURL(file).href)).default
  const hashes = []
  for (const threads of [1, 2, 4]) {
    const world = await startScenario(scenario, { threads, params: name in COUNTS ? { count: COUNTS[name] } : {} })
    world.step(60)
    expect(world.threads.count).toBe(threads)
    hashes.push(world.hash())
    world.dispose()
  }
  expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]])
})
