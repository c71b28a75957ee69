import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const room = (ending: string) => `import { Position, scenario } from 'murmura'
  import { Crowd, crowd, rectangle, Walker, WalkTo, walkerExit } from 'murmura/crowd'
  export default scenario('room', {
    params: { idlers: 0 },
    world: { tickRate: 20, plugins: [crowd()] },
    setup(world, { idlers }) {
      world.spawn(walkerExit('Out', { area: rectangle([10, -2], [12, 2]) }))
      world.spawn(WalkTo({ x: 11 }), Walker({ speed: 0.25 }))
      world.spawnMany(idlers, Walker, Position({ x: 3, z: 7 }))
    },
    ${ending}
  })`
const FILES = {
  'room.ts': room('until: (world) => world.use(Crowd).evacuationTime !== undefined'),
  'timed.ts': room('ticks: 50'),
  'plain.ts':
    "import { scenario } from 'murmura'\nexport default scenario('plain', { until: (world) => world.tick === 700 })",
}

async function run(flags: string, folder = folderWith(FILES)) {
  const { status, stdout, stderr } = await murmura(['run', ...flags.split(' ')], folder)
  expect(status, stderr).toBe(0)
  return flags.includes('--json') ? JSON.parse(stdout) : stdout
}

describe('the end of a run', () => {
  test('is where the scenario says, unless --ticks comes first', async () => {
    expect(await run('plain.ts --json')).toMatchObject({ tick: 700, stopped: 'until' })
    expect(await run('room.ts --ticks 40')).toMatch(/had not ended by tick 40.*\n1 person is left.\n.*still walking/)
  })

  test('comes early for a crowd that gets nowhere, with a report', async () => {
    const { tick, stopped, crowd } = await run('room.ts --param idlers=1 --patience 30 --json')
    expect(Math.abs(tick / 20 - 72)).toBeLessThan(4)
    expect([stopped, crowd]).toMatchObject(['stalled', { left: 1, places: [{ cause: 'no order', x: 3, z: 7 }] }])
  })

  test('has a report without "until" only if something is amiss', async () => {
    expect(await run('timed.ts --json')).not.toHaveProperty('crowd')
    expect(await run('timed.ts --param idlers=1')).toContain('1. 1 person at (3, 7): they have no order')
  })
})

test('--tracks writes a frame at each interval, and checks its path first', async () => {
  const folder = folderWith(FILES)
  await run('timed.ts --tracks out/t.txt --tracks-every 0.5', folder)
  const lines = readFileSync(join(folder, 'out/t.txt'), 'utf8').trim().split('\n')
  expect([lines[0], lines.length, lines.at(-1)]).toEqual([
    '# framerate: 2 fps',
    8,
    expect.stringMatching(/^1 5 0\.6\d* 0 0$/),
  ])
  const refused = await murmura(['run', 'timed.ts', '--tracks', 'out', '--save', 'end.mur'], folder)
  expect([refused.stderr, existsSync(join(folder, 'end.mur'))]).toEqual([
    expect.stringContaining('it is a folder'),
    false,
  ])
})
