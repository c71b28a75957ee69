import { component, f32, pool, reloadScenario, scenario, startScenario, tag } from 'murmura'
import { action, behaviorTree, behaviorTrees, hold, sequence, wait } from 'murmura/behavior-tree'
import { machine, stateMachines } from 'murmura/fsm'
import { expect, onTestFinished, test } from 'vitest'

const plugins = [stateMachines(), behaviorTrees()]
const spawning = (...parts) =>
  scenario('s', { world: { capacity: 9, plugins }, setup: (world) => void world.spawn(parts) })
const namesOn = (world, e = 1) => world.componentsOf(e).map(({ name }) => name)

/** Runs the first version for a second, and reloads with the second, which is defined only then. */
async function edited(first, second, meanwhile = (_world) => {}) {
  const old = await startScenario(first)
  meanwhile(old)
  old.step(60)
  const reloaded = await reloadScenario(old, second())
  old.dispose()
  onTestFinished(() => reloaded.world.dispose())
  return reloaded
}

const door = (more = {}, held = 'Lit') =>
  machine('Door', { states: { Shut: { maxActive: 0.5, timeout: 'Open' }, Open: { holds: [tag(held)] }, ...more } })

test('a machine with the same states carries on, and one with others restarts', async () => {
  const same = await edited(spawning(door()), () => spawning(door()))
  expect([namesOn(same.world), same.notes]).toEqual([['Door', 'Door.Open', 'Lit'], []])
  const other = await edited(spawning(door()), () => spawning(door({ Locked: {} })))
  expect([namesOn(other.world), other.notes]).toEqual([
    ['Door', 'Door.Shut'],
    [expect.stringContaining('starts again')],
  ])
})

test('what a behaviour no longer holds comes off, and what it now requires goes on', async () => {
  const { world } = await edited(spawning(door()), () => spawning(door({}, 'Airy')))
  world.step(60)
  expect(namesOn(world)).toEqual(['Airy', 'Door', 'Door.Open'])
  const needy = () => component('Plain', {}, { requires: [tag('Needed')] })
  expect(namesOn((await edited(spawning(tag('Plain')), () => spawning(needy()))).world)).toEqual(['Needed', 'Plain'])
})

test('a behaviour that was deleted, or whose plugin was, stops with what it held', async () => {
  const deleted = await edited(spawning(door()), () => spawning())
  expect([namesOn(deleted.world), deleted.notes]).toEqual([[], [expect.stringContaining('"Door" is gone')]])
  const bare = await edited(spawning(door()), () => door() && scenario('s', {}))
  expect(namesOn(bare.world)).toEqual([])
})

test('a tree keeps its place under new leaves, and restarts in a new shape', async () => {
  const said = []
  const say = (text) => action('say', (world) => () => void said.push(`${text} ${world.tick}`))
  const tree = (...last) => spawning(behaviorTree('Talker', sequence(wait(1.5), ...last), { restart: false }))
  ;(await edited(tree(say('old')), () => tree(say('new')))).world.step(100)
  ;(await edited(tree(say('old')), () => tree(say('longer'), hold(tag('Done'))))).world.step(100)
  expect(said).toEqual(['new 90', 'longer 150'])
})

test('deleted code that is built on an edited component does not stand in the way', async () => {
  const Fuel = component('Fuel', { left: f32(3) })
  const burn = action('burn', (world) => world.store(Fuel) && (() => 'running'))
  const [Burner, Tanks] = [behaviorTree('Burner', burn), pool('Tanks', Fuel, { size: 2 })]
  const { world } = await edited(
    spawning(),
    () => component('Fuel', { left: f32(), kind: f32() }) && spawning(),
    (old) => old.pool(Tanks).spawn(Burner),
  )
  expect(Array.from(world.query(), (e) => namesOn(world, e)).flat()).toEqual(['Fuel'])
})
