import type { Kit, KitQuery, Lister, Members } from '@murmura/ecs-core/kit'
import support, { type Exports, Reduction } from '../generated/support.generated.ts'
import { Wish } from '../system/origins.ts'
import { EMPTY_TOTALS, type Plan, type TotalKind } from '../system/plan.ts'
import { EventLog } from './event-log.ts'

const NOBODY = /* @__PURE__ */ new Uint32Array(0)

/**
 * What a pass leaves to be done, and the doing of it. A step that can write one of the arrays writes it for every entity.
 * An array is made when first asked for, so that effects which a step never has cost nothing.
 */
export class Effects {
  readonly logs: readonly EventLog[]
  private readonly kit: Kit
  private readonly plan: Plan
  private readonly query: KitQuery
  private readonly kernel: Exports
  private readonly tags: readonly Members[]
  private readonly wishes: (Uint8Array | undefined)[] = []
  private readonly shares: (Float64Array | undefined)[] = []
  private despawns: Uint8Array | undefined = undefined
  private readonly chosen: Int32Array
  private readonly lister: Lister

  constructor(kit: Kit, plan: Plan, query: KitQuery) {
    this.kit = kit
    this.plan = plan
    this.query = query
    this.kernel = kit.memory.kernel(support)
    this.logs = plan.events.map(([, type]) => new EventLog(kit, type))
    this.tags = plan.tags.map(([, component]) => kit.members(component))
    this.chosen = kit.bitset(`the effects of ${plan.name}`)
    this.lister = kit.lister()
    if (plan.resource) kit.world.resource(plan.resource)
  }

  wishesFor(tag: number): Uint8Array {
    this.wishes[tag] ??= this.kit.memory.allocate(Uint8Array, this.kit.rows, `the tags of ${this.plan.name}`)
    return this.wishes[tag]
  }

  sharesOf(total: number): Float64Array {
    this.shares[total] ??= this.kit.memory.allocate(Float64Array, this.kit.rows, `the totals of ${this.plan.name}`)
    return this.shares[total]
  }

  get despawnWishes(): Uint8Array {
    this.despawns ??= this.kit.memory.allocate(Uint8Array, this.kit.rows, `the despawns of ${this.plan.name}`)
    return this.despawns
  }

  begin(): void {
    for (const log of this.logs) log.clear()
  }

  /**
   * Totals, then events, then each tag, then despawns. `written` has the arrays that this pass has filled. A pass over a
   * list of ids leaves the shares of totals in the order of that list.
   */
  apply(written: ReadonlySet<unknown>, wasListed = false): void {
    const { kit, tags, despawns } = this
    const { entities } = kit
    this.total(written, wasListed)
    for (const log of this.logs) log.flush()
    for (let index = 0; index < tags.length; index++) {
      const tag = tags[index]
      const wishes = this.wishes[index]
      if (wishes === undefined || !written.has(wishes)) continue
      // A listener may have changed an entity by the time that its turn comes.
      for (const id of this.wishing(wishes, Wish.remove, tag.bits)) if (tag.has(id)) kit.remove(id, tag)
      for (const id of this.wishing(wishes, Wish.add, tag.bits))
        if (entities.isAlive(id) && !tag.has(id)) kit.add(id, tag)
    }
    if (despawns === undefined || !written.has(despawns)) return
    const leaving = this.wishing(despawns, Wish.remove, this.query.bits())
    const living = tags.length === 0 || leaving.every(this.isAlive) ? leaving : leaving.filter(this.isAlive)
    if (living.length > 0) kit.despawnMany(living)
  }

  private readonly isAlive = (id: number): boolean => this.kit.entities.isAlive(id)

  /** Those whose wish would change a bitset. */
  private wishing(wishes: Uint8Array, wish: number, present: Int32Array): Uint32Array {
    const { chosen, kernel, query } = this
    const { words } = this.kit
    const [to, from, bits, must] = [chosen.byteOffset, wishes.byteOffset, present.byteOffset, wish === Wish.remove]
    if (query.count < words) {
      // So few fit into the bitset's room as a list.
      const count = kernel.listWishes(to, query.idsInPlace().byteOffset, query.count, from, wish, bits, must)
      return count === 0 ? NOBODY : new Uint32Array(chosen.buffer, to, count)
    }
    kernel.findWishes(to, query.bits().byteOffset, words, from, wish, bits, must)
    return this.lister.listIds(chosen)
  }

  private total(written: ReadonlySet<unknown>, wasListed: boolean): void {
    const { kit, plan } = this
    if (plan.resource === undefined) return
    const state = kit.world.resource(plan.resource) as Record<string, number>
    for (let index = 0; index < plan.totals.length; index++) {
      const { name, kind } = plan.totals[index]
      const shares = this.shares[index]
      state[name] = shares && written.has(shares) ? this.reduce(kind, shares, wasListed) : EMPTY_TOTALS[kind]
    }
  }

  private reduce(kind: TotalKind, { byteOffset: shares }: Float64Array, wasListed: boolean): number {
    const { kernel, query } = this
    const { words } = this.kit
    const reduction = Reduction[kind === 'count' ? 'sum' : kind]
    return wasListed
      ? kernel.reduceListed(reduction, query.idsInPlace().byteOffset, query.count, shares, EMPTY_TOTALS[kind])
      : kernel.reduce(reduction, query.bits().byteOffset, words, shares, EMPTY_TOTALS[kind])
  }
}
