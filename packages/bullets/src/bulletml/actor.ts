import { type Entity, math } from '@murmura/ecs-core'
import type { Hostiles } from '../hostiles.ts'
import type { Playfield } from '../playfield.ts'
import { Mode } from './program.ts'
import { Change, changeAt, Motion, Thread } from './thread.ts'

const STRAIGHT_DOWN = 180

/** Into 0 to 360, where 360 itself stays. */
function wrap(degrees: number): number {
  if (degrees >= 0 && degrees <= 360) return degrees
  const rest = degrees % 360
  return rest < 0 || (rest === 0 && degrees > 0) ? rest + 360 : rest + 0
}

/** The emitter or bullet whose thread is running, and the commands that act on it. One object serves them all. */
export class Actor {
  entity: Entity = 0
  /** Its place in the plane, in 64 bits. */
  x = 0.5
  y = 0.5
  readonly motion = new Float64Array(Motion.length)
  rank = 0.5
  /** A ref, or 0. */
  target = 0.5
  /** A string code, or 0. */
  team = 0
  vanished = false
  /** The running thread's record is at `thread` in `records`. */
  records: Float64Array = new Float64Array(0)
  thread = 0
  /** The value and the term of the command in hand. They are fields so that they are not boxed. */
  value = 0.5
  term = 0.5
  /** 1 if BulletML's "up" is along the plane's second axis, and -1 if it is against it. */
  readonly up: number
  private readonly playfield: Playfield
  private readonly hostiles: Hostiles

  constructor(playfield: Playfield, hostiles: Hostiles) {
    this.playfield = playfield
    this.hostiles = hostiles
    this.up = playfield.plane === 'xy' ? 1 : -1
  }

  /** Turns `value` into a direction, which becomes the previous one. */
  takeDirection(mode: number, horizontal: boolean): void {
    const previous = this.records[this.thread + Thread.previousDirection]
    if (mode === Mode.absolute) this.value -= horizontal ? 90 : 0
    else if (mode === Mode.relative) this.value += this.motion[Motion.direction]
    else if (mode === Mode.aim) this.addAim()
    else if (!Number.isNaN(previous)) this.value += previous
    else {
      this.value = 0
      this.addAim()
    }
    this.value = wrap(this.value)
    this.records[this.thread + Thread.previousDirection] = this.value
  }

  /** Turns `value` into a speed, which becomes the previous one. */
  takeSpeed(mode: number): void {
    const previous = this.records[this.thread + Thread.previousSpeed]
    if (mode === Mode.relative) this.value += this.motion[Motion.speed]
    else if (mode === Mode.sequence) this.value = Number.isNaN(previous) ? 1 : this.value + previous
    this.records[this.thread + Thread.previousSpeed] = this.value
  }

  changeDirection(mode: number, horizontal: boolean): void {
    const present = this.motion[Motion.direction]
    if (mode === Mode.sequence) this.value = present + this.value * this.term
    else {
      this.takeDirection(mode, horizontal)
      const direct = this.value - present
      const roundabout = direct > 0 ? direct - 360 : direct + 360
      this.value = present + (Math.abs(direct) < Math.abs(roundabout) ? direct : roundabout)
    }
    this.beginChange(Motion.direction)
  }

  changeSpeed(mode: number): void {
    if (mode === Mode.sequence) this.value = this.value * this.term + this.motion[Motion.speed]
    else this.takeSpeed(mode)
    this.beginChange(Motion.speed)
  }

  accelerate(mode: number, axis: number): void {
    const slot = Motion.extraX + axis
    if (mode !== Mode.absolute)
      this.value = this.motion[slot] + (mode === Mode.sequence ? this.value * this.term : this.value)
    this.beginChange(slot)
  }

  /** Gives the shot in hand the default speed and direction where it has none. */
  completeShot(): void {
    const { records, thread } = this
    if (Number.isNaN(records[thread + Thread.shotSpeed])) {
      records[thread + Thread.shotSpeed] = 1
      records[thread + Thread.previousSpeed] = 1
    }
    if (!Number.isNaN(records[thread + Thread.shotDirection])) return
    this.value = 0
    this.takeDirection(Mode.aim, false)
    records[thread + Thread.shotDirection] = this.value
  }

  private beginChange(slot: number): void {
    const { records } = this
    const change = changeAt(this.thread, slot)
    const clock = records[this.thread + Thread.clock]
    records[change + Change.start] = clock
    records[change + Change.end] = clock + this.term
    records[change + Change.from] = this.motion[slot]
    records[change + Change.to] = this.value
  }

  private addAim(): void {
    const { x, y } = this.playfield
    const target = this.playfield.placed(this.target) ?? this.hostiles.nearest(this.entity, this.team, Infinity)
    const degrees =
      target === undefined
        ? STRAIGHT_DOWN
        : (math.atan2(x[target] - this.x, (y[target] - this.y) * this.up + 0) * 180) / Math.PI
    this.value += degrees < 0 ? degrees + 360 : degrees
  }
}
