import { Position, Rotation, Teleported, Velocity } from '@murmura/ecs-core'
import { expect, it } from 'vitest'
import { steering, Walker, WalkTo } from '../src/index.ts'
import { at, crowdWorld } from './support.ts'

// The other models break ties with a nudge that is drawn by id.
const MODELS = { flock: steering('Flock', { alignment: 1, cohesion: 1 }), seekers: steering('Seekers') }

async function walk(model, count, bystandersEach) {
  const world = await crowdWorld(model === MODELS.flock ? { wrap: { x: [0, 9], z: [0, 9] } } : {})
  const bystanders: number[] = []
  const walkers = Array.from({ length: count }, (_, index) => {
    const order = model === MODELS.seekers ? WalkTo({ x: 30, z: -index }) : []
    const walker = world.spawn(
      Walker({ model }),
      at(8 - index * 0.7, 1 + (index % 3)),
      Velocity({ x: 1 }),
      Rotation,
      order,
    )
    for (let each = 0; each < bystandersEach; each++) bystanders.push(world.spawn(at(5, 5), Velocity))
    return walker
  })
  const seen: unknown[] = []
  for (let tick = 0; tick < 60; tick++) {
    world.step()
    seen.push(walkers.map((e) => [world.get(e, Position), world.get(e, Rotation), world.has(e, Teleported)]))
  }
  for (const e of bystanders) expect(world.get(e, Position)).toEqual({ x: 5, y: 0, z: 5 })
  expect(seen.at(-1)).not.toEqual(seen[0])
  return seen
}

it.each([1, 2, 3, 4, 9, 11])('moves %d walkers alike whether or not their ids follow one another', async (count) => {
  for (const model of Object.values(MODELS)) expect(await walk(model, count, 2)).toEqual(await walk(model, count, 0))
})
