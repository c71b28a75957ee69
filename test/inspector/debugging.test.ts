import type { Page } from 'playwright-core'
import { describe, expect } from 'vitest'
import {
  badges,
  clickNode,
  drawn,
  history,
  openCast,
  openDiagram,
  paneOf,
  play,
  pressInPane,
  tickOf,
  tones,
} from './support/diagrams.ts'
import { eventually, PHONE, photograph, press, test } from './support/pages.ts'

declare const cast: typeof import('../fixtures/library-page/cast.ts')
declare const core: typeof import('murmura')
declare const world: import('murmura').World
declare const inspector: import('murmura/render').Inspector
declare const stage: import('murmura/render').Stage

const selected = (page: Page) =>
  page.evaluate(() => inspector.selected && world.get(inspector.selected, core.Name).value)
const setMood = (page: Page, name: string, value: number) =>
  page.evaluate(([name, value]) => world.set(world.find(name)!, cast.Mood, { value }), [name, value] as const)
const banner = (page: Page) => paneOf(page).getByRole('status').textContent()

async function breakAt(page: Page, node: string, verb: string, whose: 'this' | 'any'): Promise<void> {
  await clickNode(page, node)
  await page.getByLabel(`Break when it ${verb}, for ${whose} entity`).check()
}

/** The x of each entity that has a pin over it, and whether the picture shows any pin. */
const pins = (page: Page) =>
  page.evaluate(() => {
    const places: number[] = []
    const layer = world.debugLayers.find(({ name }) => name === 'highlighted')!
    layer.draw({ line() {}, triangle: (corners) => places.push(corners[0]) })
    stage.view.update()
    stage.renderer.render(stage.scene, stage.camera)
    const gl = stage.renderer.getContext()
    const bytes = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4)
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
    const isSeen = bytes.some((red, at) => at % 4 === 0 && red > 200 && bytes[at + 1] < 110 && bytes[at + 2] > 170)
    return { count: places.length, isSeen }
  })

describe('the whole crowd', () => {
  test.each([
    ['desktop', {}],
    ['phone', PHONE],
  ])('at %s width, a tree counts who is at each node, and a click highlights them', async (width, options) => {
    const page = await openCast(
      () =>
        cast.start((world) => {
          for (let at = 0; at < 400; at++)
            world.spawn(cast.Hunt, cast.actor(`wolf ${at}`, at % 40 >= 30 ? 1 : at % 40 >= 28 ? 2 : 0, at))
        }, true),
      options,
    )
    await openDiagram(page, 'Hunt')
    await pressInPane(page, 'Crowd of 400')
    await pressInPane(page, 'Step')
    await eventually(() => badges(page)).toMatchObject({
      ReactiveSelector: '400',
      Afraid: '✓ 100 ✗ 300',
      Flee: '100',
      Attack: '280 ✗ 20',
      Rest: '20',
    })
    expect(await pins(page)).toEqual({ count: 0, isSeen: false })
    await pressInPane(page, 'Fit')
    await clickNode(page, 'Flee')
    expect(await pins(page)).toEqual({ count: 100, isSeen: true })
    await photograph(page, `crowd-tree-${width}`)
    await setMood(page, 'wolf 0', 1)
    await pressInPane(page, 'Step')
    await paneOf(page).getByText('Hunt.Flee: 101').waitFor()
    await paneOf(page)
      .getByRole('button', { name: /wolf 31/ })
      .click()
    expect(await selected(page)).toBe('wolf 31')
    await pressInPane(page, 'Clear')
    expect(await pins(page)).toEqual({ count: 0, isSeen: false })
  })

  test('statecharts, bricks and graphs count too', async () => {
    const page = await openCast(() =>
      cast.start((world) => {
        for (let at = 0; at < 300; at++)
          world.spawn(cast.Lamp, cast.Sentry, cast.Rise, cast.actor(`guard ${at}`, at < 40 ? 1 : at < 45 ? 4 : 0))
      }),
    )
    const turnTo = async (name: string) => {
      await paneOf(page).getByLabel('Behaviour').selectOption(name)
      await drawn(page, name)
      await pressInPane(page, 'Step')
    }
    await openDiagram(page, 'Sentry')
    await pressInPane(page, 'Crowd of 300')
    await pressInPane(page, 'Step')
    await eventually(() => badges(page)).toMatchObject({ watch: '260', alert: '40', 'ring: Property': '+ 40' })
    await photograph(page, 'crowd-bricks')
    await turnTo('Rise')
    await eventually(() => badges(page)).toEqual({ high: '+ 5', lift: '✓ 5' })
    await page.evaluate(() => {
      for (let e = 1; e <= 7; e++) world.use(cast.Machines).of(cast.Lamp).send(e, 'flip')
    })
    await turnTo('Lamp')
    await eventually(() => badges(page)).toEqual({ Dark: '293', Lit: '7' })
    expect(await page.locator('.caption .badge').allTextContents()).toEqual(['7'])
    await photograph(page, 'crowd-statechart')
  })
})

