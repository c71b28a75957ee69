import type { Entity } from '../../api/definition.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Entities } from '../entities.ts'
import { checkId } from '../entities.ts'
import type { Hierarchy } from '../hierarchy.ts'
import type { Table } from '../table.ts'
import type { Tables } from '../tables.ts'

const MAX_CLEARING_ROUNDS = 100
/** Fewer entities than this are quicker to erase one by one. */
const SMALLEST_BATCH = 16

/**
 * Calls the remove listeners that have yet to hear, and returns whether there were any. If one of them despawns the
 * entity, that despawn calls the rest.
 */
function tell(table: Table, id: Entity, errors: unknown[]): boolean {
  const unheard = table.leaving.get(id) ?? table.removeListeners.values()
  let called = false
  table.leaving.set(id, unheard)
  for (const listener of unheard) {
    called = true
    try {
      listener(id)
    } catch (error) {
      errors.push(error)
    }
  }
  return called
}

/** Removes components and despawns entities. Every remove listener runs once, while all data is still there. */
export class Remover {
  private readonly dying = new Set<Entity>()
  /** The entities from which a behaviour is being removed, and those of them whose despawn waits for that. */
  private readonly stopping: Entity[] = []
  private readonly postponed = new Set<Entity>()
  private readonly bitsets: Bitsets
  private readonly entities: Entities
  private readonly tables: Tables
  private readonly hierarchy: Hierarchy

  constructor(bitsets: Bitsets, entities: Entities, tables: Tables, hierarchy: Hierarchy) {
    this.bitsets = bitsets
    this.entities = entities
    this.tables = tables
    this.hierarchy = hierarchy
  }

  removeTable(id: Entity, table: Table): void {
    if (!table.has(id)) return
    if (table.removeListeners.length === 0) {
      this.drop(id, table)
      return
    }
    if (table.leaving.has(id)) return
    const { generations } = this.entities
    const generation = generations[id]
    const errors: unknown[] = []
    // A behaviour's one listener runs many hooks, and the later ones need the entity even if an earlier one despawns it.
    const runsHooks = table.component.kind !== 'component'
    if (runsHooks) this.stopping.push(id)
    tell(table, id, errors)
    if (runsHooks) this.stopping.pop()
    table.leaving.delete(id)
    if (generations[id] === generation) this.drop(id, table)
    if (this.postponed.has(id) && !this.stopping.includes(id)) {
      this.postponed.delete(id)
      this.despawnFamily(id, errors)
    }
    if (errors.length > 0) throw errors[0]
  }

  /** Returns whether the entity was there to despawn. */
  despawn(id: Entity): boolean {
    if (!this.entities.isAlive(id)) {
      checkId('world.despawn', id)
      return false
    }
    if (this.dying.size > 0 && this.dying.has(id)) return false
    if (this.stopping.length > 0 && this.stopping.includes(id)) {
      this.dying.add(id)
      this.postponed.add(id)
    } else if (this.needsFarewell(id)) this.despawnFamily(id, [])
    else this.erase(id)
    return true
  }

  /** Despawns distinct, living entities, all at once unless somebody must be told. */
  despawnMany(ids: Uint32Array): void {
    if (ids.length > 0 && !this.eraseMany(ids)) for (const id of ids.slice()) this.despawn(id)
  }

  /** Erases distinct, living entities a component at a time, if that is all there is to do. Returns whether it was. */
  eraseMany(ids: Uint32Array): boolean {
    const { tables, entities, hierarchy, bitsets } = this
    if (ids.length < SMALLEST_BATCH || tables.mirror !== undefined || this.dying.size > 0) return false
    const batch = bitsets.batch.of(ids)
    const held = tables.all.filter((table) => table.meets(batch))
    for (const table of held) {
      if (table.removeListeners.length > 0 || table.columns.lists.length > 0 || table === hierarchy.table) return false
    }
    for (const table of held) table.markBatch(batch, false)
    entities.killMany(ids, batch)
    return true
  }

  /** Despawns everything, also what listeners spawn meanwhile. */
  clear(): void {
    const { entities, bitsets } = this
    for (let round = 0; entities.count > this.dying.size; round++) {
      if (round === MAX_CLEARING_ROUNDS) {
        throw new MurmuraError('world.clear cannot finish: a remove listener keeps spawning what it listens to.')
      }
      for (let id = 1; id < bitsets.words * 32; id++) if (entities.isAlive(id)) this.despawn(id)
    }
  }

  /** Takes an entity out of the world without telling any listener. */
  erase(id: Entity): void {
    const { tables, entities, hierarchy } = this
    if (hierarchy.involves(id)) hierarchy.isolate(id)
    const { allBits } = tables
    const word = id >>> 5
    const bit = 1 << id
    for (let index = 0; index < allBits.length; index++)
      if ((allBits[index][word] & bit) !== 0) tables.all[index].drop(id)
    entities.kill(id)
    if (tables.mirror === undefined) entities.release(id)
    else tables.mirror.despawned(id)
  }

  private drop(id: Entity, table: Table): void {
    table.drop(id)
    this.tables.mirror?.removed(id, table)
  }

  private needsFarewell(id: Entity): boolean {
    const { leaveOrder } = this.tables
    for (let index = 0; index < leaveOrder.length; index++) if (leaveOrder[index].has(id)) return true
    return this.hierarchy.involves(id)
  }

  /** Listeners hear of parents before children. One that throws does not stop the others, or the despawn. */
  private despawnFamily(root: Entity, errors: unknown[]): void {
    const { hierarchy } = this
    const doomed = [root]
    const told: [Table, Entity][] = []
    this.dying.add(root)
    for (const id of doomed) {
      while (this.tellOnce(id, told, errors));
      for (let child = hierarchy.firstChild(id); child !== 0; child = hierarchy.nextSibling(child)) {
        if (!this.dying.has(child)) doomed.push(child)
        this.dying.add(child)
      }
    }
    for (const [table, id] of told) table.leaving.delete(id)
    for (const id of doomed.reverse()) {
      this.dying.delete(id)
      this.erase(id)
    }
    if (errors.length > 0) throw errors[0]
  }

  /** Returns whether to go round again, since a listener may have added a component that has listeners too. */
  private tellOnce(id: Entity, told: [Table, Entity][], errors: unknown[]): boolean {
    let called = false
    for (const table of this.tables.leaveOrder) {
      if (!table.has(id)) continue
      told.push([table, id])
      if (tell(table, id, errors)) called = true
    }
    return called
  }
}
