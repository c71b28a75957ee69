import { component } from '../api/component.ts'
import type { Entity } from '../api/definition.ts'
import { type Store, u32 } from '../api/fields.ts'
import type { Table } from './table.ts'
import type { Tables } from './tables.ts'

/** The links of every entity that has a parent or a child. 0 is none. */
export const Family = component('core.Family', {
  parent: u32(),
  firstChild: u32(),
  lastChild: u32(),
  nextSibling: u32(),
  previousSibling: u32(),
})

/** Parents and children. A despawn takes the descendants along. */
export class Hierarchy {
  /** Set when the world first meets `Family`. */
  table: Table | undefined = undefined
  private readonly tables: Tables

  constructor(tables: Tables) {
    this.tables = tables
  }

  private get links(): Store<typeof Family.fields> {
    return (this.table ?? this.tables.of(Family)).columns.store as Store<typeof Family.fields>
  }

  involves(id: Entity): boolean {
    return this.table?.has(id) === true
  }

  parent(id: Entity): Entity {
    return this.involves(id) ? this.links.parent[id] : 0
  }

  firstChild(id: Entity): Entity {
    return this.involves(id) ? this.links.firstChild[id] : 0
  }

  nextSibling(id: Entity): Entity {
    return this.links.nextSibling[id]
  }

  /** The entity after `id` in a walk of `root`'s descendants that takes parents first, or 0 at the end. */
  nextDescendant(id: Entity, root: Entity): Entity {
    if (!this.involves(id)) return 0
    const { firstChild, nextSibling, parent } = this.links
    if (firstChild[id] !== 0) return firstChild[id]
    let at = id
    while (at !== root && nextSibling[at] === 0) at = parent[at]
    return at === root ? 0 : nextSibling[at]
  }

  /** Makes an entity without a parent the last child of another. */
  link(id: Entity, parent: Entity): void {
    const { links } = this
    this.enrol(id)
    this.enrol(parent)
    const last = links.lastChild[parent]
    links.parent[id] = parent
    links.previousSibling[id] = last
    links.lastChild[parent] = id
    if (last === 0) links.firstChild[parent] = id
    else links.nextSibling[last] = id
  }

  /** Cuts an entity from its parent. */
  unlink(id: Entity): void {
    const parent = this.parent(id)
    if (parent === 0) return
    const { links } = this
    const previous = links.previousSibling[id]
    const next = links.nextSibling[id]
    if (previous === 0) links.firstChild[parent] = next
    else links.nextSibling[previous] = next
    if (next === 0) links.lastChild[parent] = previous
    else links.previousSibling[next] = previous
    links.parent[id] = 0
    links.previousSibling[id] = 0
    links.nextSibling[id] = 0
    if (links.firstChild[id] === 0) this.table?.unmark(id)
    if (links.firstChild[parent] === 0 && links.parent[parent] === 0) this.table?.unmark(parent)
  }

  /** Cuts all of an entity's links. */
  isolate(id: Entity): void {
    while (this.firstChild(id) !== 0) this.unlink(this.firstChild(id))
    this.unlink(id)
  }

  private enrol(id: Entity): void {
    const table = this.table as Table
    if (table.has(id)) return
    table.mark(id)
    table.defaults.press(id)
  }
}
