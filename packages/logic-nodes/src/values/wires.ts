import type { Entity, Vector, World } from '@murmura/ecs-core'
import type { ArrayType, NumberArray } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { type Dictionary, isObject, isVector, type SocketType, type SocketValue, typeOf } from './value.ts'

/** How many owners are evaluated together: few enough that all of a graph's wires stay in the processor's cache. */
export const BLOCK_SIZE = 1024

export const WAITING = 0
export const READY = 1
/** Ready, with null for a value. */
export const NULL = 2

/** What one output holds during an evaluation: a column with one lane for each owner of the block. */
export abstract class Wire {
  abstract readonly type: SocketType
  /** `WAITING`, `READY` or `NULL`, by lane. */
  readonly status = new Uint8Array(BLOCK_SIZE)
  /** How many lanes of the block are not `READY`. */
  missing = 0
  protected readonly world: World

  constructor(world: World) {
    this.world = world
  }

  /** Whether the lane has a value other than null. */
  has(lane: number): boolean {
    return this.status[lane] === READY
  }

  /** Whether the lane is WAITING: it has no result in this evaluation. */
  waits(lane: number): boolean {
    return this.status[lane] === WAITING
  }

  /** The lane's value, which is safe to keep. It is null if the lane is WAITING. */
  value(lane: number): SocketValue {
    return this.status[lane] === READY ? this.read(lane) : null
  }

  /** Gives the lane a value of any type. One that the wire cannot carry becomes null. */
  write(lane: number, value: SocketValue): void {
    if (value !== null && this.accept(lane, value)) this.ready(lane)
    else this.unset(lane, NULL)
  }

  /** Takes the lane's value away. */
  unset(lane: number, status: number = WAITING): void {
    this.missing += this.status[lane] & READY
    this.status[lane] = status
  }

  /** Marks a lane whose value has been written into the wire's arrays. */
  ready(lane: number): void {
    this.missing -= 1 - (this.status[lane] & READY)
    this.status[lane] = READY
  }

  /** Gives the first `count` lanes one status. */
  reset(count: number, status: number): void {
    this.status.fill(status, 0, count)
    this.missing = status === READY ? 0 : count
  }

  /** An array in the world's memory, where kernels can reach it. */
  protected column<Items extends NumberArray>(type: ArrayType<Items>): Items {
    return kitOf(this.world).memory.allocate(type, BLOCK_SIZE, 'the wires of a graph')
  }

  protected abstract read(lane: number): SocketValue
  protected abstract accept(lane: number, value: SocketValue): boolean
}

/** A condition. A lane that is null or WAITING holds 0. */
export class BooleanWire extends Wire {
  readonly type = 'boolean'
  readonly values = this.column(Uint8Array)

  at(lane: number): boolean {
    return this.values[lane] === 1
  }

  set(lane: number, value: boolean): void {
    this.values[lane] = value ? 1 : 0
    this.ready(lane)
  }

  override unset(lane: number, status?: number): void {
    super.unset(lane, status)
    this.values[lane] = 0
  }

  override reset(count: number, status: number): void {
    super.reset(count, status)
    this.fill(false, 0, count)
  }

  /** Writes a run of `values`. The array's own `fill` is slow, since the memory is shared. */
  fill(value: boolean, start: number, end: number): void {
    kitOf(this.world).memory.bits.fill(this.values.byteOffset + start, +value, end - start)
  }

  protected read(lane: number): SocketValue {
    return this.at(lane)
  }

  protected accept(lane: number, value: SocketValue): boolean {
    this.values[lane] = (isObject(value) ? this.world.resolve(value.ref) : value) ? 1 : 0
    return true
  }
}

/** Numbers. True and false convert to 1 and 0. */
export class NumberWire extends Wire {
  readonly type = 'number'
  readonly values = this.column(Float64Array)

  at(lane: number): number {
    return this.values[lane]
  }

  set(lane: number, value: number): void {
    this.values[lane] = value
    this.ready(lane)
  }

  protected read(lane: number): SocketValue {
    return this.values[lane]
  }

  protected accept(lane: number, value: SocketValue): boolean {
    if (typeof value !== 'number' && typeof value !== 'boolean') return false
    this.values[lane] = Number(value)
    return true
  }
}

