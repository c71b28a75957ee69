import * as bitecs from 'bitecs'
import type { Entity } from '../../api/definition.ts'
import type { AnyComponent } from '../../api/world.ts'
import { lowestId } from '../../base/bits.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Engine } from '../../runtime/engine.ts'
import { tablesByStore } from '../../storage/table.ts'
import type { Held } from './held.ts'
import { ANY_TARGET, type Meaning, type Meanings } from './meanings.ts'
import type { RawQuery } from './raw-queries.ts'
import type { ComponentData, RawWorld } from './raw-world.ts'
import { PAIR_TARGET, type RawComponent, RELATION, RELATION_DATA } from './symbols.ts'
import { serveValues } from './values.ts'

/** A component that bitecs has registered. */
export interface Binding {
  readonly key: RawComponent
  /** What bitecs lists it as: its store, once the program has used that. */
  name: RawComponent
  readonly meaning: Meaning
  readonly data: ComponentData
  readonly queries: RawQuery[]
  /** Who has it as bitecs sees it: as bits for a component of ours, as a set for what follows from pairs. */
  readonly bits: Int32Array | undefined
  readonly members: Set<Entity> | undefined
}

const BITS_PER_MASK = 31
/** What it costs to catch up on one entry of a map, in words of a bitset. */
const WORDS_PER_ENTRY = 32

/** Visits the ids that are in one bitset and not in the other. The visitor may change both. */
function visitDifference(left: Int32Array, right: Int32Array, words: number, visitor: (id: Entity) => void): void {
  for (let word = 0; word < words; word++) {
    for (let rest = left[word] ^ right[word]; rest !== 0; rest &= rest - 1) visitor(lowestId(word, rest))
  }
}

/** Our world as bitecs sees it. Each step makes one part of it agree with the truth, so steps may repeat and nest. */
export class Reflection {
  private readonly alive: Int32Array
  /** Those that have left bitecs's queries, and are about to be despawned. */
  private readonly leaving = new Set<Entity>()
  private readonly byName = new Map<RawComponent, Binding>()
  private readonly byBit: Binding[] = []
  private readonly byTarget = new Map<unknown, Binding[]>()
  private readonly withBits: Binding[] = []
  private readonly withMembers: Binding[] = []
  private prefab: Binding | undefined = undefined
  private readonly engine: Engine
  private readonly raw: RawWorld
  private readonly held: Held
  private readonly meanings: Meanings

  constructor(engine: Engine, raw: RawWorld, held: Held, meanings: Meanings) {
    this.engine = engine
    this.raw = raw
    this.held = held
    this.meanings = meanings
    this.alive = new Int32Array(engine.bitsets.rows / 32)
  }

  /** The work of `catchUp` when nothing has changed. */
  get wordsToCompare(): number {
    const entries = this.withMembers.reduce((sum, { members }) => sum + 1 + (members?.size ?? 0), this.held.size)
    return this.engine.bitsets.words * (1 + this.withBits.length) + entries * WORDS_PER_ENTRY
  }

  keys(): RawComponent[] {
    return this.byBit.flatMap(({ key }) => [key])
  }

  nameOf(key: RawComponent): RawComponent {
    return this.byName.get(key)?.name ?? key
  }

  membersOf(component: AnyComponent): Int32Array {
    return this.bindingOf(component as RawComponent)?.bits as Int32Array
  }

  isPrefab(id: Entity): boolean {
    return this.prefab !== undefined && this.raw.hasBit(this.prefab.data, id)
  }

  /** One that entities can have without bitecs's doing is registered when it is first named. */
  bindingOf(component: RawComponent): Binding | undefined {
    const known = this.byName.get(component)
    if (known !== undefined || Object(component) !== component) return known
    const key = this.meanings.keyOf(component)
    if (!this.byName.has(key) && this.meanings.isKnown(key)) bitecs.registerComponent(this.raw.world, key)
    const binding = this.byName.get(key)
    const table = tablesByStore.get(component)
    if (binding === undefined || table === undefined) return binding
    if (component === table.columns.store) binding.name = component
    this.byName.set(component, binding)
    return binding
  }

