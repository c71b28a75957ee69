import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { eventually, openGallery, openOwnPage, photograph, press, test } from './support/pages.ts'

declare const [core, render, panel, world, inspector, murmura]: any[]

const rowOf = (page: Page, label: string) =>
  page.locator('.tp-lblv:visible', { has: page.locator('.tp-lblv_l', { hasText: new RegExp(`^${label}$`) }) })

async function enter(page: Page, label: string, text: string): Promise<void> {
  await rowOf(page, label).locator('input').fill(text)
  await page.keyboard.press('Enter')
}

/** 1 is a turned and stretched parent, 2 its child, 3 a grandchild, and 4 moves. A slow system resets `Ammo`. */
async function openFamily(selected: number): Promise<Page> {
  const page = await openOwnPage()
  await page.evaluate(async (selected) => {
    const { child, Position, Rotation, Scale, Velocity } = core
    const Ammo = core.component('Ammo', { left: core.u8(9), aim: core.entity() })
    const reload = core.system('reload', (world: any) => () => world.set(4, Ammo, { left: 9 }), { every: 3, offset: 2 })
    const world = await core.createWorld({ plugins: [core.motion()], systems: [reload] })
    const turned = Rotation(core.math.rotation({ z: Math.PI / 2 }))
    world.spawn(Position({ x: 1 }), turned, Scale({ y: 2 }), child(Position({ x: 2 }), child(Position({ z: 1 }))))
    world.spawn(Position, Velocity({ x: 6 }), Ammo)
    world.paused = true
    Object.assign(globalThis, { world, inspector: render.createInspector(world, panel) })
    inspector.selected = selected
  }, selected)
  return page
}

const xOf = (page: Page, entity: number) => page.evaluate((e) => world.get(e, core.Position).x, entity)

test("an edit of a child's Position holds, and its own children go along at once", async () => {
  const page = await openFamily(2)
  await page.getByText('Moved by its parent, entity 1').waitFor()
  await enter(page, 'x', '7')
  expect(await xOf(page, 3)).toBeCloseTo(7)
  await press(page, 'Step')
  expect(await xOf(page, 2)).toBeCloseTo(7)
  expect(await page.evaluate(() => world.get(2, core.Position).y)).toBeCloseTo(2)
  expect(await rowOf(page, 'x').getByRole('alert').textContent()).toBe('')
})

test('an edit that a system undoes names the system, and one that it carries on from does not', async () => {
  const page = await openFamily(4)
  await press(page, 'Ammo')
  await enter(page, 'x', '5')
  await enter(page, 'left', '2')
  await page.evaluate(() => world.step(3))
  expect(await rowOf(page, 'left').getByRole('alert').textContent()).toMatch(/"reload" drives .* to 9 at tick 2/)
  expect(await rowOf(page, 'x').getByRole('alert').textContent()).toBe('')
  expect(await xOf(page, 4)).toBeCloseTo(5.3)
})

test('a refused edit gives its reason beside the field, and changes nothing', async () => {
  const page = await openFamily(4)
  await press(page, 'Ammo')
  const hash = await page.evaluate(() => world.hash())
  for (const [label, text, reason] of [
    ['left', '300', /Ammo\.left .*255.*300/],
    ['aim', '77', /77/],
    ['x', 'far', /Position\.x must be a number, but got "far"/],
    ['y', '1e60', /Position\.y/],
  ] as const) {
    await enter(page, label, text)
    expect(await rowOf(page, label).getByRole('alert').textContent()).toMatch(reason)
  }
  expect(await page.evaluate(() => world.hash())).toBe(hash)
  await enter(page, 'left', '3')
  expect(await rowOf(page, 'left').getByRole('alert').textContent()).toBe('')
})

test("the boss's Position says that a trajectory drives it", async () => {
  const page = await openGallery('#boss')
  await press(page, 'Pause')
  await page.evaluate(
    () => void Object.assign(murmura.player.inspector, { selected: murmura.player.world.find('boss') }),
  )
  await page.getByText('Moved by Trajectory').waitFor()
  await enter(page, 'x', '30')
  await press(page, 'Step')
  await eventually(() => rowOf(page, 'x').getByRole('alert').textContent()).toMatch(/"traject.*" drives this field/)
  await rowOf(page, 'z').scrollIntoViewIfNeeded()
  await photograph(page, 'driven-field')
})
