import type { Page } from 'playwright-core'
import { describe, expect } from 'vitest'
import {
  badges,
  clickNode,
  drawn,
  nodeOf,
  openCast,
  openDiagram,
  paneOf,
  pressInPane,
  step,
  tones,
} from './support/diagrams.ts'
import { eventually, PHONE, photograph, test } from './support/pages.ts'

declare const cast: typeof import('../fixtures/library-page/cast.ts')
declare const core: typeof import('murmura')
declare const render: typeof import('murmura/render')
declare const world: import('murmura').World
declare const inspector: import('murmura/render').Inspector

const boxOf = async (page: Page, label: string) => (await nodeOf(page, label).locator('> .body').boundingBox())!
const setMood = (page: Page, value: number) =>
  page.evaluate((value) => world.set(inspector.selected!, cast.Mood, { value }), value)
const send = (page: Page, ...events: string[]) =>
  page.evaluate((events) => {
    for (const event of events) {
      world
        .use(cast.Machines)
        .of(cast.Robot)
        .send(inspector.selected!, event as 'go')
      world.step()
    }
  }, events)

type Box = Awaited<ReturnType<typeof boxOf>>
const holds = (outer: Box, inner: Box) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height

/** The labels of the nodes that overlap another, other than by holding it, or whose text sticks out. */
const untidy = (page: Page) =>
  page.locator('.paper .node').evaluateAll((nodes) => {
    const boxes = nodes.map((node) => node.querySelector('.body')!.getBoundingClientRect())
    const meet = (a: DOMRect, b: DOMRect) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    const covers = (a: DOMRect, b: DOMRect) =>
      a.left <= b.left && a.right >= b.right && a.top <= b.top && a.bottom >= b.bottom
    const isUntidy = (node: Element, at: number) =>
      boxes.some((other) => meet(boxes[at], other) && !covers(boxes[at], other) && !covers(other, boxes[at])) ||
      [...node.querySelectorAll(':scope > text')].some((text) => text.getBoundingClientRect().right > boxes[at].right)
    return nodes.filter(isUntidy).map((node) => node.getAttribute('aria-label'))
  })

