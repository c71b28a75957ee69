import { type Entity, ID_SPAN } from '../../api/definition.ts'
import type { AnyComponent } from '../../api/world.ts'
import { MurmuraError } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Bitsets, MemberSet } from '../../memory/member-set.ts'
import type { Entities } from '../entities.ts'
import { checkId } from '../entities.ts'
import type { Hierarchy } from '../hierarchy.ts'
import type { Table } from '../table.ts'
import type { Tables } from '../tables.ts'

const MAX_CLEARING_ROUNDS = 100
/** Fewer entities than this are quicker to erase one by one. */
const SMALLEST_BATCH = 16

/** What must be done about the pairs that point at an entity, when it is despawned. */
export interface Referrers {
  /** At least those that any pair points at. */
  readonly targeted: MemberSet
  /** Detaches the sources of a dying target, or dooms them. Returns whether it has detached any. */
  abandon(target: Entity, doom: (source: Entity) => void, failure: FirstError): boolean
  erase(target: Entity): void
}

/**
 * Removes components and despawns entities. Every remove listener runs once, while all data is still there. One that
 * throws stops nothing: the first error is thrown at the end, or left in the `failure` that the caller gives.
 */
export class Remover {
  /** Set when the world first meets a relation. */
  referrers: Referrers | undefined = undefined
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

  removeTable(id: Entity, table: Table, outer?: FirstError): void {
    if (!table.has(id)) return
    if (table.removeListeners.length === 0) {
      this.drop(id, table, outer)
      return
    }
    if (table.leaving.has(id)) return
    const { generations } = this.entities
    const generation = generations[id]
    const failure = outer ?? new FirstError()
    // A behaviour's one listener runs many hooks, and the later ones need the entity even if an earlier one despawns it.
    const runsHooks = table.isBehaviour
    if (runsHooks) this.stopping.push(id)
    table.audience.dismiss(id, failure)
    if (runsHooks) this.stopping.pop()
    table.leaving.delete(id)
    if (generations[id] === generation) this.drop(id, table, failure)
    if (this.postponed.has(id) && !this.stopping.includes(id)) {
      this.postponed.delete(id)
      this.despawnFamily(id, failure)
    }
    if (outer === undefined) failure.rethrow()
  }

  /** Removes components in turn, until a listener despawns the entity. */
  removeTables(id: Entity, components: readonly AnyComponent[]): void {
    const { generations } = this.entities
    const generation = generations[id]
    const failure = new FirstError()
    for (let index = 0; index < components.length && generations[id] === generation; index++) {
      const table = this.tables.find(components[index])
      if (table !== undefined) this.removeTable(id, table, failure)
    }
    failure.rethrow()
  }

  /** Returns whether the entity was there to despawn. */
  despawn(id: Entity, outer?: FirstError): boolean {
    if (!this.entities.isAlive(id)) {
      checkId('world.despawn', id)
      return false
    }
    if (this.dying.size > 0 && this.dying.has(id)) return false
    if (this.postpones(id)) return true
    const held = this.tables.holdings.of(id)
    if (this.needsFarewell(id, held)) {
      const failure = outer ?? new FirstError()
      this.despawnFamily(id, failure)
      if (outer === undefined) failure.rethrow()
    } else this.eraseFound(id, held)
    return true
  }

  /** Despawns distinct, living entities, all at once unless somebody must be told. */
  despawnMany(ids: Uint32Array): void {
    if (ids.length === 0 || this.eraseMany(ids)) return
    const { entities } = this
    const failure = new FirstError()
    // A listener may despawn one that comes later, and spawn another in its place.
    const refs = new Float64Array(ids.length)
    for (let index = 0; index < ids.length; index++) refs[index] = entities.ref(ids[index])
    for (let index = 0; index < refs.length; index++) {
      const id = refs[index] % ID_SPAN
      if (entities.ref(id) === refs[index]) this.despawn(id, failure)
    }
    failure.rethrow()
  }

  /** Erases distinct, living entities a component at a time, if that is all there is to do. Returns whether it was. */
  eraseMany(ids: Uint32Array): boolean {
    const { tables, entities, hierarchy, bitsets } = this
    tables.mirror?.foresee(ids.length)
    if (ids.length < SMALLEST_BATCH || tables.mirror !== undefined || this.dying.size > 0) return false
    const batch = bitsets.batch.of(ids)
    if (this.referrers?.targeted.meets(batch)) return false
    const held = tables.holdings.candidates(ids).filter((table) => table.meets(batch))
    for (const table of held) {
      if (table.removeListeners.length > 0 || table.columns.lists.length > 0 || table === hierarchy.table) return false
      if (table.pairs !== undefined) return false
    }
    for (const table of held) table.markBatch(batch, false)
    entities.killMany(ids, batch)
    return true
  }