  bind(component: RawComponent, data: ComponentData): void {
    const { engine, raw } = this
    const key = this.meanings.keyOf(component)
    if (this.byName.has(key)) return
    const meaning = this.meanings.of(key)
    const { part, target } = meaning
    const bits = part?.role === 'component' ? new Int32Array(this.alive.length) : undefined
    const members = target !== undefined && bits === undefined ? new Set<Entity>() : undefined
    const binding: Binding = { key, name: key, meaning, data, queries: [], bits, members }
    data.queries = { add: (query) => binding.queries.push(query), forEach(): void {} }
    this.byName.set(key, binding)
    this.byBit[data.generationId * BITS_PER_MASK + lowestId(0, data.bitflag)] = binding
    if (key === bitecs.Prefab) this.prefab = binding
    if (bits !== undefined) this.withBits.push(binding)
    if (members !== undefined) this.withMembers.push(binding)
    if (target !== undefined) this.byTarget.set(target, [...(this.byTarget.get(target) ?? []), binding])
    if (part !== undefined && !meaning.isWildcard) serveValues(engine, part, key, data, (id) => raw.hasBit(data, id))
    // No query has it yet, so nobody is told. Entities that bitecs has yet to hear of get it when it does.
    this.visitChanges(binding, (id) => this.has(id) && this.sync(id, binding, new FirstError()))
  }

  /** Makes sure that bitecs has a living entity. */
  enrol(id: Entity, failure: FirstError): void {
    if (this.has(id) || !this.engine.entities.isAlive(id)) return
    this.raw.enter(id)
    this.welcome(id, failure)
  }

  /** The rest of `enrol`, for an entity that is in the index. */
  welcome(id: Entity, failure: FirstError): void {
    this.alive[id >>> 5] |= 1 << id
    this.refresh(id, this.raw.queries.open, failure)
  }

  sync(id: Entity, binding: Binding, failure: FirstError): void {
    const { raw } = this
    this.enrol(id, failure)
    if (!this.has(id) || binding.meaning.test(id) === raw.hasBit(binding.data, id)) return
    this.flip(id, binding)
    this.refresh(id, binding === this.prefab ? raw.queries.all : binding.queries, failure)
  }

  syncComponent(id: Entity, component: AnyComponent, failure: FirstError): void {
    const binding = this.byName.get(component as RawComponent)
    if (binding?.bits !== undefined) this.sync(id, binding, failure)
  }

  /** Syncs all that can follow from a pair between the two. */
  syncPair(source: Entity, target: unknown, failure: FirstError): void {
    const { byTarget } = this
    if (byTarget.size === 0) return
    const always = byTarget.get(ANY_TARGET) ?? []
    for (const binding of [...(byTarget.get(target) ?? []), ...always]) this.sync(source, binding, failure)
    if (typeof target !== 'number') return
    for (const binding of [...(byTarget.get(source) ?? []), ...always]) this.sync(target, binding, failure)
  }

  /**
   * Takes an entity out of all queries and held pairs, with its components still there. Returns whether there was
   * anything to do, which there may be again once observers have run.
   */
  dismiss(id: Entity, cascades: boolean, failure: FirstError): boolean {
    const { held } = this
    if (!this.has(id)) return false
    if (this.leaving.has(id) && held.pairsTo(id).size + held.pairsFrom(id).length === 0) return false
    this.leaving.add(id)
    this.releaseSources(id, cascades, failure)
    this.refresh(id, this.raw.queries.all, failure)
    const pairs = held.pairsFrom(id)
    for (const pair of pairs) held.delete(id, pair)
    for (const pair of pairs) this.syncPair(id, pair[PAIR_TARGET], failure)
    return true
  }

  /** Lets go of an entity, and calls no observer. */
  forget(id: Entity): void {
    if (!this.has(id)) return
    const { raw } = this
    const { isMuted } = raw.queries
    const failure = new FirstError()
    raw.queries.isMuted = true
    this.dismiss(id, false, failure)
    raw.queries.isMuted = isMuted
    this.held.forget(id)
    for (let word = 0; word < raw.masks.length; word++) {
      for (let rest = raw.masks[word][id] | 0; rest !== 0; rest &= rest - 1) {
        this.flip(id, this.byBit[word * BITS_PER_MASK + lowestId(0, rest)])
      }
    }
    this.alive[id >>> 5] &= ~(1 << id)
    this.leaving.delete(id)
    raw.leave(id)
  }

