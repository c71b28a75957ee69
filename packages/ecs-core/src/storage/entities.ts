import type { Entity, EntityRef } from '../api/definition.ts'
import { ID_SPAN } from '../api/definition.ts'
import { grown } from '../base/containers.ts'
import { MurmuraError, show } from '../base/errors.ts'
import type { Batch } from '../memory/batch.ts'
import { type Bitsets, MemberSet } from '../memory/member-set.ts'
import { FreeIds } from './free-ids.ts'
import { Owners } from './owners.ts'

/** Generations count spawns from 1 up to this prime and wrap, which keeps refs exact in a 64-bit float. */
export const LAST_GENERATION = 536_870_909

/** Refuses a value that cannot be an entity's id. `place` starts the error. */
export function checkId(place: string, id: unknown): void {
  if (Number.isInteger(id) && (id as number) >= 0 && (id as number) < ID_SPAN) return
  const fix = (id as number) >= ID_SPAN ? ' If it is a ref, pass world.resolve(ref).' : ''
  throw new MurmuraError(`${place}: ${show(id)} is not an entity's id.${fix}`)
}

/** Ids, who is alive, and the generation that tells an entity from earlier holders of its id. */
export class Entities {
  readonly capacity: number
  readonly alive: MemberSet
  /** The world's spawn count at each living entity's spawn; 0 for the dead. */
  readonly generations: Uint32Array
  /** The free ids of the world at index 0, then those of each pool. */
  readonly freeIds: FreeIds[]
  /** For each id, its index in `freeIds`. */
  readonly owners: Owners
  /** How many are alive, for each index of `freeIds`. */
  readonly living: number[] = [0]
  count = 0
  lastGeneration = 0
  /** How many entities have been spawned, without wrapping. It is not state. */
  spawns = 0
  /** Told of each despawned id once it may be reused. */
  onRelease: ((id: Entity) => void) | undefined = undefined
  private readonly bitsets: Bitsets
  private departed = new Uint32Array(256)
  private departedCount = 0
  private readonly reclaimedUpTo = new Map<number, number>()

  constructor(bitsets: Bitsets, capacity: number) {
    this.bitsets = bitsets
    this.capacity = capacity
    this.alive = new MemberSet(bitsets, 'the living entities')
    this.generations = bitsets.memory.allocate(Uint32Array, bitsets.rows, 'entity generations')
    this.owners = new Owners(bitsets.rows)
    this.freeIds = [new FreeIds(bitsets.rows)]
    this.freeIds[0].reset([1, capacity + 1], this.alive.bits)
  }

  isAlive(id: Entity): boolean {
    // The bitset is far likelier to be in the cache than the generation.
    return id >>> 0 === id && this.alive.has(id)
  }

  /** How many entities have been spawned since a generation, as far as generations can tell before they wrap. */
  age(generation: number): number {
    return (this.lastGeneration - generation + LAST_GENERATION) % LAST_GENERATION
  }

  bornSince(id: Entity, lastGeneration: number): boolean {
    if (lastGeneration === this.lastGeneration) return false
    return this.generations[id] !== 0 && this.age(this.generations[id]) < this.age(lastGeneration)
  }

  /** Throws unless the entity is alive. `place` starts the error. */
  checkAlive(place: string, id: Entity): void {
    if (this.isAlive(id)) return
    checkId(place, id)
    throw new MurmuraError(`${place}: entity ${id} is not alive. Test with world.alive, or keep a world.ref to it.`)
  }

  /** Throws unless `count` more entities fit outside the pools. */
  checkRoom(count: number, what = count === 1 ? 'another entity' : `${count} more entities`): void {
    const free = this.freeIds[0].count
    if (count <= free) return
    const held = this.capacity - this.count - free
    const note = held > 0 ? `, and ${held} ids are held by pools or were freed in the running system` : ''
    throw new MurmuraError(
      `There is no room for ${what}: the world's capacity is ${this.capacity}, ${this.count} are alive${note}. ` +
        'Raise the "capacity" option of createWorld. To keep this run, make a larger world and call larger.restore(world.snapshot()).',
    )
  }

