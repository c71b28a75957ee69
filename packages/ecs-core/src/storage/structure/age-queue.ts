import type { Entity } from '../../api/definition.ts'
import { ID_SPAN } from '../../api/definition.ts'
import { type Entities, LAST_GENERATION } from '../entities.ts'

/** A pool's entities from oldest to newest. The order follows from generations, so it is built at need, not saved. */
export class AgeQueue {
  private readonly refs: Float64Array
  private head = 0
  private tail = 0
  /** The count of spawns at which generations come round to the oldest entity's, which then passes for the newest. */
  private readonly lastsUntil: number
  private readonly entities: Entities

  constructor(entities: Entities, runs: readonly number[], size: number) {
    this.entities = entities
    this.refs = new Float64Array(size * 2)
    const { generations } = entities
    for (let run = 0; run < runs.length; run += 2) {
      for (let id = runs[run]; id < runs[run + 1]; id++) {
        const youth = LAST_GENERATION - 1 - entities.age(generations[id])
        if (generations[id] > 0) this.refs[this.tail++] = youth * ID_SPAN + id
      }
    }
    this.refs.subarray(0, this.tail).sort()
    for (let index = 0; index < this.tail; index++) this.refs[index] = entities.ref(this.refs[index] % ID_SPAN)
    const greatestAge = this.tail === 0 ? 0 : entities.age(generations[this.refs[0] % ID_SPAN])
    this.lastsUntil = entities.spawns + LAST_GENERATION - greatestAge
  }

  /** Whether a queue that was built now might have another order. */
  get isStale(): boolean {
    return this.entities.spawns >= this.lastsUntil
  }

  /** Adds a newborn entity. */
  push(id: Entity): void {
    this.makeRoom(1)
    this.refs[this.tail++] = this.entities.ref(id)
  }

  pushMany(ids: Uint32Array): void {
    this.makeRoom(ids.length)
    const { refs, tail } = this
    const { generations } = this.entities
    for (let index = 0; index < ids.length; index++) refs[tail + index] = generations[ids[index]] * ID_SPAN + ids[index]
    this.tail += ids.length
  }

  /** Fills `ids` with the oldest living entities, without removing them. Returns whether there were enough. */
  peekMany(ids: Uint32Array): boolean {
    const { refs, tail } = this
    const { generations } = this.entities
    let filled = 0
    for (let at = this.head; at < tail && filled < ids.length; at++) {
      const id = refs[at] & (ID_SPAN - 1)
      if (generations[id] * ID_SPAN + id === refs[at]) ids[filled++] = id
      else if (filled === 0) this.head = at + 1
    }
    return filled === ids.length
  }

  /** Removes and returns the oldest living entity. */
  shift(): Entity | undefined {
    while (this.head < this.tail) {
      const id = this.entities.resolve(this.refs[this.head++])
      if (id !== undefined) return id
    }
    return undefined
  }

  /** Makes room for `count` more. The living and the newborn never fill more than half. */
  private makeRoom(count: number): void {
    const { head, tail, refs } = this
    if (tail + count <= refs.length) return
    this.head = 0
    this.tail = 0
    // Weeding out the dead costs a cache miss for each entry, so it waits until they are many.
    if (tail - head + count <= refs.length * 0.75) {
      refs.copyWithin(0, head, tail)
      this.tail = tail - head
      return
    }
    for (let index = head; index < tail; index++) {
      if (this.entities.resolve(refs[index]) !== undefined) refs[this.tail++] = refs[index]
    }
  }
}