describe.each([
  ['desktop', {}],
  ['phone', PHONE],
])('at %s width', (width, options) => {
  /** A phone has room for a whole diagram only when the pane is enlarged. */
  const open = async (page: Page, name: string) => {
    await openDiagram(page, name)
    if (width === 'phone') await pressInPane(page, 'Enlarge')
  }

  test('a tree shows the status of each node, and its children in order', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Hunt, cast.actor('wolf'))), options)
    await open(page, 'Hunt')
    await step(page, 1)
    await eventually(() => tones(page)).toEqual({
      ReactiveSelector: 'active',
      Escape: 'failure',
      Afraid: 'failure',
      Attack: 'active',
      Inverter: 'success',
      Asleep: 'failure',
      Aim: 'active',
    })
    await clickNode(page, 'Aim')
    await photograph(page, `tree-${width}`)
    for (const _ of ['as it opens', 'turned']) {
      const [first, second, third] = await Promise.all(['Escape', 'Attack', 'Rest'].map((label) => boxOf(page, label)))
      const across = first.y === second.y ? 'x' : 'y'
      expect([first[across] < second[across], second[across] < third[across]]).toEqual([true, true])
      expect(await untidy(page)).toEqual([])
      await pressInPane(page, 'Turn')
      await eventually(() => boxOf(page, 'Escape')).not.toEqual(first)
    }
    await setMood(page, 1)
    await pressInPane(page, 'Step')
    await eventually(() => badges(page)).toMatchObject({ Afraid: '✓', Flee: '●', Aim: 'halted', Attack: 'halted' })
  })

  test('a statechart shows nested and concurrent states and the last transition, and opens what a state holds', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Robot, cast.actor('robot'))), options)
    await open(page, 'Robot')
    await eventually(() => tones(page)).toEqual({ Off: 'active' })
    await send(page, 'power', 'go', 'run', 'alarm')
    const active = ['On', 'Legs', 'Moving', 'Running', 'Head', 'Hunting']
    await eventually(() => tones(page)).toEqual(Object.fromEntries(active.map((name) => [name, 'active'])))
    expect(await page.locator('.caption[data-tone] > text').allTextContents()).toEqual(['alarm'])
    const [on, legs, moving, running, head, hunting] = await Promise.all(active.map((label) => boxOf(page, label)))
    expect([
      holds(on, legs),
      holds(legs, moving),
      holds(moving, running),
      holds(on, head),
      holds(head, hunting),
    ]).not.toContain(false)
    expect(await untidy(page)).toEqual([])
    await photograph(page, `statechart-${width}`)
    await pressInPane(page, 'Fit')
    await photograph(page, `statechart-fitted-${width}`)

    await pressInPane(page, 'Open Hunt')
    await drawn(page, 'Hunt')
    await step(page, 1)
    await eventually(() => tones(page)).toMatchObject({ Aim: 'active' })
    await send(page, 'halt')
    await paneOf(page).getByText('does not have Hunt now').waitFor()
    await pressInPane(page, 'Robot')
    await eventually(() => tones(page)).toMatchObject({ Standing: 'active', Calm: 'active' })
  })

  test('bricks stand in three columns, and show their pulses', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Sentry, cast.actor('sentry'))), options)
    await open(page, 'Sentry')
    await step(page, 2)
    await eventually(() => tones(page)).toMatchObject({ watch: 'active', 'calmed: Property': 'dormant' })
    const lefts = (role: string) =>
      page
        .locator(`.node.${role} > .body`)
        .evaluateAll((all) => [...new Set(all.map((each) => each.getBoundingClientRect().x))])
    const columns = await Promise.all(['sensor', 'controller', 'actuator'].map(lefts))
    expect(columns.map(({ length }) => length)).toEqual([1, 1, 1])
    expect(columns.flat()).toEqual(columns.flat().sort((left, right) => left - right))
    expect(await untidy(page)).toEqual([])
    await setMood(page, 1)
    await pressInPane(page, 'Step')
    await eventually(() => tones(page)).toMatchObject({
      'startled: Property': 'success',
      'ring: Property': 'success',
      alert: 'active',
    })
    expect(await page.locator('.edge[data-tone=success]').count()).toBe(3)
    await photograph(page, `bricks-${width}`)
    await step(page, 2)
    await eventually(() => tones(page)).toMatchObject({ Motion: 'active', 'startled: Property': 'dormant' })
  })

  test('a graph shows the values on its wires, also as they were at an earlier tick', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Rise, cast.actor('lift', 1.25))), options)
    const values = async () => (await page.locator('.value:not([visibility]) > text').allTextContents()).sort()
    await open(page, 'Rise')
    await step(page, 2)
    await eventually(values).toEqual(['1.25', '2.5', '2.5', 'false'])
    expect(await tones(page)).toEqual({})
    await step(page, 1)
    await setMood(page, 4)
    await pressInPane(page, 'Step')
    await eventually(values).toEqual(['4', '8', '8', 'true'])
    expect(await tones(page)).toEqual({ high: 'success', lift: 'success' })
    expect(await untidy(page)).toEqual([])
    await photograph(page, `graph-${width}`)
    await page.evaluate(() => inspector.seek(3))
    await page.evaluate(() => world.tick < 2 && world.step(2 - world.tick))
    await eventually(values).toEqual(['1.25', '2.5', '2.5', 'false'])
  })

  test('a tree of 200 nodes opens at a size that can be read, with its running leaf in sight', async () => {
    const page = await openCast(() => cast.start((world) => world.spawn(cast.Large, cast.actor('worker', 22))), options)
    const isReadable = async (label: string) => {
      const box = await boxOf(page, label)
      const letters = (await nodeOf(page, label).locator('> .title').boundingBox())!
      return holds((await page.locator('.paper').boundingBox())!, box) && letters.height >= 10
    }
    await step(page, 1)
    await open(page, 'Large')
    await eventually(() => isReadable('Work 7.1')).toBe(true)
    expect(await page.locator('.paper .node').count()).toBeLessThan(30)
    await photograph(page, `large-${width}`)
    await setMood(page, 3)
    await step(page, 70)
    await eventually(() => isReadable('Work 1.0')).toBe(true)

    await pressInPane(page, 'Unfold all')
    await eventually(() => page.locator('.paper .node').count()).toBe(200)
    expect([await isReadable('Work 1.0'), await untidy(page)]).toEqual([true, []])
    await photograph(page, `large-unfolded-${width}`)
    await page.getByRole('button', { name: 'Fold Way 1.0' }).press('Enter')
    await eventually(() => page.locator('.paper .node').count()).toBe(194)
  })
})

