import type { Entity } from '../../api/definition.ts'
import { flatten, needsTarget, notAPart } from '../../api/parts.ts'
import type { AnyComponent, Pair, Part, Prefab } from '../../api/world.ts'
import { checkNumber } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Entities } from '../entities.ts'
import type { FreeIds } from '../free-ids.ts'
import type { Hierarchy } from '../hierarchy.ts'
import type { Listener, Table } from '../table.ts'
import type { Tables } from '../tables.ts'
import type { Plans } from './plans.ts'
import { checkPlan, type Plan } from './plans.ts'
import type { Remover } from './remover.ts'

type SinglePart = Exclude<Part, readonly Part[]>

/** Writes the values in which new entities differ from their parts, before any guard or listener sees them. */
export type Fill<Spawned> = (spawned: Spawned) => void

/** A stack that one great batch has made longer than this is not kept. */
const MOST_NOTES_KEPT = 65_536

const isFallible = (table: Table): boolean => table.guard !== undefined || table.columns.lists.length > 0

/**
 * Spawns entities and adds components. Each operation checks everything first, then writes everything, and only then
 * tells listeners, so they see whole data and a refusal changes nothing.
 */
export class Builder {
  /** Told of each child that a `child` part makes, once it is written and linked. */
  onChild: Listener | undefined = undefined
  /** A stack of what has been written but not announced. An entry without a table is a spawn. */
  private readonly newEntities: Entity[] = []
  private readonly newTables: (Table | undefined)[] = []
  private top = 0
  /** Whether the parts being prepared may still be refused once written: by a guard, or for want of room for a list. */
  private mayFail = false
  private readonly entities: Entities
  private readonly tables: Tables
  private readonly plans: Plans
  private readonly hierarchy: Hierarchy
  private readonly remover: Remover

  constructor(entities: Entities, tables: Tables, plans: Plans, hierarchy: Hierarchy, remover: Remover) {
    this.entities = entities
    this.tables = tables
    this.plans = plans
    this.hierarchy = hierarchy
    this.remover = remover
  }

  spawn(parts: readonly Part[], fill?: Fill<Entity>): Entity {
    const { plans, entities } = this
    const from = (parts[0] as SinglePart)?.role === 'prefab' ? 1 : 0
    const plan = from === 1 ? plans.of(parts[0] as Prefab) : plans.empty
    const descendants = this.prepare('world.spawn', plan, parts, from)
    entities.checkRoom(1 + descendants)
    return this.create(entities.freeIds[0], plan, parts, from, descendants, fill)
  }

  spawnMany(count: number, parts: readonly Part[], fill?: Fill<Uint32Array>): Uint32Array {
    const { plans, entities } = this
    checkNumber('world.spawnMany: "count"', count, { integer: true, min: 0 })
    const isPrefab = parts.length === 1 && (parts[0] as SinglePart)?.role === 'prefab'
    const plan = plans.of(isPrefab ? (parts[0] as Prefab) : flatten('world.spawnMany', parts))
    checkPlan(plan)
    entities.checkRoom(count * (1 + plan.descendants))
    return this.createMany(entities.freeIds[0], plan, new Uint32Array(count), fill)
  }

  add(id: Entity, parts: readonly Part[]): void {
    const { entities, plans, tables } = this
    entities.checkAlive('world.add', id)
    this.mayFail = false
    const descendants = this.prepare('world.add', plans.empty, parts, 0)
    if (descendants > 0) entities.checkRoom(descendants)
    const restoreValues = this.mayFail ? this.remember(id, parts) : undefined
    const base = this.top
    const { lastGeneration } = entities
    try {
      for (let index = 0; index < parts.length; index++) this.attach(id, parts[index])
      if (descendants > 0)
        for (const child of flatten('world.add', parts).children) this.createChild(id, plans.of(child))
      if (tables.hasGuards) this.runGuards(base)
    } catch (error) {
      this.undo(base, lastGeneration, [])
      restoreValues?.()
      throw error
    }
    this.announce(base)
  }

  /** Adds one component, with its defaults, unless the entity is gone. */
  addTable(id: Entity, table: Table): void {
    table.renew?.(id)
    if (table.has(id) || !this.entities.alive.has(id)) return
    if (table.isWatched || table.required.length > 0 || this.tables.mirror !== undefined) {
      this.add(id, [table.component])
      return
    }
    if (table.hasFields) table.defaults.press(id)
    table.mark(id)
  }