describe('a breakpoint', () => {
  const pack = () =>
    cast.start((world) => {
      for (let at = 0; at < 300; at++)
        world.spawn(cast.Hunt, cast.Lamp, cast.Sentry, cast.Rise, cast.actor(`wolf ${at}`))
    })

  test('on the status of a node stops for one entity, or for any, and shows how it came about', async () => {
    const page = await openCast(pack)
    await openDiagram(page, 'Hunt')
    await breakAt(page, 'Shoot', 'fails', 'this')
    await setMood(page, 'wolf 200', 3)
    await setMood(page, 'wolf 201', 3)
    expect(await play(page, 40)).toBe(false)

    await page.getByLabel('Break when it fails, for any entity').check()
    await pressInPane(page, 'Close the diagram')
    expect([await play(page, 100), await tickOf(page), await selected(page)]).toEqual([true, 62, 'wolf 200'])
    await eventually(() => banner(page)).toMatch(/^Stopped: Shoot failed, for .*wolf 200.* and 1 more\.$/)
    expect(await tones(page)).toMatchObject({ Afraid: 'failure', Aim: 'success', Shoot: 'failure', Rest: 'active' })
    await photograph(page, 'breakpoint')

    await page.getByRole('button', { name: 'Remove the breakpoint' }).last().click()
    expect(await play(page, 40)).toBe(false)
    await setMood(page, 'wolf 0', 3)
    expect([await play(page, 100), await selected(page)]).toEqual([true, 'wolf 0'])
  })

  test('on a state stops even if the state is left in the same tick', async () => {
    const page = await openCast(pack)
    await openDiagram(page, 'Lamp')
    await breakAt(page, 'Lit', 'is entered', 'any')
    expect(await play(page, 5)).toBe(false)
    await page.evaluate(() => {
      for (const _ of [1, 2]) world.use(cast.Machines).of(cast.Lamp).send(world.find('wolf 7')!, 'flip')
    })
    expect([await play(page, 5), await tickOf(page), await selected(page)]).toEqual([true, 6, 'wolf 7'])
    await eventually(() => history(page)).toEqual(['6 Lit → Dark flip', '6 Dark → Lit flip'])
  })

  test('on a sensor stops even if its entity ends there, and the timeline brings that back', async () => {
    const page = await openCast(pack)
    await openDiagram(page, 'Sentry')
    await breakAt(page, 'doomed: Property', 'fires', 'any')
    expect(await play(page, 5)).toBe(false)
    await setMood(page, 'wolf 9', 9)
    expect([await play(page, 5), await tickOf(page), await selected(page)]).toEqual([true, 6, undefined])
    await eventually(() => banner(page)).toMatch(/doomed: Property fired, for .*wolf 9/)
    expect(await tones(page)).toMatchObject({ 'doomed: Property': 'success' })
    await page.evaluate(() => inspector.seek(5))
    expect(await selected(page)).toBe('wolf 9')
  })

  test('on an action of a graph shows the wires of the entity that it stopped for', async () => {
    const page = await openCast(pack)
    await openDiagram(page, 'Rise')
    await breakAt(page, 'lift', 'runs', 'any')
    await setMood(page, 'wolf 250', 7)
    expect([await play(page, 5), await selected(page)]).toEqual([true, 'wolf 250'])
    await eventually(async () => (await page.locator('.value > text').allTextContents()).sort()).toEqual([
      '14',
      '14',
      '7',
      'true',
    ])
  })

  test('in a held tree that nobody has had yet catches its first tick', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Robot('Calm'), cast.actor('robot'))))
    await openDiagram(page, 'Robot')
    await pressInPane(page, 'Fit')
    await pressInPane(page, 'Open Hunt')
    await breakAt(page, 'Afraid', 'fails', 'this')
    await page.evaluate(() => world.use(cast.Machines).of(cast.Robot).send(1, 'alarm'))
    expect([await play(page, 5), await tickOf(page)]).toEqual([true, 1])
  })
})

