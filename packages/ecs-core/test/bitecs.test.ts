import * as b from 'bitecs'
import * as serial from 'bitecs/serialization'
import { describe, expect, test } from 'vitest'
import {
  array,
  bool,
  component,
  createWorld,
  entity,
  f32,
  list,
  loadWorld,
  motion,
  oneOf,
  Position,
  pool,
  prefab,
  relation,
  saveWorld,
  serializable,
  shared,
  string,
  system,
  tag,
  u8,
  u16,
  Velocity,
} from '../src/index.ts'
import { kitOf } from '../src/kit/index.ts'

const Health = component('Health', { value: f32(100) })
const Bag = component('Bag', { items: list(u8()) })
const Marked = tag('Marked')
const Holds = relation('Holds', { fields: { amount: u16(1) } })
const ChildOf = relation('ChildOf', { exclusive: true, onTargetGone: 'despawn' })

async function linked(options = {}) {
  const world = await createWorld({ capacity: 2000, ...options })
  return { world, raw: world.bitecs }
}
const found = (raw, ...terms) => [...b.query(raw, terms)].sort((left, right) => left - right)
const buffer = () => new ArrayBuffer(1 << 16)

describe('a store is a bitecs component', () => {
  test('the same one as its definition', async () => {
    const { world, raw } = await linked()
    const store = world.store(Health)
    const heard = []
    b.observe(raw, b.onAdd(store), (e) => heard.push(store.value[e]))
    world.spawn(Health({ value: 1 }))
    const e = b.addEntity(raw, store, world.store(Marked))
    b.setComponent(raw, e, store, { value: 2 })
    expect([found(raw, store), b.query(raw, [store]) === b.query(raw, [Health]), heard]).toEqual([
      [1, 2],
      true,
      [1, 100],
    ])
    expect([b.getComponent(raw, e, Health), b.getEntityComponents(raw, e)[0] === store]).toEqual([{ value: 2 }, true])
    b.removeComponent(raw, e, Health)
    expect([b.hasComponent(raw, e, store), world.componentsOf(e)]).toEqual([false, [Marked]])
  })

  test('even with the field names that bitecs reserves', async () => {
    const { world, raw } = await linked()
    const Odd = component('Odd', { data: u8(1), component: u8(2) })
    const e = b.addEntity(raw, world.store(Odd))
    expect([world.get(e, Odd), found(raw, world.store(Odd))]).toEqual([{ data: 1, component: 2 }, [e]])
  })

  test("a program's own onSet may take what it likes", async () => {
    const { world, raw } = await linked()
    const e = b.addEntity(raw)
    expect(() => b.setComponent(raw, e, Health, { percent: 5 })).toThrow('Health has no field "percent"')
    b.observe(raw, b.onSet(Health), (id, { percent }) => world.set(id, Health, { value: percent * 2 }))
    b.setComponent(raw, e, Health, { percent: 5 })
    expect(world.get(e, Health).value).toBe(10)
  })

  test('what cannot work is refused, and nothing is lost', async () => {
    const { world, raw } = await linked()
    world.spawn(Health)
    b.query(raw, [Health])
    expect(() => b.resetWorld(raw)).toThrow(/resetWorld cannot be used.*world.clear/)
    expect(() => b.removeQuery(raw, [Health])).toThrow('removeQuery cannot be used')
    const other = await createWorld()
    expect(() => b.query(raw, [other.store(Health)])).toThrow("another world's")
    world.spawn(Health)
    expect(found(raw, Health)).toEqual([1, 2])
    world.dispose()
    expect(() => b.query(raw, [Health])).toThrow('disposed')
  })
})

describe('prefabs', () => {
  test('pass their values and pairs on, and no system takes one for an instance', async () => {
    const { world, raw } = await linked({ plugins: [motion()] })
    const wool = world.spawn()
    const [animal, sheep] = [b.addPrefab(raw), b.addPrefab(raw)]
    b.addComponents(raw, animal, b.set(Health, { value: 50 }), Position, b.set(Velocity, { x: 60 }))
    b.addComponents(raw, sheep, b.IsA(animal), Holds(wool, { amount: 3 }), b.set(Bag, { items: [4] }))
    world.store(Health).value[sheep] = 20
    world.step()
    const e = b.addEntity(raw, b.IsA(sheep))
    expect([Health, Position, Bag, Holds(wool)].map((each) => world.get(e, each))).toEqual([
      { value: 20 },
      { x: 0, y: 0, z: 0 },
      { items: [4] },
      { amount: 3 },
    ])
    expect([[...world.query(Health)], found(raw, Health), found(raw, b.Not(Health))]).toEqual([[e], [e], [wool]])

    const snapshot = world.snapshot()
    world.despawn(e)
    world.restore(snapshot)
    expect([found(raw, b.IsA(animal)), b.getComponent(raw, sheep, Health)]).toEqual([[e], { value: 20 }])
  })
})

