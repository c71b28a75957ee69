import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, murmura, writeFiles } from '../../../test/support/node.ts'

const SLOW = 120_000

const drift = (speed: string) => `
import { Position, scenario, system } from 'murmura'
const push = system('push', (world) => ({ tick }) => world.set(1, Position, { x: ${speed} }))
export default scenario('drift', { world: () => ({ capacity: 50_000, systems: [push] }), setup: (world) => void world.spawnMany(50_000, Position) })
`

test(
  'a run that is saved and loaded, or replayed, ends as a straight one does',
  async () => {
    const folder = folderWith()
    const json = async (...args: string[]) => JSON.parse((await murmura([...args, '--json'], folder)).stdout)
    const small = ['bullet-hell', '--count', '500', '--seed', '9']
    const straight = await json('run', ...small, '--ticks', '200', '--record', 'all')
    await json('run', ...small, '--ticks', '100', '--save', 'half')
    const { hash } = straight
    expect(await json('run', 'bullet-hell', '--load', 'half', '--ticks', '100')).toMatchObject({ tick: 200, hash })
    expect(await json('replay', 'all')).toMatchObject({ tick: 200, hash, verified: true })
    expect(await json('inspect', 'half')).toMatchObject({ tick: 100, seed: 9, scenario: { params: { count: 500 } } })
    expect(readdirSync(folder)).toEqual(['all', 'half'])
  },
  SLOW,
)

test(
  'replay names the tick at which changed code diverges, and a damaged file is refused',
  async () => {
    const folder = folderWith({ 'drift.ts': drift('tick'), 'changed.ts': drift('Math.min(tick, 6)') })
    await murmura(['run', 'drift.ts', '--ticks', '20', '--record', 'run'], folder)
    await murmura(['run', 'drift.ts', '--ticks', '20', '--record', 'sparse', '--hash-every', '5'], folder)
    writeFiles(folder, { cut: readFileSync(join(folder, 'run')).subarray(0, 100) })
    const refusals = [
      [['replay', 'run', '--scenario', 'changed.ts'], 'run diverges at tick 8'],
      [['replay', 'sparse', '--scenario', 'changed.ts'], 'sparse diverges between ticks 6 and 10'],
      [['replay', 'run'], 'Give its module with --scenario'],
      [['run', 'bullet-hell', '--load', 'run'], 'is from the scenario "drift"'],
      [['run', 'run'], 'Open it with: murmura replay run'],
      [['inspect', 'cut'], 'Cannot load cut: it is truncated'],
    ] as const
    for (const [args, message] of refusals) {
      expect(await murmura([...args], folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) })
    }
  },
  SLOW,
)

test(
  'a run that crashes writes its recording, which replays up to the same error',
  async () => {
    const folder = folderWith({ 'drift.ts': drift("tick < 3 ? tick : JSON.parse('')") })
    const crashed = await murmura(['run', 'drift.ts', '--record', 'crash'], folder)
    const replayed = await murmura(['replay', 'crash', '--scenario', 'drift.ts'], folder)
    expect(replayed.stdout).toContain('all 5 hashes match')
    for (const { status, stderr } of [crashed, replayed])
      expect([status, stderr]).toEqual([1, expect.stringContaining('System "push" failed at tick 3')])
  },
  SLOW,
)
