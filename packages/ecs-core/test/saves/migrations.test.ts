import { expect, test } from 'vitest'
import {
  array,
  component,
  type Definition,
  entity,
  event,
  f32,
  f64,
  i32,
  list,
  loadWorld,
  type Migration,
  oneOf,
  type Part,
  Position,
  type Prefab,
  pool,
  prefab,
  resource,
  saveWorld,
  shared,
  string,
  system,
  u8,
  type World,
  type WorldOptions,
} from '../../src/index.ts'
import { newWorld } from './support.ts'

async function saveOf(fill: (world: World) => unknown, options: WorldOptions = {}) {
  const world = await newWorld(options)
  fill(world)
  return saveWorld(world, { version: 1 })
}

const saveWith = (...parts: Part[]) => saveOf((world) => world.spawn(...parts))

/** Tests define each name twice, as two versions of a program would, so the world is told which is today's. */
async function loaded(
  file: Uint8Array,
  definitions: Definition[],
  migrate?: (save: Migration) => void,
  options: WorldOptions = {},
) {
  const world = await newWorld({ ...options, definitions })
  loadWorld(world, file, { migrate })
  return world
}

test('an added field takes its default, and fields and names may change order', async () => {
  const file = await saveWith(
    component('A', { mood: oneOf(['calm', 'unused', 'cross']), n: f32() })({ mood: 'cross', n: 2 }),
  )
  const A = component('A', {
    n: f32(),
    tags: list(string(), ['new']),
    pair: array(u8(5), 2),
    mood: oneOf(['cross', 'calm']),
  })
  expect((await loaded(file, [A])).get(1, A)).toEqual({ n: 2, tags: ['new'], pair: [5, 5], mood: 'cross' })
  await expect(loaded(file, [])).rejects.toThrow('defines component "A" more than once')
})

test('a renamed or removed field is an error until it is converted', async () => {
  const file = await saveWith(component('B', { hp: f32(7), junk: u8(), kept: string('yes') }))
  const B = component('B', { value: f32(100), kept: string(), owner: entity() })
  await expect(loaded(file, [B])).rejects.toThrow('save.convert(B, (old) => ({ value: old.hp }))')
  await expect(loaded(file, [B], (save) => save.convert(B, () => ({ valeu: 1 }) as never))).rejects.toThrow(
    'Did you mean "value"?',
  )
  const migrate = (save: Migration) => save.convert(B, ({ hp }, id) => ({ value: hp, owner: id }))
  const world = await loaded(file, [B], migrate)
  expect(world.get(1, B)).toEqual({ value: 7, kept: 'yes', owner: 1 })
  expect((await loaded(saveWorld(world), [B], migrate)).hash()).toBe(world.hash())
})

test('a retyped field carries over only if no value changes', async () => {
  const file = await saveWith(component('C', { n: f64(300.1) }))
  const whole = await saveWith(component('C', { n: f64(300) }))
  const [AsInteger, AsByte, AsFloat] = [i32(), u8(), f32()].map((n) => component('C', { n }))
  expect((await loaded(whole, [AsInteger])).get(1, AsInteger).n).toBe(300)
  await expect(loaded(whole, [AsByte])).rejects.toThrow('C.n must be a whole number from 0 to 255')
  await expect(loaded(file, [AsFloat])).rejects.toThrow('cannot hold 300.1 exactly')
  const world = await loaded(file, [AsByte], (save) =>
    save.convert(AsByte, ({ n }) => ({ n: Math.floor(Number(n) / 2) })),
  )
  expect(world.get(1, AsByte).n).toBe(150)
})

test('a name that an enum has lost is converted, in events too', async () => {
  const Old = event('D', { mood: oneOf(['cross']) })
  const file = await saveOf((world) => world.events(Old).emit())
  const D = event('D', { mood: oneOf(['calm', 'angry']) })
  await expect(loaded(file, [D])).rejects.toThrow('D.mood cannot be "cross"')
  const world = await loaded(file, [D], (save) =>
    save.convert(D, ({ mood }) => ({ mood: mood === 'cross' ? 'angry' : mood })),
  )
  expect(world.events(D).read()).toEqual([{ mood: 'angry' }])
})

