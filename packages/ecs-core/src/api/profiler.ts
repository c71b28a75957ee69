/** Milliseconds over the latest runs: at most 1,024 of them. */
export interface Timing {
  /** Runs since the last reset. */
  readonly runs: number
  readonly last: number
  readonly mean: number
  readonly median: number
  readonly p99: number
}

/** The time that one system takes per run. */
export interface SystemTiming extends Timing {
  readonly name: string
  readonly phase: string
}

/** The time per tick, and per system in running order. */
export interface Profile {
  readonly tick: Timing
  readonly systems: readonly SystemTiming[]
}

/** Times every system on every tick. It never affects the simulation. */
export interface Profiler {
  /** The timings so far. */
  report(): Profile
  /** Forgets them, as after a warm-up. */
  reset(): void
}
