import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const box = (x, y, toX, toY) => ({
  coordinates: [
    [x, y],
    [toX, y],
    [toX, toY],
    [x, toY],
  ],
})
const CONFIG = JSON.stringify({
  version: 2,
  exits: { '<b>door</b>': box(9, 0, 10, 4) },
  distributions: { room: { ...box(0, 0, 4, 4), parameters: { number: 5, colour: 'red' } } },
})
const PLAN = 'POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))'

test('the report of a building has its storeys, its exits and a command that gives the same hash', async () => {
  const folder = folderWith({})
  const { status, stdout } = await murmura(
    ['run', 'building', '--count', '30', '--seed', '3', '--report', 'r.html', '--json'],
    folder,
  )
  const { hash, counters } = JSON.parse(stdout)
  const page = readFileSync(join(folder, 'r.html'), 'utf8')
  expect(status).toBe(0)
  expect(page).toContain(`Everyone is out after ${counters.evacuationTime.toFixed(1)} s: 30 in all`)
  for (const text of [
    '<td>second</td><td>8</td><td>10</td>',
    '<td>west</td>',
    hash,
    'murmura.people',
    'Parameter doorWidth',
  ])
    expect(page).toContain(text)
  expect(page.match(/<svg/g)).toHaveLength(5)
  expect(page).not.toMatch(/<script|src=|NaN|undefined/)
  const command = /murmura (run building[^<]*)/.exec(page)![1].split(' ')
  expect(JSON.parse((await murmura([...command, '--json'], folder)).stdout).hash).toBe(hash)
})

test("a web app's scenario runs with the plan beside it, and its names stay text", async () => {
  const folder = folderWith({ 'hall.config.json': CONFIG, 'hall.wkt': PLAN })
  const { stderr } = await murmura(['run', 'hall.config.json', '--ticks', '700', '--report', 'r.html'], folder)
  expect(stderr).toContain('no effect: version\nno effect, in distributions.*.parameters: colour\n')
  const page = readFileSync(join(folder, 'r.html'), 'utf8')
  expect(page).toContain('The run had not ended by tick 700')
  expect(page).toContain('&#60;b&#62;door')
  expect(page).not.toContain('<b>')
})

test('check finds geometry.wkt, or says where to put it', async () => {
  const folder = folderWith({ 'a/config.json': CONFIG, 'a/geometry.wkt': PLAN, 'b/config.json': CONFIG })
  const { stdout, stderr } = await murmura(['check', 'a/config.json', 'b/config.json'], folder)
  expect(stdout).toContain('5 people in a/geometry.wkt')
  expect(stderr).toContain('Put its geometry beside it, as b/geometry.wkt.')
})

test('a counter with no value yet is left out', async () => {
  const folder = folderWith({
    'idle.ts': `import { scenario } from 'murmura'
      import { Crowd, crowd, Walker } from 'murmura/crowd'
      export default scenario('idle', {
        world: { capacity: 4, plugins: [crowd()] },
        setup: (world) => void world.spawn(Walker),
        until: () => false,
        counters: (world) => ({ inside: 1, evacuationTime: world.use(Crowd).evacuationTime }),
      })`,
  })
  const run = await murmura(['run', 'idle.ts', '--ticks', '5', '--report', 'r.html'], folder)
  expect([run.status, run.stdout.includes('inside'), run.stdout.includes('evacuationTime')]).toEqual([0, true, false])
})
