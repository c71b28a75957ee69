import { describe, expect, test } from 'vitest'
import { component, createWorld, event, f32, f64, Lifetime, list, Position, pool, system, tag } from '../src/index.ts'
import { kitOf } from '../src/kit/index.ts'

const Enemy = tag('Enemy')
const Shield = tag('Shield')
const Ping = event('Ping')

const fail = (message = 'broken') => {
  throw new Error(message)
}

describe('a tick that fails', () => {
  test('runs to its end, counts, and throws its first error', async () => {
    const log: string[] = []
    const first = system('first', (world) => () => {
      kitOf(world).afterSystem(() => log.push('closing'))
      kitOf(world).afterSystems(() => log.push('deferred'))
      fail('one')
    })
    const second = system('second', () => () => log.push('second') && fail('two'))
    const world = await createWorld({ systems: [first, second] })
    kitOf(world).onRebuild(() => log.push('rebuild'))
    world.onTick(() => fail('three'))
    world.onTick(() => log.push('listener'))
    world.spawn(Lifetime({ seconds: 0 }))
    expect(() => world.step(5)).toThrow('System "first" failed at tick 0: one')
    expect([world.tick, world.entityCount, log.join()]).toEqual([1, 0, 'closing,second,deferred,rebuild,listener'])
  })

  test('may be failed by a pass that goes on', async () => {
    let finished = false
    const pass = system('pass', (world) => () => {
      kitOf(world).fail(new Error('entity 3'))
      finished = true
    })
    const world = await createWorld({ systems: [pass] })
    expect(() => world.step()).toThrow('System "pass" failed at tick 0: entity 3')
    expect(finished).toBe(true)
  })
})

describe('a listener that throws', () => {
  test('still hears the other events, as do the other listeners', async () => {
    const world = await createWorld()
    const heard = [0, 0]
    world.events(Ping).listen(() => ++heard[0] && fail())
    world.events(Ping).listen(() => heard[1]++)
    for (let count = 0; count < 3; count++) world.events(Ping).emit()
    expect(() => world.step()).toThrow('broken')
    world.step()
    expect(heard).toEqual([3, 3])
  })

  test.each([
    ['clear', (world) => world.clear()],
    ['a batch', (world) => kitOf(world).despawnMany(world.query(Enemy).ids())],
    ['lifetimes', (world) => world.step()],
  ])('does not stop %s', async (_, despawnAll) => {
    const world = await createWorld()
    world.spawnMany(20, Enemy, Lifetime({ seconds: 0 }))
    world.onRemove(Enemy, () => fail())
    expect(() => despawnAll(world)).toThrow('broken')
    expect(world.entityCount).toBe(0)
  })

  test('stops neither a removal of several components, nor a spawn that recycles, nor a disposal', async () => {
    const world = await createWorld()
    const enemies = world.pool(pool('Enemies', [Enemy, Shield], { size: 1, overflow: 'recycle' }))
    world.onRemove(Enemy, () => fail())
    const old = world.ref(enemies.spawn()!)
    expect(() => enemies.spawn()).toThrow('broken')
    expect([world.resolve(old), enemies.active, enemies.recycled]).toEqual([undefined, 1, 1])
    expect(() => world.remove(1, Enemy, Shield)).toThrow('broken')
    expect(world.componentsOf(1)).toEqual([])
    let freed = false
    world.onDispose(() => fail())
    world.onDispose(() => (freed = true))
    expect(() => world.dispose()).toThrow('broken')
    expect(freed).toBe(true)
  })

  test('is not left behind by a set-up that throws', async () => {
    let heard = 0
    const Broken = tag('Broken', { setup: (world) => world.onAdd(Enemy, () => heard++) && fail() })
    const world = await createWorld()
    expect(() => world.spawn(Broken)).toThrow('broken')
    world.spawn(Enemy)
    expect(heard).toBe(0)
  })
})

describe('a refusal at the memory limit', () => {
  test('of a wide component or event gives the memory back', async () => {
    const fields = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`f${index}`, f64()]))
    const world = await createWorld({ capacity: 1_000_000 })
    const e = world.spawn(Position)
    const { used } = kitOf(world).memory
    expect(() => world.add(e, component('Wide', fields))).toThrow('cannot hold')
    expect(() => world.events(event('Wide', fields))).toThrow('cannot hold')
    expect(kitOf(world).memory.used).toBe(used)
    world.dispose()
  })

  test('of a list leaves no half entity, component or write', async () => {
    const Bag = component('Bag', { weight: f32(), items: list(f64()) })
    const world = await createWorld()
    const [bagged, bare] = [world.spawn(Bag({ items: [1] }), Position), world.spawn(Enemy)]
    const hash = world.hash()
    const { memory } = kitOf(world)
    memory.reserve(2 ** 32 - memory.used - 300_000, 'ballast')
    const heavy = { weight: 9, items: new Array(100_000).fill(2) }
    expect(() => world.spawn(Enemy, Bag(heavy))).toThrow('cannot hold')
    expect(() => world.spawnMany(3, Bag(heavy))).toThrow('cannot hold')
    expect(() => world.add(bare, Position, Bag(heavy))).toThrow('cannot hold')
    expect(() => world.add(bagged, Position({ x: 1 }), Bag(heavy))).toThrow('cannot hold')
    expect(() => world.set(bagged, Bag, heavy)).toThrow('cannot hold')
    expect(world.hash()).toBe(hash)
    world.dispose()
  })
})
