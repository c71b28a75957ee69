import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { createWorld, inspectSave, Position, saveWorld, scenario, startScenario } from 'murmura'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { drop, eventually, openGallery, openOwnPage, photograph, press, test, until } from './support/pages.ts'

declare const [murmura, core, render, box, panel, world, stage]: any[]

const RELEASED = join(import.meta.dirname, '../fixtures/released/scenarios')

async function save(page: Page): Promise<{ name: string; mimeType: string; buffer: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')])
  const bytes = await buffer(await download.createReadStream())
  return { name: download.suggestedFilename(), mimeType: 'application/octet-stream', buffer: bytes }
}

const state = (page: Page) =>
  page.evaluate(() => {
    const { run, world, stage } = murmura.player
    return { name: run?.demo.name, tick: world?.tick, paused: world?.paused, autoplaying: stage?.input.autoplaying }
  })

test("Load opens the save's own demo and count, paused", async () => {
  const page = await openGallery('#evacuation?count=100')
  await press(page, 'Pause')
  const [tick, hash] = await page.evaluate(() => [murmura.player.world.tick, murmura.player.world.hash()])
  const file = await save(page)
  expect(file.name).toBe(`evacuation-count-100-tick-${tick}.murmura`)
  await page.getByRole('link', { name: 'evacuation' }).click()
  await until(page, () => murmura.player.world?.entityCount > 1000)
  await page.locator('#inspector input[type=file]').first().setInputFiles(file)
  await eventually(() => state(page)).toEqual({ name: 'evacuation', tick, paused: true, autoplaying: false })
  expect(await page.evaluate(() => murmura.player.world.hash())).toBe(hash)
  const figure = async (name: string) => Number(await page.locator(`#figures dt:text-is("${name}") + dd`).textContent())
  expect((await figure('inside')) + (await figure('out'))).toBe(100)
  expect([await page.locator('#count').inputValue(), new URL(page.url()).hash]).toEqual([
    '100',
    '#evacuation?count=100',
  ])
  await photograph(page, 'loaded')
})

test('every released save and recording opens when it is dropped, and runs on', async () => {
  const page = await openGallery('#bullet-hell?count=100', {
    viewport: { width: 500, height: 500 },
    deviceScaleFactor: 0.25,
  })
  for (const file of readdirSync(RELEASED)) {
    const bytes = readFileSync(join(RELEASED, file))
    const { scenario, tick, entities } = inspectSave(bytes)
    // A save is known by its contents.
    await drop(page, `${file}.bin`, bytes)
    await page.getByText(`Loaded from ${file}.bin`).or(page.locator('#message.problem')).waitFor()
    expect(await page.locator('#message').textContent()).toBe('')
    expect(await state(page)).toEqual({ name: scenario!.name, tick, paused: true, autoplaying: false })
    expect(await page.evaluate(() => murmura.player.world.entityCount)).toBe(entities)
    await press(page, 'Resume')
    await until(page, (tick) => murmura.player.world.tick > tick, tick)
  }
}, 400_000)

test('a save that is cut short or is of another scenario is refused; one that names none opens where it fits', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  await page.evaluate(() => void Object.assign(murmura, { first: murmura.player.world }))
  await drop(page, 'cut.murmura', readFileSync(join(RELEASED, 'boss.save')).subarray(0, 900), '#stage canvas')
  await page
    .locator('#message')
    .getByText(/cut\.murmura.*truncated/)
    .waitFor()
  await drop(page, 'moths.murmura', saveWorld(await startScenario(scenario('moths', {}))))
  await page
    .locator('#message')
    .getByText(/"moths", which is not one of these demos/)
    .waitFor()
  await drop(page, 'slow.murmura', saveWorld(await createWorld({ tickRate: 7 })))
  await page
    .locator('#message')
    .getByText(/slow\.murmura.*7 ticks a second/)
    .waitFor()
  expect(await page.evaluate(() => murmura.player.world === murmura.first && !murmura.first.paused)).toBe(true)

  const plain = await createWorld()
  plain.spawn(Position)
  plain.step(77)
  await drop(page, 'plain.murmura', saveWorld(plain))
  await eventually(() => state(page)).toEqual({ name: 'bullet-hell', tick: 77, paused: true, autoplaying: false })
})

test("in a page of one's own, a save with other parameters asks first; a dropped one pauses and ends autoplay", async () => {
  const page = await openOwnPage()
  const start = (count: number) =>
    page.evaluate(async (count) => {
      ;(globalThis as any).world?.dispose()
      const hall = core.scenario('a/hall', { params: { count: 1 }, autoplay: ({ input }: any) => input.press('KeyA') })
      const world = await core.startScenario(hall, { params: { count } })
      const stage = render.createStage(world, box)
      render.createInspector(world, panel, { stage })
      Object.assign(globalThis, { world, stage })
    }, count)
  const now = () => page.evaluate(() => [world.paused, stage.input.autoplaying])
  await start(100)
  const file = await save(page)
  expect(file.name).toMatch(/^a-hall-count-100-tick-\d+\.murmura$/)
  await drop(page, file.name, file.buffer, 'canvas')
  await eventually(now).toEqual([true, false])

  await start(1200)
  await drop(page, file.name, file.buffer, '.murmura-inspector')
  await page.getByText('was saved with count 100, but this world has count 1200').waitFor()
  expect(await now()).toEqual([false, true])
  await press(page, 'load it anyway')
  await eventually(now).toEqual([true, false])
})
