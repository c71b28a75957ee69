import type { Entity } from '@murmura/ecs-core'
import type { Kit } from '@murmura/ecs-core/kit'

/** A set of entities that a machine keeps for itself. It is no part of the world's state. */
export class Marks {
  readonly bits: Int32Array
  /** False only if the set is empty. */
  touched = false
  private readonly kit: Kit

  constructor(kit: Kit) {
    this.kit = kit
    this.bits = kit.bitset("a state machine's work list")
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
    if (this.touched) this.kit.memory.bits.fill(this.bits.byteOffset, 0, this.kit.words * 4)
    this.touched = false
  }

  /** Adds those of `bits` that are not in `except`. */
  addAll(bits: Int32Array, except: Marks): void {
    const { kit } = this
    const { memory } = kit
    memory.bits.orAndNot(this.bits.byteOffset, bits.byteOffset, except.bits.byteOffset, kit.words)
    this.touched = true
  }

  /** Takes over the entities of `other`, which is left empty. */
  takeFrom(other: Marks): void {
    this.clear()
    if (other.touched) this.addAll(other.bits, this)
    other.clear()
  }
}
