import type { Entity } from '../../api/definition.ts'
import type { Part, Pool, Spawner } from '../../api/world.ts'
import { checkNumber, MurmuraError, show } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Directory } from '../directory.ts'
import type { Entities } from '../entities.ts'
import { FreeIds } from '../free-ids.ts'
import { AgeQueue } from './age-queue.ts'
import type { Builder, Fill } from './builder.ts'
import type { Plans } from './plans.ts'
import { checkPlan, type Plan } from './plans.ts'
import type { Remover } from './remover.ts'
import { withRefs } from './with-refs.ts'

/** What pools spawn and recycle with. */
interface PoolContext {
  readonly bitsets: Bitsets
  readonly directory: Directory
  readonly entities: Entities
  readonly plans: Plans
  readonly builder: Builder
  readonly remover: Remover
}

const MAX_POOLS = 65_535

/** The first `size` of some runs of ids, in one piece if any is long enough. */
function chooseRuns(free: readonly number[], size: number): number[] {
  for (let at = 0; at < free.length; at += 2) if (free[at + 1] - free[at] >= size) return [free[at], free[at] + size]
  const runs: number[] = []
  for (let at = 0, left = size; left > 0; at += 2) {
    const length = Math.min(left, free[at + 1] - free[at])
    runs.push(free[at], free[at] + length)
    left -= length
  }
  return runs
}

/** A pool's ids and counters. The ids are set aside at the first spawn. */
export class PoolState implements Spawner {
  readonly definition: Pool
  /** Start and end pairs; empty until the first spawn. */
  runs: readonly number[] = []
  dropped = 0
  recycled = 0
  private readonly owner: number
  private readonly free: FreeIds
  private readonly plan: Plan
  private readonly context: PoolContext
  private ages: AgeQueue | undefined = undefined
  private batch: Uint32Array
  private oldest: Uint32Array
  private inBatch = false

  constructor(context: PoolContext, definition: Pool) {
    const { entities, bitsets, plans } = context
    this.context = context
    this.definition = definition
    this.plan = plans.of(definition.prefab)
    this.batch = bitsets.memory.allocate(Uint32Array, 0, 'a batch of ids')
    this.oldest = this.batch
    this.free = new FreeIds(bitsets.rows)
    this.owner = entities.freeIds.push(this.free) - 1
    entities.living.push(0)
  }

  get active(): number {
    return this.context.entities.living[this.owner]
  }

  spawn(...parts: Part[]): Entity | undefined {
    return this.spawnFilled(parts, undefined)
  }

  spawnMany(count: number): Uint32Array {
    return this.spawnManyFilled(count, undefined)
  }

  spawnFilled(given: readonly Part[], fill: Fill<Entity> | undefined): Entity | undefined {
    const { builder, entities } = this.context
    const descendants = builder.prepare('pool.spawn', this.plan, given, 0)
    // The parts may point at the very entity that is about to be recycled.
    const parts = this.free.count === 0 ? withRefs(entities, given) : given
    const failure = this.free.count === 0 ? this.makeRoom(1) : undefined
    try {
      if (this.grant(1) === 0) return undefined
      if (descendants > 0) entities.checkRoom(descendants)
      return builder.create(this.free, this.plan, parts, 0, descendants, fill)
    } finally {
      failure?.rethrow()
    }
  }

  spawnManyFilled(count: number, fill: Fill<Uint32Array> | undefined): Uint32Array {
    if (count >>> 0 !== count)
      checkNumber('pool.spawnMany: "count"', count, { integer: true, min: 0, max: 0xffff_ffff })
    checkPlan(this.plan)
    const failure = this.free.count < count ? this.makeRoom(count) : undefined
    try {
      return this.createMany(this.grant(count), fill)
    } finally {
      failure?.rethrow()
    }
  }

  /** Gives its ids back to the world, as the first half of a restore. */
  disown(): void {
    for (let at = 0; at < this.runs.length; at += 2)
      this.context.entities.owners.assign(0, this.runs[at], this.runs[at + 1])
  }

  /** Takes runs of ids, some of which may be alive. */
  own(runs: readonly number[]): void {
    const { entities } = this.context
    this.runs = runs
    this.free.births = undefined
    this.free.reset(runs, entities.alive.bits)
    let size = 0
    for (let at = 0; at < runs.length; at += 2) {
      entities.owners.assign(this.owner, runs[at], runs[at + 1])
      size += runs[at + 1] - runs[at]
    }
    entities.living[this.owner] = size - this.free.count
  }

