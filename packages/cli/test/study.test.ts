import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { scenario } from '@murmura/ecs-core'
import { parseXml } from '@rgrove/parse-xml'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura, writeFiles } from '../../../test/support/node.ts'
import { study } from '../src/index.ts'
import { combinationsOf } from '../src/study/design.ts'
import { statisticsOf } from '../src/study/summary.ts'
import { readSweeps } from '../src/study/sweep-text.ts'
import { eventually, start, startsIn, WALK } from './running.ts'

const read = (folder, file) => readFileSync(join(folder, file), 'utf8')

test('a study runs every combination, reports it, and gives the command for each row', async () => {
  const folder = folderWith({ 'my walk.ts': WALK })
  const flags = '--seed 1..4 --param pace=0.1,1..2 --json'.split(' ')
  expect((await murmura(['study', 'my walk.ts', ...flags], folder)).stderr).toContain('"pace" must be a finite number')

  const sweep = ['--seed', '1..4', '--param', 'pace=0.1,1', '--param', "note==1+1,<b>it's\\, so"]
  const files = '--every 1 --csv a.csv --series b.csv --html c.html --json'.split(' ')
  const { status, stdout, stderr } = await murmura(['study', 'my walk.ts', ...sweep, ...files], folder)
  expect(status, stderr).toBe(0)
  expect(stderr).toContain('8 runs did not finish: It had not ended after 50 ticks.')
  const { runs, summaries, varied } = JSON.parse(stdout)
  expect(varied).toEqual(['pace', 'note'])
  expect(summaries.map(({ finished, unfinished }) => `${finished}/${unfinished}`)).toEqual(['0/4', '0/4', '4/0', '4/0'])
  expect([summaries[0].counters, summaries[0].unfinishedCounters.distance.n]).toEqual([{}, 4])
  expect(summaries[3].counters.tick.mean).toBe(runs.slice(12).reduce((sum, { tick }) => sum + tick, 0) / 4)

  const last = runs[15]
  expect(last.command).toBe(`murmura run 'my walk.ts' --seed 4 --param pace=1 --param 'note=<b>it'\\''s, so'`)
  const alone = ['run', 'my walk.ts', '--seed', '4', '--param', 'pace=1', '--param', "note=<b>it's, so", '--json']
  const { tick, hash, counters } = JSON.parse((await murmura(alone, folder)).stdout)
  expect(last).toMatchObject({ tick, hash, counters })
  expect([last.series.time.at(-1), last.series.counters.distance.at(-1)]).toEqual([tick / 10, counters.distance])

  const lines = read(folder, 'a.csv').split('\n')
  expect(lines[0]).toBe('pace,goal,note,seed,status,tick,hash,distance,cause')
  expect(lines[1]).toMatch(/^0.1,10,'=1\+1,1,unfinished,50,\w{16},[\d.]+,It had not ended after 50 ticks.$/)
  expect(lines[16]).toBe(`1,10,"<b>it's, so",4,finished,${tick},${hash},${counters.distance},`)
  expect(
    read(folder, 'b.csv')
      .split('\n')
      .slice(1, 7)
      .map((line) => line.split(',')[4])
      .join(),
  ).toBe('0,1,2,3,4,5')
  const html = read(folder, 'c.html')
  expect(html).not.toMatch(/<script|<b>|src=|href="[^d]|NaN/)
  const charts = html
    .match(/<svg.*?<\/svg>/gs)!
    .map((svg) => parseXml(svg).root!.text)
    .join()
  for (const title of ['By pace and note', 'All finished runs', 'Over time']) expect(charts).toContain(title)
})

test('a run that throws, hangs, exits or runs out of memory is a row, and the rest go on', async () => {
  const folder = folderWith({
    'bad.ts': `import { scenario, system } from 'murmura'
      const hoard = []
      const acts = {
        throws() { throw new Error('no, "never"') },
        hangs() { for (;;); },
        exits: () => process.exit(3),
        swells() { for (;;) hoard.push(new Uint8Array(3e7).fill(1)) },
        dies: () => process.kill(process.pid, 'SIGKILL'),
        works() {},
      }
      export default scenario('bad', {
        params: { act: '' },
        ticks: 5,
        world: ({ act }) => ({ systems: [system('act', (world) => () => { if (world.tick === 2) acts[act]() })] }),
        counters: () => ({ one: 1, none: NaN }),
      })`,
  })
  const flags = '--param act=throws,hangs,exits,swells,dies,works --timeout 3 --memory 300 --csv a.csv'.split(' ')
  const { status, stdout } = await murmura(['study', 'bad.ts', ...flags], folder)
  expect([status, stdout.split('\n')[0]]).toEqual([
    1,
    'bad: 6 runs of 6 combinations: 1 finished, 0 unfinished, 5 failed',
  ])
  expect(read(folder, 'a.csv').split('\n').slice(1, -1)).toEqual([
    expect.stringMatching(/^throws,0,failed,3,,,".*no, ""never"".*"$/),
    'hangs,0,failed,2,,,It hung: a tick took more than 3 s.',
    'exits,0,failed,,,,"It ended its process, with exit code 3."',
    'swells,0,failed,,,,It ran out of memory.',
    'dies,0,failed,,,,"Its process crashed, perhaps for lack of memory."',
    expect.stringMatching(/^works,0,finished,5,\w{16},1,$/),
  ])
})

test('a killed study leaves no process, goes on where it was, and starts again when its code changes', async () => {
  const model = `${WALK.replace('pace * ', 'scale * pace * ')}\nimport { scale } from './scale'`
  const folder = folderWith({ 'walk.ts': model, 'scale.ts': 'export const scale = 1', 'hold-4': '' })
  const command = 'study walk.ts --seed 1..6 --jobs 1 --csv a.csv'.split(' ')
  const first = start(command, folder)
  await eventually(() => expect(startsIn(folder)).toHaveLength(4))
  first.child.kill('SIGKILL')
  const stateOf = (pid) => (existsSync(`/proc/${pid}`) ? read(`/proc/${pid}`, 'stat').split(') ')[1][0] : 'Z')
  await eventually(() => expect(stateOf(startsIn(folder)[3].pid)).toBe('Z'))
  rmSync(join(folder, 'hold-4'))
  const store = join(folder, '.murmura', 'studies')
  appendFileSync(join(store, readdirSync(store).find((name) => name.endsWith('.jsonl'))!), '\n["torn",{"sta')

  expect((await murmura(command, folder)).stderr).toContain('3 of 6 runs are kept')
  expect(startsIn(folder).map(({ seed }) => seed)).toEqual([1, 2, 3, 4, 4, 5, 6])
  await murmura('study walk.ts --seed 1..6 --jobs 2 --fresh --csv b.csv'.split(' '), folder)
  expect([startsIn(folder).length, read(folder, 'b.csv')]).toEqual([13, read(folder, 'a.csv')])

  writeFiles(folder, { 'scale.ts': 'export const scale = 2' })
  await murmura(command, folder)
  expect(startsIn(folder)).toHaveLength(19)
  expect(read(folder, 'a.csv')).not.toBe(read(folder, 'b.csv'))
})

describe('the function', () => {
  test('follows the data that a scenario reads, and stops if that changes under it', async () => {
    const folder = folderWith({
      'size.json': '3',
      'last.json': '',
      'model.ts': `import { readFileSync, writeFileSync } from 'node:fs'
        // It writes "last.json".
        const setup = (world) => writeFileSync(new URL('last.json', import.meta.url), String(world.seed))
        import { scenario } from 'murmura'
        const size = () => Number(readFileSync(new URL('size.json', import.meta.url)))
        export default scenario('model', { params: { n: 0 }, ticks: 1, setup, world: ({ n }) => ({ seed: n }), counters: () => ({ size: size() }) })`,
    })
    const model = pathToFileURL(join(folder, 'model.ts'))
    const options = { params: { n: [7, 8, 9] }, store: folder, jobs: 1 }
    const onProgress = (done) => done === 1 && writeFiles(folder, { 'size.json': '40' })
    await expect(study(model, { ...options, onProgress })).rejects.toThrow('size.json has changed since the start')
    const { runs } = await study(model, options)
    expect(runs.map(({ seed, counters }) => `${seed}: ${counters.size}`)).toEqual(['7: 40', '8: 40', '9: 40'])
    const stop = new AbortController()
    const stopped = study(model, {
      ...options,
      fresh: true,
      signal: stop.signal,
      onProgress: (done) => done && stop.abort('enough'),
    })
    await expect(stopped).rejects.toBe('enough')
  })

  test('evacuates a plan file', async () => {
    const folder = folderWith({ 'room.wkt': 'POLYGON ((0 0, 6 0, 6 5, 0 5, 0 0))' })
    const options = { count: [2, 6], params: { exits: '5 0 6 5' }, store: folder, jobs: 1 }
    const { runs } = await study(join(folder, 'room.wkt'), options)
    expect(runs.map(({ status, counters }) => `${status} ${counters.out}`)).toEqual(['finished 2', 'finished 6'])
  })

  test('refuses what it cannot do before it starts', async () => {
    await expect(study(scenario('a', {}))).rejects.toThrow("needs the scenario's file")
    await expect(study('boid')).rejects.toThrow('Did you mean "boids"?')
    await expect(study('boids', { seeds: 3 })).rejects.toThrow('Did you mean "seed"?')
    await expect(study('boids', { series: 'a.csv' })).rejects.toThrow('--every')
  })
})

describe('a design', () => {
  const from = (texts, samples?) =>
    combinationsOf({ params: readSweeps(texts, { a: 0, b: 0, on: true, text: '' }), samples })

  test('reads lists and ranges by the type of each parameter', () => {
    expect(from({ a: '-0.2..0.3:0.1' }).map(({ a }) => a)).toEqual([-0.2, -0.1, 0, 0.1, 0.2, 0.3])
    expect(from({ a: '1..2', on: 'true,false', text: '1..2' }).map(Object.values).join(' ')).toBe(
      '1,true,1..2 1,false,1..2 2,true,1..2 2,false,1..2',
    )
  })

  test.each([
    [{ a: '0.5..2' }, 'needs a step'],
    [{ a: '3..1' }, 'at least 3'],
    [{ a: '1..3:0' }, 'above 0'],
    [{ a: '1,2,1' }, 'lists 1 twice'],
    [{ a: '1..2000', b: '1..2000' }, 'a study holds a million'],
    [{ a: '1..1e15' }, 'a study holds a million'],
  ])('refuses %j', (texts, message) => expect(() => from(texts)).toThrow(message))

  test('of samples has one point in every slice of every range, in unrelated orders', () => {
    const property = fc.property(fc.integer({ min: 40, max: 200 }), (samples) => {
      const points = from({ a: '-1..1', b: `1..${samples}:1` }, samples)
      const sorted = (name) => points.map((point) => point[name]).sort((left, right) => left - right)
      for (const [slice, a] of sorted('a').entries())
        expect(Math.abs(((a + 1) / 2) * samples - slice - 0.5)).toBeLessThan(0.501)
      expect(sorted('b')).toEqual(points.map((_, index) => index + 1))
      const covariance = points.reduce((sum, { a, b }) => sum + a * ((2 * b - 1) / samples - 1), 0) / samples
      expect(Math.abs(3 * covariance)).toBeLessThan(0.5)
    })
    fc.assert(property, { seed: 1, numRuns: 10 })
  })
})

test("intervals are Student's", () => {
  expect(statisticsOf([5])).toEqual({ n: 1, mean: 5, min: 5, p5: 5, median: 5, p95: 5, max: 5 })
  expect(statisticsOf([0.1, 0.1, 0.1]).interval).toEqual([0.1, 0.1])
  for (const [n, t] of [
    [2, 12.7062],
    [5, 2.7764],
    [9, 2.306],
    [30, 2.0452],
    [1001, 1.9623],
  ]) {
    const { mean, interval, deviation, p95 } = statisticsOf(Array.from({ length: n }, (_, index) => index))
    expect([mean, deviation, p95]).toEqual(
      [(n - 1) / 2, Math.sqrt((n * (n + 1)) / 12), 0.95 * (n - 1)].map((each) => expect.closeTo(each)),
    )
    expect(((interval[1] - mean) * Math.sqrt(n)) / deviation).toBeCloseTo(t, 3)
  }
})
