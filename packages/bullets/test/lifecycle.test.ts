import { Position, system, Teleported, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import {
  Bullet,
  BulletHit,
  Bullets,
  bullet,
  bulletPattern,
  bulletPatterns,
  emitter,
  Homing,
  Hurtbox,
  parseBulletML,
} from '../src/index.ts'
import { record, start } from './support.ts'

test.each([30, 60, 144])('long lifetimes end on the exact tick at %i Hz', async (tickRate) => {
  const world = await start({ tickRate, capacity: 10 })
  const seconds = [1, 25, 70, 300]
  world.step(7)
  for (const lifetime of seconds) world.spawn(Bullet({ lifetime }))
  const ends: number[] = []
  world.onRemove(Bullet, () => ends.push((world.tick + 1 - 7) / tickRate))
  world.step(301 * tickRate)
  expect(ends).toEqual(seconds)
})

test.each([undefined, { size: 50 }])('add listeners see where a shot is and whose (pool: %o)', async (pool) => {
  const world = await start({ plugins: [bulletPatterns()] })
  const Pellet = bullet('pellet', { speed: 0, pool })
  const source = parseBulletML('<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>')
  const seen: unknown[] = []
  world.onAdd(Bullet, (id) => seen.push([world.get(id, Position).x, world.get(id, Bullet).owner]))
  const gunner = world.spawn(Position({ x: 3 }))
  const turret = world.spawn(Position({ x: 4 }), emitter('turret', { bullet: Pellet, rate: 1 }))
  const boss = world.spawn(Position({ x: 5 }), bulletPattern('boss', source, { bullet: Pellet }))
  world.use(Bullets).fire(Pellet, { from: gunner })
  world.step()
  expect(seen).toEqual([
    [3, gunner],
    [4, turret],
    [5, boss],
  ])
})

test.each(['between ticks', 'update', 'late'] as const)('a jump that is marked in %s is not swept', async (when) => {
  const jump = (world) => world.add(1, Position({ x: -world.get(1, Position).x }), Teleported)
  const jumps = (phase) =>
    system(
      'jump',
      (world) =>
        ({ tick }) =>
          void (tick < 4 && jump(world)),
      { phase },
    )
  const world = await start({ systems: when === 'between ticks' ? [] : [jumps(when)] })
  const hits = record(world, BulletHit)
  world.spawn(Position({ x: -10 }), Hurtbox)
  world.spawn(Bullet)
  for (let tick = 0; tick < 5; tick++) {
    if (when === 'between ticks' && tick < 4) jump(world)
    world.restore(world.snapshot())
    world.step()
  }
  expect(hits).toEqual([])
  world.set(1, Position, { x: 10 })
  world.step()
  expect(hits).toHaveLength(1)
})

test('a target without a Position is not aimed at, whatever its row once held', async () => {
  const world = await start()
  const ghost = world.spawn(Position({ y: 50 }))
  world.remove(ghost, Position)
  const missile = world.spawn(Homing({ target: ghost }), Velocity({ x: 1 }))
  const Gun = emitter('gun', { bullet: bullet('slug', { speed: 1 }), aim: 'target' })
  world.spawn(Position, Gun({ target: ghost }))
  world.step(2)
  expect(Array.from(world.query(Bullet).ids(), (id) => world.get(id, Velocity).y)).toEqual([0, 0])
  expect(world.alive(missile)).toBe(true)
})