  /** Throws if the parts from `from` on cannot be applied, and returns how many children they and the plan bring. */
  prepare(place: string, plan: Plan, parts: readonly Part[], from: number): number {
    checkPlan(plan)
    let descendants = plan.descendants
    for (let index = from; index < parts.length; index++) descendants += this.preparePart(place, parts[index])
    return descendants
  }

  /** Makes one entity from prepared parts. There must be room. */
  create(
    free: FreeIds,
    plan: Plan,
    parts: readonly Part[],
    from: number,
    descendants: number,
    fill?: Fill<Entity>,
  ): Entity {
    const { entities, plans, tables } = this
    const base = this.top
    const { lastGeneration } = entities
    const id = entities.create(free)
    try {
      this.enrol(id, plan, descendants > 0 || parts.length > from || this.isWatched(plan))
      plan.stamp.press(id)
      if (plan.pairs.length > 0) this.attach(id, plan.pairs)
      for (let index = from; index < parts.length; index++) this.attach(id, parts[index])
      fill?.(id)
      if (descendants > 0) {
        for (const child of plan.children) this.createChild(id, child)
        for (const child of flatten('world.spawn', parts.slice(from)).children) this.createChild(id, plans.of(child))
      }
      if (tables.hasGuards) this.runGuards(base)
    } catch (error) {
      this.undo(base, lastGeneration, [id])
      throw error
    }
    this.announce(base)
    return id
  }

  /** Fills `ids` with new entities of a checked plan. There must be room. */
  createMany(free: FreeIds, plan: Plan, ids: Uint32Array, fill?: Fill<Uint32Array>): Uint32Array {
    const { entities, tables } = this
    const base = this.top
    const { lastGeneration } = entities
    if (ids.length === 0) return ids
    tables.mirror?.foresee(ids.length)
    const batch = entities.createMany(free, ids)
    try {
      if (plan.descendants > 0 || this.isWatched(plan)) {
        for (let index = 0; index < ids.length; index++) this.enrol(ids[index], plan, true)
      } else for (const table of plan.tables) table.markBatch(batch, true)
      plan.stamp.pressMany(ids)
      if (plan.pairs.length > 0) for (const id of ids) this.attach(id, plan.pairs)
      fill?.(ids)
      if (plan.descendants > 0) for (const id of ids) for (const child of plan.children) this.createChild(id, child)
      if (tables.hasGuards) this.runGuards(base)
    } catch (error) {
      this.undo(base, lastGeneration, ids)
      throw error
    }
    this.announce(base)
    return ids
  }

  private preparePart(place: string, part: Part): number {
    const { tables, plans } = this
    const single = part as SinglePart
    if (single?.role === 'component' || single?.role === 'values') {
      const table = tables.of(single.role === 'values' ? single.component : single)
      if (table.pairs !== undefined) throw needsTarget(table.component)
      if (single.role === 'values') table.columns.check(single.values)
      if (single.role === 'values' ? isFallible(table) : table.guard !== undefined) this.mayFail = true
      return 0
    }
    if (single?.role === 'pair') {
      tables.of(single.relation).pairs?.check(single)
      return 0
    }
    if (Array.isArray(part)) return this.prepare(place, plans.empty, part, 0)
    if (single?.role !== 'prefab' && single?.role !== 'child') throw notAPart(place, part)
    const plan = plans.of(single)
    checkPlan(plan)
    this.mayFail ||= plan.tables.some(isFallible)
    return plan.descendants + (single.role === 'child' ? 1 : 0)
  }

  private attach(id: Entity, part: Part): void {
    const single = part as SinglePart
    if (single.role === 'component') this.insert(id, single)
    else if (single.role === 'values') this.insert(id, single.component).columns.write(id, single.values)
    else if (single.role === 'pair') this.link(id, single)
    else if (single.role === 'prefab') {
      for (const entry of single.entries) this.attach(id, entry)
      for (const pair of single.pairs) this.link(id, pair)
    } else if (Array.isArray(part)) for (const inner of part) this.attach(id, inner)
  }

