import { join } from 'node:path'
import { checkReplay, Position, startScenario } from 'murmura'
import * as tree from 'murmura/behavior-tree'
import { BulletHit } from 'murmura/bullets'
import { Machines } from 'murmura/fsm'
import { sensor } from 'murmura/logic-bricks'
import { linear, sequence, Trajectory } from 'murmura/trajectory'
import { describe, expect, test } from 'vitest'
import sentry, { Alarms, Attack, Mood } from './fixtures/sentry.ts'
import { folderWith, murmura } from './support/node.ts'

const FILE = join(import.meta.dirname, 'fixtures', 'sentry.ts')

describe('one entity with bricks, a machine, a tree and trajectories', () => {
  test('patrols, spots an intruder, dodges, fires and rests', async () => {
    const world = await startScenario(sentry)
    const [guard] = world.query(Mood)
    const moods = world.use(Machines).of(Mood)
    let hits = 0
    world.events(BulletHit).listen(() => hits++)
    const stepUntil = (state) => {
      while (!world.has(guard, state) && world.tick < sentry.ticks) world.step()
      expect(world.has(guard, state), `at tick ${world.tick}, in ${moods.active(guard)}`).toBe(true)
    }

    world.step(60)
    expect(world.get(guard, Position).x).toBeCloseTo(-4, 4)
    expect([world.has(guard, Attack), world.get(guard, Alarms).value]).toEqual([false, 0])

    stepUntil(Attack)
    world.step()
    const { path, originX, originY } = world.get(guard, Trajectory)
    expect([path?.name, world.get(guard, Alarms).value]).toEqual(['dodge', 1])

    stepUntil(Mood.states.Rest)
    expect(world.get(guard, Position)).toEqual({ x: expect.closeTo(originX), y: expect.closeTo(originY + 1), z: 0 })
    expect([world.has(guard, Attack), world.has(guard, Trajectory)]).toEqual([false, false])

    stepUntil(Mood.states.Fight)
    expect([hits, world.get(guard, Alarms).value]).toEqual([3, 2])
  })

  test('replays after restores', async () => {
    expect(await checkReplay(sentry, { restores: 12 })).toMatch(/^[\da-f]{16}$/)
  })

  test('is saved in mid-fight, goes on in a new process, and replays in a third', async () => {
    const straight = await startScenario(sentry)
    straight.step(sentry.ticks)
    const folder = folderWith()
    const run = async (flags) => {
      const { status, stdout, stderr } = await murmura(['run', FILE, ...flags.split(' '), '--json'], folder)
      expect(status, stderr).toBe(0)
      return JSON.parse(stdout)
    }
    expect((await run('--ticks 115 --save fight.save')).counters).toEqual({ alarms: 1, fighting: 1 })
    const rest = await run('--load fight.save --ticks 245 --record rest.recording')
    expect(rest.hash).toBe(straight.hash())
    const replay = await murmura(['replay', 'rest.recording', '--scenario', FILE], folder)
    expect([replay.status, replay.stdout]).toEqual([0, expect.stringContaining(straight.hash())])
  })
})

test("one tool's piece in another's place is refused with the way to join them", async () => {
  const world = await startScenario(sentry)
  const [path, node, brick]: any[] = [linear({ speed: 1 }), tree.wait(1), sensor.always()]
  expect(() => tree.sequence(path)).toThrow('a path is not a node')
  expect(() => sequence(node)).toThrow("is a tree's node, not a path")
  expect(() => world.spawn(path)).toThrow('trajectory(name, path)')
  expect(() => world.spawn(node)).toThrow('behaviorTree(name, node)')
  expect(() => world.spawn(brick)).toThrow('brickSet(name')
})
