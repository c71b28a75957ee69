import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Scenario, startScenario } from 'murmura'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { noBrowser } from './support/browser.ts'
import { buildSite, type Site } from './support/site.ts'

declare const murmura: any

const folder = join(import.meta.dirname, '../demos/scenarios')
const scenarios: Scenario[] = await Promise.all(
  readdirSync(folder).map(
    async (entry) => (await import(join(folder, entry, entry.endsWith('.ts') ? '' : 'index.ts'))).default,
  ),
)
/** Only the frames that a test looks at are drawn. */
const FEW_PIXELS = { deviceScaleFactor: 0.5, draws: false }
const smallParams = ({ params }: Scenario) =>
  params.count === undefined ? {} : { count: Math.min(params.count as number, 300) }
const addressOf = (scenario: Scenario) => `#${scenario.name}?${new URLSearchParams(smallParams(scenario) as any)}`

const until = (page: Page, condition: () => unknown) =>
  expect.poll(() => page.evaluate(condition), { timeout: 90_000 }).toBeTruthy()
const playing = (page: Page) => until(page, () => murmura.player.stage && murmura.player.world.tick > 2)

const dropOn = (page: Page, name: string, text: string) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      dispatchEvent(new DragEvent('drop', { dataTransfer }))
    },
    [name, text],
  )

/** Steps, draws, and gives the pixels with how many colours they have. */
const picture = (page: Page, ticks: number) =>
  page.evaluate((ticks) => {
    const { world, stage } = murmura.player
    world.step(ticks)
    stage.view.update()
    Object.assign(globalThis, { isDrawing: true })
    stage.renderer.render(stage.scene, stage.camera)
    Object.assign(globalThis, { isDrawing: false })
    const gl = stage.renderer.getContext()
    const bytes = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4)
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
    const pixels = new Int32Array(bytes.buffer)
    return { colors: new Set(pixels).size, digest: pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0) }
  }, ticks)

