import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { component, f32, f64, list, MurmuraError, scenario, startScenario, system } from '@murmura/ecs-core'
import { parseXml } from '@rgrove/parse-xml'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'
import { bench, compare, formatBench } from '../src/index.ts'

const Heat = component('Heat', { value: f32(), total: f64() })
const SHORT = { warmUp: 2, ticks: 40 }

/** Time passes only when a system visits an entity: a microsecond each, give or take a fifth. */
function laboratory() {
  let now = 0
  let seed = 7
  const wait = (milliseconds) => {
    now += milliseconds
  }
  const warm = ({ passes = 1, amount = 1, name = 'warm' } = {}) =>
    system(name, (world) => () => {
      seed = (seed * 48271) % 0x7fffffff
      for (let pass = 0; pass < passes; pass++) {
        for (const entity of world.query(Heat).ids()) {
          world.store(Heat).value[entity] = world.tick * amount
          now += 0.001 * (0.8 + (0.4 * seed) / 0x7fffffff)
        }
      }
    })
  const oven = (options = {}, name = 'oven') =>
    scenario(name, {
      params: { count: 1000, label: 'a' },
      world: () => ({ systems: [warm(options), system('idle', () => () => wait(0.05), { every: 4 })] }),
      setup: (world, { count }) => void world.spawnMany(count, Heat),
    })
  return { warm, oven, options: { ...SHORT, clock: () => now } }
}

describe('a comparison', () => {
  test('finds the system that does twice the work, and that the results agree', async () => {
    const { oven, options } = laboratory()
    const result = await bench(oven(), { ...options, vs: oven({ passes: 2 }) })
    const { systemRatios, ratio, sameHash } = result.runs[0].vs!
    expect(systemRatios.warm.low).toBeGreaterThan(1.6)
    expect(systemRatios.warm.low).toBeLessThan(2)
    expect(systemRatios.warm.high).toBeGreaterThan(2)
    expect(systemRatios.warm.high).toBeLessThan(2.5)
    expect(systemRatios.idle.value).toBeCloseTo(1)
    expect(ratio.low).toBeGreaterThan(1.5)
    expect(sameHash).toBe(true)
    expect(formatBench(result)).toContain('it is slower. The hashes agree.')
  })

  test('does not mistake noise for a difference, and notices a different result', async () => {
    const { warm, options } = laboratory()
    const result = await bench(warm(), { ...options, parts: [Heat], count: 100, vs: warm({ amount: 2 }) })
    expect(formatBench(result)).toContain('no clear difference. The hashes DIFFER')
  })

  test('of plain functions awaits promises and leaves preparation out', async () => {
    let now = 0
    const first = { step: () => (now += 1), prepare: () => (now += 100) }
    const second = { step: () => new Promise(setImmediate).then(() => (now += 3)) }
    const { ratio, first: times } = await compare(first, second, { stepsPerRound: 4, clock: () => now })
    expect(ratio).toEqual({ value: 3, low: 3, high: 3 })
    expect(times).toMatchObject({ median: 1, p99: 1, spread: 0 })
  })
})

test('the warm-up is left out, and the summary is that of the timed ticks', async () => {
  let now = 0
  const slower = system('slower', () => ({ tick }) => {
    now += tick < 5 ? 1000 : tick - 5
  })
  const { runs } = await bench(slower, { parts: [Heat], count: 10, warmUp: 5, ticks: 101, clock: () => now })
  const { ms, nsPerEntity } = runs[0].systems.find(({ name }) => name === 'slower')!
  expect(ms).toEqual({ median: 50, p99: 99, spread: 50, mean: 50, min: 0, max: 100 })
  expect(nsPerEntity).toBe(5e6)
})

test('skewed times give the same statistics in the result and in the CSV', async () => {
  let now = 0
  const uneven = system('uneven', () => ({ tick }) => {
    now += [8, 1, 29, 2][tick]
  })
  const csv = join(folderWith(), 'times.csv')
  const { runs } = await bench(uneven, { parts: [Heat], count: 10, warmUp: 0, ticks: 4, clock: () => now, csv })
  // Quantiles lie on the line between two neighbours: the quartiles are 1.75 and 13.25.
  const { ms } = runs[0].systems.find(({ name }) => name === 'uneven')!
  expect(ms).toEqual({ median: 5, p99: expect.closeTo(28.37), spread: 11.5, mean: 10, min: 1, max: 29 })
  const [headings, ...rows] = readFileSync(csv, 'utf8')
    .split('\n')
    .map((line) => line.split(','))
  const row = rows.find((cells) => cells[headings.indexOf('system')] === 'uneven')!
  const written = ['median_ms', 'p99_ms', 'spread_ms', 'mean_ms', 'ns_per_entity'].map((name) =>
    Number(row[headings.indexOf(name)]),
  )
  expect(written).toEqual([5, 28.37, 11.5, 10, 5e5])
})

