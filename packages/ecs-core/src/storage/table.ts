import { isFlag } from '../api/component.ts'
import { type Entity, keyOf } from '../api/definition.ts'
import type { AnyComponent, ComponentValues, Pair } from '../api/world.ts'
import { type Bitsets, MemberSet } from '../memory/member-set.ts'
import { Audience } from './audience.ts'
import { type ColumnContext, Columns } from './column.ts'
import { Stamp, stampEntries } from './stamp.ts'

/** A function that is told of one entity. */
export type Listener = (entity: Entity) => void

/** What keeps the pairs of a relation in its table. */
export interface PairStore {
  /** Throws if the pair cannot be added. */
  check(pair: Pair): void
  /** Adds the pair, or changes its values. It makes the source a member, and tells nobody. */
  link(source: Entity, pair: Pair): void
  /** Returns the function that undoes a `link` to a member. */
  remember(source: Entity, pair: Pair): () => void
  /** Told just before a member is dropped. */
  release(source: Entity): void
}

/** The table behind each store, and behind whatever else stands for it in bitecs. */
export const tablesByStore = new WeakMap<object, Table>()

/** One component in one world: who has it, its columns, and who listens. */
export class Table extends MemberSet {
  readonly component: AnyComponent
  readonly key: string
  readonly isFlag: boolean
  readonly isBehaviour: boolean
  readonly hasFields: boolean
  readonly required: readonly ComponentValues[]
  readonly columns: Columns
  readonly defaults: Stamp
  readonly audience = new Audience(this.bits)
  readonly addListeners = this.audience.adds
  readonly removeListeners = this.audience.removes
  readonly leaving = this.audience.leaving
  /** Whether `world.store` has handed its columns out, so that they may be written at any moment. */
  isLent = false
  /** See `Tables.guard`. */
  guard: Listener | undefined = undefined
  /** Told of each add, even to an entity that has the component already. */
  renew: Listener | undefined = undefined
  pairs: PairStore | undefined = undefined

  constructor(bitsets: Bitsets, context: ColumnContext, component: AnyComponent) {
    super(bitsets, `the members of ${component.name}`)
    this.component = component
    this.key = keyOf(component)
    this.isFlag = isFlag(component)
    this.isBehaviour = component.kind !== 'component'
    this.columns = new Columns(context, component.name, component.fields, bitsets.rows)
    this.hasFields = this.columns.all.length > 0
    this.required = component.required
    this.defaults = new Stamp(context, stampEntries(this.columns.all))
    const { store } = this.columns
    // bitecs takes a store's field "component" for the component.
    for (const each of [store, store.component]) if (each !== undefined) tablesByStore.set(each as object, this)
  }

  /** Whether adding the component calls any code. */
  get isWatched(): boolean {
    return this.addListeners.length > 0 || this.guard !== undefined
  }

  /** Clears a member's bit and frees its lists. */
  drop(id: Entity): void {
    this.pairs?.release(id)
    this.unmark(id)
    const { lists } = this.columns
    for (let index = 0; index < lists.length; index++) lists[index].release(id)
  }
}
