import { expect } from 'vitest'
import { openGallery, photograph, press, test } from './support/pages.ts'

declare const murmura: any

test('Pause stops the world, and Step runs one tick', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  const tick = () => page.evaluate(() => murmura.player.world.tick)
  await press(page, 'Pause')
  const paused = await tick()
  await press(page, 'Step')
  await photograph(page, 'paused')
  expect(await tick()).toBe(paused + 1)
})
