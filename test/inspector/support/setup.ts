import { join } from 'node:path'
import { chromium } from 'playwright-core'
import type { TestProject } from 'vitest/node'
import { launchOptions, noBrowser } from '../../support/browser.ts'
import { type Addresses, serveBuilt } from '../../support/site.ts'

declare module 'vitest' {
  interface ProvidedContext {
    shared: { endpoint: string; gallery: Addresses; library: Addresses }
  }
}

/** Builds the pages and starts a browser, once for all the tests in this folder. */
export default async function setup({ provide }: TestProject): Promise<(() => Promise<void>) | undefined> {
  if (noBrowser) return undefined
  const gallery = await serveBuilt()
  const library = await serveBuilt(join(import.meta.dirname, '../../fixtures/library-page'))
  const browser = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' })
  provide('shared', { endpoint: browser.wsEndpoint(), gallery: gallery.addresses, library: library.addresses })
  return async () => {
    await browser.close()
    await Promise.all([gallery.close(), library.close()])
  }
}
