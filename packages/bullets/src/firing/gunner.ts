import { type Entity, GroundHeight, math, type Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import type { Vector2 } from '@murmura/trajectory'
import { Shot as SHOT } from '../generated/launch.generated.ts'
import type { Playfield } from '../playfield.ts'
import { degreesOf, type Shot } from './shot.ts'

/** What aiming needs to know of a kind of ballistic bullet. */
export interface Load {
  readonly speed: number
  readonly gravity: number
  readonly lob: boolean
}

/** Seconds. Without gravity nothing else bounds a flight. */
const LONGEST_FLIGHT = 1000
const HALVINGS = 32
/** A target whose feet are this near the ground is expected to follow it. */
const ON_GROUND = 0.5

/** Aims and launches ballistic bullets. */
export class Gunner {
  private readonly playfield: Playfield
  /** From the muzzle to the target, and the target's velocity. */
  private readonly gap = newPoint()
  private readonly drift = newPoint()
  private readonly inPlane: Vector2 = [0.5, 0.5]
  /** The velocity that meets the target after `time`, as `speedFor` last worked it out. */
  private readonly needed = newPoint()
  private time = 0.5
  private gravity = 0.5
  private offset = 0.5

  constructor(playfield: Playfield) {
    this.playfield = playfield
  }

  /**
   * Sets a shot's heading and elevation so that it lands on a place, or on an entity that keeps its velocity. It starts
   * `offset` ahead of the muzzle. Out of range, it goes as far that way as it can.
   */
  aim(shot: Shot, load: Load, target: Entity | Vector, offset: number): void {
    const { playfield, gap, needed } = this
    const isLevel = playfield.plane === 'xz'
    this.gravity = load.gravity
    this.offset = offset
    this.sight(target, shot.age)
    gap.x -= shot.x
    gap.y -= isLevel ? shot.depth : shot.y
    gap.z = isLevel ? gap.z - shot.y : 0
    this.solve(load.speed * shot.speed, load.lob)
    // Going uphill changes the time of flight, and with it the place.
    for (let round = 0; round < 2 && typeof target === 'number' && this.followGround(target, shot.age); round++) {
      this.solve(load.speed * shot.speed, load.lob)
    }
    shot.heading = degreesOf(needed.x, needed.z)
    shot.elevation = degreesOf(Math.sqrt(needed.x * needed.x + needed.z * needed.z), needed.y)
  }

  /** Tilts new bullets, which have been launched flat, and has them fall for as long as they have flown. */
  raise(ids: Uint32Array, shots: Float64Array): void {
    const { x, y, depth, velocityX, velocityY, velocity, position, ballistics, plane } = this.playfield
    for (let index = 0, at = 0; index < ids.length; index++, at += SHOT.numbers) {
      const id = ids[index]
      const age = shots[at + SHOT.age]
      const cos = math.cosDegrees(shots[at + SHOT.elevation])
      const sin = math.sinDegrees(shots[at + SHOT.elevation])
      const alongX = velocityX[id]
      const alongY = velocityY[id]
      const inPlane = plane === 'xz' ? 0 : alongX < 0 ? -sin : sin
      velocityX[id] = alongX * cos - alongY * inPlane
      velocityY[id] = alongY * cos + alongX * inPlane
      x[id] = shots[at + SHOT.x] + velocityX[id] * age
      y[id] = shots[at + SHOT.y] + velocityY[id] * age
      ballistics.fromHeight[id] = depth[id]
      if (plane === 'xz') {
        velocity.y[id] = Math.sqrt(alongX * alongX + alongY * alongY) * sin
        depth[id] += velocity.y[id] * age
      }
      position.y[id] -= (ballistics.gravity[id] * age * age) / 2
      velocity.y[id] -= ballistics.gravity[id] * age
    }
  }

  /** Puts into `gap` where the target was `age` seconds ago. */
  private sight(target: Entity | Vector, age: number): void {
    const { playfield, gap, drift, inPlane } = this
    drift.x = drift.y = drift.z = 0
    if (typeof target !== 'number') {
      Object.assign(gap, target)
      return
    }
    playfield.velocityOf(target, inPlane)
    drift.x = inPlane[0]
    if (playfield.plane === 'xy') drift.y = inPlane[1]
    else {
      drift.y = playfield.tables.velocity.has(target) ? playfield.velocity.y[target] : 0
      drift.z = inPlane[1]
    }
    gap.x = playfield.position.x[target] - drift.x * age
    gap.y = playfield.middleOf(target) - drift.y * age
    gap.z = playfield.position.z[target] - drift.z * age
  }

  /** Gives a target that stands on the ground the climb that takes it to the ground ahead. Returns whether it did. */
  private followGround(target: Entity, age: number): boolean {
    const { playfield, drift, time } = this
    const { x, y, z } = playfield.position
    const ground = playfield.world.tryUse(GroundHeight)
    if (ground === undefined || (drift.x === 0 && drift.z === 0)) return false
    const here = ground.at(x[target], z[target])
    const feet = y[target] + (playfield.tables.upright.has(target) ? playfield.uprights.base[target] : 0)
    const climb = ground.at(x[target] + drift.x * (time - age), z[target] + drift.z * (time - age)) - here
    if (!(Math.abs(feet - here) <= ON_GROUND) || Number.isNaN(climb)) return false
    drift.y = climb / time
    return true
  }

  /** The speed that a flight needs falls with its time, and then rises again. So `speed` fits once on each side. */
  private solve(speed: number, lob: boolean): void {
    const { gap, drift } = this
    const pull = Math.abs(this.gravity)
    const distance = Math.abs(gap.x) + Math.abs(gap.y) + Math.abs(gap.z)
    const longest = (2 * (speed + Math.abs(drift.y))) / pull + Math.sqrt((2 * distance) / pull)
    const latest = longest > 0 && longest < LONGEST_FLIGHT ? longest : LONGEST_FLIGHT
    let easiest = latest / 2
    for (let left = HALVINGS, step = latest / 4; left > 0; left--, step /= 2) {
      this.time = easiest
      const here = this.speedFor()
      this.time = easiest * 1.000001
      easiest += this.speedFor() < here ? step : -step
    }
    let enough = easiest
    for (let left = HALVINGS, step = ((lob && pull > 0 ? latest : 0) - easiest) / 2; left > 0; left--, step /= 2) {
      this.time = enough + step
      if (this.speedFor() <= speed) enough += step
    }
    this.time = enough
    this.speedFor()
  }

  private speedFor(): number {
    const { gap, drift, needed, time } = this
    const x = gap.x / time + drift.x
    const z = gap.z / time + drift.z
    const level = Math.sqrt(x * x + z * z)
    const share = level * time > this.offset ? 1 - this.offset / (level * time) : 1
    needed.x = x * share
    needed.z = z * share
    needed.y = gap.y / time + drift.y + (this.gravity * time) / 2
    return Math.sqrt(needed.x * needed.x + needed.y * needed.y + needed.z * needed.z)
  }
}