describe('the history', () => {
  test('lists what changed for whichever entity is picked, and a click scrubs to that tick', async () => {
    const page = await openCast(() =>
      cast.start((world) => {
        world.spawn(cast.Robot('Hunting'), cast.actor('first'))
        world.spawn(cast.Robot('Calm'), cast.actor('second'))
      }),
    )
    await page.evaluate(() => {
      inspector.selected = 2
      world.step(9)
      world.use(cast.Machines).of(cast.Robot).send(2, 'alarm')
      world.step(31)
      inspector.selected = 1
      world.set(2, cast.Mood, { value: 1 })
      world.step(10)
      inspector.selected = 2
    })
    await openDiagram(page, 'Robot')
    const lines = await history(page)
    expect(lines).toEqual([
      '41 Flee began',
      '41 Afraid succeeded',
      '40 Shoot succeeded',
      '40 Aim succeeded',
      '10 Aim began',
      '10 Asleep failed',
      '10 Afraid failed',
      '10 Calm → Hunting alarm',
    ])
    await paneOf(page).getByRole('button', { name: 'Shoot succeeded' }).click()
    await drawn(page, 'Hunt')
    expect([await tickOf(page), await history(page)]).toEqual([40, lines])
    expect(await tones(page)).toMatchObject({ Attack: 'success', Shoot: 'success' })
    await photograph(page, 'history')
    await paneOf(page).getByRole('button', { name: 'Calm → Hunting' }).click()
    await drawn(page, 'Robot')
    expect(await tickOf(page)).toBe(10)
    await pressInPane(page, 'Step')
    expect(await history(page)).toEqual(lines.slice(4))
  })

  test('begins anew after a load, with the transitions that the world remembers', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Lamp)))
    await openDiagram(page, 'Lamp')
    await page.evaluate(() => {
      const flip = () => [world.use(cast.Machines).of(cast.Lamp).send(1, 'flip'), world.step(5)]
      flip()
      const kept = world.snapshot()
      flip()
      world.restore(kept)
    })
    await eventually(() => history(page)).toEqual(['1 Dark → Lit flip'])
    expect(await page.locator('.murmura-history button').isDisabled()).toBe(true)
  })
})

test('entities are found by name, component or state, and lead to their family', async () => {
  const page = await openCast(() =>
    cast.start((world) => {
      world.spawn(cast.actor('captain'), core.child(core.named('hat')), core.child(core.named('sword')))
      for (let at = 0; at < 6; at++) world.spawn(cast.Lamp(at % 2 ? 'Lit' : 'Dark'), cast.actor(`lamp ${at}`, 0, at))
    }, true),
  )
  const search = page.getByLabel('Find entities')
  const find = async (text: string) => {
    await search.fill(text)
    return search.locator('+ div > div').allTextContents()
  }
  expect(await find('CAPT')).toEqual(['captainname · 1'])
  await search.press('Enter')
  expect(await selected(page)).toBe('captain')
  await page.getByRole('button', { name: /sword/ }).click()
  expect(await selected(page)).toBe('sword')
  await page
    .locator('div:has(> ul)', { hasText: 'Parent' })
    .getByRole('button', { name: /captain/ })
    .click()
  expect(await selected(page)).toBe('captain')

  expect(await find('mood')).toEqual(['Moodcomponent · 7'])
  expect(await find('nobody')).toEqual(['Nothing fits.'])
  expect(await find('lamp lit')).toEqual(['Lamp.Litstate · 3'])
  await photograph(page, 'find')
  await press(page, 'Lamp.Lit')
  expect(await pins(page)).toEqual({ count: 3, isSeen: true })
  const visited = []
  for (const _ of [1, 2, 3, 4]) {
    visited.push(await selected(page))
    await press(page, 'Next')
  }
  expect(visited).toEqual(['lamp 1', 'lamp 3', 'lamp 5', 'lamp 1'])
})

