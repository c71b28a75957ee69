import { expect } from 'vitest'
import { eventually, openGallery, openOwnPage, photograph, pointOf, press, test } from './support/pages.ts'

declare const [murmura, core, render, box, panel, inspector]: any[]

test.each([
  ['boss', 'boss', 0],
  ['point-and-click', 'hero', 1],
])('paused in %s, a click on the %s picks it and not a part of it', async (demo, name, above) => {
  const page = await openGallery(`#${demo}`)
  await press(page, 'Pause')
  await page.evaluate(() => Object.assign(murmura.player.inspector, { selected: undefined }) && undefined)
  const { x, y } = await pointOf(page, name, above)
  await page.mouse.click(x, y)
  const wanted = await page.evaluate((name) => murmura.player.world.find(name), name)
  await eventually(() => page.evaluate(() => murmura.player.inspector.selected)).toBe(wanted)
  await photograph(page, `picked-${name}`)
})

test('further clicks reach the part and what lies behind, and a halo hides nothing', async () => {
  const page = await openOwnPage()
  await page.evaluate(async () => {
    const { child, Look, named, Position } = core
    const world = await core.createWorld()
    world.spawn(named('ship'), Position, child(Position, Look({ shape: 'box', size: 2 })))
    world.spawn(Position, Look({ shape: 'glow', size: 9 }))
    world.spawn(Position({ z: -9 }), Look({ shape: 'box', size: 5 }))
    world.paused = true
    const stage = render.createStage(world, box, { framing: { plane: 'xy', size: [20, 20] } })
    Object.assign(globalThis, { inspector: render.createInspector(world, panel, { stage }) })
    await new Promise(requestAnimationFrame)
  })
  const picks = []
  while (picks.length < 5) {
    await page.mouse.click(100, 100)
    picks.push(await page.evaluate(() => inspector.selected))
  }
  expect(picks).toEqual([1, 2, 3, 4, 1])
})

test('an Alt-click picks without ending autoplay', async () => {
  const page = await openGallery('#fighter')
  await page.locator('#stage canvas').click({ modifiers: ['Alt'] })
  expect(await page.evaluate(() => murmura.player.stage.input.autoplaying)).toBe(true)
})
