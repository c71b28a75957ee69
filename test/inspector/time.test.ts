import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { eventually, openGallery, openOwnPage, photograph, press, test, until } from './support/pages.ts'

declare const [murmura, core, render, panel, world, inspector]: any[]

const tickOf = (page: Page) => page.evaluate(() => murmura.player.world.tick)

/** Makes the next tick fail. */
const sabotage = (page: Page) =>
  page.evaluate(() => {
    const stop = murmura.player.world.onTick(() => {
      stop()
      throw new Error('A spanner in the works')
    })
  })

test('Pause stops the world, and Step runs one tick', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  await press(page, 'Pause')
  const paused = await tickOf(page)
  await press(page, 'Step')
  expect(await tickOf(page)).toBe(paused + 1)
})

test('the error of a failed tick stays while it is so, and goes when the world runs on or is scrubbed back', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  const error = page.getByText('A spanner in the works')
  for (const goOn of [() => press(page, 'Resume'), () => page.getByLabel('Timeline').press('Home')]) {
    await sabotage(page)
    await error.waitFor()
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
    await photograph(page, 'failed-tick')
    expect(await error.isVisible()).toBe(true)
    await goOn()
    await error.waitFor({ state: 'hidden' })
  }
  await sabotage(page)
  await press(page, 'Step')
  await error.waitFor()
  await press(page, 'Step')
  await error.waitFor({ state: 'hidden' })
})

test('with the inspector hidden, a paused demo can be resumed, and the timeline is kept', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  const timeline = page.getByLabel('Timeline')
  await press(page, 'Pause')
  const [first, paused] = [await timeline.getAttribute('min'), await tickOf(page)]
  expect(Number(first)).toBeLessThan(paused)
  await press(page, 'Inspector')
  await press(page, 'Inspector')
  expect([await timeline.getAttribute('min'), await tickOf(page)]).toEqual([first, paused])
  await press(page, 'Inspector')
  await press(page, 'Resume')
  await until(page, (paused) => murmura.player.world.tick > paused, paused)
  await press(page, 'Inspector')
  await timeline.press('Home')
  expect(await tickOf(page)).toBe(Number(first))
})

/** A paused world whose snapshots are slow, so that the timeline has one for every 120 ticks. */
async function openSparse(): Promise<Page> {
  const page = await openOwnPage()
  await page.evaluate(async () => {
    const world = await core.createWorld()
    const snapshot = world.snapshot.bind(world)
    const now = performance.now.bind(performance)
    let taken = 0
    performance.now = () => now() + 1000 * taken
    world.snapshot = () => ++taken && snapshot()
    const inspector = render.createInspector(world, panel)
    Object.assign(globalThis, { world, inspector, taken: () => taken })
    world.step(400)
  })
  return page
}

test('arrow keys go from one kept moment to the next, also after a click on the timeline', async () => {
  const page = await openSparse()
  await eventually(() => page.getByLabel('Timeline').getAttribute('max')).toBe('400')
  await page.getByLabel('Timeline').click()
  const ticks = [await page.evaluate(() => world.tick)]
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'PageDown', 'ArrowLeft']) {
    await page.keyboard.press(key)
    ticks.push(await page.evaluate(() => world.tick))
  }
  expect(ticks).toEqual([120, 240, 360, 400, 400, 360, 0, 0])
})

test("in a page of one's own, a hidden inspector takes no snapshots, and neither it nor a disposed one leaves the world stuck", async () => {
  const page = await openSparse()
  await press(page, 'Pause')
  const taken = await page.evaluate('inspector.hidden = true, taken()')
  expect(await page.evaluate('world.step(500), taken()')).toBe(taken)
  await press(page, 'Resume')
  expect(await page.evaluate(() => world.paused)).toBe(false)
  await page.evaluate('inspector.hidden = false')
  await press(page, 'Pause')
  expect(await page.evaluate(() => inspector.dispose() ?? world.paused)).toBe(false)
})
