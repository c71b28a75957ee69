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

test("an Alt-click on the fighter's sword picks the fighter, and autoplay goes on", async () => {
  const page = await openGallery('#fighter')
  const fighter = await page.evaluate(() => {
    const { world, stage, inspector } = murmura.player
    const fighter = world.find('Player')
    const sword = fighter + 1
    world.timeScale = 0
    const inFront = stage.camera.position.clone().lerp(world.get(fighter, murmura.Position), 0.95)
    world.set(sword, murmura.Position, { ...inFront })
    world.restore(world.snapshot())
    inspector.selected = undefined
    return fighter
  })
  const { x, y } = await pointOf(page, 'Player')
  await page.keyboard.down('Alt')
  const picks = []
  while (picks.length < 2) {
    await page.mouse.click(x, y)
    picks.push(await page.evaluate(() => murmura.player.inspector.selected))
  }
  expect(picks).toEqual([fighter, fighter + 1])
  expect(await page.evaluate(() => murmura.player.stage.input.autoplaying)).toBe(true)
})