describe.skipIf(noBrowser)('the gallery', () => {
  let site: Site
  beforeAll(async () => {
    site = await buildSite()
  })
  afterAll(() => site.close())

  test.each(scenarios)(
    '$name draws, answers input, scrubs back, and agrees with Node',
    async (scenario) => {
      const { page, problems } = await site.open(addressOf(scenario), FEW_PIXELS)
      onTestFinished(() => page.close())
      await playing(page)
      await page.getByRole('button', { name: 'Pause' }).click()
      await page.evaluate(() =>
        murmura.player.world.debugLayers.map(({ name }: any) => murmura.player.stage.view.showLayer(name)),
      )
      const [first, second] = [await picture(page, 1), await picture(page, 45)]
      expect(first.colors).toBeGreaterThan(20)
      expect(second.digest).not.toBe(first.digest)

      const hashes = await page.evaluate(() => {
        const { world } = murmura.player
        return Object.fromEntries(
          Array.from({ length: 130 }, () => (world.step() as any) ?? [world.tick, world.hash()]),
        )
      })
      const last = Math.max(...Object.keys(hashes).map(Number))
      await expect.poll(() => page.getByLabel('Timeline').getAttribute('max')).toBe(String(last))
      await page.getByLabel('Timeline').fill(String(last - 5))
      const [tick, hash] = await page.evaluate(() => [murmura.player.world.tick, murmura.player.world.hash()])
      expect([tick <= last - 5, hash]).toEqual([true, hashes[tick]])

      await page.getByRole('button', { name: 'Resume' }).click()
      const middle = (await page.locator('#stage canvas').boundingBox())!
      await page.mouse.move(middle.x + middle.width * 0.45, middle.y + middle.height * 0.55)
      if (scenario.controls === undefined) {
        const camera = () =>
          page.evaluate(() => [...murmura.player.stage.camera.position, murmura.player.stage.camera.zoom].join())
        const before = await camera()
        await page.mouse.wheel(0, -300)
        await expect.poll(camera, { timeout: 30_000 }).not.toBe(before)
      } else {
        // The same ticks from the same moment must end differently with the player's hands on the controls.
        await page.keyboard.press('F8')
        const playOn = () =>
          page.evaluate(() => {
            const { world, stage } = murmura.player
            world.restore(Object.assign(murmura, { start: murmura.start ?? world.snapshot() }).start)
            stage.input.update()
            world.step(90)
            const { Position } = murmura
            return world
              .query(Position)
              .ids()
              .reduce((sum: number, id: number) => sum + id * world.get(id, Position).x, 0)
          })
        const idle = await playOn()
        expect(await playOn()).toBe(idle)
        await page.keyboard.down('1, 2, 3' in scenario.controls ? '1' : 'd')
        if (Object.keys(scenario.controls).some((keys) => /^(left )?click/i.test(keys))) await page.mouse.down()
        expect(await playOn()).not.toBe(idle)
      }

      const params = smallParams(scenario)
      const inBrowser = await page.evaluate(
        async ([name, params]) => {
          murmura.player.stop()
          const world = await murmura.startScenario(
            await murmura.demos.find((demo: any) => demo.name === name).load(),
            { params },
          )
          world.step(120)
          return world.hash()
        },
        [scenario.name, params],
      )
      await page.close()
      const world = await startScenario(scenario, { params })
      world.step(120)
      expect([inBrowser, problems]).toEqual([world.hash(), []])
      world.dispose()
    },
    240_000,
  )

  test('switching demos leaves no world, canvas or listener behind', async () => {
    const { page, problems } = await site.open(addressOf(scenarios[0]), { ...FEW_PIXELS, isolated: true })
    const devtools = await page.context().newCDPSession(page)
    const leftovers = async (others: Scenario[]) => {
      for (const scenario of [...others, scenarios[0]]) {
        await page.evaluate((address) => {
          murmura.old = [...(murmura.old ?? []), new WeakRef(murmura.player.world.store(murmura.Position).x.buffer)]
          murmura.player.stop()
          location.hash = `${address}&${murmura.old.length}`
        }, addressOf(scenario))
        await playing(page)
      }
      await devtools.send('HeapProfiler.collectGarbage')
      await devtools.send('HeapProfiler.collectGarbage')
      const { jsEventListeners } = await devtools.send('Memory.getDOMCounters')
      const memories = await page.evaluate(() => murmura.old.filter((ref: WeakRef<object>) => ref.deref()).length)
      return { memories, canvases: await page.locator('#stage canvas').count(), jsEventListeners }
    }
    await playing(page)
    const [before, after] = [await leftovers([]), await leftovers(scenarios.slice(1))]
    await page.close()
    expect([after.memories, after.canvases, problems]).toEqual([0, 1, []])
    expect(after.jsEventListeners).toBeLessThan(before.jsEventListeners + 20)
  }, 400_000)

  test('a dropped file plays, or shows its error as text; the source and count controls work', async () => {
    const { page, problems } = await site.open('#bullet-hell?count=100', FEW_PIXELS)
    await playing(page)
    await page.locator('#count').fill('300')
    await page.locator('#count').press('Enter')
    await until(page, () => murmura.player.world?.capacity === 1300)
    await page.getByRole('button', { name: 'Source' }).click()
    await expect
      .poll(() => page.locator('#code').textContent())
      .toBe(readFileSync(join(folder, 'bullet-hell/index.ts'), 'utf8'))
    const drop = (name: string, text: string) => dropOn(page, name, text)
    await drop('ring.json', '{ "type": "circle", "param": { "radius": 3, "angular_speed": 90 } }')
    await until(page, () => murmura.player.world?.entityCount > 301)
    await drop('rain.xml', '<bulletml><action label="top"><fire><bullet/></fire><wait>2</wait></action></bulletml>')
    await until(page, () => murmura.player.world?.entityCount > 5 && document.title.startsWith('rain.xml'))
    await drop('bad.xml', '<bulletml>\n<action label="top"><fier/></action></bulletml>')
    await page
      .locator('#message')
      .getByText(/bad\.xml:2.*Did you mean "fire"/)
      .waitFor()
    await drop('<i>bad.json', '{ "type": "cirlce", "param": {} }')
    await page
      .locator('#message')
      .getByText(/<i>bad\.json.*circle/s)
      .waitFor()
    await page.close()
    expect(problems).toEqual([])
  })

  test('a dropped plan takes exits, empties, and lies as its drawing does', async () => {
    const { page, problems } = await site.open('#bullet-hell?count=100', FEW_PIXELS)
    await dropOn(page, 'ell.wkt', 'POLYGON ((0 0, 12 0, 12 10, 8 10, 8 4, 0 4, 0 0), (4 1, 5 1, 5 2, 4 2, 4 1))')
    await page.locator('#message').getByText('ell.wkt has no exits').waitFor()
    await page.locator('#exits').fill('8 9 12 10')
    await page.locator('#exits').press('Enter')
    await playing(page)
    await picture(page, 900)
    await page.locator('#figures').getByText('evacuation time').waitFor()
    const exit = await page.evaluate(() => {
      const { renderer, scene, camera } = murmura.player.stage
      Object.assign(globalThis, { isDrawing: true })
      renderer.render(scene, camera)
      const gl = renderer.getContext()
      const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight]
      const bytes = new Uint8Array(width * height * 4)
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
      const isGreen = (at: number) => bytes[4 * at + 1] > 40 + Math.max(bytes[4 * at], bytes[4 * at + 2])
      const lowest = [...Array(width * height).keys()].find(isGreen) ?? NaN
      return { right: (lowest % width) / width, up: lowest / width / height }
    })
    expect(Math.min(exit.right, exit.up)).toBeGreaterThan(0.5)
    await page.close()
    expect(problems).toEqual([])
  })

  test('without WebGL it says so', async () => {
    const before = () => {
      HTMLCanvasElement.prototype.getContext = () => null
    }
    const { page, problems } = await site.open('#bullet-hell?count=100', { before })
    await page.locator('#message').getByText('no WebGL 2').waitFor()
    await page.close()
    expect(problems).toEqual([])
  })
})