  /** Brings the lowest of `free` to life, without components. */
  create(free: FreeIds): Entity {
    const id = free.peek()
    free.take(id)
    this.lastGeneration = this.lastGeneration === LAST_GENERATION ? 1 : this.lastGeneration + 1
    this.generations[id] = this.lastGeneration
    this.spawns++
    this.bitsets.cover(id)
    this.alive.mark(id)
    this.living[this.owners.of(id)]++
    this.count++
    free.births?.push(id)
    return id
  }

  /** `create` for each item of `ids`, which must not be empty. Returns them as a batch. */
  createMany(free: FreeIds, ids: Uint32Array): Batch {
    const { generations } = this
    free.takeMany(ids)
    let generation = this.lastGeneration
    for (let index = 0; index < ids.length; index++) {
      generation = generation === LAST_GENERATION ? 1 : generation + 1
      generations[ids[index]] = generation
    }
    this.lastGeneration = generation
    this.spawns += ids.length
    this.bitsets.cover(ids[ids.length - 1])
    const batch = this.bitsets.batch.of(ids)
    this.alive.markBatch(batch, true)
    this.living[this.owners.of(ids[0])] += ids.length
    this.count += ids.length
    free.births?.pushMany(ids)
    return batch
  }

  /** Takes back the generations after this one. They will be given out again, so pools must sort their ages afresh. */
  rewind(lastGeneration: number): void {
    this.lastGeneration = lastGeneration
    for (const free of this.freeIds) free.births = undefined
  }

  /** Ends an entity. Its id stays out of use until `release`. */
  kill(id: Entity): void {
    this.generations[id] = 0
    this.alive.unmark(id)
    this.living[this.owners.of(id)]--
    this.count--
  }

  /** `kill` and `release` for each of some living ids. */
  killMany(ids: Uint32Array, batch: Batch): void {
    const { generations, living, owners, freeIds } = this
    this.alive.markBatch(batch, false)
    this.count -= ids.length
    for (let index = 0; index < ids.length; index++) generations[ids[index]] = 0
    const owner = owners.ofAll(ids)
    if (owner !== undefined && !this.bitsets.inSystem && this.onRelease === undefined) {
      living[owner] -= ids.length
      freeIds[owner].giveBatch(batch, ids.length)
      return
    }
    for (let index = 0; index < ids.length; index++) {
      living[owners.of(ids[index])]--
      this.release(ids[index])
    }
  }

  /** Frees a dead id, at once or when the running system ends. */
  release(id: Entity): void {
    if (!this.bitsets.inSystem) {
      this.onRelease?.(id)
      const owner = this.freeIds[this.owners.of(id)]
      if (!owner.has(id)) owner.give(id)
      return
    }
    if (this.departedCount === this.departed.length) this.departed = grown(this.departed)
    this.departed[this.departedCount++] = id
  }

  /** Frees the ids that were released in the system that just ended. */
  settle(): void {
    if (this.departedCount === 0) return
    for (let index = 0; index < this.departedCount; index++) this.free(this.departed[index])
    this.departedCount = 0
    if (this.reclaimedUpTo.size > 0) this.reclaimedUpTo.clear()
  }

  /** Frees, ahead of time, ids that a pool lost in the running system, until it has `count` or there are no more. */
  reclaim(owner: number, count: number): void {
    const { departed, owners } = this
    const free = this.freeIds[owner]
    let index = this.reclaimedUpTo.get(owner) ?? 0
    for (; index < this.departedCount && free.count < count; index++) {
      if (owners.of(departed[index]) === owner) free.give(departed[index])
    }
    if (index > 0) this.reclaimedUpTo.set(owner, index)
  }

  ref(id: Entity): EntityRef {
    return this.generations[id] * ID_SPAN + id
  }

  resolve(ref: EntityRef): Entity | undefined {
    if (ref >= ID_SPAN) {
      const id = ref & (ID_SPAN - 1)
      return this.generations[id] * ID_SPAN + id === ref ? id : undefined
    }
    if (ref === 0 || ref === undefined) return undefined
    throw new MurmuraError(
      `${show(ref)} is not a ref. Make one with world.ref(entity), also before writing it into an entity() column.`,
    )
  }

  private free(id: Entity): void {
    this.onRelease?.(id)
    const owner = this.freeIds[this.owners.of(id)]
    // A recycling pool may have reclaimed the id already.
    if (!this.alive.has(id) && !owner.has(id)) owner.give(id)
  }
}
