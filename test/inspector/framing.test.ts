import { expect } from 'vitest'
import { openGallery, PHONE, photograph, pointOf, press, test, until } from './support/pages.ts'

declare const murmura: any

test('brick-arena leaves a player who stands at the start in peace', async () => {
  const page = await openGallery('#brick-arena')
  await page.keyboard.down('r')
  await until(page, () => murmura.player.world.input.down('KeyR'))
  await page.keyboard.up('r')
  const [spawned, hits] = await page.evaluate(() => {
    const { world, run } = murmura.player
    const counts = Array.from({ length: 400 }, () => world.step() ?? world.entityCount)
    return [Math.max(...counts) - Math.min(...counts), run.scenario.counters(world).hits]
  })
  expect({ spawned, hits }).toEqual({ spawned: 0, hits: 0 })
})

test.each([
  ['desktop', {}],
  ['phone', PHONE],
  ['sideways', { ...PHONE, viewport: { width: 780, height: 390 } }],
])('at %s width the fighter is in the picture from wall to wall', async (width, options) => {
  const page = await openGallery('#fighter', options)
  await press(page, 'Pause')
  expect((await pointOf(page, 'Player')).isInView).toBe(true)
  await photograph(page, `fighter-${width}`)
  for (const x of [-10, 10]) {
    await page.evaluate(
      (x) => murmura.player.world.set(murmura.player.world.find('Player'), murmura.Position, { x }),
      x,
    )
    expect((await pointOf(page, 'Player', 3.7)).isInView).toBe(true)
  }
})

test('at phone width no panel covers the picture, and a tap lands where it points', async () => {
  const page = await openGallery('#point-and-click', PHONE)
  await press(page, 'Inspector')
  await page.locator('#controls kbd').first().waitFor()
  const picture = (await page.locator('#stage canvas').boundingBox())!
  expect(picture.height).toBeGreaterThan(250)
  for (const panel of ['#figures', '#controls', '#inspector'])
    expect((await page.locator(panel).boundingBox())!.y).toBeGreaterThanOrEqual(picture.y + picture.height - 1)
  await photograph(page, 'phone-inspector')
  await press(page, 'Inspector')

  const ground = await pointOf(page, 'route')
  const aimed = { x: ground.x - 130, y: ground.y + 50 }
  await page.touchscreen.tap(aimed.x, aimed.y)
  await until(page, () => !murmura.player.stage.input.autoplaying)
  await page.evaluate(() => murmura.player.world.step(3))
  const marker = await pointOf(page, 'marker')
  expect(Math.hypot(marker.x - aimed.x, marker.y - aimed.y)).toBeLessThan(4)
})
