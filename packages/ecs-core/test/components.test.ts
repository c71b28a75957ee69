import { describe, expect, test } from 'vitest'
import {
  array,
  bool,
  component,
  createWorld,
  entity,
  f32,
  f64,
  flag,
  i8,
  i16,
  i32,
  list,
  Name,
  named,
  oneOf,
  Position,
  type Prefab,
  prefab,
  resource,
  shared,
  string,
  system,
  tag,
  u8,
  u16,
  u32,
} from '../src/index.ts'

const Health = component('Health', { value: f32(100), regen: f32(1) })
const Target = component('Target', { who: entity() })
const Bolt = prefab('Bolt', Position)
const Everything = component('Everything', {
  a: i8(-1),
  b: u8(255),
  c: i16(-300),
  d: u16(60_000),
  e: i32(-70_000),
  f: u32(4_000_000_000),
  g: f32(0.5),
  h: f64(0.1),
  on: bool(true),
  mood: oneOf(['calm', 'angry'], 'angry'),
  title: string('Grunt'),
  friend: entity(),
  shot: shared<Prefab>('prefab'),
  ammo: array(u8(), 3, [1, 2, 3]),
  spots: array(f64(7), 2),
  words: list(string(), ['hello']),
})
const DEFAULTS = {
  a: -1,
  b: 255,
  c: -300,
  d: 60_000,
  e: -70_000,
  f: 4_000_000_000,
  g: 0.5,
  h: 0.1,
  on: true,
  mood: 'angry',
  title: 'Grunt',
  friend: undefined,
  shot: undefined,
  ammo: [1, 2, 3],
  spots: [7, 7],
  words: ['hello'],
}

describe('fields', () => {
  test('every type gets its default, however the entity is made', async () => {
    const world = await createWorld({ capacity: 10 })
    const late = world.spawn()
    world.add(late, Everything)
    for (const id of [
      late,
      world.spawn(Everything),
      world.spawn(prefab('All', Everything)),
      ...world.spawnMany(2, Everything),
    ]) {
      expect(world.get(id, Everything)).toEqual(DEFAULTS)
    }
  })

  test('every type round-trips through set, and shows in its column', async () => {
    const world = await createWorld({ capacity: 10 })
    const friend = world.spawn()
    const id = world.spawn(Everything)
    const changes = {
      on: false,
      mood: 'calm',
      title: 'Boss',
      friend,
      shot: Bolt,
      ammo: [9, 8, 7],
      words: ['a', 'b'],
    } as const
    world.set(id, Everything, changes)
    expect(world.get(id, Everything)).toEqual({ ...DEFAULTS, ...changes })
    const store = world.store(Everything)
    expect(store.mood[id]).toBe(Everything.fields.mood.code('calm'))
    expect(world.text(store.title[id])).toBe('Boss')
    expect(world.resolve(store.friend[id])).toBe(friend)
    expect(store.ammo[id * 3 + 2]).toBe(7)
    expect(store.words.at(id, 1)).toBe(world.intern('b'))
  })

  test.each([
    [() => Health({ valeu: 1 } as never), /Health has no field "valeu"\. Did you mean "value"/],
    [() => Health({ value: '1' as never }), /Health\.value must be a number, but got "1"/],
    [() => Everything({ b: 256 }), /Everything\.b must be a whole number from 0 to 255/],
    [() => Everything({ mood: 'angyr' as never }), /Did you mean "angry"/],
    [() => Everything({ ammo: [1] }), /must have 3 items/],
    [() => Everything({ shot: Health as never }), /must be a prefab/],
    [() => component('Bad', { x: 0 as never }), /Bad\.x must be a field/],
    [() => component('Bad', { x: u8(-1) }), /The default of Bad\.x/],
    [() => prefab('Bad', undefined as never), /Prefab "Bad": undefined is not a part/],
    [() => tag(''), /needs a name/],
  ])('a bad definition or value is refused when it is written (%#)', (make, message) => {
    expect(make).toThrow(message)
  })

  test('lists grow, shrink and come back empty', async () => {
    const Trail = component('Trail', { points: list(f32()) })
    const world = await createWorld({ capacity: 4 })
    const { points } = world.store(Trail)
    const [first, second] = world.spawnMany(2, Trail)
    for (let index = 0; index < 100_000; index++) points.push(index % 2 ? first : second, index)
    expect([points.length(first), points.at(first, 49_999), points.pop(second)]).toEqual([50_000, 99_999, 99_998])
    points.resize(first, 3)
    points.remove(first, 0)
    points.resize(first, 3)
    expect(world.get(first, Trail).points).toEqual([3, 5, 0])
    expect(() => points.at(first, 3)).toThrow(/Trail\.points of entity 1 has 3 items, so no index 3/)
    world.despawn(first)
    expect(world.get(world.spawn(Trail), Trail).points).toEqual([])
  })

  test('strings that nothing holds are swept, and those in use survive', async () => {
    const Label = component('Label', { text: string() })
    const relabel = system('relabel', (world) => ({ tick }) => {
      for (let index = 0; index < 100; index++) world.set(2, Label, { text: `${tick}.${index}` })
    })
    const world = await createWorld({ capacity: 4, systems: [relabel] })
    world.spawn(Label({ text: 'kept' }))
    world.spawn(Label)
    world.step()
    const early = world.snapshot()
    world.step(500)
    expect(world.store(Label).text[2]).toBeLessThan(10_000)
    expect([world.get(1, Label).text, world.get(2, Label).text]).toEqual(['kept', '500.99'])
    world.restore(early)
    expect(world.get(2, Label).text).toBe('0.99')
  })
})

