import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, test, vi } from 'vitest'
import { noBrowser } from '../../../test/support/browser.ts'
import { buildSite } from '../../../test/support/site.ts'
import { library } from '../src/lower/library.ts'
import { hashAfter } from './support/arena.ts'
import { checkMinified, keptBy, MINIFIERS } from './support/minifiers.ts'
import { ARITIES, functionOf } from './support/probe.ts'
import { randomProgram } from './support/random-programs.ts'

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url))

test('minifying a random program does not change its results', async () => {
  for (let seed = 200; seed < 215; seed++) await checkMinified(seed)
})

test('nor does minifying what random programs lack', async () => {
  const code = `keep(function ({ p, f, w }, scope) {
    const GRAVITY = 9.8, HALF = GRAVITY / 2, SCALE = HALF * 0.1
    const clamp = (value, limit = 1) => Math.max(-limit, Math.min(limit, value))
    function twice(value) { return value * 2 }
    const friend = scope.lookup.friend(w.target)
    if (friend === undefined || friend === null) f.d = 0.1
    else f.d = friend.f.a
    if (w.on) p.x = clamp(twice(f.a) * SCALE)
    else f.b = clamp(twice(f.c), 3)
    let nearest
    for (const other of scope.near.flat) if (!nearest || other.distance < nearest.distance) nearest = other
    if (nearest) f.c = nearest.f.b
    const { noted } = scope.emit
    if (w.on) noted({ amount: f.a })
    else noted({ bits: 7, loud: false })
    if (f.c > 0) [f.a, f.b] = [f.b, f.a]
    else [f.a, f.b] = [1, 2]
  }, () => 0)`
  const hashOf = (text: string) => hashAfter(1, ...(keptBy(text) as [any, any]))
  for (const minifier of Object.values(MINIFIERS)) expect(await hashOf(await minifier(code))).toBe(await hashOf(code))
})

test.each(Object.keys(MINIFIERS))(
  'nor does %s, when it minifies the maths that is compiled with a step',
  async (name) => {
    const calls = Object.entries(ARITIES).flatMap(([each, arity]) =>
      ['f.a', 'f.d'].map((input) => `math.${each}(${input}${arity === 1 ? '' : ', f.b'})`),
    )
    const lines = [...calls, 'f.a % f.b', 'f.d % f.b', 'f.a % 2', 'f.a ** 3', 'f.a ** 0.5'].map(
      (each) => `totals.sum((${each}) * 1e6 | 0)`,
    )
    const step = functionOf(`({ f }, { math, totals }) => { ${lines.join('\n')} }`)
    const methods = Object.values(library)
      .map(String)
      .filter((text) => /^(?!function)\w+\(/.test(text))
    const [minified] = keptBy(await MINIFIERS[name](`keep({ ${methods} })`))
    const expected = await hashAfter(1, step, () => 0)
    vi.resetModules()
    Object.assign((await import('../src/lower/library.ts')).library, minified)
    expect(await (await import('./support/arena.ts')).hashAfter(1, step, () => 0)).toBe(expected)
  },
)

test('the counters of a coverage tool are passed over', async () => {
  const counted = '({ f }) => { cov_1a2b().f[0]++; cov_1a2b().s[3]++; f.a = f.b > 0 ? (cov_1a2b().b[0][0]++, 1) : 2 }'
  const hashOf = (text: string) => hashAfter(1, functionOf(text), () => 0)
  expect(await hashOf(counted)).toBe(await hashOf('({ f }) => { f.a = f.b > 0 ? 1 : 2 }'))
})

test('a bundle that does not use it has none of it', async () => {
  const contents = `import { compiledSystem } from '${pathOf('../src/index.ts')}'`
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: pathOf('.') },
    bundle: true,
    format: 'esm',
    write: false,
  })
  expect(outputFiles[0].text).toBe('')
})

test.skipIf(noBrowser)(
  'a vite build in Chromium, without eval, gives the hashes of Node on 1, 2 and 4 threads',
  async () => {
    const runs = [301, 302, 303, 304, 305, 306].map((seed, index) => ({
      seed,
      ...randomProgram(seed),
      setting: { precision: index < 3 ? 32 : 64, threads: [1, 2, 4][index % 3], count: 6000 } as const,
    }))
    const root = mkdtempSync(join(tmpdir(), 'murmura-compiled-'))
    const calls = runs.map(
      ({ seed, step, helper, setting }) =>
        `await report(play(${seed}, ${step}, ${helper}, ${JSON.stringify(setting)}))`,
    )
    writeFileSync(
      join(root, 'index.html'),
      '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    )
    writeFileSync(
      join(root, 'main.js'),
      `import { play } from ${JSON.stringify(pathOf('support/arena.ts'))}
    async function report(playing) {
      const world = await playing
      const result = [world.hash(), world.threads.count]
      world.dispose()
      return result
    }
    window.results = (async () => [${calls.join(',\n')}])()`,
    )
    const site = await buildSite(root)
    try {
      const { page, problems } = await site.open('', { isolated: true })
      const expected = []
      for (const { seed, step, helper, setting } of runs) {
        expected.push([
          await hashAfter(seed, functionOf(step), functionOf(helper), { ...setting, threads: 1 }),
          setting.threads,
        ])
      }
      expect(await page.evaluate('window.results')).toEqual(expected)
      expect(problems).toEqual([])
    } finally {
      await site.close()
      rmSync(root, { recursive: true })
    }
  },
)