describe('relations', () => {
  test("ours are bitecs's, by store or by definition", async () => {
    const { world, raw } = await linked()
    const Contains = world.store(Holds)
    const [gold, wood, chest] = world.spawnMany(3)
    b.addComponent(raw, chest, Contains(gold))
    Contains(gold).amount[chest] = 5
    b.addComponent(raw, chest, Holds(wood, { amount: 2 }))
    expect([world.get(chest, Holds(gold)).amount, Contains(wood).amount[chest]]).toEqual([5, 2])
    for (const form of [Contains, Holds]) {
      expect(b.getRelationTargets(raw, chest, form)).toEqual([gold, wood])
      expect([form(gold), form('*'), form(b.Wildcard)].map((term) => found(raw, term))).toEqual([
        [chest],
        [chest],
        [chest],
      ])
      expect([found(raw, b.Wildcard(form)), found(raw, b.Wildcard(gold))]).toEqual([[gold, wood], [chest]])
    }
    b.removeEntity(raw, gold)
    expect([world.spawn(), found(raw, Contains(gold)), found(raw, b.Wildcard(Contains))]).toEqual([gold, [], [wood]])
    b.removeComponent(raw, chest, Contains(wood))
    expect([world.has(chest, Holds), found(raw, Contains('*'))]).toEqual([false, []])
  })

  test('Hierarchy follows changes on either side', async () => {
    const { world, raw } = await linked()
    const Under = world.store(ChildOf)
    const [leaf, branch, root] = world.spawnMany(3, Position)
    world.add(leaf, ChildOf(branch))
    b.addComponent(raw, branch, Under(root))
    expect([...b.query(raw, [Position, b.Hierarchy(Under)])]).toEqual([root, branch, leaf])
    world.add(leaf, ChildOf(root))
    expect([b.getHierarchyDepth(raw, leaf, Under), b.getHierarchyDepth(raw, branch, ChildOf)]).toEqual([1, 1])
  })

  test("bitecs's own cascade at once, however long bitecs was left alone, but not in a restore", async () => {
    const { world, raw } = await linked()
    const Within = b.createRelation(b.withAutoRemoveSubject)
    const [kept, outer, inner] = world.spawnMany(3, Health)
    b.addComponent(raw, inner, Within(outer))
    world.spawnMany(1000)
    world.despawn(outer)
    expect(world.alive(inner)).toBe(false)
    const snapshot = world.snapshot()
    b.addComponent(raw, kept, Within(world.spawn()))
    world.restore(snapshot)
    expect([world.hash(), found(raw, Health), found(raw, Within('*'))]).toEqual([snapshot.hash(), [kept], []])
  })
})

describe('serializers', () => {
  test('a snapshot carries stores, tags and relations to another world, and to plain bitecs', async () => {
    const [from, to] = [await linked(), await linked()]
    const stores = ({ world }) => [Position, Marked, Holds, ChildOf].map((each) => world.store(each))
    const gold = from.world.spawn(Marked)
    from.world.spawn(Position({ y: 2 }), Holds(gold, { amount: 9 }), ChildOf(gold))
    const packet = serial.createSnapshotSerializer(from.raw, stores(from), buffer())()
    to.world.spawnMany(5)
    const ids = serial.createSnapshotDeserializer(to.raw, stores(to))(packet)
    const [there, chest] = [ids.get(1), ids.get(2)]
    expect([to.world.get(chest, Position).y, to.world.get(chest, Holds(there)).amount]).toEqual([2, 9])
    expect([to.world.componentsOf(there), to.world.target(chest, ChildOf)]).toEqual([[Marked], there])

    const place = { x: serial.f32([]), y: serial.f32([]), z: serial.f32([]) }
    const Contains = b.createRelation(b.withStore(() => ({ amount: serial.u16([]) })))
    serial.createSnapshotDeserializer(b.createWorld(), [place, {}, Contains, b.createRelation()])(packet)
    expect([place.y[2], Contains(1).amount[2]]).toEqual([2, 9])
  })

  test('the observer and SoA serializers keep a second world in step', async () => {
    const [from, to] = [await linked(), await linked()]
    const [out, into] = [from, to].map(({ world }) => [world.store(Health), world.store(Holds)])
    const shapes = serial.createObserverSerializer(from.raw, from.world.store(Marked), out, { buffer: buffer() })
    const values = serial.createSoASerializer(out.slice(0, 1), { diff: true, buffer: buffer() })
    const applyShapes = serial.createObserverDeserializer(to.raw, to.world.store(Marked), into)
    const applyValues = serial.createSoADeserializer(into.slice(0, 1), { diff: true })
    const send = () => applyValues(values(b.query(from.raw, [Marked, Health])), applyShapes(shapes()))
    const first = from.world.spawn(Marked, Health({ value: 1 }))
    const second = from.world.spawn(Marked, Health({ value: 2 }), Holds(first, { amount: 4 }))
    send()
    expect([to.world.get(2, Health).value, to.world.get(2, Holds(1)).amount]).toEqual([2, 4])
    from.world.despawn(first)
    from.world.set(second, Health, { value: 3 })
    send()
    expect([to.world.entityCount, to.world.get(2, Health).value, to.world.has(2, Holds)]).toEqual([1, 3, false])
  })

  test('serializable carries every kind of field', async () => {
    const Rock = prefab('Rock')
    const Rich = component('Rich', {
      on: bool(),
      mood: oneOf(['calm', 'angry']),
      text: string(),
      friend: entity(),
      drops: shared('prefab'),
      triple: array(f32(), 3),
      words: list(string()),
      crew: list(entity()),
    })
    const [from, to] = [await linked(), await linked()]
    const values = { on: true, mood: 'angry', text: 'é', drops: Rock, triple: [1, 2, 3], words: ['a', 'b'] }
    from.world.spawn(Rich({ ...values, friend: from.world.spawn(), crew: [1] }))
    const bystander = to.world.spawn(Rich({ text: 'mine', triple: [7, 8, 9] }))
    const before = to.world.get(bystander, Rich)
    const packet = serial.createSnapshotSerializer(from.raw, [serializable(from.world, Rich)], buffer())()
    serial.createSnapshotDeserializer(to.raw, [serializable(to.world, Rich)])(packet)
    expect([to.world.get(3, Rich), to.world.get(bystander, Rich)]).toEqual([
      { ...values, friend: 2, crew: [2] },
      before,
    ])
  })
})

