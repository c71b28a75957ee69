import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as esbuild from 'esbuild'
import { build, preview, type Rolldown } from 'vite'
import { launchBrowser, noBrowser } from '../../test/support/browser.ts'
import { entryPoints } from '../checkout.ts'
import { PLAN_LIBRARIES, READ_PLANS } from './plans.ts'

const HEAVY = /node_modules\/(three|navcat|@dimforge)\//
/** Each entry that draws, and the modules of the other. */
const RENDERERS = [
  ['murmura/render', /three\.(webgpu|tsl)|render\/src\/webgpu\//],
  ['murmura/render/webgpu', /render\/src\/webgl\//],
] as const

/** Builds a page from `script`, and returns the modules in it. */
async function bundle(project: string, label: string, script: string): Promise<string[]> {
  writeFileSync(join(project, 'main.js'), script)
  const { output } = (await build({ root: project, configFile: false, logLevel: 'error' })) as Rolldown.RolldownOutput
  const chunks = output.filter((each) => each.type === 'chunk')
  const code = Buffer.from(chunks.map((chunk) => chunk.code).join(''))
  console.log(
    `  ${label}: ${Math.round(code.length / 1000)} kB, ${Math.round(gzipSync(code).length / 1000)} kB gzipped`,
  )
  return chunks.flatMap((chunk) => chunk.moduleIds)
}

async function checkInBrowser(project: string, hash: string, corners?: string): Promise<void> {
  if (noBrowser) return console.log('  not opened, as there is no Chromium')
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  const server = await preview({ root: project, configFile: false, preview: { host: '127.0.0.1', port: 0, headers } })
  const browser = await launchBrowser()
  try {
    const page = await browser.newPage()
    page.on('pageerror', (error) => console.error(error))
    await page.goto(server.resolvedUrls?.local[0] ?? '')
    const result = await page.waitForFunction('window.hashes')
    assert.deepEqual(await result.jsonValue(), [hash, hash], 'The page and Node must reach the same hash')
    if (corners) assert.equal(await (await page.waitForFunction('window.corners')).jsonValue(), corners)
  } finally {
    await browser.close()
    await server.close()
  }
}

/** esbuild does not find the worker by itself, so it is a second entry, as docs/threads.md says. */
async function bundleWithEsbuild(project: string): Promise<void> {
  const entryPoints = { main: './page.ts', worker: 'murmura/worker' }
  await esbuild.build({ absWorkingDir: project, entryPoints, bundle: true, format: 'esm', outdir: 'dist' })
  writeFileSync(join(project, 'dist', 'index.html'), '<script type="module" src="main.js"></script>')
  console.log('  a page bundled with esbuild')
}

function pageUsing(entries: string[]): string {
  const uses = entries.map(
    (entry, index) => `import * as entry${index} from '${entry}'\nwindow.entry${index} = entry${index}`,
  )
  return ["import './page.ts'", ...uses].join('\n')
}

/** Builds pages with vite and esbuild, reports their sizes, and runs them. `hash` is where the sample scenario ends in Node. */
export async function checkBundles(project: string, hash: string): Promise<void> {
  const light = await bundle(project, 'a page with the core and fsm', pageUsing(['murmura/fsm']))
  assert.deepEqual(
    light.filter((id) => HEAVY.test(id)),
    [],
    'A page with the core and fsm must bundle no large library',
  )
  await checkInBrowser(project, hash)
  await bundleWithEsbuild(project)
  await checkInBrowser(project, hash)
  const walking = "import { crowd, floorPlan } from 'murmura/crowd'\nwindow.used = [crowd, floorPlan]"
  assert.deepEqual(
    (await bundle(project, 'a page with a crowd', walking)).filter((id) => PLAN_LIBRARIES.test(id)),
    [],
    'A page that reads no floor plan must not bundle the libraries for it',
  )
  for (const [entry, other] of RENDERERS) {
    const drawing = `import { createStage } from '${entry}'\nwindow.used = createStage`
    const modules = await bundle(project, `a page with a stage from ${entry}`, drawing)
    assert.deepEqual(
      modules.filter((id) => other.test(id)),
      [],
      'A page must bundle only the renderer that it uses',
    )
  }
  const forBrowsers = [...entryPoints.keys()].filter((entry) => entry !== 'murmura/cli')
  await bundle(project, 'a page with everything', `${pageUsing(forBrowsers)}\n${READ_PLANS}\nwindow.corners = corners`)
  await checkInBrowser(project, hash, '3 3')
}
