import { checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../base/errors.ts'
import { type Definition, define } from './definition.ts'
import { flatten, type Part, type Prefab } from './parts.ts'

/** What a full pool does with one more spawn: throw, skip it, or reuse the slot of its oldest entity. */
export type Overflow = 'error' | 'drop' | 'recycle'

/** Options of `pool`. */
export interface PoolOptions {
  /** How many ids the pool sets aside. They count against the world's capacity. */
  readonly size: number
  /** Default: `error`. */
  readonly overflow?: Overflow
}

/** A run of ids set aside for entities of one prefab, so that they stay together in memory however they churn. */
export interface Pool extends Definition {
  readonly kind: 'pool'
  readonly prefab: Prefab
  readonly size: number
  readonly overflow: Overflow
}

const POLICIES: readonly Overflow[] = ['error', 'drop', 'recycle']

/** Defines a pool of entities made from `part`, usually a prefab. Spawn from it with `world.pool(ThePool)`. */
export function pool(name: string, part: Part, options: PoolOptions): Pool {
  checkName('A pool', name)
  const place = `Pool "${name}"`
  checkOptions(place, options, ['size', 'overflow'])
  const { size, overflow = 'error' } = options
  checkNumber(`${place}: "size"`, size, { integer: true, min: 1 })
  if (!POLICIES.includes(overflow)) {
    throw new MurmuraError(`${place}: "overflow" cannot be ${show(overflow)}. ${suggest(String(overflow), POLICIES)}`)
  }
  const prefab: Prefab = { role: 'prefab', kind: 'prefab', name, ...flatten(place, [part]) }
  return define({ kind: 'pool', name, prefab, size, overflow, uses: prefab.uses })
}