  private link(id: Entity, pair: Pair): void {
    const table = this.tables.of(pair.relation)
    const wasMember = table.has(id)
    table.pairs?.link(id, pair)
    if (!wasMember && table.has(id)) this.note(id, table)
  }

  private insert(id: Entity, component: AnyComponent): Table {
    const { tables } = this
    const table = tables.of(component)
    table.renew?.(id)
    if (table.has(id)) return table
    const { required } = table
    for (let index = 0; index < required.length; index++) {
      if (!tables.of(required[index].component).has(id)) this.attach(id, required[index])
    }
    table.mark(id)
    this.note(id, table)
    if (table.hasFields) table.defaults.press(id)
    return table
  }

  private isWatched({ tables }: Plan): boolean {
    for (let index = 0; index < tables.length; index++) if (tables[index].isWatched) return true
    return this.tables.mirror !== undefined
  }

  /** If any listener `mayRun`, every table is noted: it may be the first to use a component that listens to another. */
  private enrol(id: Entity, { tables }: Plan, mayRun: boolean): void {
    if (this.tables.mirror !== undefined) this.note(id, undefined)
    for (let index = 0; index < tables.length; index++) {
      tables[index].mark(id)
      if (mayRun) this.note(id, tables[index])
    }
  }

  private createChild(parent: Entity, plan: Plan): void {
    const { entities, hierarchy } = this
    const id = entities.create(entities.freeIds[0])
    if (this.tables.mirror === undefined) this.note(id, undefined)
    this.enrol(id, plan, true)
    plan.stamp.press(id)
    if (plan.pairs.length > 0) this.attach(id, plan.pairs)
    hierarchy.link(id, parent)
    this.onChild?.(id)
    for (const child of plan.children) this.createChild(id, child)
  }

  private note(id: Entity, table: Table | undefined): void {
    this.newEntities[this.top] = id
    this.newTables[this.top++] = table
  }

  private remember(id: Entity, parts: readonly Part[]): () => void {
    const { entries, pairs } = flatten('world.add', parts)
    const unlinks = pairs.map((pair) => this.tables.of(pair.relation).pairs?.remember(id, pair)).reverse()
    const touched = entries.map(({ component }) => this.tables.of(component))
    const before = touched.filter((table) => table.has(id)).map((table) => [table, table.columns.read(id)] as const)
    return () => {
      for (const [table, values] of before) table.columns.write(id, values)
      for (const unlink of unlinks) unlink?.()
    }
  }

  private runGuards(base: number): void {
    for (let at = base; at < this.top; at++) this.newTables[at]?.guard?.(this.newEntities[at])
  }

  /** Takes back what has been noted since `base`, and the `spawned`. Nobody has heard of any of it. */
  private undo(base: number, lastGeneration: number, spawned: Iterable<Entity>): void {
    const { entities, remover } = this
    while (this.top > base) {
      const id = this.newEntities[--this.top]
      const table = this.newTables[this.top]
      if (table === undefined) remover.erase(id)
      else table.drop(id)
    }
    for (const id of spawned) if (entities.isAlive(id)) remover.erase(id)
    entities.rewind(lastGeneration)
  }

  /** A listener that throws does not stop the others. */
  private announce(base: number): void {
    const { newEntities, newTables, top: end } = this
    const { mirror } = this.tables
    let isHeard = mirror !== undefined
    for (let at = base; at < end && !isHeard; at++) isHeard = (newTables[at]?.addListeners.length ?? 0) > 0
    if (isHeard) for (let at = base; at < end; at++) newTables[at]?.audience.expect(newEntities[at])
    let failure: FirstError | undefined
    if (mirror !== undefined) {
      failure = new FirstError()
      for (let at = base; at < end; at++) mirror.changed(newEntities[at], newTables[at], failure)
      mirror.settle(failure)
    }
    for (let at = base; isHeard && at < end; at++) {
      const audience = newTables[at]?.audience
      if (!audience?.forget(newEntities[at]) || audience.adds.length === 0) continue
      failure ??= new FirstError()
      audience.welcome(newEntities[at], failure)
    }
    this.top = base
    if (end - base > MOST_NOTES_KEPT) newEntities.length = newTables.length = base
    failure?.rethrow()
  }
}