test('a state set shows its states side by side, with what excludes and what follows them', async () => {
  const page = await openCast(() => cast.start((world) => world.spawn(cast.Ailments)))
  await openDiagram(page, 'Ailments')
  await eventually(() => tones(page)).toEqual({ Wet: 'active' })
  expect((await page.locator('.caption > text').allTextContents()).sort()).toEqual(['excludes', 'fallback'])
  await step(page, 62)
  await eventually(() => tones(page)).toEqual({ Cold: 'active' })
  await photograph(page, 'state-set')
})

test('the pane pans, zooms, fits, grows and closes', async () => {
  // A turn of the wheel is in device pixels.
  const page = await openCast(() => cast.start((world) => world.spawn(cast.Hunt, cast.Mood)), { deviceScaleFactor: 1 })
  const drag = async (x: number, y: number, right: number, down: number) => {
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + right, y + down, { steps: 3 })
    await page.mouse.up()
  }
  await openDiagram(page, 'Hunt')
  const first = await boxOf(page, 'Aim')
  await drag(first.x + 20, first.y + 10, -50, -30)
  const moved = await boxOf(page, 'Aim')
  expect([moved.x - first.x, moved.y - first.y].map(Math.round)).toEqual([-50, -30])
  expect(await nodeOf(page, 'Aim').getAttribute('aria-pressed')).toBe('false')
  await page.mouse.wheel(0, -500)
  await eventually(async () => (await boxOf(page, 'Aim')).width).toBeCloseTo(first.width * 2, 0)
  expect(await page.locator('.overview').isVisible()).toBe(true)
  await pressInPane(page, 'Fit')
  expect([await boxOf(page, 'Aim'), await page.locator('.overview').isVisible()]).toEqual([first, false])

  const strip = (await paneOf(page).boundingBox())!
  expect(strip).toMatchObject({ x: 0, width: 980 })
  await drag(400, strip.y + 4, 0, -104)
  expect((await paneOf(page).boundingBox())!.height).toBeCloseTo(strip.height + 100, 0)
  await pressInPane(page, 'Enlarge')
  expect(await paneOf(page).boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 800 })
  await page.keyboard.press('Escape')
  await pressInPane(page, 'Close the diagram')
  expect(await paneOf(page).count()).toBe(0)
})

test('names stay text, however they look and however long they are', async () => {
  const page = await openCast(() => {
    const name = '<img src=x onerror="document.title=1">&amp;</text>'
    const Odd = cast.trees.behaviorTree(name, cast.trees.idle().with({ name: `<b>${'W'.repeat(5000)}` }))
    const states = { [name]: { holds: [Odd], on: { [name]: 'B' }, states: { 'i]]>': {} } }, B: {} }
    const Chart = cast.machine('Chart', { events: [name], states })
    return cast.start((world) => world.spawn(Chart, core.named(name)))
  })
  await openDiagram(page, 'Chart')
  expect(await page.locator('.paper .title').allTextContents()).toContain('i]]>')
  expect(await untidy(page)).toEqual([])
  await page.locator('.chip').click()
  await page.locator('.node.action').click()
  await step(page, 1)
  await page.locator('.murmura-history button', { hasText: '<b>WWW' }).waitFor()
  expect(await untidy(page)).toEqual([])
  expect([await page.locator('img, b').count(), await page.title()]).toEqual([0, 'Library'])
})

test('the libraries load only when a diagram needs them', async () => {
  const page = await openCast(() => cast.start((world) => world.spawn(cast.Lamp, cast.Hunt, cast.Mood)))
  const loaded = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/pane|\w+-layout/) ?? []),
    )
  await step(page, 5)
  expect(await loaded()).toEqual([])
  await openDiagram(page, 'Hunt')
  expect(await loaded()).toEqual(['pane', 'tree-layout'])
  await paneOf(page).getByLabel('Behaviour').selectOption('Lamp')
  await drawn(page, 'Lamp')
  expect(await loaded()).toEqual(['pane', 'tree-layout', 'layered-layout'])
})

test('showDiagrams draws behaviours without a world, and refuses other things', async () => {
  const page = await openCast(async () => {
    const remove = await render.showDiagrams(document.body.appendChild(document.createElement('div')), [cast.Robot])
    Object.assign(globalThis, { remove })
  })
  await drawn(page, 'Robot')
  await pressInPane(page, 'Open Hunt')
  await clickNode(page, 'Aim')
  await page.locator('.murmura-sidebar', { hasText: 'Wait' }).waitFor()
  await page.evaluate('remove()')
  expect(await page.locator('.paper').count()).toBe(0)
  await expect(page.evaluate(() => render.showDiagrams(document.body, [cast.Mood]))).rejects.toThrow(
    /Mood.* is not a diagram/,
  )
})
