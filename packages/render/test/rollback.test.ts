import * as core from '@murmura/ecs-core'
import { BoxGeometry, Group, Mesh, OrthographicCamera } from 'three'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { Speaker } from '../src/host/speaker.ts'
import { connectRequests, createView } from '../src/index.ts'
import { start } from './support.ts'

const { component, Look, Position, rollback, SoundRequest, system, tag, u8, VibrationRequest } = core
const [Tank, Coin, Team] = [tag('Tank'), tag('Coin'), component('Team', { side: u8() })]
const each = (run) => ({ systems: [system('script', (world) => () => run(world, world.input.down('KeyA')))] })
const press = (input) => input.press('KeyA')

describe('after a correction, a model', () => {
  test.each([
    ['stays on its entity, spawned again elsewhere', [Tank, Team, Position({ x: 4 })], true],
    ['keeps off another kind', [Coin, Team, Position], false],
    ["keeps off another side's", [Tank, Team({ side: 1 }), Position], false],
  ])('%s', async (_, other, visible) => {
    const world = await start(
      each((world, held) => world.tick === 2 && world.spawn(held ? other : [Tank, Team, Position])),
    )
    const [history, view, model] = [rollback(world), createView(world), new Group()]
    world.step(4)
    view.follow(world.query(Tank).first(), model)
    for (const tick of [1, 3]) {
      history.correct(tick, press)
      view.update()
      expect(model.visible).toBe(visible)
    }
    history.correct(1, () => {}, { replace: true })
    view.update()
    expect(model.visible).toBe(true)
  })

  test('stays on an older entity that the correction changes', async () => {
    const world = await start(each((world, held) => held && world.remove(1, Tank)))
    const [history, view, model] = [rollback(world), createView(world), new Group()]
    view.follow(world.spawn(Position, Tank), model)
    world.step(4)
    history.correct(1, press)
    view.update()
    expect([world.has(1, Tank), model.visible]).toEqual([false, true])
  })
})

test('the nearer of a followed model and an instance is picked', async () => {
  const world = await start()
  const view = createView(world)
  const [box, leader] = [world.spawn(Position, Look({ shape: 'box' })), world.spawn(Position({ z: 2 }))]
  view.follow(leader, new Group().add(new Mesh(new BoxGeometry(4, 4, 1))))
  const camera = new OrthographicCamera(-5, 5, 5, -5).translateZ(9)
  const picks = () => {
    view.update(camera)
    return [0.5, 0.65, 0.9].map((x) => view.pick(camera, x, 0.51))
  }
  expect(picks()).toEqual([leader, leader, undefined])
  world.set(leader, Position, { z: -2 })
  expect(picks()).toEqual([box, leader, undefined])
  world.add(leader, core.Hidden)
  expect(picks()).toEqual([box, undefined, undefined])
})

describe('a request', () => {
  afterEach(() => {
    vi.restoreAllMocks()
    vi.unstubAllGlobals()
  })
  async function listening(script) {
    const heard = []
    const playEffect = async () => heard.push('rumble')
    vi.stubGlobal('navigator', { getGamepads: () => [{ vibrationActuator: { playEffect } }] })
    vi.stubGlobal('document', {})
    vi.spyOn(Speaker.prototype, 'handle').mockImplementation(({ action, sound }) => {
      heard.push(sound)
      return action === 'loop' ? () => heard.push(`stop ${sound}`) : undefined
    })
    const world = await core.createWorld(each(script))
    connectRequests(world, Object.assign(new EventTarget(), { style: {} }))
    return { world, heard }
  }

  test('is carried out once, a new one late, and a loop that never was is stopped', async () => {
    const { world, heard } = await listening((world, held) => {
      const sounds = world.events(SoundRequest)
      if (world.tick !== 3) return
      sounds.emit({ sound: 'shot', volume: held ? 0.5 : 1 })
      sounds.emit(held ? { sound: 'shot' } : { sound: 'engine', action: 'loop' })
      world.events(VibrationRequest).emit({})
    })
    const history = rollback(world)
    world.step(5)
    expect(heard.splice(0)).toEqual(['shot', 'engine', 'rumble'])
    for (let round = 0; round < 4; round++) {
      history.correct(2, press)
      if (round % 2 === 1) await Promise.resolve()
      world.step()
    }
    expect(heard).toEqual(['shot', 'stop engine'])
    world.dispose()
  })

  test('is heard again after going back to a checkpoint', async () => {
    const { world, heard } = await listening(
      (world) => world.tick === 3 && world.events(SoundRequest).emit({ sound: 'bell' }),
    )
    const checkpoint = world.snapshot()
    world.step(5)
    world.restore(checkpoint)
    await Promise.resolve()
    world.step(5)
    expect(heard).toEqual(['bell', 'bell'])
    world.dispose()
  })
})
