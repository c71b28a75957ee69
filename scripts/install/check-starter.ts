import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createServer } from 'vite'
import { launchBrowser, noBrowser } from '../../test/support/browser.ts'
import { run } from './run.ts'

/** The development server bundles dependencies in its own way, so a page that builds may still fail there. */
async function checkDevelopmentPage(starter: string): Promise<void> {
  if (noBrowser) return console.log('  its page was not opened, as there is no Chromium')
  const server = await createServer({ root: starter, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  await server.listen()
  const browser = await launchBrowser()
  try {
    const page = await browser.newPage()
    const errors: string[] = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(server.resolvedUrls?.local[0] ?? '', { timeout: 120_000 })
    await page.locator('aside').getByText('attract').waitFor({ state: 'attached', timeout: 120_000 })
    // An edit that brings in another of our packages must not make vite reload the page.
    await page.evaluate('window.samePage = true')
    const file = join(starter, 'src', 'scenario.ts')
    writeFileSync(file, `import 'murmura/fsm'\n${readFileSync(file, 'utf8').replace('Move the lamp', 'Edited')}`)
    await page.getByText('Edited').waitFor({ timeout: 120_000 })
    assert.equal(await page.evaluate('window.samePage'), true)
    assert.deepEqual(errors, [])
    assert.equal(await page.locator('main canvas').count(), 1)
  } finally {
    await browser.close()
    await server.close()
  }
}

/** Makes a starter with the command that is installed in `project`, removes that project, and uses the starter. */
export async function checkStarter(project: string, starter: string): Promise<void> {
  run(project, 'npx', '--no', '--', 'murmura', 'new', starter)
  rmSync(project, { recursive: true })
  run(starter, 'npm', 'install', '--no-audit')
  assert.match(run(starter, 'npm', 'test'), /2 passed/)
  run(starter, 'npm', 'start')
  assert(existsSync(join(starter, 'out', 'picture.png')))
  run(starter, 'npm', 'run', 'build')
  assert.match(readFileSync(join(starter, 'dist', 'index.html'), 'utf8'), /assets\/index.*\.js/)
  await checkDevelopmentPage(starter)
  console.log('  the starter installs, type-checks, passes its tests, runs and builds its page')
}
