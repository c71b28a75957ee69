import type { Entity } from '../../api/definition.ts'
import type { FirstError } from '../../base/first-error.ts'
import type { Moment } from '../../storage/moment.ts'
import type { Sorter } from '../sorter.ts'

interface SparseSet {
  readonly dense: number[] | Uint32Array
  readonly sparse: number[] | Uint32Array
  has(id: Entity): boolean
  add(id: Entity): void
  remove(id: Entity): void
  reset(): void
}

type Observer = (id: Entity) => unknown

/** bitecs's record of a query. Each of its masks has a number for each word of an entity's mask. */
export interface RawQuery extends SparseSet {
  readonly allComponents: readonly object[]
  readonly notComponents: readonly object[]
  readonly orComponents: readonly object[]
  readonly generations: readonly number[]
  readonly masks: Readonly<Record<number, number>>
  readonly notMasks: Readonly<Record<number, number>>
  readonly orMasks: Readonly<Record<number, number>>
  /** Those that have left, but stay listed until the next `query` call. */
  readonly toRemove: SparseSet
  addObservable: Observers
  removeObservable: Observers
  /** Ours: the `Moment.runs` in which it was last put in order. */
  orderedAt: number
}

/** Stands in for bitecs's list of observers, which can neither be counted nor outlive a throw. */
class Observers {
  /** Replaced, never changed. */
  all: readonly Observer[] = []
  private readonly owner: RawQueries

  constructor(owner: RawQueries) {
    this.owner = owner
  }

  subscribe(observer: Observer): () => void {
    const replace = (all: readonly Observer[]): void => {
      this.owner.observers += all.length - this.all.length
      this.all = all
    }
    if (!this.all.includes(observer)) replace([...this.all, observer])
    return () => replace(this.all.filter((each) => each !== observer))
  }

  /** bitecs calls this only while it fills a new query, which nobody observes yet. */
  notify(): void {}
}

/** Sorts a sparse set's ids in place, and returns whether any had to move. */
export function putInOrder({ dense, sparse }: Pick<SparseSet, 'dense' | 'sparse'>, sorter: Sorter): boolean {
  let at = 1
  while (at < dense.length && dense[at - 1] < dense[at]) at++
  if (at >= dense.length) return false
  const sorted = sorter.sorted(dense)
  for (let index = 0; index < sorted.length; index++) {
    dense[index] = sorted[index]
    sparse[sorted[index]] = index
  }
  return true
}

/** Keeps bitecs's queries up to date in its stead, so that an observer finds everything whole and may do anything. */
export class RawQueries {
  readonly all: RawQuery[] = []
  /** Those that an entity without components can match. */
  readonly open: RawQuery[] = []
  /** Those with removals to commit. bitecs empties it. */
  readonly dirty = new Set<RawQuery>()
  /** bitecs's results in order of depth, which any change outdates. */
  readonly byDepth = new Map<object, unknown>()
  observers = 0
  /** Counts the calls of observers. */
  calls = 0
  isMuted = false
  private readonly masks: readonly ArrayLike<number>[]
  private readonly clock: Moment
  private readonly sorter: Sorter

  constructor(masks: readonly ArrayLike<number>[], clock: Moment, sorter: Sorter) {
    this.masks = masks
    this.clock = clock
    this.sorter = sorter
  }

  /** Takes a new query over, before bitecs fills it. */
  add(query: RawQuery): void {
    query.addObservable = new Observers(this)
    query.removeObservable = new Observers(this)
    query.orderedAt = this.clock.runs
    this.all.push(query)
    if (query.notComponents.length > 0 || query.allComponents.length === 0) this.open.push(query)
  }

  /** Sorts a query at its first use in each run of a system. No loop is under way then, and its past stops mattering. */
  order(query: RawQuery): void {
    if (query.orderedAt === this.clock.runs) return
    query.orderedAt = this.clock.runs
    for (const id of query.toRemove.dense) query.remove(id)
    query.toRemove.reset()
    if (putInOrder(query, this.sorter)) this.byDepth.clear()
  }

  matches(query: RawQuery, id: Entity): boolean {
    const { generations, masks, notMasks, orMasks } = query
    let hasOne = query.orComponents.length === 0
    for (let index = 0; index < generations.length; index++) {
      const word = generations[index]
      const mask = this.masks[word][id] | 0
      const wanted = masks[word] | 0
      if ((mask & wanted) !== wanted || (mask & notMasks[word]) !== 0) return false
      hasOne ||= (mask & orMasks[word]) !== 0
    }
    return hasOne
  }

  /** Puts an entity into a query or takes it out, and tells the observers if that is news. */
  put(query: RawQuery, id: Entity, belongs: boolean, failure: FirstError): void {
    if (belongs === (query.has(id) && !query.toRemove.has(id))) return
    if (belongs) {
      query.toRemove.remove(id)
      query.add(id)
    } else {
      query.toRemove.add(id)
      this.dirty.add(query)
    }
    if (this.byDepth.size > 0) this.byDepth.clear()
    if (this.isMuted) return
    for (const observer of (belongs ? query.addObservable : query.removeObservable).all) {
      this.calls++
      failure.attempt(observer, id)
    }
  }
}
