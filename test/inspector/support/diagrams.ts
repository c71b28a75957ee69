import type { Page } from 'playwright-core'
import type { OpenOptions } from '../../support/site.ts'
import { openOwnPage, press } from './pages.ts'

declare const loadCast: () => Promise<unknown>
declare const world: import('murmura').World

/** Opens a user's page and runs `setup` in it. The globals `cast`, and once started `world` and `inspector`, are there. */
export async function openCast(setup: () => unknown, options?: OpenOptions): Promise<Page> {
  const page = await openOwnPage({ viewport: { width: 1280, height: 800 }, ...options })
  await page.evaluate(async () => void Object.assign(globalThis, { cast: await loadCast() }))
  await page.evaluate(setup)
  return page
}

export const paneOf = (page: Page) => page.getByRole('region', { name: 'Diagram' })
export const nodeOf = (page: Page, label: string) => page.locator(`.paper .node[aria-label="${label}"]`)
export const pressInPane = (page: Page, name: string) =>
  page.locator('.murmura-diagrams').getByRole('button', { name, exact: true }).click()
export const drawn = (page: Page, name: string) => page.getByRole('group', { name: `Diagram of ${name}` }).waitFor()
export const step = (page: Page, ticks: number) => page.evaluate((ticks) => world.step(ticks), ticks)
export const tickOf = (page: Page) => page.evaluate(() => world.tick)

export async function openDiagram(page: Page, name: string): Promise<void> {
  await press(page, `Diagram of ${name}`)
  await drawn(page, name)
}

/** Clicks a node on its name, since its middle may hold others. */
export const clickNode = (page: Page, label: string) => nodeOf(page, label).locator('> .title').click()

const byLabel = (page: Page, what: 'tone' | 'badges') =>
  page.locator('.paper .node').evaluateAll((nodes, what) => {
    const read = (node: Element) =>
      what === 'tone'
        ? node.getAttribute('data-tone')
        : [...node.querySelectorAll('.badge')].map((badge) => badge.textContent).join(' ')
    return Object.fromEntries(nodes.filter(read).map((node) => [node.getAttribute('aria-label'), read(node)]))
  }, what)

/** The colour of each node that has one, and the text of its badges, by label. */
export const tones = (page: Page) => byLabel(page, 'tone')
export const badges = (page: Page) => byLabel(page, 'badges')

/** The lines of the history, the newest first. */
export const history = (page: Page) =>
  page
    .locator('.murmura-history button')
    .evaluateAll((lines) => lines.map((line) => [...line.children].map((part) => part.textContent).join(' ')))

/** Runs frames, as a page's loop does, until the world pauses or so many have passed. */
export const play = (page: Page, frames: number) =>
  page.evaluate((frames) => {
    world.paused = false
    for (let frame = 0; frame < frames && !world.paused; frame++) world.advance(world.dt)
    const stopped = world.paused
    world.paused = true
    return stopped
  }, frames)
