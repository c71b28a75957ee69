import { Position } from '@murmura/ecs-core'
import { expect, it } from 'vitest'
import { Bullet, BulletHit, Bullets, bullet, Homing, Hurtbox } from '../src/index.ts'
import { record, start } from './support.ts'

it('has each of many homing bullets take the nearest hostile in range, and of equals the lowest id', async () => {
  const world = await start()
  const random = world.random()
  const place = () => Position({ x: random.int(0, 40) + random.pick([0, 900]), y: random.int(0, 40) })
  const team = () => random.pick(['', 'red', 'red', 'blue'])
  const boxes = Array.from({ length: 600 }, () => world.spawn(place(), Hurtbox({ radius: 0, team: team() })))
  world.spawn(Position({ x: NaN }), Hurtbox)
  const seekers = Array.from({ length: 300 }, () =>
    world.spawn(
      place(),
      Bullet({ team: team(), owner: random.pick(boxes) }),
      Homing({ range: random.pick([2, Infinity]) }),
    ),
  )
  const wanted = seekers.map((seeker) => {
    const { team, owner } = world.get(seeker, Bullet)
    const from = world.get(seeker, Position)
    const distance = (id) =>
      Math.sqrt((world.get(id, Position).x - from.x) ** 2 + (world.get(id, Position).y - from.y) ** 2)
    return boxes
      .filter((id) => id !== owner && (team === '' || world.get(id, Hurtbox).team !== team))
      .map((id) => [id, distance(id)])
      .filter(([, far]) => far <= world.get(seeker, Homing).range)
      .sort((left, right) => left[1] - right[1])[0]?.[0]
  })
  world.step()
  expect(seekers.map((seeker) => world.get(seeker, Homing).target)).toEqual(wanted)
})

it('sends a piercing homing bullet on to each target once, and then straight on', async () => {
  const world = await start()
  const hits = record(world, BulletHit)
  const targets = [
    [5, 0],
    [7, 3],
    [5, 8],
  ].map(([x, y]) => world.spawn(Position({ x, y }), Hurtbox))
  const shot = world
    .use(Bullets)
    .fire(bullet('chain', { speed: 6, pierce: 9, homing: { turnRate: 720 } }), { from: {}, target: targets[0] })
  world.step(400)
  expect(hits.map((hit) => hit.target)).toEqual(targets)
  expect(world.get(shot, Position).y).toBeGreaterThan(20)
})

it('hits hurtboxes that are parked far away or are vast, among many usual ones', async () => {
  const world = await start()
  const hits = record(world, BulletHit)
  const usual = Array.from({ length: 200 }, (_, index) => ({ x: (index % 20) * 5, y: Math.floor(index / 20) * 5 }))
  const places = [...usual, { x: 1e9, y: 0 }, { x: -3e7, y: 5e6 }, { x: 7, y: 1e30 }]
  const targets = places.map((place) => world.spawn(Position(place), Hurtbox))
  const vast = world.spawn(Position({ y: -1e5 }), Hurtbox({ radius: 99_990 }))
  for (const { x, y } of usual)
    for (const offset of [1, 2, 3]) world.spawn(Bullet, Position({ x: x + offset, y: y + 2 }))
  for (const place of [...places, { x: 3, y: -11 }]) world.spawn(Bullet, Position(place))
  world.step()
  expect(hits.map((hit) => hit.target)).toEqual([...targets, vast])
})
