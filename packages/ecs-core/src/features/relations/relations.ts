import type { Entity, EntityRef } from '../../api/definition.ts'
import { checkValues } from '../../api/fields.ts'
import { needsTarget } from '../../api/parts.ts'
import type { AnyRelation, Pair } from '../../api/world.ts'
import { lowestId } from '../../base/bits.ts'
import { MurmuraError, show } from '../../base/errors.ts'
import type { FirstError } from '../../base/first-error.ts'
import { compareText } from '../../base/plain-data.ts'
import { MemberSet } from '../../memory/member-set.ts'
import type { Engine } from '../../runtime/engine.ts'
import { checkId } from '../../storage/entities.ts'
import type { Referrers } from '../../storage/structure/remover.ts'
import { Sorter } from '../sorter.ts'
import { PairFilter } from './pair-filter.ts'
import { Pairs } from './pairs.ts'

const byId = (left: Entity, right: Entity): number => left - right
const byName = (left: Pairs, right: Pairs): number => compareText(left.table.key, right.table.key)

/** The relations of one world: what `World` does with pairs, and what becomes of them when a target goes. */
export class Relations implements Referrers {
  /** By name. Replaced, never changed. */
  all: readonly Pairs[] = []
  /** Those that are a target, or have been. */
  readonly targeted: MemberSet
  /** By target, a bit for each relation that may point at it. Beyond 32, relations share bits. */
  private readonly masks: Int32Array
  private readonly byBit: Pairs[][] = Array.from({ length: 32 }, () => [])
  private readonly sorter: Sorter
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
    this.targeted = new MemberSet(engine.bitsets, 'the targets of relations')
    this.masks = new Int32Array(engine.bitsets.rows)
    this.sorter = new Sorter(engine.bitsets)
  }

  /** Runs at a relation's first use. */
  enrol(relation: AnyRelation): void {
    const bit = this.all.length % 32
    const pairs = new Pairs(this.engine, relation, (target) => {
      if (this.masks[target] === 0) this.targeted.mark(target)
      this.masks[target] |= 1 << bit
    })
    this.byBit[bit].push(pairs)
    pairs.table.pairs = pairs
    pairs.table.renew = () => {
      throw needsTarget(relation)
    }
    this.all = [...this.all, pairs].sort(byName)
  }

  of(place: string, relation: AnyRelation): Pairs {
    if (relation?.kind === 'relation') return this.engine.tables.of(relation).pairs as Pairs
    throw new MurmuraError(`${place} takes an entity and then a relation, but got ${show(relation)} as the second.`)
  }

  filter({ relation, target }: Pair): PairFilter {
    return new PairFilter(this.engine.bitsets, this.of('world.query', relation), target, this.sorter)
  }

  has(source: Entity, { relation, target }: Pair): boolean {
    return this.of('world.has', relation).has(source, target)
  }

  get(source: Entity, pair: Pair): Record<string, unknown> {
    return this.of('world.get', pair.relation).read(source, this.slotOf('world.get', source, pair))
  }

  set(source: Entity, pair: Pair, values: Pair['values']): void {
    const pairs = this.of('world.set', pair.relation)
    const slot = this.slotOf('world.set', source, pair)
    checkValues(pair.relation.name, pair.relation.pairFields, values)
    pairs.checkValues(values)
    pairs.write(source, slot, values)
  }

  remove(source: Entity, { relation, target }: Pair, failure: FirstError): void {
    const pairs = this.of('world.remove', relation)
    pairs.unlink(source, pairs.refOf(target), failure)
  }

  targets(source: Entity, relation: AnyRelation): Entity[] {
    const pairs = this.of('world.targets', relation)
    checkId('world.targets', source)
    return this.sorted(pairs.targets(source))
  }

  target(source: Entity, relation: AnyRelation): Entity | undefined {
    const pairs = this.of('world.target', relation)
    if (!pairs.table.has(source)) checkId('world.target', source)
    return pairs.lowestTarget(source)
  }

  sources(target: Entity | EntityRef, relation: AnyRelation): Entity[] {
    const pairs = this.of('world.sources', relation)
    if (!Number.isSafeInteger(target) || target < 0) checkId('world.sources', target)
    return this.sorted(pairs.sources(pairs.refOf(target)))
  }

  abandon(target: Entity, doom: (source: Entity) => void, failure: FirstError): boolean {
    const ref = this.engine.entities.ref(target)
    let hasDetached = false
    for (const pairs of this.pointingAt(target)) {
      const { onTargetGone } = pairs.relation
      if (onTargetGone === 'keep') continue
      for (const source of this.sorted(pairs.sources(ref))) {
        // A listener may have been here first.
        if (pairs.slotOf(source, ref) < 0) continue
        if (onTargetGone === 'despawn') doom(source)
        else pairs.unlink(source, ref, failure)
        hasDetached ||= pairs.slotOf(source, ref) < 0
      }
    }
    return hasDetached
  }

  erase(target: Entity): void {
    this.targeted.unmark(target)
    for (const pairs of this.pointingAt(target)) pairs.orphan(target)
    this.masks[target] = 0
  }

  rebuild(): void {
    this.targeted.unmarkAll()
    this.masks.fill(0, 0, this.engine.bitsets.words * 32)
    for (const pairs of this.all) pairs.rebuild()
  }

  /** The relations that have a pair with a target, by name. */
  private pointingAt(target: Entity): Pairs[] {
    const found: Pairs[] = []
    for (let rest = this.masks[target]; rest !== 0; rest &= rest - 1) {
      for (const pairs of this.byBit[lowestId(0, rest)]) if (pairs.links.counts[target] > 0) found.push(pairs)
    }
    return found.length > 1 ? found.sort(byName) : found
  }

  private sorted(ids: Entity[]): Entity[] {
    return ids.length < 32 ? ids.sort(byId) : Array.from(this.sorter.sorted(ids))
  }

  private slotOf(place: string, source: Entity, { relation, target }: Pair): number {
    const pairs = this.of(place, relation)
    this.engine.entities.checkAlive(place, source)
    const slot = pairs.slotOf(source, pairs.refOf(target))
    if (slot >= 0) return slot
    throw new MurmuraError(
      `${place}: ${this.engine.label(source)} has no ${relation.name}(${target}). Test with world.has, or add it.`,
    )
  }
}

/** A world's relations, which are set up when it meets the first. */
export function relationsOf(engine: Engine): Relations {
  engine.remover.referrers ??= new Relations(engine)
  return engine.remover.referrers as Relations
}

/** Lets queries take pairs, and restores rebuild the way back from targets before anything else needs it. */
export function installRelations(engine: Engine): void {
  engine.queries.compiler.pair = (pair) => relationsOf(engine).filter(pair)
  engine.hooks.rebuild.add(() => (engine.remover.referrers as Relations | undefined)?.rebuild())
}
