import { pathToFileURL } from 'node:url'
import { checkReplay, type Scenario } from 'murmura'
import { expect, test } from 'vitest'
import { bundledScenarios } from '../packages/cli/src/loader/bundled.ts'

const MAX_COUNT = 200
const MAX_TICKS = 180
const scenarios = [...bundledScenarios()]

test('there are scenarios to check', () => {
  expect(scenarios.map(([name]) => name)).toContain('bullet-hell')
})

test.each(scenarios)(
  '%s replays after restores, in place and through files',
  async (name, file) => {
    const scenario: Scenario = (await import(pathToFileURL(file).href)).default
    // "murmura replay" finds a bundled scenario by the name in the recording.
    expect(scenario.name).toBe(name)
    const { count } = scenario.params
    const params = typeof count === 'number' ? { count: Math.min(count, MAX_COUNT) } : {}
    const ticks = Math.min(scenario.ticks, MAX_TICKS)
    expect(await checkReplay(scenario, { params, ticks, restores: 3 })).toMatch(/^[\da-f]{16}$/)
  },
  120_000,
)
