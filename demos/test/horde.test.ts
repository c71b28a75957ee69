import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Position, startScenario } from 'murmura'
import { Obstacle } from 'murmura/crowd'
import { expect, it } from 'vitest'
import { Hero } from '../scenarios/horde/cast.ts'
import horde from '../scenarios/horde/index.ts'

it('has losses on both sides, buildings that fall, and a second wave', async () => {
  const params = { count: 400 }
  const world = await startScenario(horde, { params })
  world.step(445)
  const before = horde.counters(world, params)
  world.step(125)
  const { slain, lost, razed, blasts, red } = horde.counters(world, params)
  expect(Math.min(slain, lost)).toBeGreaterThan(20)
  expect(Math.min(razed, blasts)).toBeGreaterThan(0)
  expect(red + slain).toBeGreaterThan(before.red + before.slain + 20)
})

it('walks the hero by the keys, and builds where the pointer meets the ground', async () => {
  const world = await startScenario(horde, { params: { count: 0 }, autoplay: false })
  const hero = world.query(Hero).first()
  world.input.press('KeyS')
  world.step(30)
  world.input.release('KeyS')
  world.step(15)
  const { x, z } = world.get(hero, Position)
  expect(z).toBeGreaterThan(5)
  world.input.movePointer(0.5, 0.7)
  world.input.press('MouseLeft')
  world.step()
  const wall = world.get(world.query(Obstacle).ids().at(-1), Position)
  expect(wall.x).toBeCloseTo(x, 1)
  expect(wall.z).toBeGreaterThan(z + 5)
})

it('stays under 300 lines', () => {
  const folder = join(import.meta.dirname, '../scenarios/horde')
  const text = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'))
  expect(text.join('').split('\n').length).toBeLessThan(300)
})
