import { checkNumber } from '../base/errors.ts'

/** Simulation time, and the pacing of fixed ticks against a host's frames. Only `tick` is state. */
export class Clock {
  readonly tickRate: number
  readonly dt: number
  /** Ticks completed. */
  tick = 0
  /** The name of the running system. */
  system: string | undefined = undefined
  /** The `every` of the running system. */
  every = 1
  /** Counts system runs, ticks and restores, to tell one moment from the next. */
  runs = 0
  inTick = false
  paused = false
  timeScale = 1
  /** Ticks owed to the host's clock; below 1 after each `due`. */
  owed = 0
  private readonly maxCatchUp: number

  constructor(tickRate: number, maxCatchUp: number) {
    this.tickRate = tickRate
    this.dt = 1 / tickRate
    this.maxCatchUp = maxCatchUp
  }

  /** How many ticks to run for a frame. Time beyond the catch-up limit is dropped. */
  due(seconds: number): number {
    checkNumber('world.advance: "seconds"', seconds, { min: 0 })
    if (this.paused) return 0
    const owed = this.owed + seconds * this.timeScale * this.tickRate
    const whole = Math.floor(owed + 1e-9)
    this.owed = Number.isFinite(owed) ? Math.max(0, owed - whole) : 0
    return Math.min(whole, Math.ceil(this.maxCatchUp * Math.max(1, this.timeScale)))
  }
}
