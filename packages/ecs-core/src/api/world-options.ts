import { checkArray, checkNumber, checkOptions } from '../base/errors.ts'
import { type Definition, ID_SPAN } from './definition.ts'
import type { Plugin } from './plugin.ts'
import type { System } from './system.ts'

/** Options of `createWorld`. */
export interface WorldOptions {
  /** The most entities that can be alive at once, pools included. Unused room costs no memory. Default: 100,000. */
  readonly capacity?: number
  /** The seed of every random stream: a whole number. Default: 0. */
  readonly seed?: number
  /** Ticks per simulated second. Default: 60. */
  readonly tickRate?: number
  /** The most ticks that one `advance` runs at time scale 1. Default: 5. */
  readonly maxCatchUp?: number
  /** How many threads run the kernels. Results are the same for any number. Default: 1. */
  readonly threads?: number
  /** The bytes of address space to reserve for the world's columns. A host may give fewer. Default and most: 4 GiB. */
  readonly maxMemory?: number
  readonly plugins?: readonly Plugin[]
  readonly systems?: readonly System[]
  /** Definitions that a save may need, where the program has several of one name. */
  readonly definitions?: readonly Definition[]
}

const DEFAULTS: Required<WorldOptions> = {
  capacity: 100_000,
  seed: 0,
  tickRate: 60,
  maxCatchUp: 5,
  threads: 1,
  maxMemory: 2 ** 32,
  plugins: [],
  systems: [],
  definitions: [],
}

/** The keys of `WorldOptions`. */
export const WORLD_OPTIONS: readonly string[] = Object.keys(DEFAULTS)

/** Checks options and fills in the defaults. */
export function settleOptions(options: WorldOptions): Required<WorldOptions> {
  checkOptions('createWorld', options, WORLD_OPTIONS)
  const given = Object.entries(options).filter(([, value]) => value !== undefined)
  const settled: Required<WorldOptions> = { ...DEFAULTS, ...Object.fromEntries(given) }
  checkNumber('createWorld: "capacity"', settled.capacity, { integer: true, min: 1, max: ID_SPAN - 1 })
  checkNumber('createWorld: "seed"', settled.seed, { integer: true })
  checkNumber('createWorld: "tickRate"', settled.tickRate, { above: 0 })
  checkNumber('createWorld: "maxCatchUp"', settled.maxCatchUp, { integer: true, min: 1 })
  checkNumber('createWorld: "threads"', settled.threads, { integer: true, min: 1, max: 64 })
  checkNumber('createWorld: "maxMemory", in bytes,', settled.maxMemory, { min: 2 ** 20, max: DEFAULTS.maxMemory })
  for (const name of ['plugins', 'systems', 'definitions'] as const)
    checkArray(`createWorld: "${name}"`, settled[name], name)
  return settled
}
