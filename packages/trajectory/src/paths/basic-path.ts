import type { ParamReader } from './param-reader.ts'
import { Path } from './path.ts'

/** A built-in path that is not a holder. It ends when the amount travelled reaches a limit. */
export abstract class BasicPath extends Path {
  /** The amount at which it ends, or `Infinity`. */
  readonly limit: number
  /** The amount already travelled at time 0, which is above 0 only after a live change. */
  readonly headStart: number

  constructor(limit: number, headStart: number) {
    super()
    this.limit = limit
    this.headStart = headStart
  }

  /** The amount travelled by a time, head start included. */
  abstract travelled(time: number): number

  /** A path that carries on from where this one is at a time, with the values in `changes` replaced. */
  abstract continued(time: number, changes: ParamReader): BasicPath

  protected override share(time: number): number {
    return this.limit === Infinity ? 0 : Math.min(1, this.travelled(time) / this.limit)
  }

  /** The limit as a trajectory file states it. */
  protected get endingPhase(): number {
    return this.limit === Infinity ? -1 : this.limit
  }
}