test('a hidden or disposed inspector leaves no tracer in a behaviour, and no pause of its own', async () => {
  const page = await openCast(() => {
    const { probe } = cast.Lamp.options
    const tracers = new Set()
    const spied = (world: import('murmura').World) => {
      const real = probe!(world)
      const trace: typeof real.trace = (tracer) => {
        const stop = real.trace(tracer)
        tracers.add(tracer)
        return () => void (tracers.delete(tracer) && stop())
      }
      return { ...real, trace }
    }
    Object.assign(cast.Lamp.options, { probe: spied })
    Object.assign(globalThis, { tracers, flip: () => world.use(cast.Machines).of(cast.Lamp).send(1, 'flip') })
    return cast.start((world) => world.spawn(cast.Lamp))
  })
  await openDiagram(page, 'Lamp')
  await breakAt(page, 'Lit', 'is entered', 'this')
  expect(await page.evaluate('tracers.size')).toBe(1)
  expect(await page.evaluate('inspector.hidden = true, flip(), flip(), tracers.size')).toBe(0)
  expect([await play(page, 3), await paneOf(page).count()]).toEqual([false, 0])
  await page.evaluate('inspector.hidden = false, flip()')
  expect([await play(page, 3), await paneOf(page).count()]).toEqual([true, 1])
  expect(await page.evaluate('inspector.dispose(), [tracers.size, world.paused]')).toEqual([0, false])
  expect(await paneOf(page).count()).toBe(0)
})

test('inspecting changes no hash', async () => {
  const page = await openCast(() => {
    const populate = (world: import('murmura').World) => {
      for (let at = 0; at < 300; at++)
        world.spawn(cast.Robot('Calm'), cast.Lamp, cast.Sentry, cast.Rise, cast.Ailments, cast.actor(`wolf ${at}`))
    }
    const run = (world: import('murmura').World) => {
      for (let tick = 0; tick < 20; tick++) {
        for (const e of world.query(cast.Mood).ids()) {
          const roll = (e * 7 + world.tick * 13) % 31
          if (roll < 6) world.use(cast.Machines).of(cast.Robot).send(e, cast.Robot.events[roll])
          if (roll < 9) world.use(cast.Machines).of(cast.Lamp).send(e, 'flip')
          if (roll > 25) world.set(e, cast.Mood, { value: e % 10 })
        }
        world.step()
      }
      return world.hash()
    }
    Object.assign(globalThis, { populate, run })
    return cast.start(populate)
  })
  const hashes = []
  await openDiagram(page, 'Robot')
  await paneOf(page).getByRole('button', { name: 'Crowd of' }).click()
  for (const [name, node] of [
    ['Robot', 'Off'],
    ['Hunt', 'Aim'],
    ['Lamp', 'Lit'],
    ['Sentry', 'alert'],
    ['Rise', 'lift'],
  ]) {
    await paneOf(page).getByLabel('Behaviour').selectOption(name)
    await drawn(page, name)
    await pressInPane(page, 'Fit')
    await clickNode(page, node)
    await page.getByLabel('for any entity').first().check()
    hashes.push(await page.evaluate('run(world)'))
  }
  const unwatched = 'cast.newWorld().then((other) => (populate(other), [1, 2, 3, 4, 5].map(() => run(other))))'
  expect(hashes).toEqual(await page.evaluate(unwatched))
})
