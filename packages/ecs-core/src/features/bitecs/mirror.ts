import * as bitecs from 'bitecs'
import type { Entity } from '../../api/definition.ts'
import type { AnyRelation, Pair } from '../../api/world.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { Table } from '../../storage/table.ts'
import type { Mirror } from '../../storage/tables.ts'
import { Held } from './held.ts'
import { type Meaning, Meanings } from './meanings.ts'
import { type Calls, type ComponentData, RawWorld, skipPairSteps } from './raw-world.ts'
import { type Binding, Reflection } from './reflection.ts'
import { IsA } from './stores.ts'
import { PAIR_TARGET, type RawComponent, RELATION, RELATION_DATA } from './symbols.ts'

/** Following one change costs about as much as comparing so many words when catching up. */
const WORDS_PER_CHANGE = 64
const LEAST_PATIENCE = 64

/**
 * Keeps bitecs in step with our world, which holds the truth. While bitecs is in use or observed, it follows each change.
 * Once that has cost as much as catching up would, it stops, and costs nothing until bitecs is next used.
 */
export class BitecsMirror implements Mirror, Calls {
  readonly world: bitecs.World
  /** Whether one of bitecs's relations does something when a target goes, which cannot wait. */
  private hasCascades = false
  /** How many more changes to follow, and when bitecs was last used. */
  private patience = 0
  private fullPatience = 0
  private usedAt = -1
  /** The pairs that have come or gone, which bitecs has yet to be told of. */
  private readonly pending: [source: Entity, target: Entity, relation: AnyRelation][] = []
  private readonly withPrefabs = new Set<Table>()
  private readonly engine: Engine
  private readonly raw: RawWorld
  private readonly held: Held
  private readonly meanings: Meanings
  private readonly reflection: Reflection

  constructor(engine: Engine) {
    this.engine = engine
    this.held = new Held(engine.entities)
    this.meanings = new Meanings(engine, this.held)
    this.raw = new RawWorld(engine, this)
    this.reflection = new Reflection(engine, this.raw, this.held, this.meanings)
    this.world = this.raw.world
    engine.hooks.beforeDispose.add(() => this.stopFollowing())
  }

  // What our world tells.

  get isWatched(): boolean {
    return this.raw.queries.observers > 0 || this.hasCascades
  }

  foresee(changes: number): void {
    const { bitsets, clock } = this.engine
    this.patience -= changes
    // Within one run of a system, the order of a raw query must not depend on when patience ran out.
    if (this.patience < 0 && !this.isWatched && !(bitsets.inSystem && this.usedAt === clock.runs)) this.stopFollowing()
  }

  changed(id: Entity, table: Table | undefined, failure: FirstError): void {
    this.foresee(1)
    if (!this.isFollowing) return
    this.reflection.enrol(id, failure)
    this.settle(failure)
    if (table !== undefined) this.reflection.syncComponent(id, table.component, failure)
  }

  paired(source: Entity, target: Entity, table: Table): void {
    this.pending.push([source, target, table.component as AnyRelation])
    this.foresee(1)
  }

  settle(failure: FirstError): void {
    while (this.pending.length > 0) {
      for (const [source, target, relation] of this.pending.splice(0)) {
        this.forgetDepths(relation)
        this.reflection.syncPair(source, target, failure)
      }
    }
  }

  farewell(id: Entity, failure: FirstError): boolean {
    return this.isWatched && this.reflection.dismiss(id, true, failure)
  }

  despawned(id: Entity): void {
    this.reflection.forget(id)
    this.foresee(1)
  }

  /** Observers hear of what a restore changes, but cannot alter it: if any has run, the state is put in again. */
  restore(alive: Uint32Array, generations: Uint32Array, put: () => void, failure: FirstError): void {
    const { raw, reflection } = this
    const { calls } = raw.queries
    if (raw.queries.observers > 0) reflection.dismissAllBut(alive, generations, failure)
    const putUnseen = (): void => {
      this.stopFollowing()
      put()
      this.stopFollowing()
      if (this.isWatched) this.follow(failure)
    }
    putUnseen()
    if (raw.queries.calls !== calls) reflection.muted(putUnseen)
  }

  // What bitecs's functions ask.

  use(): void {
    if (!this.isFollowing || this.pending.length > 0) this.attempt((failure) => this.follow(failure))
    this.patience = this.fullPatience
    this.usedAt = this.engine.clock.runs
  }

