import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { noBrowser } from './support/browser.ts'
import { buildSite, type Site } from './support/site.ts'

declare const core: typeof import('murmura')
declare const render: typeof import('murmura/render')
declare const three: typeof import('three')
declare const box: HTMLElement
declare const panel: HTMLElement
declare const world: import('murmura').World
/** Draws the square from -10 to 10 in a scene of the user's own, and gives the colour at each point. */
declare function colorsAt(view: import('murmura/render').View, ...points: number[][]): string[]

describe.skipIf(noBrowser)('in Chromium', () => {
  let site: Site
  let page: Page
  let problems: string[]
  beforeAll(async () => {
    site = await buildSite(join(import.meta.dirname, 'fixtures/library-page'))
  })
  afterAll(() => site.close())
  beforeEach(async () => {
    ;({ page, problems } = await site.open())
    await page.evaluate(() => {
      const renderer = new three.WebGLRenderer()
      renderer.setSize(200, 200)
      const camera = new three.OrthographicCamera(-10, 10, 10, -10, -50, 50)
      const scene = new three.Scene().add(new three.AmbientLight(0xffffff, Math.PI))
      const colorsAt = (view: any, ...points: number[][]) => {
        view.update()
        renderer.render(scene.add(view.object), camera)
        const gl = renderer.getContext()
        return points.map(([x, y]) => {
          const pixel = new Uint8Array(4)
          gl.readPixels(100 + x * 10, 100 + y * 10, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
          return [...'rgb'].filter((_, channel) => pixel[channel] > 128).join('')
        })
      }
      Object.assign(globalThis, { colorsAt })
    })
  })
  afterEach(async () => {
    await page.close()
    expect(problems).toEqual([])
  })

  test.each([
    ['records', 1, 'box'],
    ['columns', 2000, 'box'],
    ['columns', 2000, 'dot'],
  ])('drawn from %s (%i of %s), entities move between ticks and never smear', async (_, count, shape) => {
    const seen = await page.evaluate(
      async ([count, shape]) => {
        const { createWorld, Hidden, Look, motion, Position, system, Teleported, Velocity } = core
        const look = (color: number) => Look({ shape, color, size: 1 })
        let action = () => {}
        const world = await createWorld({
          tickRate: 1,
          plugins: [motion()],
          systems: [system('act', () => () => action())],
        })
        world.spawnMany(count, Position({ y: 99 }), look(0xffffff))
        const mover = world.spawn(Position({ x: -8, y: 6 }), Velocity({ x: 16 }), look(0xff0000))
        const [jumper, reused, hidden] = [2, -2, -6].map((y) => world.spawn(Position({ x: -8, y }), look(0x00ff00)))
        const view = render.createView(world)
        action = () => {
          world.add(jumper, Position({ x: 8 }), Teleported)
          world.despawn(reused)
          world.add(hidden, Hidden)
        }
        world.advance(1.5)
        if (world.spawn(Position({ x: 8, y: -2 }), look(0x0000ff)) !== reused || !world.alive(mover))
          throw new Error('no reuse')
        const hash = world.hash()
        const rows = [6, 2, -2, -6].map((y) => colorsAt(view, [-8, y], [0, y], [8, y]))
        return { rows, unchanged: world.hash() === hash }
      },
      [count, shape] as const,
    )
    expect(seen).toEqual({
      rows: [
        ['', 'r', ''],
        ['', '', 'g'],
        ['', '', 'b'],
        ['', '', ''],
      ],
      unchanged: true,
    })
  })

  test("rotation, scale, a user's shapes, followers and debug layers are drawn, and can be picked", async () => {
    const seen = await page.evaluate(async () => {
      const { createWorld, Look, math, Position, Rotation, Scale } = core
      const world = await createWorld()
      const texture = new three.DataTexture(new Uint8Array([0, 255, 255, 255]), 1, 1)
      texture.needsUpdate = true
      const slab = { geometry: new three.BoxGeometry(), material: new three.MeshBasicMaterial() }
      const view = render.createView(world, { shapes: { slab, badge: { sprite: texture } } })
      const bar = world.spawn(
        Position,
        Scale({ x: 12 }),
        Rotation(math.rotation({ z: Math.PI / 4 })),
        Look({ shape: 'slab', color: 0xff0000 }),
      )
      world.spawn(Position({ x: 8 }), Look({ shape: 'badge' }))
      const leader = world.spawn(Position({ x: -8 }))
      view.follow(leader, new three.Mesh(slab.geometry, slab.material))
      world.debugLayers.push({
        name: 'patch',
        draw: (pen) => pen.triangle([-2, -9, 0, 2, -9, 0, 0, -6, 0], 0x0000ff, 1),
      })
      const points = [
        [4, 4],
        [4, 0],
        [8, 0],
        [-8, 0],
        [0, -8],
      ]
      const before = colorsAt(view, ...points)
      world.despawn(leader)
      view.showLayer('patch')
      const camera = new three.OrthographicCamera(-10, 10, 10, -10, 1, 99).translateZ(50)
      camera.updateMatrixWorld()
      return {
        before,
        after: colorsAt(view, ...points),
        picked: [view.pick(camera, 0.7, 0.3) === bar, view.pick(camera, 0.3, 0.3)],
      }
    })
    expect(seen).toEqual({
      before: ['r', '', 'gb', 'rgb', ''],
      after: ['r', '', 'gb', '', 'b'],
      picked: [true, undefined],
    })
  })

  test('keys, pointer, touch and gamepads reach the world', async () => {
    ;({ page, problems } = await page.close().then(() => site.open('', { hasTouch: true })))
    await page.evaluate(async () => {
      const world = await core.createWorld()
      const pad = { buttons: [{ pressed: true, value: 1 }], axes: [0.5, -1] }
      navigator.getGamepads = () => [pad as any]
      Object.assign(globalThis, { world, connection: render.connectInput(world, box) })
    })
    const tick = () =>
      page.evaluate(() => {
        ;(globalThis as any).connection.update()
        world.step()
        const { input } = world
        const held = (['KeyW', 'MouseLeft', 'MouseRight', 'Pad0.South'] as const).filter(
          (each) => input.down(each) || input.pressed(each),
        )
        return {
          held,
          pointer: [input.pointer.x, input.pointer.y, input.pointer.wheel],
          typed: input.typed,
          stick: input.value('Pad0.LeftY'),
          width: input.viewport.width,
        }
      })
    await page.keyboard.down('w')
    await page.mouse.move(50, 150)
    await page.mouse.down({ button: 'right' })
    expect(await tick()).toEqual({
      held: ['KeyW', 'MouseRight', 'Pad0.South'],
      pointer: [0.25, 0.75, 0],
      typed: 'w',
      stick: 1,
      width: 200,
    })
    await page.mouse.up({ button: 'right' })
    await page.evaluate(() => dispatchEvent(new Event('blur')))
    await page.touchscreen.tap(100, 50)
    expect(await tick()).toMatchObject({ held: ['MouseLeft', 'Pad0.South'], pointer: [0.5, 0.25, 0] })
  })

  test('sound, vibration and cursor requests are carried out', async () => {
    await page.evaluate(async () => {
      const log: string[] = []
      const world = await core.createWorld()
      const start = AudioBufferSourceNode.prototype.start
      AudioBufferSourceNode.prototype.start = function () {
        log.push(`sound ${this.buffer?.length} ${this.loop}`)
        start.call(this)
      }
      const playEffect = async (_: string, { duration }: any) => log.push(`rumble ${duration}`)
      navigator.getGamepads = () => [{ vibrationActuator: { playEffect } } as any]
      box.requestPointerLock = async () => void log.push('lock')
      render.connectRequests(world, box, {
        sounds: (name) => new AudioBuffer({ length: name.length, sampleRate: 8000 }),
      })
      world
        .events(core.SoundRequest)
        .emit({ action: 'loop', sound: 'engine', source: world.spawn(core.Position), spatial: true })
      world.events(core.VibrationRequest).emit({ seconds: 0.25 })
      world.events(core.CursorRequest).emit({ mode: 'hidden' })
      world.step()
      log.push(box.style.cursor)
      world.events(core.CursorRequest).emit({ mode: 'locked' })
      world.step()
      Object.assign(globalThis, { log })
    })
    await page.mouse.click(10, 10)
    expect(await page.evaluate(() => (globalThis as any).log)).toEqual(['rumble 250', 'none', 'sound 6 true', 'lock'])
  })

  test('the inspector steps, picks, edits, saves and loads, and only edits change the world', async () => {
    await page.evaluate(async () => {
      const { component, createWorld, f32, Look, motion, named, oneOf, Position, Velocity } = core
      const view = () => ({ label: '<img src=x>', state: 'active' as const })
      const Mood = component('Mood', { level: f32(0.123456789), kind: oneOf(['calm', 'angry']) }, { describe: view })
      const world = await createWorld({ plugins: [motion()] })
      world.spawn(Position({ x: -5 }), Look)
      world.spawn(named('<b>boss</b>'), Position({ x: 5 }), Velocity({ y: 1 }), Look({ size: 3 }), Mood)
      world.paused = true
      const stage = render.createStage(world, box, { framing: { plane: 'xy', size: [20, 20] } })
      render.createInspector(world, panel, { stage })
      Object.assign(globalThis, { world, stage })
    })
    const hash = () => page.evaluate(() => world.hash())
    await page.getByRole('button', { name: 'Step' }).click()
    const stepped = await hash()
    await page.mouse.click(50, 100)
    await page.getByText('entity 1', { exact: true }).waitFor()
    await page.mouse.click(150, 100)
    await page.getByText('entity 2 "<b>boss</b>"').waitFor()
    await page.getByText('<img src=x>').waitFor()
    await page.getByRole('button', { name: 'Mood' }).click()
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save' }).click(),
    ])
    expect([await hash(), await page.evaluate(() => world.tick)]).toEqual([stepped, 1])

    const x = page.locator('.tp-lblv', { hasText: /^x$/ }).locator('input:visible')
    await x.fill('7')
    await x.press('Enter')
    expect(await page.evaluate(() => world.get(2, core.Position).x)).toBe(7)
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') })
    await page.getByRole('alert').getByText('notes.txt').waitFor()
    await page.locator('input[type=file]').setInputFiles(await download.path())
    await expect.poll(hash).toBe(stepped)
    await page.evaluate(() => world.dispose())
    expect(await page.evaluate(() => [box.children.length, panel.children.length])).toEqual([0, 0])
  })

  test('the inspector shows relations both ways, as links', async () => {
    await page.evaluate(async () => {
      const { createWorld, named, relation, u16 } = core
      const Holds = relation('Holds', { fields: { amount: u16(1) } })
      const Fears = relation('Fears', { onTargetGone: 'keep' })
      const world = await createWorld()
      const [gold, wolf] = [world.spawn(named('<i>gold</i>')), world.spawn()]
      world.spawn(named('chest'), Holds(gold, { amount: 50 }), Fears(wolf))
      world.spawnMany(10, Holds(gold))
      world.despawn(wolf)
      render.createInspector(world, panel)
    })
    const text = () => page.locator('.murmura-row:has(.murmura-link)').innerText()
    await page.getByLabel('Entity').fill('3')
    await page.getByLabel('Entity').press('Enter')
    await expect.poll(text).toMatch(/Fears →\s+its target is gone\s+Holds →\s+entity 1 "<i>gold<\/i>"\s+amount 50/)
    await page.getByRole('button', { name: 'entity 1 "<i>gold</i>"' }).click()
    await expect.poll(text).toMatch(/^Holds ←\s+entity 3 "chest"\s+amount 50.*and 3 more$/s)
  })

  test('a stage looks through the active camera entity', async () => {
    const position = await page.evaluate(async () => {
      const world = await core.createWorld()
      world.spawn(core.Camera, core.Position({ y: 3, z: 9 }))
      let drawn = () => {}
      const stage = render.createStage(world, box, { onFrame: () => drawn() })
      await new Promise<void>((resolve) => {
        drawn = resolve
      })
      return stage.camera.position.toArray()
    })
    expect(position).toEqual([0, 3, 9])
  })

  test('300 worlds can be made and disposed in one page', async () => {
    const made = await page.evaluate(async () => {
      const worlds = []
      while (worlds.length < 300) {
        const world = await core.createWorld({ plugins: [core.motion()] })
        world.spawnMany(100, core.Position, core.Look)
        render.createView(world).update()
        world.step()
        world.dispose()
        worlds.push(world)
      }
      return worlds.length
    })
    expect(made).toBe(300)
  })

  test("a scenario's autoplay stops when the player presses a key", async () => {
    await page.evaluate(async () => {
      const world = await core.startScenario(core.scenario('demo', { autoplay: ({ input }) => input.press('KeyA') }))
      const connection = render.connectInput(world, document.body)
      const held = () => {
        connection.update()
        world.step()
        return (['KeyA', 'KeyD'] as const).filter((key) => world.input.down(key))
      }
      Object.assign(globalThis, { held })
    })
    expect(await page.evaluate('held()')).toEqual(['KeyA'])
    await page.keyboard.down('KeyD')
    expect(await page.evaluate('held()')).toEqual(['KeyD'])
  })

  test('threads run in an isolated page, and elsewhere the world says why not', async () => {
    const run = (target: Page) =>
      target.evaluate(async () => {
        const world = await core.createWorld({ capacity: 300_000, threads: 2, plugins: [core.motion()] })
        world.spawnMany(300_000, core.Position, core.Velocity({ x: 0.3 }))
        world.step(100)
        const result = { ...world.threads, hash: world.hash() }
        world.dispose()
        return result
      })
    const isolated = await site.open('', { isolated: true })
    const [alone, together] = [await run(page), await run(isolated.page)]
    await isolated.page.close()
    expect(alone).toEqual({ count: 1, note: expect.stringContaining('not cross-origin isolated'), hash: together.hash })
    expect([together.count, isolated.problems]).toEqual([2, []])
  })
})