/** Points and directions. */
export class VectorWire extends Wire {
  readonly type = 'vector'
  readonly x = this.column(Float64Array)
  readonly y = this.column(Float64Array)
  readonly z = this.column(Float64Array)
  private readonly lent: Vector = { x: 0.5, y: 0.5, z: 0.5 }
  private readonly lentArray = new Float64Array(3)

  /** The lane's vector, in an object that the next call reuses. */
  at(lane: number): Readonly<Vector> {
    this.lent.x = this.x[lane]
    this.lent.y = this.y[lane]
    this.lent.z = this.z[lane]
    return this.lent
  }

  set(lane: number, { x, y, z }: Readonly<Vector>): void {
    this.setParts(lane, x, y, z)
  }

  /** The same as an array, for gl-matrix and `math`. The next call reuses it. */
  array(lane: number): Float64Array {
    this.lentArray[0] = this.x[lane]
    this.lentArray[1] = this.y[lane]
    this.lentArray[2] = this.z[lane]
    return this.lentArray
  }

  setArray(lane: number, parts: ArrayLike<number>): void {
    this.setParts(lane, parts[0], parts[1], parts[2])
  }

  setParts(lane: number, x: number, y: number, z: number): void {
    this.x[lane] = x
    this.y[lane] = y
    this.z[lane] = z
    this.ready(lane)
  }

  protected read(lane: number): SocketValue {
    return { x: this.x[lane], y: this.y[lane], z: this.z[lane] }
  }

  protected accept(lane: number, value: SocketValue): boolean {
    if (isVector(value)) this.set(lane, value)
    return isVector(value)
  }
}

/** Entities, by id. */
export class ObjectWire extends Wire {
  readonly type = 'object'
  readonly values = this.column(Uint32Array)
  /** The world's last generation when each lane was set, since a pool may give the id to another entity meanwhile. */
  readonly setAt = new Uint32Array(BLOCK_SIZE)
  private readonly entities = kitOf(this.world).entities

  /** Whether the entity that a lane was set to is still alive. */
  isThere(lane: number): boolean {
    const id = this.values[lane]
    return this.entities.isAlive(id) && !this.entities.bornSince(id, this.setAt[lane])
  }

  at(lane: number): Entity {
    return this.values[lane]
  }

  /** `undefined` gives null. */
  set(lane: number, entity: Entity | undefined): void {
    this.values[lane] = entity ?? 0
    this.setAt[lane] = this.entities.lastGeneration
    if (entity === undefined) this.unset(lane, NULL)
    else this.ready(lane)
  }

  protected read(lane: number): SocketValue {
    return this.isThere(lane) ? { ref: this.world.ref(this.values[lane]) } : null
  }

  protected accept(lane: number, value: SocketValue): boolean {
    this.values[lane] = (isObject(value) && this.world.resolve(value.ref)) || 0
    this.setAt[lane] = this.entities.lastGeneration
    return this.values[lane] !== 0
  }
}

/** Text, lists, dictionaries, or values of any type. */
export class ValueWire<Item extends SocketValue = SocketValue> extends Wire {
  readonly type: SocketType
  readonly values = new Array<SocketValue>(BLOCK_SIZE).fill(null) as Item[]

  constructor(world: World, type: SocketType) {
    super(world)
    this.type = type
  }

  at(lane: number): Item {
    return this.values[lane]
  }

  set(lane: number, value: Item): void {
    this.values[lane] = value
    this.ready(lane)
  }

  protected read(lane: number): SocketValue {
    const value = this.values[lane]
    return isObject(value) && this.world.resolve(value.ref) === undefined ? null : value
  }

  protected accept(lane: number, value: SocketValue): boolean {
    this.values[lane] = value as Item
    return this.type === 'any' || typeOf(value) === this.type
  }
}

/** The wire of each type of socket. An `any` input is the wire that it is linked to, whatever its type. */
export interface Wires {
  boolean: BooleanWire
  number: NumberWire
  vector: VectorWire
  object: ObjectWire
  text: ValueWire<string>
  list: ValueWire<SocketValue[]>
  dictionary: ValueWire<Dictionary>
  any: Wire
}

export function makeWire(world: World, type: SocketType): Wire {
  if (type === 'boolean') return new BooleanWire(world)
  if (type === 'number') return new NumberWire(world)
  if (type === 'vector') return new VectorWire(world)
  return type === 'object' ? new ObjectWire(world) : new ValueWire(world, type)
}
