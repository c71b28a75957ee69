import type { Entity } from '@murmura/ecs-core'
import type { Engine } from '@murmura/ecs-core/internal'

/** A set of entities that a machine keeps for itself. It is no part of the world's state. */
export class Marks {
  readonly bits: Int32Array
  /** False only if the set is empty. */
  touched = false
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
    this.bits = engine.frame.bitset("a state machine's work list")
  }

  has(entity: Entity): boolean {
    return (this.bits[entity >>> 5] & (1 << entity)) !== 0
  }

  add(entity: Entity): void {
    this.bits[entity >>> 5] |= 1 << entity
    this.touched = true
  }

  delete(entity: Entity): void {
    this.bits[entity >>> 5] &= ~(1 << entity)
  }

  clear(): void {
    if (this.touched) this.engine.memory.bits.fill(this.bits.byteOffset, 0, this.engine.frame.words * 4)
    this.touched = false
  }

  /** Adds those of `bits` that are not in `except`. */
  addAll(bits: Int32Array, except: Marks): void {
    const { memory, frame } = this.engine
    memory.bits.orAndNot(this.bits.byteOffset, bits.byteOffset, except.bits.byteOffset, frame.words)
    this.touched = true
  }

  /** Takes over the entities of `other`, which is left empty. */
  takeFrom(other: Marks): void {
    this.clear()
    if (other.touched) this.addAll(other.bits, this)
    other.clear()
  }
}
