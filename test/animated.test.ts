import { checkReplay, createWorld, Look, Position, Velocity } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { machine, stateMachines } from 'murmura/fsm'
import { expect, onTestFinished, test } from 'vitest'
import { Playhead } from '../packages/animation/src/internal.ts'
import animated from './fixtures/released/worlds/animated.ts'

async function start() {
  const world = await createWorld({ tickRate: 10, plugins: [stateMachines(), animation()] })
  onTestFinished(() => world.dispose())
  return world
}

test('a stride follows the ground covered, and gives way to rest without flickering', async () => {
  const world = await start()
  const e = world.spawn(Position, Velocity({ x: 3, z: 4 }), Animated({ clip: 'Walk', stride: 2, rest: 'Idle' }))
  world.step(6)
  expect(world.get(e, Playhead).played).toBeCloseTo(1.5)
  const clips = [0.15, 0.05, 0.15, 0.3].map((x) => {
    world.set(e, Velocity, { x, z: 0 })
    world.step()
    return world.get(e, Playhead).playing
  })
  expect(clips).toEqual(['Walk', 'Idle', 'Idle', 'Walk'])
})

test('a state waits for its clip, and the next one fades from it', async () => {
  const Fighter = machine('Fighter', {
    states: {
      Striking: { holds: [Animated({ clip: 'Strike', loop: false, seconds: 0.7 })], done: 'Resting' },
      Resting: { holds: [Animated({ clip: 'Idle', fade: 0.4 })] },
    },
  })
  const world = await start()
  const e = world.spawn(Position, Look, Fighter)
  world.step(7)
  expect(world.has(e, Fighter.states.Striking)).toBe(true)
  world.step()
  expect(world.get(e, Playhead)).toMatchObject({ playing: 'Idle', fromPlaying: 'Strike', fading: 0.75 })
})

test('a clip starts again on request, plays on without its component, and survives bad numbers', async () => {
  const world = await start()
  const e = world.spawn(Animated({ clip: 'Wave', speed: 2 }))
  world.step(5)
  world.set(e, Animated, { restart: true })
  world.step()
  world.set(e, Animated, { speed: NaN })
  world.step()
  world.set(e, Animated, { speed: 1 })
  world.step()
  world.remove(e, Animated)
  world.step(2)
  expect(world.get(e, Playhead).played).toBeCloseTo(0.5)
})

test('clips replay after restores', async () => {
  expect(await checkReplay(animated, { ticks: 130, restores: 3 })).toMatch(/^[\da-f]{16}$/)
})
