import { createWorld, Position, Velocity, type World, type WorldOptions } from '@murmura/ecs-core'
import { afterEach } from 'vitest'
import { type CrowdOptions, crowd, floorPlan, rectangle, Walker } from '../src/index.ts'

const worlds: World[] = []
afterEach(() => {
  for (const world of worlds.splice(0)) world.dispose()
})

export async function crowdWorld(options: CrowdOptions = {}, more: WorldOptions = {}) {
  const world = await createWorld({
    capacity: 2000,
    tickRate: 30,
    ...more,
    plugins: [crowd(options), ...(more.plugins ?? [])],
  })
  worlds.push(world)
  return world
}

export const at = (x: number, z: number, y = 0) => Position({ x, y, z })
export const stateOf = (world: World, e: number) => world.get(e, Walker).state
export const velocityOf = (world: World, e: number) => [world.get(e, Velocity).x, world.get(e, Velocity).z]

export function distance(world: World, e: number, x: number, z: number) {
  const place = world.get(e, Position)
  return Math.hypot(place.x - x, place.z - z)
}

/** Steps until `done`, and fails after `seconds`. */
export function runUntil(world: World, seconds: number, done: () => boolean) {
  const end = world.time + seconds
  while (!done()) {
    if (world.time > end) throw new Error(`Not done after ${seconds} s.`)
    world.step()
  }
}

/** Two rooms, with doors in the wall between them at z = -4 and z = 4. */
export const TwoDoors = floorPlan('TwoDoors', {
  outline: rectangle([-10, -6], [10, 6]),
  walls: [
    [
      [0, -6],
      [0, -5],
    ],
    [
      [0, -3],
      [0, 3],
    ],
    [
      [0, 5],
      [0, 6],
    ],
  ],
  doors: {
    north: [
      [0, -5],
      [0, -3],
    ],
    south: [
      [0, 3],
      [0, 5],
    ],
  },
})

/** Level or sloping rectangles, each as least x, most x, least z, most z, and the heights at its two x. */
export function slabs(...list: number[][]) {
  return {
    positions: list.flatMap(([x0, x1, z0, z1, y0, y1]) => [x0, y0, z0, x0, y0, z1, x1, y1, z1, x1, y1, z0]),
    indices: list.flatMap((_, slab) => [0, 1, 2, 0, 2, 3].map((corner) => slab * 4 + corner)),
  }
}
