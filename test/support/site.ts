import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { build, preview } from 'vite'
import gallery from '../../demos/gallery/vite.config.ts'
import { launchBrowser } from './browser.ts'

export type Opened = { page: Page; problems: string[] }
export type OpenOptions = BrowserContextOptions & { isolated?: boolean; before?: () => void; draws?: boolean }
/** Where a built page is served without cross-origin isolation, and with it. */
export type Addresses = { plain: string; isolating: string }

export interface Site {
  browser: Browser
  /** `problems` collects console errors and uncaught exceptions. */
  open(path?: string, options?: OpenOptions): Promise<Opened>
  close(): Promise<void>
}

/** Scripts from the page's own origin and WebAssembly, but no eval. */
const POLICY = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" }

/** Builds a page as the gallery is built, and serves it on loopback with and without cross-origin isolation. */
export async function serveBuilt(
  root: string = gallery.root!,
): Promise<{ addresses: Addresses; close(): Promise<void> }> {
  const outDir = mkdtempSync(join(tmpdir(), 'murmura-site-'))
  const config = {
    ...gallery,
    root,
    configFile: false,
    logLevel: 'error',
    build: { ...gallery.build, outDir },
  } as const
  await build(config)
  const serve = (headers = {}) =>
    preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers: { ...POLICY, ...headers } } })
  const [plain, isolating] = [await serve(), await serve(gallery.preview!.headers)]
  return {
    addresses: { plain: plain.resolvedUrls!.local[0], isolating: isolating.resolvedUrls!.local[0] },
    async close() {
      await Promise.all([plain.close(), isolating.close()])
      rmSync(outDir, { recursive: true })
    },
  }
}

/** Drawing in software takes seconds a frame. This leaves out the draw calls, but while the page's `isDrawing` is set. */
function skipDrawing(): void {
  const { prototype } = WebGL2RenderingContext as any
  for (const name of [
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
    'blitFramebuffer',
  ]) {
    const draw = prototype[name]
    prototype[name] = function (...values: unknown[]) {
      if ((globalThis as any).isDrawing) draw.apply(this, values)
    }
  }
}

export async function openPage(
  browser: Browser,
  { plain, isolating }: Addresses,
  path = '',
  { isolated = false, before, draws = true, ...options }: OpenOptions = {},
): Promise<Opened> {
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 }, ...options })
  const problems: string[] = []
  page.setDefaultTimeout(90_000)
  page.on('console', (message) => void (message.type() === 'error' && problems.push(message.text())))
  page.on('pageerror', (error) => void problems.push(String(error.stack)))
  if (!draws) await page.addInitScript(skipDrawing)
  if (before) await page.addInitScript(before)
  await page.goto((isolated ? isolating : plain) + path)
  return { page, problems }
}

/** A built page with a browser of its own. */
export async function buildSite(root?: string, flags: readonly string[] = []): Promise<Site> {
  const served = await serveBuilt(root)
  const browser = await launchBrowser(flags)
  return {
    browser,
    open: (path, options) => openPage(browser, served.addresses, path, options),
    async close() {
      await browser.close()
      await served.close()
    },
  }
}
