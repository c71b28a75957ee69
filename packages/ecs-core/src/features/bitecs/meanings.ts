import * as bitecs from 'bitecs'
import { isComponent, isFlag } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import type { AnyComponent, AnyRelation, Pair } from '../../api/world.ts'
import { lowestId } from '../../base/bits.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { type Table, tablesByStore } from '../../storage/table.ts'
import type { Pairs } from '../relations/pairs.ts'
import { relationsOf } from '../relations/relations.ts'
import type { Held } from './held.ts'
import { IsA, rawRelationOf } from './stores.ts'
import { PAIR_TARGET, type RawComponent, type RawRelation, RELATION } from './symbols.ts'

/** What it means for an entity to have one of bitecs's components. */
export interface Meaning {
  /** What to add to our world for it. Without one, it is held in bitecs only, or is a wildcard. */
  readonly part?: AnyComponent | Pair
  /** It follows from pairs, and cannot be added. */
  readonly isWildcard?: boolean
  /** Which pairs can change who has it: those from or to this target, or with `ANY_TARGET`, all. */
  readonly target?: unknown
  test(id: Entity): boolean
  /** Some entities, among which are all that have it. A component of ours has its bitset instead. */
  candidates(): Iterable<Entity>
}

export const ANY_TARGET = bitecs.Wildcard

function some<Item>(items: Iterable<Item>, test: (item: Item) => boolean): boolean {
  for (const item of items) if (test(item)) return true
  return false
}

/** Tells what the things that are passed to bitecs stand for in one world. */
export class Meanings {
  private readonly engine: Engine
  private readonly held: Held

  constructor(engine: Engine, held: Held) {
    this.engine = engine
    this.held = held
  }

  private get relations(): readonly Pairs[] {
    return this.engine.remover.referrers === undefined ? [] : relationsOf(this.engine).all
  }

  /** The one name for all that stand for the same component: a definition for its store, and so on. */
  keyOf(component: RawComponent): RawComponent {
    const relation = component[RELATION]
    if (relation === undefined) return this.ours(component) ?? component
    const target = component[PAIR_TARGET]
    if (relation === bitecs.Wildcard) {
      const ours = this.ours(target)
      return ours === undefined ? component : bitecs.Wildcard(ours as never)
    }
    const ours = this.ours(relation) as AnyRelation | undefined
    if (ours === undefined || target === ANY_TARGET) return (ours as RawComponent | undefined) ?? component
    if (ours !== (relation as unknown)) return component
    const id = this.engine.entities.resolve(this.pairsOf(ours).refOf(target as Entity))
    return this.rawOf(ours)((id ?? 0) as never)
  }

  /** Whether entities can have a key without bitecs having added it. */
  isKnown(key: RawComponent): boolean {
    return key[RELATION] !== undefined || this.ours(key) !== undefined
  }

  of(key: RawComponent): Meaning {
    const { held } = this
    const relation = key[RELATION]
    const target = key[PAIR_TARGET]
    const holds = (id: Entity): boolean => held.size > 0 && held.by(id).has(key)
    const ours = this.ours(relation ?? key)
    if (relation === undefined && ours !== undefined) return this.ofComponent(ours, holds)
    if (relation === undefined) return { test: holds, candidates: () => [] }
    if (relation === bitecs.Wildcard) return this.ofWildcard(target)
    if (target === ANY_TARGET) {
      return { isWildcard: true, target, test: (id) => this.holdsAny(id, relation), candidates: () => held.ids() }
    }
    if (ours === undefined || typeof target !== 'number') return { test: holds, candidates: () => [] }
    const pairs = this.pairsOf(ours as AnyRelation)
    return {
      part: { role: 'pair', relation: pairs.relation, target, values: {} },
      target,
      test: (id) => holds(id) || pairs.has(id, target),
      candidates: () => pairs.sources(pairs.refOf(target)),
    }
  }

  /** An entity's components, by their keys. Wildcards are left out. */
  keysOf(id: Entity): RawComponent[] {
    const keys: RawComponent[] = []
    for (const table of this.engine.tables.all) {
      if (!table.has(id) || !this.isShown(table)) continue
      if (table.pairs === undefined) keys.push(table.component as RawComponent)
      else keys.push(...this.pairsFrom(id, table.pairs as Pairs))
    }
    // An instance inherits in this order and keeps the first values, so a prefab's own must come before its ancestors'.
    const rank = (key: RawComponent): number => Number(key[RELATION] === bitecs.IsA)
    return [...keys, ...this.held.by(id)].sort((left, right) => rank(left) - rank(right))
  }

