import { checkCallback, checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../base/errors.ts'
import type { World } from './world.ts'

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

/** When a system runs. Within a phase, plugins' systems come first, then yours, as listed. */
export interface SystemOptions {
  /** Default: `update`. */
  readonly phase?: Phase
  /** Systems that must run later. A name must be in the world; a system object that is not there is ignored. */
  readonly before?: System | string | readonly (System | string)[]
  /** Systems that must run earlier, given as for `before`. */
  readonly after?: System | string | readonly (System | string)[]
  /** The system is skipped on ticks for which this is false. */
  readonly when?: (world: World) => boolean
  /** Run on every Nth tick only. Default: 1. */
  readonly every?: number
  /** Which of those N ticks, from 0. Default: 0. */
  readonly offset?: number
}

/** A system's definition. It holds no state, so worlds can share it. */
export interface System {
  readonly name: string
  readonly setup: (world: World) => Step | Promise<Step>
  readonly options: SystemOptions
}

/** The keys of `SystemOptions`. */
export const SYSTEM_OPTIONS = ['phase', 'before', 'after', 'when', 'every', 'offset']

function checkPhase(place: string, candidate: Phase): void {
  if (typeof candidate === 'string' ? PHASES.includes(candidate) : typeof candidate?.name === 'string') return
  const hint = suggest(String(candidate), PHASES)
  throw new MurmuraError(`${place}: there is no phase ${show(candidate)}. ${hint} Make your own with phase().`)
}

/** Defines a phase that runs just before or just after another. */
export function phase(name: string, place: { readonly before: Phase } | { readonly after: Phase }): CustomPhase {
  checkName('A phase', name)
  checkOptions(`Phase "${name}"`, place, ['before', 'after'])
  const anchors = Object.values(place)
  if (anchors.length !== 1) throw new MurmuraError(`Phase "${name}" needs either "before" or "after".`)
  if ((PHASES as readonly string[]).includes(name)) throw new MurmuraError(`Phase "${name}" is built in. Rename yours.`)
  checkPhase(`Phase "${name}"`, anchors[0])
  return { name, ...place }
}

/** Defines a system. `setup` runs once for each world and returns the step. It may be asynchronous. */
export function system(
  name: string,
  setup: (world: World) => Step | Promise<Step>,
  options: SystemOptions = {},
): System {
  checkName('A system', name)
  const place = `System "${name}"`
  if (typeof setup !== 'function') {
    throw new MurmuraError(`${place} needs a set-up function, (world) => step, but got ${show(setup)}.`)
  }
  checkOptions(place, options, SYSTEM_OPTIONS)
  checkPhase(place, options.phase ?? 'update')
  const every = checkNumber(`${place}: "every"`, options.every ?? 1, { integer: true, min: 1 })
  checkNumber(`${place}: "offset"`, options.offset ?? 0, { integer: true, min: 0, max: every - 1 })
  checkCallback(`${place}: "when"`, options.when)
  return { name, setup, options: { ...options } }
}
