import type { Memory } from './memory.ts'

const CHUNK_BYTES = 65_536

/** Blocks of 2ⁿ bytes in a world's memory, for lists. Addresses are not state: snapshots hold lists by content. */
export class Arena {
  readonly memory: Memory
  private readonly freeBlocks: number[][] = Array.from({ length: 33 }, () => [])

  constructor(memory: Memory) {
    this.memory = memory
  }

  /** The size class (log₂ of the size) of the smallest block that holds `bytes`. */
  static classOf(bytes: number): number {
    return bytes <= 16 ? 4 : 32 - Math.clz32(bytes - 1)
  }

  allocate(sizeClass: number): number {
    const free = this.freeBlocks[sizeClass]
    if (free.length === 0) {
      const blockBytes = (1 << (sizeClass - 2)) * 4
      const chunkBytes = Math.max(CHUNK_BYTES, blockBytes)
      const chunk = this.memory.reserve(chunkBytes, 'the items of list fields')
      for (let offset = chunkBytes - blockBytes; offset >= 0; offset -= blockBytes) free.push(chunk + offset)
    }
    return free.pop() as number
  }

  free(address: number, sizeClass: number): void {
    this.freeBlocks[sizeClass].push(address)
  }
}
