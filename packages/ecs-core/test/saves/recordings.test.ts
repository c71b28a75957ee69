import { describe, expect, test } from 'vitest'
import {
  createWorld,
  inspectSave,
  Position,
  playRecording,
  recordWorld,
  resource,
  rollback,
  system,
} from '../../src/index.ts'
import { villageAt } from './support.ts'
import { Wind } from './village.ts'

describe('a recording', () => {
  test('plays, seeks both ways and verifies, whatever else feeds input', async () => {
    const live = await villageAt(10)
    live.input.setAxis(Wind, -1)
    const recorder = recordWorld(live)
    const hashes: string[] = []
    live.onTick(() => {
      hashes[live.tick] = live.hash()
    })
    live.step(140)
    const world = await villageAt(0)
    const playback = playRecording(world, recorder.stop())
    expect([playback.firstTick, playback.lastTick, world.tick]).toEqual([10, 150, 10])
    for (const tick of [150, 11, 135, 70, 69]) {
      world.input.press('KeyQ')
      playback.seek(tick)
      expect(world.hash()).toBe(hashes[tick])
    }
    expect(playback.verify()).toBeUndefined()
    expect(() => playback.seek(151)).toThrow('at most 150')
    playback.stop()
    for (const each of [world, live]) each.step(10)
    expect(world.hash()).toBe(live.hash())
  })

  test.each([
    [undefined, { tick: 24, lastMatch: 23 }],
    [10, { tick: 30, lastMatch: 20 }],
  ])('names the first tick that diverges, with hashEvery %s', async (hashEvery, expected) => {
    const live = await villageAt(0)
    const recorder = recordWorld(live, { hashEvery })
    live.step(23)
    live.spawn(Position)
    live.step(20)
    expect(playRecording(await villageAt(0), recorder.save()).verify()).toMatchObject(expected)
  })

  test('holds the ticks that failed, which fail again when it is stepped through', async () => {
    const buggy = system('buggy', (world) => () => world.input.pressed('KeyA') && JSON.parse(''))
    const [live, viewer] = [await createWorld({ systems: [buggy] }), await createWorld({ systems: [buggy] })]
    const recorder = recordWorld(live)
    for (const quiet of [2, 3]) {
      live.input.release('KeyA')
      live.step(quiet)
      live.input.press('KeyA')
      expect(() => live.step()).toThrow('JSON')
    }
    const playback = playRecording(viewer, recorder.stop())
    expect([playback.failedTicks, playback.verify(), viewer.hash()]).toEqual([[2, 6], undefined, live.hash()])
    playback.seek(4)
    expect(() => viewer.step(9)).toThrow('System "buggy" failed at tick 6')
  })

  test('is written even if what crashed the run is a state that cannot be saved', async () => {
    const Box = resource('Box', { held: {} })
    const spoil = system(
      'spoil',
      (world) =>
        ({ tick }) =>
          tick === 3 && Object.assign(world.resource(Box), { held: new Date() }),
    )
    const live = await createWorld({ systems: [spoil] })
    const recorder = recordWorld(live)
    expect(() => live.step(9)).toThrow('cannot be saved')
    expect(inspectSave(recorder.stop()).recording).toEqual({ lastTick: 4, inputs: 0, hashes: 4 })
  })

  test("keeps a fast mouse's moves exactly, in two changes a tick", async () => {
    const live = await createWorld()
    const recorder = recordWorld(live)
    for (let move = 1; move <= 1600; move++) {
      live.input[move % 7 === 0 ? 'nudgePointer' : move % 11 === 0 ? 'placePointer' : 'movePointer'](1 / move, move / 3)
      if (move % 16 === 0) live.step()
    }
    expect(inspectSave(recorder.save()).recording?.inputs).toBe(200)
    expect(playRecording(await createWorld(), recorder.stop()).verify()).toBeUndefined()
  })

  test('starts again after a restore to another history', async () => {
    const live = await villageAt(5)
    const recorder = recordWorld(live)
    live.step(10)
    live.restore((await villageAt(8, { seed: 99 })).snapshot())
    live.step(4)
    expect(playRecording(await villageAt(0), recorder.stop())).toMatchObject({ firstTick: 8, lastTick: 12 })
  })
})

describe('rollback', () => {
  test('late input gives the state, and the recording, of input that was on time', async () => {
    const [late, timely] = [await villageAt(0), await villageAt(0)]
    const recorders = [late, timely].map((world) => recordWorld(world, { hashEvery: 10 }))
    const history = rollback(late, { ticks: 3 })
    for (let tick = 0; tick < 43; tick++) {
      if (tick < 40) timely.input.nudgePointer(tick, 0)
      for (const world of [late, timely]) world.step()
      if (tick >= 2 && tick < 42) history.correct(tick - 2, (input) => input.nudgePointer(tick - 2, 0))
    }
    expect(late.hash()).toBe(timely.hash())
    const files = recorders.map((recorder) => recorder.stop())
    expect(inspectSave(files[0]).recording).toEqual(inspectSave(files[1]).recording)
    expect(playRecording(timely, files[0]).verify()).toBeUndefined()
  })

  test('replace takes back wrong input, and waiting input stays', async () => {
    const [wrong, right] = [await villageAt(0, { autoplay: false }), await villageAt(0, { autoplay: false })]
    const history = rollback(wrong)
    wrong.input.press('Space')
    for (const world of [wrong, right]) {
      world.step(5)
      world.input.scroll(1)
    }
    const flags: boolean[] = []
    wrong.onTick(() => flags.push(history.resimulating))
    history.correct(0, () => {}, { replace: true })
    expect([wrong.hash(), flags]).toEqual([right.hash(), Array(5).fill(true)])
  })

  test('a correction that cannot be made changes nothing', async () => {
    const world = await villageAt(0)
    const history = rollback(world, { ticks: 4 })
    world.step(10)
    const hash = world.hash()
    expect(() => history.correct(5, () => {})).toThrow('the oldest is 6')
    expect(() => history.correct(10, () => {})).toThrow('has not run yet')
    expect(() => history.correct(7, (input) => input.setAxis(Wind, 5))).toThrow('at most 1')
    history.correct(6, () => {})
    expect(world.hash()).toBe(hash)
    world.restore(world.snapshot())
    expect(history.oldestTick).toBe(10)
  })
})
