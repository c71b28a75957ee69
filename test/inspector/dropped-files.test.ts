import { expect } from 'vitest'
import { drop, eventually, openGallery, photograph, press, test, until } from './support/pages.ts'

declare const murmura: any

const pattern = (label: string, body: string) => `<bulletml><action label="${label}">${body}</action></bulletml>`
const ROOM = 'POLYGON ((0 0, 12 0, 12 10, 0 10, 0 0))'

test('a broken file gives its reason, and the demo plays on', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  await page.evaluate(() => void Object.assign(murmura, { first: murmura.player.world }))
  for (const [name, text, reason] of [
    ['bad.json', '{ "type": "cirlce" }', /bad\.json/],
    ['empty.xml', '', /empty\.xml/],
    ['main.xml', pattern('main', '<fire><bullet/></fire>'), /main\.xml fires nothing.*Rename one, such as "main"/],
    ['endless.xml', pattern('top', '<actionRef label="top"/>'), /endless\.xml/],
    ['room.wkt', ROOM, /room\.wkt has no exits/],
  ] as const) {
    await drop(page, name, text)
    await page.locator('#message').getByText(reason).waitFor()
    const tick = await page.evaluate(() => murmura.first.tick)
    await until(page, (tick) => murmura.player.world === murmura.first && murmura.first.tick > tick, tick)
    expect([await page.title(), new URL(page.url()).hash]).toEqual(['bullet-hell · Murmura', '#bullet-hell?count=100'])
  }
  await photograph(page, 'broken-file')
  expect(await page.locator('#exits').isVisible()).toBe(true)
  await press(page, 'Close the message')
  expect([await page.locator('#exits').isVisible(), await page.locator('#count').inputValue()]).toEqual([false, '100'])
})

test('a pattern that never fires says so', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  await drop(page, 'quiet.xml', pattern('top', '<wait>9</wait>'))
  await eventually(() => page.locator('#description').textContent()).toMatch(/fires nothing in its first 5 s/)
})

test("a save of a dropped plan opens with that plan's exits", async () => {
  const page = await openGallery('#bullet-hell?count=100')
  await drop(page, 'room.wkt', ROOM)
  await page.locator('#exits').fill('0 0 1 2')
  await page.keyboard.press('Enter')
  await eventually(() => page.title()).toMatch(/^room/)
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')])
  const bytes = Buffer.concat(await (await download.createReadStream()).toArray())
  await page.getByRole('link', { name: 'fighter' }).click()
  await drop(page, download.suggestedFilename(), bytes)
  await page.getByText('Loaded from room').waitFor()
  expect(await page.locator('#exits').inputValue()).toBe('0 0 1 2')
})
