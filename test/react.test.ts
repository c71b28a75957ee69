import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { root } from '../scripts/checkout.ts'
import { noBrowser } from './support/browser.ts'
import { writeFiles } from './support/node.ts'
import { buildSite } from './support/site.ts'

declare const app: any

const PAGE = `<!doctype html><link rel="icon" href="data:,"><div id="root" style="width: 40px; height: 40px"></div>
<script type="module" src="main.js"></script>`

/** Reads the canvas in a frame, after Fiber has drawn it. */
const colorInTheMiddle = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const paper = new OffscreenCanvas(40, 40).getContext('2d')!
      paper.drawImage(document.querySelector('canvas')!, 0, 0)
      const [red, , blue] = paper.getImageData(20, 20, 1, 1).data
      resolve(red > 150 && blue < 100 ? 'orange' : 'none')
    }),
  )

test.skipIf(noBrowser)(
  'the page on React Three Fiber steps, draws and unmounts',
  async () => {
    const folder = join(root, '.cache', `react-${process.pid}`)
    const [, code] = readFileSync(join(root, 'docs/react.md'), 'utf8').match(/```tsx.*\n([^`]*)```/)!
    const main = "import('./app.tsx').then((app) => { window.app = app })"
    writeFiles(folder, { 'index.html': PAGE, 'main.js': main, 'app.tsx': code })
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const site = await buildSite(folder)
    onTestFinished(() => site.close())
    const { page, problems } = await site.open()
    const patiently = { timeout: 60_000 }
    await expect.poll(() => page.evaluate('window.app?.world.tick ?? 0'), patiently).toBeGreaterThan(2)
    await expect.poll(() => page.evaluate(colorInTheMiddle), patiently).toBe('orange')
    await page.evaluate(() => app.world.despawn(1))
    await expect.poll(() => page.evaluate(colorInTheMiddle), patiently).toBe('none')
    await page.evaluate(() => app.root.unmount())
    expect([await page.locator('canvas').count(), problems]).toEqual([0, []])
  },
  180_000,
)
