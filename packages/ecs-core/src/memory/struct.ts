import { MurmuraError } from '../base/errors.ts'

interface Allocator {
  allocate(type: Float64ArrayConstructor, length: number, purpose: string): Float64Array
}

/**
 * The base of the classes that the kernel build writes for a kernel's `@unmanaged` classes. An instance is one struct
 * in a world's memory, or a cursor over several, with a property for each field.
 */
export abstract class Struct<Values> {
  protected u32!: Uint32Array
  protected i32!: Int32Array
  protected f32!: Float32Array
  protected f64!: Float64Array
  /** Where the selected struct starts in `u32`. */
  protected word = 0
  readonly #memory: Allocator
  readonly #words: number
  readonly #hasDoubles: boolean
  #start = 0
  #room = 0

  protected constructor(memory: Allocator, bytes: number, hasDoubles: boolean) {
    this.#memory = memory
    this.#words = bytes / 4
    this.#hasDoubles = hasDoubles
    this.reserve(1)
  }

  /** Where kernels find the selected struct. */
  get address(): number {
    return this.#start + this.word * 4
  }

  /** Makes room for `count` structs side by side, and selects the first. If they have to move, their values are lost. */
  reserve(count: number): this {
    this.word = 0
    if (count <= this.#room) return this
    const { name } = this.constructor
    if (count > 1 && this.#hasDoubles && this.#words % 2 === 1) {
      throw new MurmuraError(`In a row of ${name}, every second f64 would be misaligned. End it with "_padding: u32".`)
    }
    const room = Math.max(count, this.#room * 2)
    this.f64 = this.#memory.allocate(Float64Array, Math.ceil((room * this.#words) / 2), `${room} of ${name}`)
    const { buffer, byteOffset, length } = this.f64
    this.u32 = new Uint32Array(buffer, byteOffset, length * 2)
    this.i32 = new Int32Array(buffer, byteOffset, length * 2)
    this.f32 = new Float32Array(buffer, byteOffset, length * 2)
    this.#start = byteOffset
    this.#room = room
    return this
  }

  /** Selects one of the reserved structs. */
  at(index: number): this {
    this.word = index * this.#words
    return this
  }

  /** Sets every field. Only those that the kernel declares with `= 0` may be left out. */
  write(values: Values): this {
    return this.update(values)
  }

  /** Sets some fields. Other keys are passed over, so a whole store can be spread into `values`. */
  update(values: Partial<Values>): this {
    const fields = Object.getPrototypeOf(this)
    for (const name in values) if (Object.hasOwn(fields, name)) Reflect.set(this, name, values[name])
    return this
  }

  protected addressOf(value: number | ArrayBufferView, field: string): number {
    if (typeof value === 'number') return value
    if (!(value.buffer instanceof ArrayBuffer) || value.byteLength === 0) return value.byteOffset
    throw new MurmuraError(
      `${this.constructor.name}.${field} was given an array that kernels cannot reach. Make it with memory.allocate.`,
    )
  }
}