test('memory is printed in binary units', async () => {
  const idle = system('idle', () => () => {})
  const result = await bench(idle, { parts: [component('Wide', { value: f64() })], count: 65_536, warmUp: 0, ticks: 1 })
  expect(formatBench(result)).toMatch(/Wide .* 512 KiB/)
})

test('a sweep runs every combination, reports progress, and reaches the hash of a plain run', async () => {
  const { oven, options } = laboratory()
  const shares: number[] = []
  const onProgress = (done, total) => shares.push(done / total)
  const { runs } = await bench(oven(), {
    ...options,
    count: [10, 20],
    seed: [1, 2],
    params: { label: ['x', 'y'] },
    onProgress,
  })
  expect(runs.map((run) => `${run.seed}${run.params.label}${run.entities}`).join(' ')).toBe(
    '1x10 1x20 1y10 1y20 2x10 2x20 2y10 2y20',
  )
  expect(shares).toEqual(shares.toSorted())
  expect(shares.at(-1)).toBe(1)
  const world = await startScenario(oven(), { seed: 2, params: { count: 20 } })
  world.step(SHORT.warmUp + SHORT.ticks)
  expect(runs.at(-1)!.hash).toBe(world.hash())
})

test('garbage and pauses are laid at the door of the system that makes them', async () => {
  const kept: unknown[] = []
  const litter = system('litter', () => () => {
    for (let index = 0; index < 100_000; index++) kept[index & 7] = { index, other: index }
  })
  const tidy = system('tidy', () => () => {})
  const { runs } = await bench(tidy, { ...SHORT, parts: [], count: 1, vs: litter })
  const bytesOf = (run, name) => run.systems.find((each) => each.name === name).allocatedBytes
  expect(bytesOf(runs[0].vs, 'litter')).toBeGreaterThan(2e6)
  expect(bytesOf(runs[0].vs, 'litter')).toBeLessThan(8e6)
  expect(bytesOf(runs[0], 'tidy')).toBeLessThan(2000)
  expect(runs[0].vs!.pauses.count).toBeGreaterThan(runs[0].pauses.count)
})

test('memory is given per component, lists included', async () => {
  const Trail = component('Trail', { points: list(f32()) })
  const idle = system('idle', () => () => {})
  const { runs } = await bench(idle, { ...SHORT, parts: [Heat, Trail({ points: [1, 2, 3, 4, 5] })], count: 100 })
  expect(runs[0].components).toMatchObject([
    { name: 'Trail', entities: 100, usedBytes: 2000 },
    { name: 'Heat', entities: 100, usedBytes: 1200 },
  ])
})

describe('a baseline', () => {
  async function saved() {
    const { oven, options } = laboratory()
    const baseline = join(folderWith(), 'base.json')
    const text = JSON.stringify(await bench(oven(), options))
    // As PowerShell redirects output.
    writeFileSync(baseline, `\ufeff${text}\r\n`, 'utf16le')
    return { oven, text, options: { ...options, baseline } }
  }

  test('names what has become slower than the tolerance allows', async () => {
    const { oven, options } = await saved()
    expect((await bench(oven(), options)).regressions).toEqual([])
    const slower = await bench(oven({ passes: 2 }), options)
    expect(slower.regressions!.map((each) => each.system)).toEqual([undefined, 'warm'])
    expect((await bench(oven({ passes: 2 }), { ...options, tolerance: 1.5 })).regressions).toEqual([])
  })

  test('of other settings is refused before anything runs', async () => {
    const { oven, options } = await saved()
    const before = options.clock()
    await expect(bench(oven(), { ...options, count: 5 })).rejects.toThrow('has no run with count=5')
    await expect(bench(oven(), { ...options, seed: 99 })).rejects.toThrow('has no run with')
    expect(options.clock()).toBe(before)
  })

  test('is what the tolerance is a share of', async () => {
    const { oven, options } = await saved()
    const found = async (tolerance) => (await bench(oven({ passes: 2 }), { ...options, tolerance })).regressions!.length
    expect([await found(0.7), await found(1.4)]).toEqual([2, 0])
  })

  test('that is damaged gives a result or an error of ours', async () => {
    const { oven, text, options } = await saved()
    const damage = fc.asyncProperty(
      fc.nat(text.length),
      fc.nat(12),
      fc.constantFrom('', 'null', '[]', '-', '"'),
      async (at, cut, put) => {
        writeFileSync(options.baseline, text.slice(0, at) + put + text.slice(at + cut))
        await bench(oven(), { ...options, ticks: 1 }).catch((error) => expect(error).toBeInstanceOf(MurmuraError))
      },
    )
    await fc.assert(damage, { seed: 1, numRuns: 60 })
  })
})