  /** Before a restore, while their data is still there, tells observers of the entities that it will end. */
  dismissAllBut(alive: Uint32Array, generations: Uint32Array, failure: FirstError): void {
    const { entities, bitsets } = this.engine
    const { words } = bitsets
    const staying = new Int32Array(words)
    for (let at = 0, row = 0; at < alive.length; at += 2) {
      for (let id = alive[at]; id < alive[at + 1]; id++) {
        if (generations[row++] === entities.generations[id]) staying[id >>> 5] |= 1 << id
      }
    }
    const departing: Entity[] = []
    visitDifference(this.alive, staying, words, (id) => departing.push(id))
    for (const id of departing) this.dismiss(id, false, failure)
    for (const id of departing) this.forget(id)
  }

  /** Changes whatever differs. An id that has been reused with the same components needs nothing. */
  catchUp(failure: FirstError): void {
    const { entities, bitsets } = this.engine
    for (const id of this.held.outdated()) this.forget(id)
    visitDifference(this.alive, entities.alive.bits, bitsets.words, (id) => this.forget(id))
    visitDifference(this.alive, entities.alive.bits, bitsets.words, (id) => this.enrol(id, failure))
    for (const binding of [...this.withMembers, ...this.withBits]) {
      this.visitChanges(binding, (id) => this.sync(id, binding, failure))
    }
  }

  muted(action: () => void): void {
    const { queries } = this.raw
    const { isMuted } = queries
    queries.isMuted = true
    try {
      action()
    } finally {
      queries.isMuted = isMuted
    }
  }

  private has(id: Entity): boolean {
    return (this.alive[id >>> 5] & (1 << id)) !== 0
  }

  /** Visits at least the entities on which bitecs and the truth differ about a component. */
  private visitChanges({ key, meaning, bits, members }: Binding, visitor: (id: Entity) => void): void {
    const { tables, bitsets } = this.engine
    const table = bits && tables.find(key as AnyComponent)
    if (bits !== undefined && table !== undefined) visitDifference(bits, table.bits, bitsets.words, visitor)
    for (const id of [...(members ?? []), ...meaning.candidates()]) visitor(id)
  }

  private flip(id: Entity, { data, bits, members }: Binding): void {
    this.raw.flipBit(data, id)
    if (bits !== undefined) bits[id >>> 5] ^= 1 << id
    if (members !== undefined && !members.delete(id)) members.add(id)
  }

  /** Each query is tested just before its observers hear, since those of the one before may have changed anything. */
  private refresh(id: Entity, some: readonly RawQuery[], failure: FirstError): void {
    const { queries } = this.raw
    for (let index = 0; index < some.length; index++) {
      const isListed = this.has(id) && !this.isPrefab(id) && !(this.leaving.size > 0 && this.leaving.has(id))
      queries.put(some[index], id, isListed && queries.matches(some[index], id), failure)
    }
  }

  /** Removes the held pairs with a target that is going, and does what their relations ask for. */
  private releaseSources(target: Entity, cascades: boolean, failure: FirstError): void {
    const { world } = this.raw
    if (this.held.size === 0) return
    for (const [pair, sources] of [...this.held.pairsTo(target)]) {
      const { autoRemoveSubject, onTargetRemoved } = (cascades && pair[RELATION]?.[RELATION_DATA]) || {}
      for (const source of [...sources].sort((left, right) => left - right)) {
        const generation = this.engine.entities.generations[source]
        if (!sources.has(source)) continue
        failure.attempt(() => bitecs.removeComponent(world, source, pair))
        if (onTargetRemoved) failure.attempt(() => onTargetRemoved(world, source, target))
        if (autoRemoveSubject && this.engine.entities.generations[source] === generation)
          this.engine.remover.despawn(source, failure)
      }
    }
  }
}
