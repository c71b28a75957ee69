import { describe, expect, test } from 'vitest'
import {
  array,
  bool,
  command,
  createWorld,
  entity,
  f32,
  list,
  loadWorld,
  oneOf,
  Position,
  type Prefab,
  playRecording,
  prefab,
  recordWorld,
  rollback,
  saveWorld,
  shared,
  string,
  system,
  u8,
} from '../../src/index.ts'

const Hut = prefab('Hut', Position)
const Build = command('Build', { what: shared<Prefab>('prefab'), x: f32() })
const Raze = command('Raze', { these: list(entity()) })
const Odd = command('Odd', {
  on: bool(),
  mood: oneOf(['a', 'b']),
  words: list(string()),
  pair: array(u8(), 2),
  n: f32(),
})

const obey = system('obey', (world) => () => {
  for (const sent of world.input.commands(Build, Raze)) {
    if (sent.command === 'Build') world.spawn(sent.what!, Position({ x: sent.x, y: sent.player }))
    else for (const e of sent.these) if (e !== undefined) world.despawn(e)
  }
})
const newWorld = () => createWorld({ capacity: 100, systems: [obey] })

describe('a command', () => {
  test('lasts for the next tick, and is read by player and then as sent', async () => {
    const world = await newWorld()
    world.input.send(Build, { what: Hut, x: 0.1 }, { player: 2 })
    world.input.send(Raze, {}, { player: 2 })
    world.input.send(Build, { what: Hut, x: 7 })
    expect(world.input.commands(Build)).toEqual([])
    world.step()
    expect(world.input.commands(Raze, Build)).toEqual([
      { command: 'Build', player: 0, what: Hut, x: 7 },
      { command: 'Build', player: 2, what: Hut, x: Math.fround(0.1) },
      { command: 'Raze', player: 2, these: [] },
    ])
    world.step()
    expect(world.input.commands(Build)).toEqual([])
  })

  test('never means the next holder of an id', async () => {
    const world = await newWorld()
    const [gone, kept] = world.spawnMany(2)
    world.input.send(Raze, { these: [gone, world.ref(kept)] })
    world.despawn(gone)
    world.spawn()
    world.step()
    expect([...world.query()]).toEqual([gone])
  })

  test('keeps every type of value through saves and recordings', async () => {
    const values = { on: true, mood: 'b', words: ['', 'ü\n'], pair: [1, 255], n: NaN } as const
    const [world, loaded, viewer] = [await newWorld(), await newWorld(), await newWorld()]
    const recorder = recordWorld(world)
    world.input.send(Odd, values, { player: 7 })
    loadWorld(loaded, saveWorld(world))
    for (const each of [world, loaded]) each.step()
    expect(playRecording(viewer, recorder.stop()).verify()).toBeUndefined()
    loadWorld(world, saveWorld(loaded))
    for (const each of [world, loaded, viewer])
      expect(each.input.commands(Odd)).toEqual([{ command: 'Odd', player: 7, ...values }])
  })

  test.each([
    [(input) => input.send(Build, { z: 1 }), 'Build has no field "z"'],
    [(input) => input.send(Raze, { these: [5] }), 'Raze.these: entity 5 is not alive'],
    [(input) => input.send(Build, {}, { player: -1 }), '"player" must be a whole number'],
    [(input) => input.send(Hut), 'the prefab "Hut" is not a command'],
    [(input) => input.commands(), 'one or more commands'],
    [() => command('Pass', { player: u8() }), 'cannot have a field "player"'],
  ])('is refused by cause, and nothing is queued (%#)', async (mistake, message) => {
    const world = await newWorld()
    const hash = world.hash()
    expect(() => mistake(world.input)).toThrow(message)
    expect(world.hash()).toBe(hash)
  })

  test('from an older recording takes defaults for new fields, and names one that no longer fits', async () => {
    const world = await createWorld()
    const recorder = recordWorld(world)
    world.input.send(command('Train', { count: f32() }), { count: 1.5 })
    world.step()
    const read = async (fields) => {
      const viewer = await createWorld()
      playRecording(viewer, recorder.save()).seek(1)
      return viewer.input.commands(command('Train', fields))
    }
    expect(await read({ count: f32(), rank: u8(3) })).toMatchObject([{ count: 1.5, rank: 3 }])
    await expect(read({ count: u8() })).rejects.toThrow('its "count" must be a whole number')
  })
})

describe('peers', () => {
  const build = (tick, player) => (input) => input.send(Build, { what: Hut, x: tick }, { player })

  test('agree on every past hash after one run over all late ticks', async () => {
    const timely = await newWorld()
    const hashes = [timely.hash()]
    for (let tick = 0; tick < 6; tick++) {
      for (const player of [0, 1]) build(tick, player)(timely.input)
      timely.step()
      hashes.push(timely.hash())
    }
    for (const me of [0, 1]) {
      const world = await newWorld()
      const history = rollback(world)
      for (let tick = 0; tick < 6; tick++) {
        build(tick, me)(world.input)
        world.step()
      }
      world.input.press('KeyA')
      let runs = 0
      world.onTick(() => runs++)
      history.correct([3, 0, 5, 1, 4, 2].map((tick) => ({ tick, feed: build(tick, 1 - me) })))
      expect([runs, hashes.map((_, tick) => history.hash(tick))]).toEqual([6, hashes])
      expect(() => history.hash(7)).toThrow('has not reached tick 7')
    }
  })

  test('lose neither their past nor their recording to a bad message among good ones', async () => {
    const world = await newWorld()
    const [recorder, history] = [recordWorld(world), rollback(world)]
    world.step(6)
    const before = [world.hash(), history.hash(3)]
    const bad = { tick: 4, feed: (input) => input.send(Build, { x: 'far' }) }
    expect(() => history.correct([{ tick: 1, feed: build(1, 1) }, bad])).toThrow('must be a number')
    expect([world.hash(), history.hash(3), history.oldestTick]).toEqual([...before, 0])
    const playback = playRecording(await newWorld(), recorder.stop())
    expect([playback.firstTick, playback.lastTick, playback.verify()]).toEqual([0, 6, undefined])
  })
})
