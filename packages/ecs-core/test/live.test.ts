import { expect, onTestFinished, test } from 'vitest'
import * as m from '../src/index.ts'

/** Each call stands for one run of a scenario's module. */
function version({ fields = {}, step = 1, initial = {}, local = {}, fails = -1, every = 1, world = {} } = {}) {
  const Counter = m.component('Counter', { value: m.f64(), ...fields })
  const Late = m.component('Late', fields)
  const Score = m.resource('Score', { points: 0, bonus: 1, ...initial })
  const count = m.system(
    'count',
    (world) => {
      const { value } = world.store(Counter)
      const turns = world.local({ count: 0, ...local })
      return ({ tick }) => {
        if (fails >= 0 && tick >= fails) throw new Error('a slip')
        for (const e of world.query(Counter)) value[e] += step
        world.resource(Score).points = ++turns.count
      }
    },
    { every },
  )
  const scenario = m.scenario('counting', {
    world: { capacity: 10, systems: [count], ...world },
    setup: (world) => void world.spawn(Counter),
  })
  return { Counter, Late, Score, scenario }
}

async function running(code, ticks = 5) {
  const world = await m.startScenario(code.scenario)
  onTestFinished(() => world.dispose())
  world.step(ticks)
  return world
}

async function reloaded(old, code) {
  const { world } = await m.reloadScenario(old, code.scenario)
  onTestFinished(() => world.dispose())
  return world
}

test('an edit that changes nothing leaves the run as it would have been', async () => {
  const old = await running(version())
  const world = await reloaded(old, version())
  for (const each of [old, world]) each.step(5)
  expect(world.hash()).toBe(old.hash())
})

test('the latest definitions win, also those that the new world has not used, and in later loads', async () => {
  const first = version()
  const old = await running(first)
  const late = old.spawn(first.Late)
  const bytes = m.saveWorld(old)
  old.timeScale = 2
  const next = version({ step: 10, fields: { added: m.u8(7) }, world: { capacity: 1 } })
  const world = await reloaded(old, next)
  world.step()
  expect([world.tick, world.timeScale, world.get(1, next.Counter)]).toEqual([6, 2, { value: 15, added: 7 }])
  expect(world.get(late, next.Late)).toEqual({ added: 7 })
  m.loadWorld(world, bytes)
  expect(world.tick).toBe(5)
})

test('a value stays where it still fits its field, and otherwise takes the default', async () => {
  const first = version({
    fields: { gone: m.f32(), small: m.f32(), big: m.f32(), mood: m.oneOf(['a', 'b']), who: m.u32(), text: m.string() },
  })
  const old = await running(first)
  old.set(1, first.Counter, { small: 3, big: 300, mood: 'b', who: 1, text: 'kept' })
  const next = version({
    fields: { small: m.u8(9), big: m.u8(9), mood: m.oneOf(['c', 'a']), who: m.entity(), text: m.string() },
  })
  const world = await reloaded(old, next)
  expect(world.get(1, next.Counter)).toEqual({ value: 5, small: 3, big: 9, mood: 'c', who: undefined, text: 'kept' })
})

test('a resource keeps what the run has changed, and follows the edit in the rest', async () => {
  const old = await running(version({ initial: { gone: 1 }, local: { gone: 1 } }))
  const next = version({ initial: { points: 100, bonus: 2, fresh: 'x' }, local: { fresh: [] } })
  const world = await reloaded(old, next)
  expect(world.resource(next.Score)).toEqual({ points: 5, bonus: 2, fresh: 'x' })
  world.step()
  expect(world.resource(next.Score).points).toBe(6)
})

test('a system can go, and the tick rate can change', async () => {
  const next = version({ world: { systems: [], tickRate: 30 } })
  const world = await reloaded(await running(version()), next)
  world.step()
  expect([world.dt, world.get(1, next.Counter).value]).toEqual([1 / 30, 5])
})

test('code that throws on its first turn is refused, and the old world is untouched', async () => {
  const old = await running(version())
  const hash = old.hash()
  await expect(m.reloadScenario(old, version({ fails: 0, every: 30 }).scenario)).rejects.toThrow('a slip')
  expect(old.hash()).toBe(hash)
})

test('startLive keeps one world going through good and broken edits, in their order', async () => {
  const hot = { data: {} }
  const seen = []
  const options = { hot, onWorld: ({ tick }) => seen.push(tick), onError: ({ message }) => seen.push(message) }
  const edit = (load) => m.startLive(load, options)
  const live = await edit(() => Promise.reject(new Error('broken at first')))
  await edit(async () => ({ default: version().scenario }))
  const first = live.world
  first.step(3)
  await edit(() => version({ fails: 0 }).scenario)
  first.step()
  const last = version({ step: 100 })
  await Promise.all([edit(() => version().scenario), edit(() => last.scenario)])
  live.world.step()
  expect(live.world.get(1, last.Counter).value).toBe(104)
  expect(() => first.step()).toThrow('disposed')
  await live.restart()
  await edit(() => m.scenario('another', { setup: (world) => world.step(2) }))
  expect(seen).toEqual(['broken at first', 0, expect.stringContaining('a slip'), 4, 4, 0, 2])
  live.world.dispose()
})

test('pairs stay when their relation is edited, and its new fields take their defaults', async () => {
  const owning = (fields, exclusive = false) => {
    const Owns = m.relation('Owns', { fields, exclusive })
    const setup = (world) => void world.spawn(Owns(world.spawn(), { count: 3 }), Owns(world.spawn()))
    return { Owns, scenario: m.scenario('owning', { setup }) }
  }
  const old = await running(owning({ count: m.f32(1), gone: m.u8() }))
  const next = owning({ count: m.u8(1), worn: m.f32(0.5) })
  const world = await reloaded(old, next)
  expect([1, 2].map((target) => world.get(3, next.Owns(target)))).toEqual([
    { count: 3, worn: 0.5 },
    { count: 1, worn: 0.5 },
  ])
  expect((await reloaded(world, owning({ count: m.u8() }, true))).componentsOf(3)).toEqual([])
})