test("the files hold every run, and users' names stay text in them", async () => {
  const { oven, options } = laboratory()
  const folder = folderWith()
  const files = { csv: join(folder, 'a.csv'), html: join(folder, 'new', 'a.html'), trace: join(folder, 'a.json') }
  const name = '=<script>"x",y'
  await bench(oven({ name }, name), { ...options, ...files, count: [10, 100] })

  const rows = readFileSync(files.csv, 'utf8').trimEnd().split('\n')
  expect(rows).toHaveLength(1 + 2 * 5)
  expect(rows[1]).toMatch(/^"'=<script>""x"",y",10,a,0,1,10,/)

  const html = readFileSync(files.html, 'utf8')
  expect(html).not.toMatch(/<script|src=|href="[^d]/)
  const charts = html.match(/<svg.*?<\/svg>/gs)!.map((svg) => parseXml(svg).root!.text)
  expect(charts).toHaveLength(4)
  expect(charts[0]).toContain(name)

  const spans = JSON.parse(readFileSync(files.trace, 'utf8')).traceEvents.filter((each) => each.tid === 2)
  const [ticks, runs] = ['tick', name].map((wanted) => spans.filter((each) => each.name === wanted))
  expect(ticks).toHaveLength(SHORT.ticks)
  runs.forEach(({ ts, dur }, index) => {
    expect(ts).toBeGreaterThanOrEqual(ticks[index].ts)
    expect(ts + dur).toBeLessThanOrEqual(ticks[index].ts + ticks[index].dur + 0.01)
  })
})

test.each([
  [{ tick: 3 }, 'Did you mean "ticks"?'],
  [{ ticks: 0 }, 'at least 1'],
  [{ count: [] }, 'empty list'],
  [{ params: { lable: 'x' } }, 'Did you mean "label"?'],
  [{ vs: system('lonely', () => () => {}) }, 'needs entities'],
  [{ vs: 'other.ts' }, 'a scenario or a system'],
])('bench refuses %j', async (options, message) => {
  await expect(bench(laboratory().oven(), options as any)).rejects.toThrow(message)
})

test('the command sweeps a system, and fails against a faster baseline', async () => {
  const module = (wait) => `import { Position, system } from 'murmura'
    export const parts = [Position]
    export default system('wait', () => () => { for (const end = performance.now() + ${wait}; performance.now() < end; ); })`
  const folder = folderWith({ 'fast.ts': module(0), 'slow.ts': module(5), 'broken.ts': module('missing') })
  const flags = ['--count', '10,1k', '--ticks', '9', '--warm-up', '1']
  const first = await murmura(['bench', 'fast.ts', ...flags, '--json'], folder)
  expect(JSON.parse(first.stdout).runs.map((run) => run.entities)).toEqual([10, 1000])
  writeFileSync(join(folder, 'base.json'), first.stdout)
  const second = await murmura(['bench', 'slow.ts', ...flags, '--baseline', 'base.json'], folder)
  expect(second.stdout).toContain('REGRESSION: wait')
  expect(second.status).toBe(1)
  const third = await murmura(['bench', 'broken.ts', '--count', '1'], folder)
  expect(third.stderr).toMatch(
    /^error: System "wait" failed at tick 0: missing is not defined\n {2}at broken.ts:3:\d+\n$/,
  )
})