  lookUp(component: RawComponent): ComponentData | undefined {
    return this.reflection.bindingOf(component)?.data
  }

  register(component: RawComponent, data: ComponentData): void {
    const { autoRemoveSubject, onTargetRemoved } = component[RELATION]?.[RELATION_DATA] ?? {}
    if (autoRemoveSubject || onTargetRemoved) this.hasCascades = true
    this.reflection.bind(component, data)
  }

  registered(): RawComponent[] {
    const shown = this.engine.tables.all.filter((table) => this.meanings.isShown(table))
    const keys = new Set([...shown.map(({ component }) => component as RawComponent), ...this.reflection.keys()])
    return [...keys].map((key) => this.reflection.nameOf(key))
  }

  componentsOf(id: Entity): RawComponent[] {
    return this.meanings.keysOf(id).map((key) => this.reflection.nameOf(key))
  }

  addEntity(id: Entity): void {
    this.attempt((failure) => this.reflection.welcome(id, failure))
  }

  removeEntity(id: Entity): void {
    this.engine.remover.despawn(id)
  }

  addComponent(id: Entity, component: RawComponent): void {
    const { world, tables } = this.engine
    const asPart = component as Pair
    this.change(id, component, (key, part, isWildcard) => {
      if (isWildcard && PAIR_TARGET in component) return
      if (part === undefined) this.held.add(id, key)
      else if (isWildcard || !this.reflection.isPrefab(id)) world.add(id, asPart.role === 'pair' ? asPart : part)
      else {
        if (part.role === 'component') this.prepareRow(id, tables.of(part))
        this.held.add(id, key)
        if (asPart.role === 'pair') bitecs.setComponent(this.world, id, key, asPart.values)
      }
    })
  }

  removeComponent(id: Entity, component: RawComponent): void {
    this.change(id, component, (key, part) => {
      if (this.held.by(id).has(key)) this.held.delete(id, key)
      else if (part !== undefined) this.engine.world.remove(id, part)
    })
  }

  private get isFollowing(): boolean {
    return this.engine.tables.mirror !== undefined
  }

  private stopFollowing(): void {
    this.engine.tables.mirror = undefined
    this.pending.length = 0
  }

  private follow(failure: FirstError): void {
    const { tables } = engineOf(this.engine.world)
    if (!this.isFollowing) {
      tables.mirror = this
      this.fullPatience = LEAST_PATIENCE + this.reflection.wordsToCompare / WORDS_PER_CHANGE
      this.patience = this.fullPatience
      for (const { pairs, component } of tables.all)
        if (pairs !== undefined) this.forgetDepths(component as AnyRelation)
      this.reflection.catchUp(failure)
    }
    this.settle(failure)
  }

  private forgetDepths(relation: AnyRelation): void {
    this.raw.forgetDepths(relation)
    this.raw.forgetDepths(relation === IsA ? bitecs.IsA : this.meanings.rawOf(relation))
  }

  /** A prefab's values go in the columns, but it is no member, so that no system takes it for an instance. */
  private prepareRow(id: Entity, table: Table): void {
    table.defaults.press(id)
    if (this.withPrefabs.has(table)) return
    this.withPrefabs.add(table)
    this.engine.tables.copies.push({ columns: table.columns, bits: this.reflection.membersOf(table.component) })
  }

  /** Takes back the bit that bitecs has flipped, makes the change to the truth, and has bitecs follow that. */
  private change(
    id: Entity,
    component: RawComponent,
    apply: (key: RawComponent, part: Meaning['part'], isWildcard: boolean) => void,
  ): void {
    const { reflection, raw } = this
    const binding = reflection.bindingOf(component) as Binding
    const { key, meaning, data } = binding
    const { generations } = this.engine.entities
    const generation = generations[id]
    raw.flipBit(data, id)
    this.attempt((failure) => {
      failure.attempt(() => apply(key, meaning.part, meaning.isWildcard === true))
      this.follow(failure)
      reflection.sync(id, binding, failure)
      if (RELATION in key && !meaning.isWildcard) reflection.syncPair(id, key[PAIR_TARGET], failure)
    })
    if (meaning.isWildcard || generations[id] !== generation) skipPairSteps(component)
  }

  private attempt(action: (failure: FirstError) => void): void {
    const failure = new FirstError()
    action(failure)
    failure.rethrow()
  }
}
