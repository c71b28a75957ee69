import { checkNumber, MurmuraError } from '../base/errors.ts'
import type { Moment } from '../storage/moment.ts'

/** Simulation time, and the pacing of fixed ticks against a host's frames. Only `tick` is state. */
export class Clock implements Moment {
  readonly tickRate: number
  readonly dt: number
  tick = 0
  system: string | undefined = undefined
  every = 1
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

  checkBetweenTicks(method: string): void {
    if (this.inTick) throw new MurmuraError(`world.${method} cannot run inside a tick. Call it between steps.`)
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
