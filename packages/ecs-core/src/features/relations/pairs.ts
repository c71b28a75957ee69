import { type Entity, type EntityRef, ID_SPAN } from '../../api/definition.ts'
import { list, u32 } from '../../api/fields.ts'
import type { AnyRelation, Pair } from '../../api/world.ts'
import { forEachId } from '../../base/bits.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { FirstError } from '../../base/first-error.ts'
import type { Engine } from '../../runtime/engine.ts'
import { Column } from '../../storage/column.ts'
import type { PairStore, Table } from '../../storage/table.ts'
import { Journal } from './journal.ts'
import { Links } from './links.ts'

/** So few pairs are quicker to look through than any chain of links. */
const FEW = 8

const idOf = (ref: EntityRef): Entity => ref & (ID_SPAN - 1)

function itemAt({ list, data }: Column, source: Entity, slot: number): number {
  return list === undefined ? data[source] : list.items[list.start(source) + slot]
}

function putItem({ list, data }: Column, source: Entity, slot: number, item: number): void {
  if (list === undefined) data[source] = item
  else list.items[list.start(source) + slot] = item
}

/**
 * One relation in one world. The state is in the table's columns, where each pair has a slot in its source's row: the
 * only one, or an item of each list. The way back, from a target to its sources, is derived.
 */
export class Pairs implements PairStore {
  readonly relation: AnyRelation
  readonly table: Table
  readonly links: Links
  readonly journal: Journal
  private readonly targetColumn: Column
  /** Each pair's link, or 0 once its target has gone. */
  private readonly linkColumn: Column
  private readonly fieldColumns: readonly Column[]
  /** The columns with an item for each pair, if there can be several. */
  private readonly listColumns: readonly Column[]
  private readonly onTargeted: (target: Entity) => void
  private readonly engine: Engine

  constructor(engine: Engine, relation: AnyRelation, onTargeted: (target: Entity) => void) {
    const { bitsets, tables } = engine
    this.engine = engine
    this.relation = relation
    this.table = tables.of(relation)
    this.onTargeted = onTargeted
    this.links = new Links(bitsets.rows)
    this.journal = new Journal(bitsets)
    const { all, byName } = this.table.columns
    this.targetColumn = byName.target
    this.linkColumn = new Column(
      tables.context,
      relation.name,
      'links',
      relation.exclusive ? u32() : list(u32()),
      bitsets.rows,
    )
    this.fieldColumns = all.filter((column) => column !== byName.target)
    this.listColumns = relation.exclusive ? [] : [...all, this.linkColumn]
  }

  /** The ref for a target that is given as an id or a ref. It is 0 for an id that is not in use. */
  refOf(target: Entity | EntityRef): EntityRef {
    const { entities } = this.engine
    return target >= ID_SPAN ? target : entities.isAlive(target) ? entities.ref(target) : 0
  }

  /** How many pairs an entity has. */
  size(source: Entity): number {
    if (source >>> 0 !== source || !this.table.has(source)) return 0
    return this.targetColumn.list?.lengths[source] ?? 1
  }

  /** A pair's place among those of its source, or -1. */
  slotOf(source: Entity, ref: EntityRef): number {
    const { links, targetColumn } = this
    const size = this.size(source)
    if (size > FEW && links.counts[idOf(ref)] < size && this.isLive(ref)) {
      let link = links.first(idOf(ref))
      while (link !== 0 && links.source(link) !== source) link = links.next(link)
      return link === 0 ? -1 : links.slot(link)
    }
    for (let slot = 0; slot < size; slot++) if (itemAt(targetColumn, source, slot) === ref) return slot
    return -1
  }

  has(source: Entity, target: Entity | EntityRef): boolean {
    return this.slotOf(source, this.refOf(target)) >= 0
  }

  /** An entity's living targets, in no particular order. */
  targets(source: Entity): Entity[] {
    const targets: Entity[] = []
    for (let slot = 0, size = this.size(source); slot < size; slot++) {
      const ref = itemAt(this.targetColumn, source, slot)
      if (this.isLive(ref)) targets.push(idOf(ref))
    }
    return targets
  }

  lowestTarget(source: Entity): Entity | undefined {
    let lowest: Entity | undefined
    for (let slot = 0, size = this.size(source); slot < size; slot++) {
      const ref = itemAt(this.targetColumn, source, slot)
      if (this.isLive(ref) && idOf(ref) < (lowest ?? ID_SPAN)) lowest = idOf(ref)
    }
    return lowest
  }

  /** Those that point at a target, in no particular order. */
  sources(ref: EntityRef): Entity[] {
    const { links } = this
    const sources: Entity[] = []
    if (this.isLive(ref)) {
      for (let link = links.first(idOf(ref)); link !== 0; link = links.next(link)) sources.push(links.source(link))
    } else if (ref !== 0 && this.relation.onTargetGone === 'keep') {
      this.visit((source) => this.slotOf(source, ref) >= 0 && sources.push(source))
    }
    return sources
  }

  read(source: Entity, slot: number): Record<string, unknown> {
    const values: Record<string, unknown> = {}
    for (const column of this.fieldColumns) values[column.name] = this.readField(column, source, slot)
    return values
  }

  readField(column: Column, source: Entity, slot: number): unknown {
    return this.relation.exclusive ? column.read(source) : column.decode(itemAt(column, source, slot))
  }

  /** Stores values that have been checked. */
  write(source: Entity, slot: number, values: Pair['values']): void {
    for (const name in values) this.writeField(this.table.columns.byName[name], source, slot, values[name])
  }

  check({ target, values }: Pair): void {
    if (!this.isLive(this.refOf(target))) {
      throw new MurmuraError(`${this.relation.name} cannot point at entity ${idOf(target)}, which is not alive.`)
    }
    this.checkValues(values)
  }

