import type { Part, World } from 'murmura'
import {
  type FloorPlan,
  floorPlan,
  flowField,
  type Point,
  type Polygon,
  Walker,
  WalkTo,
  walkerExit,
} from 'murmura/crowd'
import type { ParameterSet } from '../parameter-sets.ts'

/** A polygon from the x and z of each corner in turn. */
export function corners(...numbers: number[]): Polygon {
  return Array.from({ length: numbers.length / 2 }, (_, index): Point => [numbers[index * 2], numbers[index * 2 + 1]])
}

/** Opens an exit in each area, and returns the order that leads to the nearest. */
export function leaveBy(world: World, { radius }: ParameterSet, areas: readonly Polygon[], cellSize = 0.1): Part {
  for (const [index, area] of areas.entries()) world.spawn(walkerExit(`Exit ${index}`, { area }))
  return WalkTo({ route: flowField('Way out', { goals: areas, cellSize, clearance: radius, wallCost: 0.5 }) })
}

/** Gives each walker a speed from a normal distribution of mean 1.34 and deviation 0.05. */
export function varySpeeds(world: World, walkers: Uint32Array): void {
  for (const e of walkers) world.set(e, Walker, { speed: world.random('speeds').normal(1.34, 0.05) })
}

/** A room of 8 by 5 m with an exit 1 m wide in the middle of its wall at x = 8. */
export const SMALL_ROOM: FloorPlan = floorPlan('Small room', {
  outline: corners(0, 0, 8, 0, 8, 2, 10, 2, 10, 3, 8, 3, 8, 5, 0, 5),
})
