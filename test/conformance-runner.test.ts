import { expect, test } from 'vitest'
import { folderWith, runSource } from './support/node.ts'

test('a folder without traces fails', async () => {
  const { status, stdout } = await runSource('conformance/run.ts', ['.'], folderWith())
  expect(stdout).toMatch(/\n0 passed, 0 failed\n$/)
  expect(status).toBe(1)
})

test('a file of traces that cannot be read counts as a failure', async () => {
  const folder = folderWith({ 'traces/trajectories.json': '{' })
  const { status, stdout } = await runSource('conformance/run.ts', ['traces', 'trajectories'], folder)
  expect(stdout).toMatch(/^FAIL trajectories.*\n0 passed, 1 failed\n$/s)
  expect(status).toBe(1)
})
