import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  checkReplay,
  component,
  diffSnapshots,
  f32,
  f64,
  inspectSave,
  list,
  loadWorld,
  oneOf,
  Position,
  type Prefab,
  playRecording,
  prefab,
  resource,
  saveWorld,
  scenario,
  shared,
  string,
  system,
  tag,
} from '../../src/index.ts'
import { newWorld, villageAt } from './support.ts'
import village, { Busy, Greeting, Ledger, Sparks, Villager } from './village.ts'

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url))

describe('save files', () => {
  test('every kind of state survives a restore and a load at every tick', async () => {
    expect(await checkReplay(village, { ticks: 30, restores: 30 })).toBe((await villageAt(30)).hash())
  })

  test('ids, their order and the next id are kept', async () => {
    const [first, second] = [await newWorld(), await newWorld({ capacity: 5000 })]
    first.spawnMany(5, Position)
    const gone = first.ref(2)
    for (const id of [4, 2]) first.despawn(id)
    loadWorld(second, saveWorld(first).buffer)
    expect([...second.query(Position).ids()]).toEqual([1, 3, 5])
    expect([second.spawn(), second.resolve(gone)]).toEqual([2, undefined])
  })

  test('neither capacity nor order of first use changes a byte', async () => {
    const Note = component('Note', { text: string(), spawns: shared<Prefab>('prefab') })
    const Unspawned = prefab('Unspawned', Position({ x: 4 }))
    const worlds = [await newWorld(), await newWorld({ capacity: 1_000_000 })]
    worlds[1].intern('other')
    worlds[1].store(Position)
    for (const world of worlds) world.spawn(Note({ text: 'hi', spawns: Unspawned }), Position)
    expect(saveWorld(worlds[0])).toEqual(saveWorld(worlds[1]))
    const fresh = await newWorld()
    loadWorld(fresh, saveWorld(worlds[1]))
    expect(fresh.get(1, Note)).toEqual({ text: 'hi', spawns: Unspawned })
  })

  test('stores, queries and resources stay valid, and no listener hears of a load', async () => {
    const [saved, world] = [await villageAt(25), await villageAt(3)]
    const [ledger, people, { wealth }] = [world.resource(Ledger), world.query(Villager), world.store(Villager)]
    let heard = 0
    world.onAdd(Villager, () => heard++)
    world.onRemove(Villager, () => heard++)
    loadWorld(world, saveWorld(saved))
    expect(heard).toBe(0)
    expect(ledger).toEqual(saved.resource(Ledger))
    expect([...people.ids()].map((id) => wealth[id])).toEqual(
      [...saved.query(Villager).ids()].map((id) => saved.get(id, Villager).wealth),
    )
  })

  test('a key that the simulation deleted stays deleted', async () => {
    const Stock = resource<Record<string, number>>('Stock', { apples: 1, pears: 2 })
    const [first, loaded, restored] = [await newWorld(), await newWorld(), await newWorld()]
    delete first.resource(Stock).apples
    loadWorld(loaded, saveWorld(first))
    restored.restore(first.snapshot())
    for (const world of [loaded, restored])
      expect([world.resource(Stock), world.hash()]).toEqual([{ pears: 2 }, first.hash()])
  })

  test('a state that could not be loaded is not saved', async () => {
    const Light = component('Light', { color: oneOf(['red', 'green']) })
    const world = await newWorld()
    world.store(Light).color[world.spawn(Light)] = 7
    expect(() => saveWorld(world)).toThrow('Light.color holds the code 7')
  })

  test('the deepest data that can be saved also loads', async () => {
    const Deep = resource<{ inner?: object }>('Deep', {})
    const world = await newWorld()
    const nest = (depth: number): object => (depth === 0 ? {} : new Map([[0, nest(depth - 1)]]))
    world.resource(Deep).inner = nest(198)
    const hash = world.hash()
    loadWorld(world, saveWorld(world))
    expect(world.hash()).toBe(hash)
    world.resource(Deep).inner = nest(199)
    expect(() => saveWorld(world)).toThrow('nested more than 200 deep')
  })

  test('reading the world never changes its hash', async () => {
    const [watched, unwatched] = [await villageAt(0), await villageAt(0)]
    for (let tick = 0; tick < 40; tick++) {
      const busy = watched.query(Busy, Villager)
      void [
        busy.ids(),
        busy.entered(),
        busy.exited(),
        watched.bitecs,
        watched.profiler.report(),
        watched.resource(Ledger),
      ]
      void [watched.events(Greeting).read(), watched.pool(Sparks).active, watched.random('unused'), saveWorld(watched)]
      expect(watched.hash()).toBe(unwatched.hash())
      watched.step()
      unwatched.step()
    }
  })
})

