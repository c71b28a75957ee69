/** The built-in phases, in the order in which they run. */
export const PHASES = ['input', 'update', 'move', 'physics', 'collide', 'late'] as const

/** A phase of your own. See `phase`. */
export interface CustomPhase {
  readonly name: string
  readonly before?: Phase
  readonly after?: Phase
}

/** A part of the tick. The built-in ones run in the order input, update, move, physics, collide, late. */
export type Phase = (typeof PHASES)[number] | CustomPhase

/** What a step is told. The object is reused. */
export interface Tick {
  /** Seconds since this system's previous turn: the fixed step, times `every`. */
  readonly dt: number
  /** Ticks completed before this one. */
  readonly tick: number
  /** Seconds simulated before this tick. */
  readonly time: number
}

/** The part of a system that runs on every tick. */
export type Step = (tick: Tick) => void
