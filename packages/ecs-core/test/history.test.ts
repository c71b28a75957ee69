import { describe, expect, test } from 'vitest'
import { child, component, createWorld, Lifetime, Position, plugin, pool, relation, system, tag } from '../src/index.ts'
import { kitOf } from '../src/kit/index.ts'
import { engineOf } from '../src/runtime/facade.ts'
import { LAST_GENERATION } from '../src/storage/entities.ts'

const [Egg, Mesh, Healed] = [tag('Egg'), tag('Mesh'), tag('Healed')]

describe('no order depends on history', () => {
  test('listeners go by who added them, and components by name', async () => {
    let log: string[] = []
    const listen = (world, name) => {
      world.onAdd(Healed, () => log.push(name))
      world.onRemove(Healed, () => log.push(name))
      world.onTick(() => log.push(name))
      world.onRestore(() => log.push(name))
    }
    const buffs = ['Curse', 'Zeal'].map((name) => tag(name, { setup: (world) => listen(world, name) }))
    for (const order of [buffs, buffs.toReversed()]) {
      const world = await createWorld({
        plugins: [plugin('early', { setup: (world) => listen(world, 'plugin') })],
        systems: [system('late', (world) => listen(world, 'system') ?? (() => {}))],
      })
      listen(world, 'host')
      log = []
      world.despawn(world.spawn(order, Healed))
      world.step()
      world.restore(world.snapshot())
      expect(log.join(' ')).toBe(Array(4).fill('plugin Curse Zeal system host').join(' '))
    }
  })

  test('a component that a listener is the first to use hears as if it had been used before', async () => {
    let heard = 0
    const Later = tag('Later', { setup: (world) => void world.onAdd(Healed, () => heard++) })
    const Earlier = tag('Earlier', { setup: (world) => void world.onAdd(Healed, (e) => world.add(e, Later)) })
    ;(await createWorld()).spawn(Earlier, Healed)
    expect(heard).toBe(1)
  })

  test('so it does of another part of the same spawn, to which nobody listened before', async () => {
    let heard = 0
    const Buff = tag('Buff', { setup: (world) => void world.onAdd(Healed, () => heard++) })
    const world = await createWorld()
    world.onAdd(Egg, (e) => world.add(e, Buff))
    world.spawnMany(2, Egg, Healed)
    expect(heard).toBe(2)
  })

  test('packages rebuild before any onRestore listener', async () => {
    const log: string[] = []
    const Packaged = tag('Packaged', { setup: (world) => void kitOf(world).onRebuild(() => log.push('package')) })
    const early = plugin('early', { setup: (world) => void world.onRestore(() => log.push('user')) })
    const world = await createWorld({ plugins: [early] })
    world.spawn(Packaged)
    world.restore(world.snapshot())
    expect(log).toEqual(['package', 'user'])
  })

  test('the order of presses and releases in a tick leaves no trace', async () => {
    const hashes = new Set()
    for (const keys of [['KeyA', 'KeyB'] as const, ['KeyB', 'KeyA'] as const]) {
      const world = await createWorld()
      for (const key of keys) world.input.press(key)
      for (const key of keys) world.input.release(key)
      world.step()
      hashes.add(world.hash())
    }
    expect(hashes.size).toBe(1)
  })

  test('a pool recycles alike with and without a restore, while generations wrap', async () => {
    const Decals = pool('Decals', [Position], { size: 5, overflow: 'recycle' })
    const world = await createWorld()
    world.pool(Decals).spawnMany(5)
    engineOf(world).entities.rewind(LAST_GENERATION - 6)
    const copy = await createWorld()
    for (let round = 0; round < 8; round++) {
      copy.restore(world.snapshot())
      expect(world.pool(Decals).spawn()).toBe(copy.pool(Decals).spawn())
      world.spawnMany(round === 1 ? 7 : 0)
    }
  })
})

describe('the next holder of an id', () => {
  test('loses nothing that was to be removed from the last', async () => {
    const world = await createWorld()
    world.onRemove(Egg, (e) => world.despawn(e) && world.spawn(Mesh))
    world.remove(world.spawn(Egg, Mesh), Egg, Mesh)
    expect(world.componentsOf(1)).toEqual([Mesh])
  })

  test('is not despawned with a batch that listed the last', async () => {
    const world = await createWorld()
    const ids = world.spawnMany(2, Egg)
    world.onRemove(Egg, (e) => e === 1 && world.despawn(2) && world.spawn(Mesh))
    kitOf(world).despawnMany(ids)
    expect([...world.query(Mesh)]).toEqual([2])
  })

  test('is not aged in place of the one that a pool recycled', async () => {
    const world = await createWorld()
    world.spawn(Egg, Lifetime({ seconds: 0 }))
    const sparks = world.pool(pool('Sparks', [Lifetime({ seconds: 1 })], { size: 1, overflow: 'recycle' }))
    const spark = sparks.spawn()!
    world.onRemove(Egg, () => sparks.spawn())
    world.step()
    expect(world.get(spark, Lifetime).seconds).toBe(1)
  })
})

describe('adds and removals are heard in pairs', () => {
  function watch(world, component, log) {
    world.onAdd(component, () => log.push('add'))
    world.onRemove(component, () => log.push('remove'))
  }

  test.each([
    ['neither, if it goes before they hear', Egg, []],
    ['both, if they have begun to hear', Mesh, ['add', 'remove']],
  ])('%s', async (_, fatal, expected) => {
    const world = await createWorld()
    const log: string[] = []
    world.onAdd(fatal, (e) => world.despawn(e))
    watch(world, Mesh, log)
    world.spawn(Egg, Mesh)
    expect(log).toEqual(expected)
  })

  test('once, if an earlier listener takes the component off and puts it back', async () => {
    const world = await createWorld()
    const log: string[] = []
    world.onAdd(Egg, (e) => {
      world.remove(e, Mesh)
      world.add(e, Mesh)
    })
    watch(world, Mesh, log)
    world.spawn(Egg, Mesh)
    expect(log).toEqual(['add'])
  })

  test('also of what a dying child gives its parent', async () => {
    const world = await createWorld()
    const log: string[] = []
    world.onRemove(Egg, (e) => world.add(world.parent(e)!, Mesh))
    watch(world, Mesh, log)
    world.despawn(world.spawn(child(Egg)))
    expect(log).toEqual(['add', 'remove'])
  })
})

test('a despawn ends although a listener replaces each child and source that goes', async () => {
  const Serves = relation('Serves', { onTargetGone: 'despawn' })
  const world = await createWorld()
  const boss = world.spawn(child(Egg))
  world.spawn(Mesh, Serves(boss))
  world.onRemove(Egg, () => world.add(boss, child(Egg)))
  world.onRemove(Mesh, () => world.spawn(Mesh, Serves(boss)))
  world.despawn(boss)
  expect([world.alive(boss), world.entityCount]).toEqual([false, 2])
  const [[egg], [servant]] = [world.query(Egg), world.query(Mesh)]
  const heir = world.spawn()
  expect(heir).toBe(boss)
  expect([world.parent(egg), world.targets(servant, Serves), world.sources(heir, Serves)]).toEqual([undefined, [], []])
})

test("a child outlives its parent until a behaviour's hooks are done with it", async () => {
  const seen: boolean[] = []
  const Job = component('Job', {}, { kind: 'job' })
  const world = await createWorld()
  world.onRemove(Job, (e) => world.despawn(1) && seen.push(world.alive(e)))
  world.spawn(child(Job))
  world.remove(2, Job)
  expect([seen, world.entityCount]).toEqual([[true], 0])
})
