import { expect, test } from 'vitest'
import { child, component, createWorld, entity, event, f32, list, pool, system, tag } from '../src/index.ts'
import { engineOf } from '../src/runtime/facade.ts'

const Egg = tag('Egg')
const Mesh = tag('Mesh')
const Link = component('Link', { to: entity(), others: list(entity()) })
const Died = event('Died', { at: f32() })
const Scored = event('Scored', { points: f32() })

const fail = () => {
  throw new Error('broken')
}

test('every remove listener runs once when an earlier one despawns the entity', async () => {
  const world = await createWorld()
  const heard: string[] = []
  world.onRemove(Mesh, (e) => void world.despawn(e))
  world.onRemove(Mesh, (e) => heard.push(`freed, ${world.has(e, Egg)}`))
  world.remove(world.spawn(Mesh, Egg), Mesh)
  expect([heard, world.entityCount]).toEqual([['freed, true'], 0])
})

test('an entity that takes an id inside a listener is heard of as any other', async () => {
  const world = await createWorld()
  const meshes: boolean[] = []
  world.onAdd(Egg, (e) => {
    world.despawn(e)
    world.spawn(Mesh)
  })
  world.onAdd(Mesh, (e) => meshes.push(world.has(e, Egg)))
  world.spawn(Egg, Mesh)
  expect(meshes).toEqual([false])

  let removals = 0
  world.onRemove(Mesh, (e) => {
    if (++removals > 1) return
    world.despawn(e)
    world.despawn(world.spawn(Mesh))
  })
  world.remove(1, Mesh)
  expect(removals).toBe(2)
})

test('a listener that throws does not keep the others from hearing', async () => {
  const world = await createWorld()
  let meshes = 0
  world.onAdd(Egg, fail)
  world.onAdd(Mesh, () => meshes++)
  world.onRemove(Mesh, fail)
  world.onRemove(Mesh, () => meshes--)
  expect(() => world.spawnMany(3, Egg, Mesh)).toThrow('broken')
  expect(meshes).toBe(3)
  expect(() => world.remove(1, Mesh)).toThrow('broken')
  expect([meshes, world.has(1, Mesh)]).toEqual([2, false])
})

test('a restore inside an event listener does not deliver the events of the restored tick again', async () => {
  const play = system('play', (world) => ({ tick }) => {
    if (tick === 0) world.events(Scored).emit({ points: 5 })
    if (tick === 3) world.events(Died).emit()
  })
  const world = await createWorld({ systems: [play] })
  let points = 0
  world.events(Died).listen(() => world.restore(checkpoint))
  world.events(Scored).listen((scored) => (points += scored.points))
  world.step()
  const checkpoint = world.snapshot()
  world.step(3)
  expect([world.tick, points]).toEqual([1, 5])
})

test('an every-Nth-tick system that would miss events is told so', async () => {
  const late = system('late', (world) => () => void world.events(Scored).count, { every: 5 })
  const world = await createWorld({ systems: [late] })
  expect(() => world.step()).toThrow(/every 5 ticks.*world.events\(Scored\) in its set-up/)
})

test('a component whose set-up has failed is refused every time', async () => {
  const Broken = tag('Broken', { setup: fail })
  const world = await createWorld()
  for (let attempt = 0; attempt < 2; attempt++) expect(() => world.spawn(Broken)).toThrow('broken')
  expect(world.entityCount).toBe(0)
})

test('a reference to the entity that a spawn recycles reads as gone, never as the newcomer', async () => {
  const world = await createWorld()
  const chain = world.pool(pool('chain', Link, { size: 2, overflow: 'recycle' }))
  const oldest = chain.spawn()!
  const second = chain.spawn()!
  const third = chain.spawn([Link({ to: oldest, others: [second, oldest] })], child(Link({ to: second })))!
  expect(world.get(third, Link)).toEqual({ to: undefined, others: [second, undefined] })
  const fourth = chain.spawn(child(Link({ to: second })))!
  expect(world.get(world.children(fourth)[0], Link).to).toBeUndefined()
})

test('a refused spawn leaves the order of recycling whole', async () => {
  const world = await createWorld()
  engineOf(world).tables.guard(Egg, fail)
  const sparks = world.pool(pool('sparks', Mesh, { size: 20, overflow: 'recycle' }))
  sparks.spawnMany(20)
  sparks.spawn()
  expect(() => sparks.spawn(Egg)).toThrow('broken')
  sparks.spawn()
  sparks.spawnMany(18)
  sparks.spawnMany(16)
  expect([sparks.active, world.entityCount, world.query(Mesh).count]).toEqual([20, 20, 20])
})