test('components and prefabs are renamed and removed', async () => {
  const Drops = component('Drops', { loot: list(shared<Prefab>('prefab')) })
  const file = await saveWith(
    component('Hp', { n: u8(3) }),
    component('Legacy', {}),
    Drops({ loot: [prefab('Coin'), prefab('Rock')] }),
  )
  const [Health, Gold] = [component('Health', { n: u8() }), prefab('Gold')]
  await expect(loaded(file, [], (save) => save.rename('component', 'Hp', 'Helth'))).rejects.toThrow('component "Helth"')
  const world = await loaded(file, [], (save) => {
    expect(save.version).toBe(1)
    save.rename('component', 'Hp', 'Health')
    save.remove('component', 'Legacy')
    save.rename('prefab', 'Coin', 'Gold')
    save.remove('prefab', 'Rock')
  })
  expect(world.componentsOf(1)).toEqual([Drops, Health])
  expect([world.get(1, Health).n, world.get(1, Drops).loot]).toEqual([3, [Gold, undefined]])
})

test('resources gain keys by default, and lose or retype them by conversion', async () => {
  const Old = resource('E', { points: 0, rules: { lives: 3 } })
  const file = await saveOf((world) => world.resource(Old).points++)
  const Wider = resource('E', { points: 0, rules: { lives: 9, bombs: 2 } })
  expect((await loaded(file, [Wider])).resource(Wider)).toEqual({ points: 1, rules: { lives: 3, bombs: 2 } })
  await expect(loaded(file, [resource('E', { points: '', rules: {} })])).rejects.toThrow(
    'was of type number and is now string',
  )
  const Renamed = resource('E', { score: 0, rules: { lives: 3 } })
  await expect(loaded(file, [Renamed])).rejects.toThrow('"points" of resource "E", which is no longer defined')
  const world = await loaded(file, [Renamed], (save) => save.convert(Renamed, ({ points }) => ({ score: points })))
  expect(world.resource(Renamed)).toEqual({ score: 1, rules: { lives: 3 } })
})

test('a renamed system keeps its locals, its place in events and what it has seen', async () => {
  const Ping = event('Ping')
  const counter = (name: string, key: string) =>
    system(name, (world) => {
      const total = world.local({ [key]: 0 })
      return () => {
        total[key] += world.events(Ping).count + world.query(Position).entered().length
      }
    })
  const play = (world: World) => [world.spawn(Position), world.events(Ping).emit(), world.step()]
  const file = await saveOf(play, { systems: [counter('count', 'old')] })
  const renamed = counter('counts', 'new')
  const options = { systems: [renamed] }
  await expect(loaded(file, [], undefined, options)).rejects.toThrow("save.rename('system', 'count', 'counts')")
  const world = await loaded(
    file,
    [],
    (save) => {
      save.rename('system', 'count', 'counts')
      save.convert(renamed, ({ old }) => ({ new: old }))
    },
    options,
  )
  expect(saveWorld(world, { version: 1 })).toEqual(await saveOf(play, options))
  expect((await loaded(file, [], (save) => save.remove('system', 'count'))).entityCount).toBe(1)
})

test('a changed behaviour is an error until it is accepted or restarted', async () => {
  const guard = (fingerprint: string) => component('Guard', { state: u8() }, { kind: 'machine', fingerprint })
  const file = await saveWith(guard('old')({ state: 4 }))
  const Guard = guard('new')
  await expect(loaded(file, [Guard])).rejects.toThrow('machine "Guard" has changed since the save')
  expect((await loaded(file, [], (save) => save.accept(Guard))).get(1, Guard).state).toBe(4)
  expect((await loaded(file, [], (save) => save.restart(Guard))).get(1, Guard).state).toBe(0)
})

test('a pool takes its new size, if its entities fit', async () => {
  const shots = (size: number) => pool('Shots', Position, { size, overflow: 'drop' })
  const file = await saveOf((world) => [world.pool(shots(6)).spawnMany(4), world.despawn(2), world.spawn()])
  for (const size of [3, 4, 20]) {
    const Shots = shots(size)
    const world = await loaded(file, [Shots])
    world.pool(Shots).spawnMany(50)
    expect([world.pool(Shots).active, world.entityCount]).toEqual([size, size + 1])
  }
  await expect(loaded(file, [shots(2)])).rejects.toThrow('had 3 living entities')
  await expect(loaded(file, [shots(100)])).rejects.toThrow('no room')
  expect((await loaded(file, [], (save) => save.remove('pool', 'Shots'))).entityCount).toBe(4)
})
