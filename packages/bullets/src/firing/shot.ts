import { math } from '@murmura/ecs-core'
import { Shot as SHOT } from '../generated/launch.generated.ts'

const DEGREES_PER_RADIAN = 180 / Math.PI

export function degreesOf(x: number, y: number): number {
  return x === 0 && y === 0 ? 0 : math.atan2(y, x) * DEGREES_PER_RADIAN
}

/** One bullet to be fired. The object is reused, so that its numbers are not boxed. */
export class Shot {
  /** The muzzle. */
  x = 0.5
  y = 0.5
  depth = 0.5
  /** Degrees. */
  heading = 0.5
  elevation = 0.5
  /** Multiplies the kind's speed. */
  speed = 1.5
  /** The seconds that it has flown by the end of this tick's movement. */
  age = 0.5
  /** A string code; 0 keeps the kind's own team. */
  team = 0
  /** Refs; 0 is none. */
  owner = 0.5
  target = 0.5

  writeTo(queue: Float64Array, at: number): void {
    queue[at + SHOT.x] = this.x
    queue[at + SHOT.y] = this.y
    queue[at + SHOT.depth] = this.depth
    queue[at + SHOT.heading] = this.heading
    queue[at + SHOT.elevation] = this.elevation
    queue[at + SHOT.speed] = this.speed
    queue[at + SHOT.age] = this.age
    queue[at + SHOT.team] = this.team
    queue[at + SHOT.owner] = this.owner
    queue[at + SHOT.target] = this.target
  }
}
