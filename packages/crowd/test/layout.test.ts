import { Position, Rotation, Teleported, Velocity } from '@murmura/ecs-core'
import { expect, it } from 'vitest'
import { Crowd, steering, Walker, WalkTo } from '../src/index.ts'
import { at, crowdWorld } from './support.ts'

// The other models break ties with a nudge that is drawn by id.
const MODELS = { flock: steering('Flock', { alignment: 1, cohesion: 1 }), seekers: steering('Seekers') }

async function walk(model, count, bystandersEach, turns) {
  const world = await crowdWorld(model === MODELS.flock ? { wrap: { x: [0, 9], z: [0, 9] } } : {})
  const bystanders: number[] = []
  const walkers = Array.from({ length: count }, (_, index) => {
    const order = model === MODELS.seekers ? WalkTo({ x: 30, z: -index }) : []
    const walker = world.spawn(
      Walker({ model }),
      at(8.95 - index * 0.7, 1 + (index % 3)),
      Velocity({ x: 1 }),
      turns ? Rotation : [],
      order,
    )
    for (let each = 0; each < bystandersEach; each++) bystanders.push(world.spawn(at(5, 5), Velocity))
    return walker
  })
  const seen: unknown[] = []
  for (let tick = 0; tick < 60; tick++) {
    world.step()
    seen.push(walkers.map((e) => [world.get(e, Position), turns && world.get(e, Rotation), world.has(e, Teleported)]))
  }
  for (const e of bystanders) expect(world.get(e, Position)).toEqual({ x: 5, y: 0, z: 5 })
  expect(seen.at(-1)).not.toEqual(seen[0])
  return seen
}

it.each([1, 2, 3, 4, 9, 11])('moves %d walkers alike whether or not their ids follow one another', async (count) => {
  for (const model of Object.values(MODELS)) {
    for (const turns of [true, false])
      expect(await walk(model, count, 2, turns)).toEqual(await walk(model, count, 0, turns))
  }
})

async function fourInARow(...parts) {
  const world = await crowdWorld()
  return { world, ids: [0, 10, 20, 30].map((z) => world.spawn(Walker({ model: MODELS.seekers }), at(0, z), parts)) }
}

it('sees four in a row lose their orders together', async () => {
  const { world, ids } = await fourInARow(WalkTo({ x: 30 }))
  world.step(10)
  for (const e of ids) world.remove(e, WalkTo)
  world.step()
  expect(ids.map((e) => world.get(e, Walker).state)).toEqual(['idle', 'idle', 'idle', 'idle'])
})

it('starts the rest of four in a row again when they have all moved', async () => {
  const { world, ids } = await fourInARow()
  const asleepAfter = (seconds, speed) => {
    for (const e of ids) world.set(e, Velocity, { x: speed })
    world.step(Math.round(seconds / world.dt))
    return ids.filter((e) => world.use(Crowd).isAsleep(e)).length
  }
  expect([asleepAfter(0.4, 0), asleepAfter(0.1, 1), asleepAfter(0.4, 0), asleepAfter(0.2, 0)]).toEqual([0, 0, 0, 4])
})