  private createMany(count: number, fill: Fill<Uint32Array> | undefined): Uint32Array {
    const { builder, entities, bitsets } = this.context
    if (this.plan.descendants > 0) entities.checkRoom(count * this.plan.descendants)
    // An add listener may spawn a batch of its own while the outer one is still to be returned.
    if (this.inBatch) return builder.createMany(this.free, this.plan, new Uint32Array(count), fill)
    this.batch = bitsets.memory.atLeast(this.batch, count, 'a batch of ids')
    this.inBatch = true
    try {
      return builder.createMany(this.free, this.plan, this.batch.subarray(0, count), fill)
    } finally {
      this.inBatch = false
    }
  }

  private reserve(): void {
    const { entities } = this.context
    const { name, size } = this.definition
    entities.checkRoom(size, `the ${size} ids of pool "${name}"`)
    const [unpooled] = entities.freeIds
    const runs = chooseRuns(unpooled.runs(), size)
    for (let at = 0; at < runs.length; at += 2) for (let id = runs[at]; id < runs[at + 1]; id++) unpooled.take(id)
    this.own(runs)
    // While the pool is empty there is nothing to sort.
    if (this.definition.overflow === 'recycle') this.ageQueue()
  }

  private ageQueue(): AgeQueue {
    if (this.ages === undefined || this.free.births === undefined || this.ages.isStale)
      this.ages = new AgeQueue(this.context.entities, this.runs, this.definition.size)
    this.free.births = this.ages
    return this.ages
  }

  /** Sets the pool's ids aside, or recycles some. Returns what listeners threw, which must not stop the spawn. */
  private makeRoom(count: number): FirstError | undefined {
    const { overflow, size } = this.definition
    if (overflow === 'error' && count > size) throw this.full(count)
    if (this.runs.length === 0) this.reserve()
    return overflow === 'recycle' ? this.recycleUntil(Math.min(count, size)) : undefined
  }

  /** How many of `count` can be spawned. The rest are dropped, or refused. */
  private grant(count: number): number {
    if (this.free.count >= count) return count
    if (this.definition.overflow === 'error') throw this.full(count)
    this.dropped += count - this.free.count
    return this.free.count
  }

  private recycleUntil(count: number): FirstError | undefined {
    const { entities, remover, bitsets } = this.context
    entities.reclaim(this.owner, count)
    if (this.free.count >= count) return undefined
    const ages = this.ageQueue()
    if (count > 1) {
      this.oldest = bitsets.memory.atLeast(this.oldest, count, 'a batch of ids')
      const batch = this.oldest.subarray(0, count - this.free.count)
      if (ages.peekMany(batch) && remover.eraseMany(batch)) this.recycled += batch.length
      entities.reclaim(this.owner, count)
    }
    let failure: FirstError | undefined
    // Bounded, since remove listeners may refill the pool as fast as it is emptied.
    for (let rounds = count * 2; this.free.count < count && rounds > 0; rounds--) {
      const oldest = this.ageQueue().shift()
      if (oldest === undefined) break
      try {
        if (remover.despawn(oldest)) this.recycled++
      } catch (error) {
        this.recycled++
        failure ??= new FirstError()
        failure.keep(error)
      }
      entities.reclaim(this.owner, count)
    }
    return failure
  }

  private full(count: number): MurmuraError {
    const { name, size } = this.definition
    const waiting = this.runs.length === 0 ? 0 : size - this.active - this.free.count
    const note = waiting > 0 ? `, and ${waiting} freed in the running system come back when it ends` : ''
    return new MurmuraError(
      `Pool "${name}" has no room for ${count} more: ${this.active} of ${size} are in use${note}. ` +
        'Raise its "size", or set its "overflow" to "drop" or "recycle".',
    )
  }
}

/** The pools of a world. */
export class Pools {
  readonly byDefinition = new Map<Pool, PoolState>()
  private readonly context: PoolContext

  constructor(context: PoolContext) {
    this.context = context
  }

  of(definition: Pool): PoolState {
    return this.byDefinition.get(definition) ?? this.create(definition)
  }

  private create(definition: Pool): PoolState {
    if (definition?.kind !== 'pool') {
      throw new MurmuraError(
        `world.pool: ${show(definition)} is not a pool. Define one with pool(name, prefab, { size }).`,
      )
    }
    const { directory, entities } = this.context
    if (definition.size > entities.capacity)
      entities.checkRoom(definition.size, `the ${definition.size} ids of pool "${definition.name}"`)
    if (this.byDefinition.size === MAX_POOLS) throw new MurmuraError(`A world can have ${MAX_POOLS} pools. Share some.`)
    directory.declare(definition)
    const state = new PoolState(this.context, definition)
    this.byDefinition.set(definition, state)
    return state
  }
}
