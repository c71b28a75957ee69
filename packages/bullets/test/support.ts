import { createWorld, Position } from '@murmura/ecs-core'
import { expect } from 'vitest'
import { Bullet, bullets } from '../src/index.ts'

export function start(options = {}, bulletOptions = {}) {
  return createWorld({ capacity: 5000, plugins: [bullets(bulletOptions)], ...options })
}

export const at = (x, y, z = 0) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3), z: expect.closeTo(z, 3) })

/** A list that fills with the world's events of one type. */
export function record(world, type) {
  const seen: any[] = []
  world.events(type).listen((values) => seen.push(values))
  return seen
}

export function positions(world) {
  return Array.from(world.query(Bullet).ids(), (id) => world.get(id, Position)) as { x: number; y: number; z: number }[]
}

/** The direction of each bullet from the origin, in whole degrees from 0 to 359. */
export function bearings(world) {
  return positions(world).map(({ x, y }) => (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360)
}
