import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  any,
  array,
  changed,
  component,
  createWorld,
  entity,
  f32,
  f64,
  list,
  loadWorld,
  motion,
  not,
  Position,
  prefab,
  saveWorld,
  shared,
  string,
  system,
  tag,
  u8,
  Velocity,
} from '../src/index.ts'

const Health = component('Health', { value: f32(100) })
const Marked = tag('Marked')

/** A system that logs the ids of a query on each run. */
const logger = (name, log, terms, options = {}) =>
  system(name, (world) => () => void log.push([...world.query(...terms).ids()]), options)

test('it finds set, raw writes, kernels and newcomers, and passes over a value that is written again', async () => {
  const log = []
  const systems = [logger('watch', log, [changed(Position)], { phase: 'late' })]
  const world = await createWorld({ plugins: [motion()], systems })
  world.spawnMany(4, Position)
  world.step(2)
  world.set(1, Position, { y: 1 })
  world.set(2, Position, { y: 0 })
  world.store(Position).z[3] = Number.NaN
  world.step(2)
  world.add(4, Velocity({ x: 1 }))
  world.despawn(2)
  world.spawn(Position)
  world.step(2)
  expect(log).toEqual([[1, 2, 3, 4], [], [1, 3], [], [2, 4], [4]])
})

test('each system has its own past, and the term nests like any other', async () => {
  const [often, seldom, calm] = [[], [], []]
  const world = await createWorld({
    systems: [
      logger('often', often, [any(changed(Health), changed(Position)), not(Marked)]),
      logger('seldom', seldom, [changed(Health)], { every: 3 }),
      logger('calm', calm, [Health, not(changed(Health))]),
    ],
  })
  world.spawnMany(3, Health, Position)
  world.add(3, Marked)
  world.step()
  for (const e of [1, 3]) world.set(e, Health, { value: 1 })
  world.step()
  world.set(1, Health, { value: 100 })
  world.set(2, Position, { x: 1 })
  world.step(2)
  expect(often).toEqual([[1, 2], [1], [1, 2], []])
  expect(seldom).toEqual([[1, 2, 3], [3]])
  expect(calm).toEqual([[], [2], [2, 3], [1, 2, 3]])
})

test('within a run the answer stands, and what the system wrote or spawned comes in the next', async () => {
  const log = []
  const meddle = system('meddle', (world) => ({ tick }) => {
    if (tick === 1) world.spawn(Health, Marked)
    const before = [...world.query(changed(Health), Marked)]
    if (tick === 1) world.set(1, Health, { value: 5 })
    log.push([before, [...world.query(changed(Health))]])
  })
  const world = await createWorld({ systems: [meddle] })
  world.spawn(Health, Marked)
  world.step(3)
  expect(log.map(String)).toEqual(['1,1', ',', '1,2,1,2'])
})

test('outside systems, changes add up until the world steps, and asking changes no hash', async () => {
  const world = await createWorld()
  const dirty = world.query(changed(Health))
  world.spawnMany(3, Health)
  const hash = world.hash()
  expect([dirty.count, [...dirty], world.hash()]).toEqual([3, [1, 2, 3], hash])
  world.step()
  expect(dirty.count).toBe(0)
  world.set(3, Health, { value: 1 })
  expect([dirty.has(3), dirty.has(2), dirty.has(1e6)]).toEqual([true, false, false])
  world.set(1, Health, { value: 1 })
  expect([...dirty]).toEqual([1, 3])
})

test('a text is not taken for the one that had its code before a sweep', async () => {
  const Label = component('Label', { text: string() })
  const log = []
  const world = await createWorld({ systems: [logger('watch', log, [changed(Label)], { every: 3 })] })
  const e = world.spawn(Label({ text: 'first' }))
  world.step()
  for (let count = 0; count < 10_000; count++) world.set(e, Label, { text: `passing ${count}` })
  world.step(2)
  world.set(e, Label, { text: 'first' })
  world.step()
  expect(log).toEqual([[1], []])
})

