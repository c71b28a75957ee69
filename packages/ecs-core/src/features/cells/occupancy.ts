import type { Entity } from '../../api/definition.ts'

/** Who is in each cell, as doubly linked lists in no particular order. It is derived from the occupants' own column. */
export class Occupancy {
  /** By cell: an occupant, or 0. */
  readonly first: Uint32Array
  /** By entity: the next occupant of its cell, or 0. */
  readonly next: Uint32Array
  emptyCells: number
  private readonly previous: Uint32Array
  private readonly isLinked: Uint8Array

  constructor(cells: number, capacity: number) {
    this.first = new Uint32Array(cells)
    this.next = new Uint32Array(capacity + 1)
    this.previous = new Uint32Array(capacity + 1)
    this.isLinked = new Uint8Array(capacity + 1)
    this.emptyCells = cells
  }

  clear(): void {
    this.first.fill(0)
    this.isLinked.fill(0)
    this.emptyCells = this.first.length
  }

  link(entity: Entity, cell: number): void {
    const head = this.first[cell]
    if (head === 0) this.emptyCells--
    else this.previous[head] = entity
    this.next[entity] = head
    this.previous[entity] = 0
    this.first[cell] = entity
    this.isLinked[entity] = 1
  }

  /** Returns whether it was there. A dying entity is gone from its cell while later listeners still see it. */
  unlink(entity: Entity, cell: number): boolean {
    if (this.isLinked[entity] === 0) return false
    this.isLinked[entity] = 0
    const before = this.previous[entity]
    const after = this.next[entity]
    if (after !== 0) this.previous[after] = before
    if (before !== 0) this.next[before] = after
    else this.first[cell] = after
    if (this.first[cell] === 0) this.emptyCells++
    return true
  }
}
