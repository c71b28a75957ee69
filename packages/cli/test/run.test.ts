import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const FILES = {
  'speed.ts': 'export const SPEED: number = 3',
  'drift.ts': `import { Look, motion, Position, scenario, Velocity } from 'murmura'
    import { SPEED } from './speed'
    console.log('loading')
    export default scenario('drift', {
      params: { count: 4, boost: 1, mirrored: false },
      ticks: 60,
      world: () => ({ plugins: [motion()] }),
      setup(world, { count, boost, mirrored }) {
        world.spawnMany(count, Position, Velocity({ x: SPEED * boost * (mirrored ? -1 : 1) }), Look)
      },
      counters: (world) => ({ x: Math.round(world.get(1, Position).x), seed: world.seed }),
    })`,
  'plain.js': "import { scenario } from 'murmura'\nexport default scenario('plain', { ticks: 2 })",
  'syntax.ts': 'const a = 1\nconst = 2',
  'empty.ts': 'export const a = 1',
  'typo.ts': "import { scenario } from 'murmura'\n\nexport default scenario('typo', { tick: 3 })",
  'throws.ts': `import { scenario, system } from 'murmura'
    const fail = system('fail', () => ({ tick }) => { if (tick === 2) null.x })
    export default scenario('throws', { world: () => ({ systems: [fail] }) })`,
  'other.xml': '<recipe/>',
  'cut.json': '{ "a": \n',
}

describe('murmura run', () => {
  test('runs TypeScript from a folder with no install, and prints nothing but JSON', async () => {
    const flags = '--count 2k --ticks 120 --seed 9 --param boost=2 --param mirrored=true --picture out/a.png --json'
    const folder = folderWith(FILES)
    const { status, stdout, stderr } = await murmura(['run', 'drift.ts', ...flags.split(' ')], folder)
    expect(status, stderr).toBe(0)
    const report = JSON.parse(stdout)
    expect(Object.keys(report)).toEqual(['tick', 'hash', 'entities', 'tickMs', 'systems', 'counters'])
    expect(report).toMatchObject({ tick: 120, entities: 2000, counters: { x: -12, seed: 9 } })
    expect(report.systems[0]).toMatchObject({ name: 'motion', median: expect.any(Number) })
    expect(stderr).toContain('loading')
    expect(readdirSync(`${folder}/out`)).toEqual(['a.png'])
  })

  test('prints a table, and uses the running core although another is installed beside the file', async () => {
    const other = { 'node_modules/murmura/index.js': "throw new Error('a second core')", 'package.json': '{}' }
    const { stdout } = await murmura(['run', 'plain.js'], folderWith({ ...FILES, ...other }))
    expect(stdout).toMatch(/^plain: 0 entities at tick 2, hash \w+\n\nsystem +phase +median ms +p99 ms/)
  })

  test.each([
    ['missing.ts', 'Cannot read missing.ts: there is no such file.'],
    ['drift', 'Did you mean "drift.ts"?'],
    ['syntax.ts', 'syntax.ts:2:7'],
    ['empty.ts', 'has no default export'],
    ['typo.ts', 'Did you mean "ticks"?\n  at typo.ts:3:16'],
    ['throws.ts', /System "fail" failed at tick 2: .*\n {2}at throws.ts:2:/],
    ['drift.ts --count 1.5', 'whole number'],
    ['drift.ts --param bost=2', 'Did you mean "boost"?'],
    ['drift.ts --ticks 1000M --picture speed.ts/a.png', 'a part of its path is not a folder'],
    ['drift.ts --ticks 1000M --picture speed.ts', 'must end in .png'],
  ])('%s is refused without a stack', async (line, message) => {
    const { status, stderr } = await murmura(['run', ...line.split(' ')], folderWith(FILES))
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/^ {4}at /m)
    expect(status).toBe(1)
  })
})

test('murmura check reports on every file, and fails if any is bad', async () => {
  const { status, stdout, stderr } = await murmura(['check', 'other.xml', 'cut.json', 'plain.js'], folderWith(FILES))
  expect(stderr).toContain('other.xml: XML with the root element <recipe> is not')
  expect(stderr).toMatch(/cut\.json:\d/)
  expect(stdout).toContain('plain.js: ok, the scenario "plain"')
  expect(status).toBe(1)
})