describe('entities', () => {
  test('a target that is gone reads as none, never as the next holder of its id', async () => {
    const world = await createWorld({ capacity: 10 })
    const victim = world.spawn()
    const ref = world.ref(victim)
    const missile = world.spawn(Target({ who: victim }))
    expect(world.get(missile, Target).who).toBe(victim)
    world.despawn(victim)
    expect(world.spawn()).toBe(victim)
    expect([world.get(missile, Target).who, world.resolve(ref)]).toEqual([undefined, undefined])
    expect(() => world.resolve(victim)).toThrow(/not a ref/)
  })

  test('a reused id has the defaults again', async () => {
    const world = await createWorld({ capacity: 1 })
    world.despawn(world.spawn(Health({ value: 3 })))
    expect(world.get(world.spawn(Health), Health).value).toBe(100)
  })

  test('worlds that share a definition keep their own values', async () => {
    const [left, right] = [await createWorld(), await createWorld()]
    const ids = [left.spawn(Position({ x: 1 })), right.spawn(Position({ x: 2 }))]
    expect([left.get(ids[0], Position).x, right.get(ids[1], Position).x]).toEqual([1, 2])
  })

  test('running out of capacity names the limit and the option, and changes nothing', async () => {
    const world = await createWorld({ capacity: 4 })
    world.spawnMany(3, Health({ value: 7 }))
    expect(() => world.spawnMany(2, Health)).toThrow(/capacity is 4.*"capacity" option/)
    world.spawn(Health({ value: 7 }))
    const hash = world.hash()
    expect(() => world.spawn(Health)).toThrow(/capacity is 4.*"capacity" option/)
    expect(world.hash()).toBe(hash)
    expect([...world.store(Health).value.subarray(1, 5)]).toEqual([7, 7, 7, 7])
  })

  test('running out of memory is a clear error', async () => {
    const world = await createWorld({ capacity: 10_000_000 })
    expect(() => world.store(component('Huge', { cells: array(f64(), 64) }))).toThrow(/4 GiB.*Huge\.cells/)
    expect(world.get(world.spawn(Health), Health).value).toBe(100)
  })

  test('a refused spawn, add or set changes nothing', async () => {
    const world = await createWorld({ capacity: 10 })
    const id = world.spawn(Everything)
    const hash = world.hash()
    expect(() => world.spawn(Health, Target({ who: 9 }))).toThrow(/Target\.who cannot point at entity 9/)
    expect(() => world.add(id, Health, 5 as never)).toThrow(/world\.add: 5 is not a part/)
    expect(() => world.set(id, Everything, { a: 1, friend: 9 })).toThrow(/not alive/)
    expect(() => world.set(id, Health, { value: 1 })).toThrow(/entity 1 has no Health/)
    expect(() => world.add(7, Health)).toThrow(/entity 7 is not alive/)
    expect(() => world.despawn(undefined as never)).toThrow(/undefined is not an entity's id/)
    expect(() => world.despawn(world.ref(id))).toThrow(/world\.resolve/)
    expect(() => world.query(Health() as never)).toThrow(/without calling it/)
    expect(world.hash()).toBe(hash)
  })

  test('later parts override earlier ones field by field, through nested prefabs', async () => {
    const Grunt = prefab('Grunt', Health({ value: 50, regen: 2 }))
    const Elite = prefab('Elite', Grunt, Health({ value: 80 }), Health)
    const world = await createWorld({ capacity: 10 })
    expect(world.get(world.spawn(Elite), Health)).toEqual({ value: 80, regen: 2 })
    expect(world.get(world.spawn(Elite, [Health({ regen: 0 })]), Health)).toEqual({ value: 80, regen: 0 })
    const id = world.spawn(Health({ value: 1 }), Grunt)
    world.add(id, Health, Health({ regen: 9 }))
    expect(world.get(id, Health)).toEqual({ value: 50, regen: 9 })
  })

  test('required parts come along without overriding anything', async () => {
    const Flier = tag('Flier', { requires: [Position({ y: 10 })] })
    const world = await createWorld({ capacity: 10 })
    const heights = [
      [Flier],
      [prefab('Bird', Flier)],
      [Position({ y: 1 }), Flier],
      [prefab('Hen', Flier, Position({ y: 2 }))],
    ]
    expect(heights.map((parts) => world.get(world.spawn(...parts), Position).y)).toEqual([10, 10, 1, 2])
  })

  test('a missing plugin and a name used twice are errors', async () => {
    const world = await createWorld({ capacity: 10 })
    expect(() => world.spawn(tag('Needy', { plugin: 'magic' }))).toThrow(/Add magic\(\) to the "plugins"/)
    world.spawn(Health)
    expect(() => world.spawn(tag('Health'))).toThrow(/already has a different component "Health"/)
  })

  test("a program may define its own components under the built-in ones' names", async () => {
    const Lifetime = component('Lifetime', { ticks: u8(3) })
    const world = await createWorld({ capacity: 10 })
    const id = world.spawn(Lifetime, component('Position', { x: f32() }))
    world.step(100)
    expect(world.get(id, Lifetime).ticks).toBe(3)
  })

  test('names find the lowest entity and show in errors', async () => {
    const world = await createWorld({ capacity: 100 })
    world.spawnMany(40, named('grunt'))
    const boss = world.spawn(Name({ value: 'boss' }), flag('Big'))
    expect([world.find('grunt'), world.find('boss'), world.find('nobody')]).toEqual([1, boss, undefined])
    expect(() => world.get(boss, Health)).toThrow(/entity 41 "boss" has no Health/)
    expect(world.componentsOf(boss).map(({ name }) => name)).toEqual(['Big', 'Name'])
  })

  test('each world has its own copy of a resource', async () => {
    const Score = resource('Score', { points: 0, best: [1] })
    const [left, right] = [await createWorld(), await createWorld()]
    left.resource(Score).best.push(2)
    expect([left.resource(Score).best, right.resource(Score).best]).toEqual([[1, 2], [1]])
    expect(() => resource('Bad', { when: new Date() })).toThrow(/when is an instance of Date/)
  })

  test('a thousand worlds can be made and disposed, and a disposed one says so', async () => {
    const worlds = []
    for (let index = 0; index < 1000; index++) {
      worlds.push(await createWorld({ capacity: 100 }))
      worlds[index].spawn(Health)
      worlds[index].dispose()
    }
    expect(() => worlds[0].spawn()).toThrow(/disposed/)
  })
})

describe('listeners', () => {
  test('an add listener sees the whole entity', async () => {
    const world = await createWorld({ capacity: 10 })
    const seen: number[][] = []
    const stop = world.onAdd(Position, (id) => seen.push([world.get(id, Position).x, world.get(id, Health).value]))
    world.spawn(Position({ x: 2 }), Health({ value: 5 }))
    world.spawnMany(1, Position({ x: 3 }), Health)
    world.add(world.spawn(), Position({ x: 4 }), Health)
    stop()
    world.spawn(Position)
    expect(seen).toEqual([
      [2, 5],
      [3, 100],
      [4, 100],
    ])
  })

  test('each clean-up of a thousand despawns runs once, with the data readable', async () => {
    const world = await createWorld({ capacity: 1000 })
    let sum = 0
    world.onRemove(Health, (id) => {
      sum += world.get(id, Position).x
      world.despawn(id)
    })
    world.onRemove(Position, (id) => {
      sum += world.get(id, Health).value
    })
    world.spawnMany(1000, Position({ x: 1 }), Health({ value: 10 }))
    world.clear()
    expect([sum, world.entityCount, world.spawn()]).toEqual([11_000, 0, 1])
  })

  test('a listener that removes and adds components during a despawn leaves the entity in no query', async () => {
    const world = await createWorld({ capacity: 10 })
    const calls: string[] = []
    world.onRemove(Health, (id) => {
      world.remove(id, Position)
      world.add(id, Target)
    })
    world.onRemove(Position, () => calls.push('Position'))
    world.onRemove(Target, () => calls.push('Target'))
    world.despawn(world.spawn(Health, Position))
    expect(calls).toEqual(['Position', 'Target'])
    expect([Health, Position, Target].map((each) => world.query(each).count)).toEqual([0, 0, 0])
  })

  test('a listener that throws stops neither the others nor the despawn', async () => {
    const world = await createWorld({ capacity: 10 })
    let cleaned = 0
    world.onRemove(Health, () => {
      throw new Error('oops')
    })
    world.onRemove(Position, () => cleaned++)
    const id = world.spawn(Health, Position)
    expect(() => world.despawn(id)).toThrow('oops')
    expect([cleaned, world.alive(id)]).toEqual([1, false])
  })
})
