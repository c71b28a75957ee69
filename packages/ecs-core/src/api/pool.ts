import { checkChoice, checkName, checkNumber, checkOptions } from '../base/errors.ts'
import { define } from './definition.ts'
import { flatten } from './parts.ts'
import type { Overflow, Part, Pool, Prefab } from './world.ts'

/** Options of `pool`. */
export interface PoolOptions {
  /** How many ids the pool sets aside. They count against the world's capacity. */
  readonly size: number
  /** Default: `error`. */
  readonly overflow?: Overflow
}

const POLICIES: readonly Overflow[] = ['error', 'drop', 'recycle']

/** Defines a pool of entities made from `part`, usually a prefab. Spawn from it with `world.pool(ThePool)`. */
export function pool(name: string, part: Part, options: PoolOptions): Pool {
  checkName('A pool', name)
  const place = `Pool "${name}"`
  checkOptions(place, options, ['size', 'overflow'])
  const { size, overflow = 'error' } = options
  checkNumber(`${place}: "size"`, size, { integer: true, min: 1 })
  checkChoice(`${place}: "overflow"`, overflow, POLICIES)
  const prefab: Prefab = { role: 'prefab', kind: 'prefab', name, ...flatten(place, [part]) }
  return define({ kind: 'pool', name, prefab, size, overflow, uses: prefab.uses })
}
