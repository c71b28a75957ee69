import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { launchBrowser, noBrowser } from '../../../../test/support/browser.ts'
import { loadWorld, saveWorld } from '../../src/index.ts'
import { villageAt } from './support.ts'

const PAGE_SCRIPT = `
import { loadWorld, saveWorld, startScenario } from '../../src/index.ts'
import village from './village.ts'
globalThis.goOn = async (bytes) => {
  const world = await startScenario(village)
  loadWorld(world, Uint8Array.from(bytes))
  world.step(50)
  return { hash: world.hash(), bytes: [...saveWorld(world)] }
}`

test.skipIf(noBrowser)(
  'a save from Node goes on in Chromium to the same hash, and comes back',
  async () => {
    const stdin = { contents: PAGE_SCRIPT, resolveDir: fileURLToPath(new URL('.', import.meta.url)) }
    const { outputFiles } = await build({ stdin, bundle: true, write: false, logLevel: 'silent' })
    const world = await villageAt(25)
    const browser = await launchBrowser()
    try {
      const page = await browser.newPage()
      await page.addScriptTag({ content: outputFiles[0].text })
      const there = await page.evaluate<{ hash: string; bytes: number[] }>(`goOn([${saveWorld(world)}])`)
      const back = await villageAt(0)
      loadWorld(back, Uint8Array.from(there.bytes))
      world.step(50)
      expect([there.hash, back.hash()]).toEqual([world.hash(), world.hash()])
    } finally {
      await browser.close()
    }
  },
  120_000,
)