  /** Despawns everything, also what listeners spawn meanwhile. */
  clear(): void {
    const { entities, bitsets } = this
    const failure = new FirstError()
    for (let round = 0; entities.count > this.dying.size; round++) {
      if (round === MAX_CLEARING_ROUNDS) {
        throw new MurmuraError('world.clear cannot finish: a remove listener keeps spawning what it listens to.')
      }
      for (let id = 1; id < bitsets.words * 32; id++) if (entities.isAlive(id)) this.despawn(id, failure)
    }
    failure.rethrow()
  }

  /** Takes an entity out of the world without telling any listener. */
  erase(id: Entity): void {
    if (this.hierarchy.involves(id)) this.hierarchy.isolate(id)
    if (this.referrers?.targeted.has(id)) this.referrers.erase(id)
    this.eraseFound(id, this.tables.holdings.of(id))
  }

  /** `erase` for an entity without a family or referrers, whose tables have just been found. */
  private eraseFound(id: Entity, held: number): void {
    const { tables, entities } = this
    const { holdings } = tables
    for (let at = 0; at < held; at++) holdings.found[at].drop(id)
    holdings.forget(id)
    entities.kill(id)
    entities.release(id)
    tables.mirror?.despawned(id)
  }

  private drop(id: Entity, table: Table, outer: FirstError | undefined): void {
    table.drop(id)
    const { mirror } = this.tables
    if (mirror === undefined) return
    const failure = outer ?? new FirstError()
    mirror.changed(id, table, failure)
    if (outer === undefined) failure.rethrow()
  }

  private needsFarewell(id: Entity, held: number): boolean {
    const { found } = this.tables.holdings
    for (let at = 0; at < held; at++) if (found[at].removeListeners.length > 0) return true
    return (
      this.hierarchy.involves(id) || this.referrers?.targeted.has(id) === true || this.tables.mirror?.isWatched === true
    )
  }

  /** Puts a despawn off if a behaviour's hooks still need the entity. Returns whether it did. */
  private postpones(id: Entity): boolean {
    if (this.stopping.length === 0 || !this.stopping.includes(id)) return false
    this.dying.add(id)
    this.postponed.add(id)
    return true
  }

  /** Listeners hear of parents before children, and of targets before sources. */
  private despawnFamily(root: Entity, failure: FirstError): void {
    const { hierarchy, tables } = this
    const doomed = [root]
    const told: [Table, Entity][] = []
    const doom = (id: Entity): void => {
      if (!this.dying.has(id) && !this.postpones(id)) doomed.push(id)
      this.dying.add(id)
    }
    this.dying.add(root)
    // A listener may give one that has had its turn a component or a source, which must have a turn too. A child that
    // it gives is left without a parent, so that one which always replaces its child lets the parent go.
    for (let isHeard = true, visited = 0, round = 0; isHeard; visited = doomed.length, round++) {
      isHeard = false
      for (let at = 0; at < doomed.length; at++) {
        const id = doomed[at]
        while (this.tellOnce(id, told, failure)) isHeard ||= id !== root
        const firstChild = at < visited ? 0 : hierarchy.firstChild(id)
        for (let child = firstChild; child !== 0; child = hierarchy.nextSibling(child)) doom(child)
        const isTarget = round < MAX_CLEARING_ROUNDS && this.referrers?.targeted.has(id)
        if (isTarget && this.referrers?.abandon(id, doom, failure)) isHeard = true
        if (tables.mirror?.farewell(id, failure)) isHeard = true
      }
    }
    for (const [table, id] of told) table.leaving.delete(id)
    for (const id of doomed.reverse()) {
      this.dying.delete(id)
      this.erase(id)
    }
    tables.mirror?.settle(failure)
  }

  /** Returns whether to go round again, since a listener may have added a component that has listeners too. */
  private tellOnce(id: Entity, told: [Table, Entity][], failure: FirstError): boolean {
    let called = false
    for (let table = this.tables.nextToHear(id, undefined); table; table = this.tables.nextToHear(id, table)) {
      told.push([table, id])
      if (table.audience.dismiss(id, failure)) called = true
    }
    return called
  }
}
