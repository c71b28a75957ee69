import { expect } from 'vitest'
import { eventually, openGallery, openOwnPage, press, test, until } from './support/pages.ts'

declare const [murmura, core, render, box, panel, world]: any[]

test('Space presses a focused button, and after a click on one it is the game’s again', async () => {
  const page = await openGallery('#fighter')
  const isAutoplaying = () => page.evaluate(() => murmura.player.stage.input.autoplaying)
  await page.getByRole('button', { name: 'Pause' }).focus()
  await page.keyboard.press('Space')
  expect([await page.evaluate(() => murmura.player.world.paused), await isAutoplaying()]).toEqual([true, true])
  await press(page, 'Resume')
  await press(page, 'Inspector')
  await page.keyboard.down('Space')
  await until(page, () => murmura.player.world.input.down('Space'))
  await page.keyboard.up('Space')
  expect([await page.locator('#inspector').isVisible(), await isAutoplaying()]).toEqual([false, false])
})

test('the source pane scrolls with the keys', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  const scrolled = () => page.locator('#source').evaluate((pane) => pane.scrollTop)
  await press(page, 'Source')
  await page.locator('#code').getByText('scenario').first().waitFor()
  for (const key of ['ArrowDown', 'PageDown', 'Space']) {
    const before = await scrolled()
    await page.keyboard.press(key)
    await eventually(scrolled).toBeGreaterThan(before)
  }
  expect(await page.evaluate(() => murmura.player.stage.input.autoplaying)).toBe(true)
})

test('Count keeps the focus, and Count, Threads and the panes outlast a reload', async () => {
  const before = () => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 })
  const page = await openGallery('#bullet-hell?count=100', { isolated: true, before })
  await page.locator('#count').focus()
  for (const count of [101, 102]) {
    await page.keyboard.press('ArrowUp')
    await until(page, (count) => murmura.player.run?.params.count === count, count)
  }
  expect(await page.evaluate(() => document.activeElement?.id)).toBe('count')
  await page.getByLabel('Threads').selectOption('2')
  await until(page, () => murmura.player.world?.threads.count === 2)
  await press(page, 'Inspector')
  await page.reload()
  await until(page, () => murmura.player.world?.threads.count === 2 && murmura.player.run.params.count === 102)
  expect(await page.locator('#inspector').isVisible()).toBe(false)
  await page.getByRole('link', { name: 'boss' }).click()
  await eventually(async () => new URL(page.url()).hash).toBe('#boss?threads=2')
})

test("in a long page of one's own, the game has the keys that the page has no use for", async () => {
  const page = await openOwnPage()
  await page.evaluate(async () => {
    panel.innerHTML =
      '<button>Go</button><a href="#a">Link</a><input type="checkbox"><input type="range"><input type="text">' +
      '<div id="notes" style="height: 60px; overflow: auto"><p style="height: 900px; margin: 0">Notes</p></div>' +
      '<article style="height: 3000px">Article</article>'
    const world = await core.createWorld()
    render.connectInput(world, box)
    Object.assign(globalThis, { world })
  })
  const takenByGame = async () => {
    const taken = []
    for (const key of ['KeyW', 'ArrowLeft', 'Space']) {
      await page.keyboard.press(key)
      if (await page.evaluate((key) => world.step() ?? world.input.pressed(key), key)) taken.push(key)
    }
    return taken.join(' ')
  }
  expect(await takenByGame()).toBe('KeyW ArrowLeft Space')
  for (const [selector, wanted] of [
    ['button', 'KeyW ArrowLeft'],
    ['a', 'KeyW ArrowLeft Space'],
    ['[type=checkbox]', 'KeyW ArrowLeft'],
    ['[type=text]', ''],
  ]) {
    await page.locator(selector).focus()
    expect([selector, await takenByGame()]).toEqual([selector, wanted])
  }
  await page.locator('#notes').click()
  expect(await takenByGame()).toBe('KeyW')
  await eventually(() => page.locator('#notes').evaluate((notes) => notes.scrollTop)).toBeGreaterThan(0)
  await page.locator('#box').click()
  expect([await takenByGame(), await page.evaluate(() => scrollY)]).toEqual(['KeyW ArrowLeft Space', 0])
  await page.evaluate(() => scrollTo(0, 1000))
  expect(await takenByGame()).toBe('KeyW')
})
