import { Position } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { Bullet, Bullets, bullet, bulletPattern, bulletPatterns, emitter, parseBulletML } from '../src/index.ts'
import { start } from './support.ts'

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
