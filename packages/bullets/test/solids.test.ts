import { Position, Raycaster } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import { BulletHit, BulletImpact, Bullets, bullet, Hurtbox } from '../src/index.ts'
import { at, record, start } from './support.ts'

const Slug = bullet('slug', { speed: 600, solids: { impulse: 2, layers: ['walls', 'crates'] } })

/** A world with a wall across x = 5, whose ray caster notes what it is asked. */
async function walled() {
  const world = await start()
  const wall = world.spawn(Position({ x: 5 }))
  const [filters, pushes]: unknown[][] = [[], []]
  world.provide(Raycaster, {
    cast({ origin, direction, distance }, hit, filter) {
      filters.push({ ...filter })
      const along = (5 - origin.x) / direction.x
      if (!(along >= 0 && along <= distance)) return false
      Object.assign(hit, { entity: wall, distance: along })
      Object.assign(hit.point, { x: 5, y: origin.y + along * direction.y, z: origin.z })
      Object.assign(hit.normal, { x: -1, y: 0, z: 0 })
      return true
    },
    push: (entity, impulse, point) => pushes.push([entity, { ...impulse }, { ...point }]),
  })
  return { world, wall, filters, pushes, hits: record(world, BulletHit), impacts: record(world, BulletImpact) }
}

describe('a solid', () => {
  it('stops a bullet, is pushed by it and shelters what is behind', async () => {
    const { world, wall, filters, pushes, hits, impacts } = await walled()
    world.spawn(Position({ x: 7 }), Hurtbox)
    const owner = world.spawn(Position({ z: 1 }))
    const shot = world.use(Bullets).fire(Slug, { from: owner })!
    world.step(2)
    expect(impacts).toMatchObject([{ bullet: shot, target: wall, owner, normalX: -1, ...at(4.999, 0, 1) }])
    expect(pushes).toEqual([[wall, at(2, 0), at(5, 0, 1)]])
    expect(filters).toEqual([{ layers: ['walls', 'crates'], ignore: owner }])
    expect([hits, world.alive(shot)]).toEqual([[], false])
  })

  it('is not reached by a bullet that hits something on the way', async () => {
    const { world, pushes, hits, impacts } = await walled()
    world.spawn(Position({ x: 3 }), Hurtbox)
    world.spawn(Slug)
    world.step(2)
    expect([hits.length, impacts, pushes]).toEqual([1, [], []])
  })

  it('can send a bullet on, and ignores those that do not ask for it', async () => {
    const { world, impacts } = await walled()
    const shot = world.spawn(Slug)
    const ghost = world.spawn(bullet('ghost', { speed: 600 }))
    world.step()
    world.use(Bullets).redirect(shot)
    world.step()
    expect([impacts.length, world.get(shot, Position), world.get(ghost, Position)]).toEqual([
      1,
      at(-5.001, 0),
      at(20, 0),
    ])
  })

  it('needs a plugin that casts rays', async () => {
    const world = await start()
    world.spawn(Slug)
    expect(() => world.step()).toThrow(/Add physics\(\)/)
  })
})
