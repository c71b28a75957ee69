/** Where the world is in its run. Events and entered lists are kept for each system, so they need to know. */
export interface Moment {
  /** Ticks completed. */
  readonly tick: number
  /** The name of the running system. */
  readonly system: string | undefined
  /** The `every` of the running system. */
  readonly every: number
  /** Counts system runs, ticks and restores, to tell one moment from the next. */
  readonly runs: number
}
