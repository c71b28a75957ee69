import type { Entity } from '../api/definition.ts'
import type { List } from '../api/list.ts'
import { checkNumber, MurmuraError } from '../base/errors.ts'
import type { ArrayType, NumberArray } from '../base/plain-data.ts'
import { Arena } from '../memory/arena.ts'

const MAX_LIST_BYTES = 1 << 30

/** A list column in the arena. Kernels read it through `addresses` and `lengths`. */
export class ArenaList<Items extends NumberArray = NumberArray> implements List<Items> {
  readonly addresses: Uint32Array
  readonly lengths: Uint32Array
  /** The whole memory as items, from `start(entity)` on. Read it again after any list of this column has grown. */
  items: Items
  private readonly sizeClasses: Uint8Array
  private readonly shift: number
  private readonly arena: Arena
  private readonly type: ArrayType<Items>
  private readonly label: string

  constructor(arena: Arena, type: ArrayType<Items>, rows: number, label: string) {
    this.arena = arena
    this.type = type
    this.label = label
    this.shift = 31 - Math.clz32(type.BYTES_PER_ELEMENT)
    this.addresses = arena.memory.allocate(Uint32Array, rows, label)
    this.lengths = arena.memory.allocate(Uint32Array, rows, label)
    this.sizeClasses = arena.memory.allocate(Uint8Array, rows, label)
    this.items = arena.memory.whole(type)
  }

  /** Where the entity's items begin in `items`. */
  start(entity: Entity): number {
    return this.addresses[entity] >>> this.shift
  }

  length(entity: Entity): number {
    return this.lengths[entity]
  }

  at(entity: Entity, index: number): number {
    if (!(index >= 0 && index < this.lengths[entity])) throw this.outOfRange(entity, index)
    return this.items[this.start(entity) + index]
  }

  put(entity: Entity, index: number, item: number): void {
    if (!(index >= 0 && index < this.lengths[entity])) throw this.outOfRange(entity, index)
    this.items[this.start(entity) + index] = item
  }

  push(entity: Entity, item: number): void {
    const length = this.lengths[entity]
    this.setLength(entity, length + 1)
    this.items[this.start(entity) + length] = item
  }

  pop(entity: Entity): number | undefined {
    return this.lengths[entity] > 0 ? this.items[this.start(entity) + --this.lengths[entity]] : undefined
  }

  remove(entity: Entity, index: number, count = 1): void {
    if (!(index >= 0 && count >= 0 && index + count <= this.lengths[entity])) throw this.outOfRange(entity, index)
    const { items } = this
    const start = this.start(entity)
    this.lengths[entity] -= count
    for (let at = start + index, end = start + this.lengths[entity]; at < end; at++) items[at] = items[at + count]
  }

  resize(entity: Entity, length: number): void {
    if (length >>> 0 !== length) checkNumber(`The length of ${this.label}`, length, { integer: true, min: 0 })
    const before = this.lengths[entity]
    this.setLength(entity, length)
    const start = this.start(entity)
    for (let index = before; index < length; index++) this.items[start + index] = 0
  }

  assign(entity: Entity, items: ArrayLike<number>): void {
    this.setLength(entity, items.length)
    const start = this.start(entity)
    for (let index = 0; index < items.length; index++) this.items[start + index] = items[index]
  }

  view(entity: Entity): Items {
    return new this.type(this.items.buffer, this.addresses[entity], this.lengths[entity])
  }

  /** Sets the length, leaving any new items undefined: the caller writes them all. */
  setLength(entity: Entity, length: number): void {
    this.reserve(entity, length)
    this.lengths[entity] = length
  }

  /** Makes room for so many items, which is no change of state. */
  reserve(entity: Entity, length: number): void {
    const bytes = length * this.type.BYTES_PER_ELEMENT
    const sizeClass = this.sizeClasses[entity]
    if (bytes > (sizeClass === 0 ? 0 : 1 << sizeClass)) this.move(entity, bytes)
  }

  /** Makes an entity's list the same as its list in another column. */
  copyFrom(other: ArenaList, entity: Entity): void {
    this.setLength(entity, other.lengths[entity])
    this.arena.memory.bits.copy(this.addresses[entity], other.addresses[entity], this.lengths[entity] << this.shift)
  }

  /** Empties the list and returns its block to the arena. */
  release(entity: Entity): void {
    if (this.sizeClasses[entity] === 0) return
    this.arena.free(this.addresses[entity], this.sizeClasses[entity])
    this.addresses[entity] = 0
    this.sizeClasses[entity] = 0
    this.lengths[entity] = 0
  }

  private move(entity: Entity, bytes: number): void {
    if (bytes > MAX_LIST_BYTES)
      throw new MurmuraError(`${this.label} of entity ${entity} would pass 1 GiB. Keep it shorter.`)
    const { memory } = this.arena
    const sizeClass = Arena.classOf(bytes)
    const address = this.arena.allocate(sizeClass)
    memory.bits.copy(address, this.addresses[entity], this.lengths[entity] << this.shift)
    const length = this.lengths[entity]
    this.release(entity)
    this.lengths[entity] = length
    this.addresses[entity] = address
    this.sizeClasses[entity] = sizeClass
    if (this.items.buffer !== memory.buffer) this.items = memory.whole(this.type)
  }

  private outOfRange(entity: Entity, index: number): MurmuraError {
    return new MurmuraError(
      `${this.label} of entity ${entity} has ${this.lengths[entity]} items, so no index ${index}.`,
    )
  }
}