test('a save keeps what is waiting, under a new name and with a new field too', async () => {
  const [before, after] = [[], []]
  const Old = component('Fuel', { litres: f32() })
  const New = component('Fuel', { litres: f32(), grade: u8() })
  const first = await createWorld({ systems: [logger('gauge', before, [changed(Old)])] })
  first.spawnMany(3, Old)
  first.step()
  first.set(2, Old, { litres: 4 })
  const second = await createWorld({ definitions: [New], systems: [logger('meter', after, [changed(New)])] })
  loadWorld(second, saveWorld(first), { migrate: (save) => save.rename('system', 'gauge', 'meter') })
  second.step(2)
  expect(after).toEqual([[2], []])
})

test('mistakes are named', () => {
  expect(() => changed(Marked)).toThrow('Marked has no values')
  expect(() => changed(Health, Position)).toThrow('any(changed(A), changed(B))')
  expect(() => changed(Health({ value: 1 }))).toThrow('takes one component')
})

test('every kind of field agrees with a simple model, through restores, loads and threads', async () => {
  const [Rock, Tree] = [prefab('Rock'), prefab('Tree')]
  const Mixed = component('Mixed', {
    byte: u8(),
    float: f32(),
    double: f64(),
    triple: array(u8(), 3),
    text: string(),
    items: list(f32()),
    words: list(string()),
    friend: entity(),
    kind: shared('prefab'),
  })
  const writes = (n) => [
    { byte: n },
    { float: n },
    { double: n },
    { triple: [0, 0, n] },
    { text: ['', 'a', 'b'][n] },
    { items: [[], [1], [2]][n] },
    { words: [[], ['a'], ['a', 'b']][n] },
    { friend: n === 1 ? 1 : undefined },
    { kind: [undefined, Rock, Tree][n] },
  ]
  const OPS = ['set', 'set', 'set', 'set', 'step', 'step', 'remove', 'add', 'replace', 'restore', 'load'] as const
  const move = fc.tuple(fc.constantFrom(...OPS), fc.constantFrom(2, 3, 31, 32, 70), fc.nat(8), fc.nat(2))
  const property = fc.asyncProperty(fc.array(move, { minLength: 20, maxLength: 60 }), async (moves) => {
    const log = []
    const make = () => createWorld({ capacity: 80, systems: [logger('watch', log, [changed(Mixed)])] })
    let world = await make()
    world.spawnMany(70, Mixed)
    let seen = new Map()
    for (const [op, e, field, n] of moves) {
      if (op === 'set' && world.has(e, Mixed)) world.set(e, Mixed, writes(n)[field])
      else if (op === 'remove') world.remove(e, Mixed)
      else if (op === 'add') world.add(e, Mixed)
      else if (op === 'replace') world.despawn(e) && world.spawn(Mixed)
      else if (op === 'restore' || op === 'load') {
        const [hash, snapshot, bytes] = [world.hash(), world.snapshot(), saveWorld(world)]
        world.spawn(Mixed)
        world.step()
        if (op === 'restore') world.restore(snapshot)
        else {
          world = await make()
          loadWorld(world, bytes)
        }
        expect(world.hash()).toBe(hash)
      } else if (op === 'step') {
        const text = (id) => JSON.stringify(world.get(id, Mixed))
        const now = new Map([...world.query(Mixed)].map((id) => [world.ref(id), text(id)]))
        world.step()
        expect(log.at(-1)).toEqual(
          [...now].filter(([ref, was]) => seen.get(ref) !== was).map(([r]) => world.resolve(r)),
        )
        seen = now
      }
    }
  })
  await fc.assert(property, { seed: 5, numRuns: 40 })

  const counts = []
  for (const threads of [1, 2]) {
    const count = system('count', (world) => () => void counts.push(world.query(changed(Health)).count))
    const world = await createWorld({ capacity: 200_000, threads, systems: [count] })
    world.spawnMany(200_000, Health)
    world.step()
    for (let e = 1; e <= 200_000; e += 100) world.store(Health).value[e]--
    world.step()
    world.dispose()
  }
  expect(counts).toEqual([200_000, 2000, 200_000, 2000])
})