  isShown(table: Table): boolean {
    return !table.isFlag && table !== this.engine.hierarchy.table
  }

  rawOf(relation: AnyRelation): RawRelation {
    return rawRelationOf(this.engine, this.engine.tables.of(relation))
  }

  /** Each comes twice, so that `getRelationTargets` takes a relation's definition as well as its store. */
  private pairsFrom(id: Entity, pairs: Pairs): RawComponent[] {
    const { relation } = pairs
    const forms = relation === IsA ? [bitecs.IsA] : [this.rawOf(relation), relation as unknown as RawRelation]
    const targets = pairs.targets(id).sort((left, right) => left - right)
    return forms.flatMap((form) => targets.map((target) => form(target as never)))
  }

  /** The component or relation of ours that a definition or a store stands for. */
  private ours(candidate: unknown): (AnyComponent & RawComponent) | undefined {
    if (candidate === bitecs.IsA) return IsA
    const table = tablesByStore.get(candidate as object)
    const component = table?.component ?? candidate
    if (!isComponent(component) || isFlag(component)) return undefined
    if (table === undefined || this.engine.tables.find(component) === table) return component
    throw new MurmuraError(`This store of ${component.name} is another world's. Take it from the same world's store().`)
  }

  private pairsOf(relation: AnyRelation): Pairs {
    return this.engine.tables.of(relation).pairs as Pairs
  }

  private holdsAny(id: Entity, relation: RawRelation | undefined): boolean {
    return some(this.held.by(id), (each) => (relation ? each[RELATION] === relation : RELATION in each))
  }

  private ofComponent(part: AnyComponent, holds: (id: Entity) => boolean): Meaning {
    const has = (id: Entity): boolean => this.engine.tables.find(part)?.has(id) === true
    if (part.kind !== 'relation') return { part, test: (id) => has(id) || holds(id), candidates: () => [] }
    const raw = this.rawOf(part as AnyRelation)
    const test = (id: Entity): boolean => has(id) || this.holdsAny(id, raw)
    return { part, isWildcard: true, target: ANY_TARGET, test, candidates: () => this.held.ids() }
  }

  /** `Wildcard(x)`: the targets of relation `x`, or those at the other end of a pair with entity `x`. */
  private ofWildcard(target: unknown): Meaning {
    const { held } = this
    if (target !== ANY_TARGET && !bitecs.isRelation(target)) {
      const points = (from: unknown, to: unknown): boolean =>
        some(held.pairsTo(to).values(), (sources) => sources.has(from as Entity)) ||
        this.relations.some((pairs) => pairs.has(from as Entity, to as Entity))
      return {
        isWildcard: true,
        target,
        test: (id) => points(id, target) || points(target, id),
        candidates: () => this.neighbours(target as Entity),
      }
    }
    const ours = this.ours(target) as AnyRelation | undefined
    const raw = ours === undefined ? target : this.rawOf(ours)
    const isAny = target === ANY_TARGET
    const test = (id: Entity): boolean =>
      some(held.pairsTo(id).keys(), (pair) => isAny || pair[RELATION] === raw) ||
      this.relations.some((pairs) => (isAny || pairs.relation === ours) && pairs.links.counts[id] > 0) ||
      (isAny && (this.holdsAny(id, undefined) || this.relations.some(({ table }) => table.has(id))))
    return { isWildcard: true, target: ANY_TARGET, test, candidates: () => this.inPairs() }
  }

  private neighbours(id: Entity): Entity[] {
    const { held } = this
    return [
      ...this.relations.flatMap((pairs) => [...pairs.sources(pairs.refOf(id)), ...pairs.targets(id)]),
      ...[...held.pairsTo(id).values()].flatMap((sources) => [...sources]),
      ...[...held.by(id)].map((each) => each[PAIR_TARGET]).filter((each) => typeof each === 'number'),
    ]
  }

  private *inPairs(): Iterable<Entity> {
    const { remover, bitsets } = this.engine
    yield* this.held.ids()
    for (const set of [remover.referrers?.targeted, ...this.relations.map(({ table }) => table)]) {
      for (let word = 0; set !== undefined && word < bitsets.words; word++) {
        for (let rest = set.bits[word]; rest !== 0; rest &= rest - 1) yield lowestId(word, rest)
      }
    }
  }
}