describe('format 1', () => {
  test('the save still opens, and goes on as it did', async () => {
    const world = await villageAt(0)
    const file = fixture('village-1.save')
    loadWorld(world, file)
    expect(inspectSave(file)).toMatchObject({ format: 1, tick: 25, hash: world.hash(), scenario: { name: 'village' } })
    world.step(35)
    expect(world.hash()).toBe('96729ebbf013da4a')
  })

  test('the recording still replays', async () => {
    const world = await villageAt(0, { autoplay: false })
    expect(playRecording(world, fixture('village-1.recording')).verify()).toBeUndefined()
    expect(world.hash()).toBe('96729ebbf013da4a')
  })
})

describe('diffSnapshots', () => {
  const Cargo = component('Cargo', { weight: f64(), stops: list(string()) })
  const Marked = tag('Marked')
  const Score = resource('Score', { byTeam: { red: 0 } })

  test.each([
    ['entity 2, Cargo.weight: 0 against -0', (world) => world.set(2, Cargo, { weight: -0 })],
    ['entity 3, Cargo.stops[1]: "b" against "c"', (world) => world.set(3, Cargo, { stops: ['a', 'c'] })],
    ['entity 1 has Marked: false against true', (world) => [world.add(1, Marked), world.set(2, Cargo, { weight: 1 })]],
    ['entity 2 is alive: true against false', (world) => world.despawn(2)],
    ['entity 2, spawn number: 2 against 4', (world) => [world.despawn(2), world.spawn(Cargo)]],
    ['resource "Score".byTeam.red: 1 against 2', (world) => world.resource(Score).byTeam.red++],
    ['world.tick: 0 against 1', (world) => world.step()],
  ] as [string, (world: Awaited<ReturnType<typeof newWorld>>) => unknown][])('%s', async (message, change) => {
    const world = await newWorld()
    world.spawnMany(3, Cargo({ stops: ['a', 'b'] }))
    world.resource(Score).byTeam.red = 1
    const before = world.snapshot()
    change(world)
    expect(diffSnapshots(before, world.snapshot())?.message).toBe(message)
  })

  test('every NaN is the same, as it is to the hash', async () => {
    const world = await newWorld()
    const { x } = world.store(Position)
    world.spawn(Position({ x: Number.NaN }))
    const before = world.snapshot()
    new Uint32Array(x.buffer, x.byteOffset)[1] = 0xffc0_1234
    expect([diffSnapshots(before, world.snapshot()), world.hash()]).toEqual([undefined, before.hash()])
  })
})

test('checkReplay names where state that is kept outside the world shows', async () => {
  const Heat = component('Heat', { value: f32() })
  const leaky = system('leaky', (world) => {
    let runs = 0
    return () => world.set(2, Heat, { value: ++runs })
  })
  const leaking = scenario('leaking', {
    world: () => ({ systems: [leaky] }),
    setup: (world) => void world.spawnMany(2, Heat),
  })
  await expect(checkReplay(leaking, { ticks: 3, restores: 3 })).rejects.toThrow(
    'At tick 1, a straight run differs from one restored in place at tick 0 in entity 2, Heat.value: 1 against 4.',
  )
})
