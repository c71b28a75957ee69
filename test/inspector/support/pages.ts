import { join } from 'node:path'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, expect, inject, onTestFinished, test as vitestTest } from 'vitest'
import { noBrowser } from '../../support/browser.ts'
import { type OpenOptions, openPage } from '../../support/site.ts'

declare const murmura: any

/** A test that is skipped where there is no browser. */
export const test = vitestTest.skipIf(noBrowser)
export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true }
const PATIENCE = { timeout: 60_000 }
/** With this set, `photograph` leaves its pictures in out/screenshots. */
const { MURMURA_SCREENSHOTS } = process.env

let connection: Promise<Browser> | undefined
afterAll(async () => (await connection)?.close())

async function open(site: 'gallery' | 'library', path: string, options?: OpenOptions): Promise<Page> {
  const shared = inject('shared')
  connection ??= chromium.connect(shared.endpoint)
  // Drawing in software is slow.
  const deviceScaleFactor = MURMURA_SCREENSHOTS ? 1 : 0.5
  const { page, problems } = await openPage(await connection, shared[site], path, {
    deviceScaleFactor,
    draws: site === 'library' || !!MURMURA_SCREENSHOTS,
    ...options,
  })
  page.setDefaultTimeout(PATIENCE.timeout)
  onTestFinished(async () => {
    await page.close()
    expect(problems).toEqual([])
  })
  return page
}

/** Opens the gallery at an address such as `#boss`, and waits until it plays. The test fails if the page logs an error. */
export async function openGallery(address: string, options?: OpenOptions): Promise<Page> {
  const page = await open('gallery', address, options)
  await until(page, () => murmura.player.stage && murmura.player.world.tick > 2)
  return page
}

/** Opens a page as a user might write one. Its globals are those of test/fixtures/library-page. */
export const openOwnPage = (options?: OpenOptions): Promise<Page> => open('library', '', options)

/** `expect.poll`, with patience for a busy machine. */
export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, PATIENCE)

/** Waits until a function that runs in the page gives something truthy. */
export const until = (page: Page, condition: (argument: any) => unknown, argument?: unknown): Promise<void> =>
  eventually(() => page.evaluate(condition, argument)).toBeTruthy()

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click()

/** Drops a file on the first element that matches. */
export const drop = (page: Page, name: string, content: string | Uint8Array, selector = 'body'): Promise<void> =>
  page
    .locator(selector)
    .first()
    .evaluate(
      (target, [name, base64]) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name))
        for (const type of ['dragover', 'drop'])
          target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }))
      },
      [name, Buffer.from(content).toString('base64')],
    )

export async function photograph(page: Page, name: string): Promise<void> {
  if (MURMURA_SCREENSHOTS)
    await page.screenshot({ path: join(import.meta.dirname, `../../../out/screenshots/${name}.png`) })
}

/** Where on the page the gallery draws the point that is some metres above a named entity, and whether that is in view. */
export const pointOf = (page: Page, name: string, above = 0): Promise<{ x: number; y: number; isInView: boolean }> =>
  page.evaluate(
    async ([name, above]) => {
      await new Promise(requestAnimationFrame)
      const { world, stage } = murmura.player
      const place = stage.camera.position.clone().copy(world.get(world.find(name), murmura.Position))
      const { x, y } = place.setY(place.y + above).project(stage.camera)
      const { left, top, width, height } = stage.canvas.getBoundingClientRect()
      const isInView = Math.max(Math.abs(x), Math.abs(y)) < 1
      return { x: left + (width * (x + 1)) / 2, y: top + (height * (1 - y)) / 2, isInView }
    },
    [name, above] as const,
  )
