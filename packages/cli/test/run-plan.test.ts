import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const FILES = {
  'hall.wkt': 'POLYGON ((500000 800000, 501000 800000, 501000 800600, 500000 800600, 500000 800000))',
}
const PARAMS = ['--param', 'units=cm', '--param', 'exits=500800 800500 501000 800600']

async function json(folder: string, command: string, ...more: string[]) {
  const { status, stdout, stderr } = await murmura([...command.split(' '), ...more, '--json'], folder)
  expect(status, stderr).toBe(0)
  return JSON.parse(stdout)
}

test('a plan empties, the same through a save, a recording and threads', async () => {
  const folder = folderWith(FILES)
  const whole = await json(folder, 'run hall.wkt --seed 4 --record all.mur --tracks t.txt --picture out.png', ...PARAMS)
  expect(whole).toMatchObject({ stopped: 'until', counters: { inside: 0, out: 15 } })
  const rows = readFileSync(join(folder, 't.txt'), 'utf8').trim().split('\n').slice(2)
  for (const row of rows) expect(row).toMatch(/^\d+ \d+ 500\d(\.\d+)? 800[0-5](\.\d+)? 0$/)
  await json(folder, 'run hall.wkt --seed 4 --ticks 45 --save half.mur', ...PARAMS)
  expect((await json(folder, 'run hall.wkt --load half.mur --threads 2')).hash).toBe(whole.hash)
  expect(await json(folder, 'replay all.mur --scenario hall.wkt')).toMatchObject({ hash: whole.hash, verified: true })
})

test('a plan can be benchmarked', async () => {
  const folder = folderWith(FILES)
  const { runs } = await json(folder, 'bench hall.wkt --count 20 --warm-up 2 --ticks 5', ...PARAMS)
  expect(runs).toHaveLength(1)
})
