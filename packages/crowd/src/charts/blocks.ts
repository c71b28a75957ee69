import type { ArrayType, NumberArray } from '@murmura/ecs-core/base'
import type { KitMemory } from '@murmura/ecs-core/kit'

/** A world's memory is never freed, so arrays that are done with are handed on. They are not cleared. */
export class Blocks {
  private readonly memory: KitMemory
  /** Addresses by size. Sizes are powers of two, since untouched pages cost nothing. */
  private readonly free = new Map<number, number[]>()

  constructor(memory: KitMemory) {
    this.memory = memory
  }

  take<A extends NumberArray>(type: ArrayType<A>, length: number): A {
    const size = sizeFor(length * type.BYTES_PER_ELEMENT)
    const address = this.free.get(size)?.pop() ?? this.memory.reserve(size, 'a flow field')
    return new type(this.memory.buffer, address, length)
  }

  giveBack(...arrays: NumberArray[]): void {
    for (const { byteLength, byteOffset } of arrays) {
      const size = sizeFor(byteLength)
      this.free.set(size, [...(this.free.get(size) ?? []), byteOffset])
    }
  }
}

function sizeFor(bytes: number): number {
  let size = 256
  while (size < bytes) size *= 2
  return size
}