describe('observers', () => {
  test('can read all of an entity that is going, also in a restore', async () => {
    const { world, raw } = await linked()
    const empty = world.snapshot()
    const seen = []
    b.observe(raw, b.onRemove(Bag), (e) => seen.push([b.getComponent(raw, e, Bag).items, world.get(e, Health).value]))
    const [first, second] = [1, 2, 3].map((n) => world.spawn(Bag({ items: [n] }), Health({ value: n })))
    world.despawn(first)
    b.removeEntity(raw, second)
    world.restore(empty)
    expect(seen).toEqual([1, 2, 3].map((n) => [[n], n]))
    expect(b.getEntityComponents(raw, world.spawn(Marked))).toEqual([Marked])
  })

  test('hear of a restore, but cannot change what it gives', async () => {
    const { world, raw } = await linked()
    const heard = []
    b.observe(raw, b.onAdd(Health), (e) => {
      heard.push(e)
      world.store(Health).value[e] = 1
      b.addEntity(raw, Marked)
    })
    const e = world.spawn(Health)
    world.set(e, Health, { value: 40 })
    const bytes = saveWorld(world)
    const hash = world.hash()
    world.clear()
    loadWorld(world, bytes)
    expect([heard, world.hash(), found(raw, Marked)]).toEqual([[e, e], hash, [2]])
  })

  test('a listener may despawn, through bitecs, what is being added or despawned', async () => {
    const Sparks = pool('Sparks', [Health], { size: 2, overflow: 'recycle' })
    const burst = system('burst', (world) => () => void [world.despawn(1), world.pool(Sparks).spawnMany(2)])
    const { world, raw } = await linked({ systems: [burst] })
    world.onRemove(Health, (e) => b.removeEntity(raw, e))
    world.onAdd(Marked, (e) => b.removeEntity(raw, e))
    world.pool(Sparks).spawnMany(2)
    b.addComponent(raw, world.spawn(), Marked)
    world.step()
    expect([world.entityCount, b.getAllEntities(raw)]).toEqual([2, [1, 2]])
  })
})

test('bitecs is left alone while it is neither used nor observed', async () => {
  const { world, raw } = await linked()
  const isFollowed = () => kitOf(world).isMirrored
  const churn = () => {
    for (let count = 0; count < 500; count++) world.despawn(world.spawn(Health))
    return isFollowed()
  }
  const Foreign = {}
  const e = world.spawn(Health)
  expect(isFollowed()).toBe(false)
  b.addComponent(raw, e, Foreign)
  expect([isFollowed(), churn()]).toEqual([true, false])
  world.despawn(e)
  expect([world.spawn(Health), found(raw, Health), found(raw, Foreign)]).toEqual([e, [e], []])
  const stop = b.observe(raw, b.onAdd(Marked), () => {})
  expect(churn()).toBe(true)
  stop()
  expect(churn()).toBe(false)
})

test('a system that depends on the order of a raw query replays exactly', async () => {
  const lottery = system('lottery', (world) => {
    const raw = world.bitecs
    const store = world.store(Health)
    const random = world.random()
    return () => {
      for (const e of b.query(raw, [store])) if (random.next() < 0.2) b.removeEntity(raw, e)
      for (let count = 0; count < 10; count++) b.addEntity(raw, store)
      for (const e of b.query(raw, [store])) store.value[e] = random.next()
    }
  })
  const [first, second] = [await createWorld({ systems: [lottery] }), await createWorld({ systems: [lottery] })]
  first.step(20)
  second.restore(first.snapshot())
  for (const world of [first, second]) world.step(20)
  expect(second.hash()).toBe(first.hash())
})
