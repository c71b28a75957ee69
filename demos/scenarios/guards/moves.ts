import { math, Position, Rotation, Velocity, type World } from 'murmura'
import { Sentry } from './components.ts'

export const DEGREE = Math.PI / 180
const SPEED = 3
const TURN_RATE = 180 * DEGREE

/** What a guard's body can do. Places are on the ground: x and z. */
export interface Moves {
  distanceTo(e: number, toX: number, toZ: number): number
  /** The angle from the way the guard faces to a place. Left is positive. */
  angleTo(e: number, toX: number, toZ: number): number
  /** Turns by as much of an angle as one tick allows, and gives what is left of it. */
  turn(e: number, angle: number): number
  /** Walks towards a place, and tells whether the guard is already within `reach` of it. */
  walk(e: number, toX: number, toZ: number, reach: number): boolean
  stop(e: number): void
}

/** The same angle, from -π to π. */
export function wrapped(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI))
}

export function movesIn(world: World): Moves {
  const { x, z } = world.store(Position)
  const { heading } = world.store(Sentry)
  const rotation = world.store(Rotation)
  const velocity = world.store(Velocity)
  const { dt } = world
  const distanceTo = (e: number, toX: number, toZ: number): number => math.hypot(toX - x[e], toZ - z[e])
  function stop(e: number): void {
    velocity.x[e] = 0
    velocity.z[e] = 0
  }
  return {
    distanceTo,
    stop,
    angleTo: (e, toX, toZ) => wrapped(math.atan2(x[e] - toX, z[e] - toZ) - heading[e]),
    turn(e, angle) {
      const step = Math.max(-TURN_RATE * dt, Math.min(TURN_RATE * dt, angle))
      if (step === 0) return 0
      heading[e] = wrapped(heading[e] + step)
      rotation.y[e] = math.sin(heading[e] / 2)
      rotation.w[e] = math.cos(heading[e] / 2)
      return angle - step
    },
    walk(e, toX, toZ, reach) {
      const distance = distanceTo(e, toX, toZ)
      const pace = distance <= reach ? 0 : Math.min(SPEED / distance, 1 / dt)
      velocity.x[e] = (toX - x[e]) * pace
      velocity.z[e] = (toZ - z[e]) * pace
      return pace === 0
    },
  }
}