  /** Throws if `write` would. */
  checkValues(values: Pair['values']): void {
    for (const name in values) {
      const column = this.table.columns.byName[name]
      if (column.isReference) column.check(this.relation.exclusive ? values[name] : [values[name]])
    }
  }

  link(source: Entity, { target, values }: Pair): void {
    const ref = this.refOf(target)
    // A pool may have recycled the target to make room for the source.
    if (!this.isLive(ref) && this.relation.onTargetGone !== 'keep') return
    const slot = this.slotOf(source, ref)
    this.write(source, slot >= 0 ? slot : this.insert(source, ref), values)
  }

  /** Removes one pair. If it is the last, the entity loses the relation, and listeners hear. */
  unlink(source: Entity, ref: EntityRef, failure: FirstError): void {
    const slot = this.slotOf(source, ref)
    if (slot < 0) return
    if (this.size(source) === 1) this.engine.remover.removeTable(source, this.table, failure)
    else {
      this.cut(source, slot)
      this.engine.tables.mirror?.settle(failure)
    }
  }

  remember(source: Entity, { target }: Pair): () => void {
    const { exclusive } = this.relation
    if (this.size(source) === 0) return () => {}
    const ref = exclusive ? this.targetColumn.data[source] : this.refOf(target)
    const slot = this.slotOf(source, ref)
    const values = slot < 0 ? undefined : this.read(source, slot)
    return () => {
      const now = this.slotOf(source, ref)
      if (values !== undefined) this.write(source, now >= 0 ? now : this.insert(source, ref), values)
      else if (now >= 0) this.cut(source, now)
    }
  }

  release(source: Entity): void {
    for (let slot = this.size(source) - 1; slot >= 0; slot--) this.unindex(source, slot)
    this.linkColumn.list?.release(source)
  }

  /** Forgets the way back from a target that is being erased. The pairs that are left keep its ref. */
  orphan(target: Entity): void {
    const { links } = this
    for (let link = links.first(target); link !== 0; link = links.first(target)) {
      const source = links.source(link)
      putItem(this.linkColumn, source, links.slot(link), 0)
      links.remove(target, link)
      this.engine.tables.mirror?.paired(source, target, this.table)
    }
  }

  /** Works out what is derived, after a restore. */
  rebuild(): void {
    const { targetColumn, linkColumn, links } = this
    links.clear(this.engine.bitsets.words * 32)
    this.journal.renew()
    this.visit((source) => {
      const size = this.size(source)
      linkColumn.list?.setLength(source, size)
      for (const column of this.relation.exclusive ? [] : this.fieldColumns) {
        // A field that the code has gained since the save has no items yet.
        const saved = column.list?.lengths[source] ?? 0
        column.list?.setLength(source, size)
        for (let slot = saved; slot < size; slot++) this.writeDefault(column, source, slot)
      }
      for (let slot = 0; slot < size; slot++) this.index(source, slot, itemAt(targetColumn, source, slot))
    })
  }

  private isLive(ref: EntityRef): boolean {
    return ref >= ID_SPAN && this.engine.entities.ref(idOf(ref)) === ref
  }

  private visit(visitor: (source: Entity) => void): void {
    forEachId(this.table.bits, this.engine.bitsets.words, visitor)
  }

  private writeField(column: Column, source: Entity, slot: number, value: unknown): void {
    if (this.relation.exclusive) column.write(source, value)
    else if (value !== undefined || column.isReference) putItem(column, source, slot, column.encode(value))
  }

  private writeDefault(column: Column, source: Entity, slot: number): void {
    this.writeField(column, source, slot, this.relation.pairFields[column.name].initial)
  }

  /** Makes a pair with default values, and returns its slot. */
  private insert(source: Entity, ref: EntityRef): number {
    const { table, listColumns, fieldColumns } = this
    const size = this.size(source)
    const slot = this.relation.exclusive ? 0 : size
    // All lists get their room first, so that running out of memory leaves them equally long.
    for (const { list } of listColumns) list?.reserve(source, slot + 1)
    for (const { list } of listColumns) list?.setLength(source, slot + 1)
    if (size === 0) table.mark(source)
    else if (slot === 0) this.unindex(source, 0)
    putItem(this.targetColumn, source, slot, ref)
    this.index(source, slot, ref)
    this.tell(source, ref, true)
    for (let index = 0; index < fieldColumns.length; index++) this.writeDefault(fieldColumns[index], source, slot)
    return slot
  }

  /** Takes out one of several pairs. The last takes its slot. */
  private cut(source: Entity, slot: number): void {
    const last = this.size(source) - 1
    this.unindex(source, slot)
    for (const column of this.listColumns) {
      putItem(column, source, slot, itemAt(column, source, last))
      column.list?.setLength(source, last)
    }
    if (slot < last) this.links.move(itemAt(this.linkColumn, source, slot), slot)
  }

  private index(source: Entity, slot: number, ref: EntityRef): void {
    const isLive = this.isLive(ref)
    putItem(this.linkColumn, source, slot, isLive ? this.links.add(idOf(ref), source, slot) : 0)
    if (isLive && this.links.counts[idOf(ref)] === 1) this.onTargeted(idOf(ref))
  }

  private unindex(source: Entity, slot: number): void {
    const ref = itemAt(this.targetColumn, source, slot)
    const link = itemAt(this.linkColumn, source, slot)
    if (link !== 0) this.links.remove(idOf(ref), link)
    this.tell(source, ref, false)
  }

  private tell(source: Entity, ref: EntityRef, came: boolean): void {
    this.journal.note(source, ref, came)
    this.engine.tables.mirror?.paired(source, idOf(ref), this.table)
  }
}
