import type { Query } from '../api/query.ts'
import type { World } from '../api/world.ts'
import type { ArrayType, NumberArray } from '../base/plain-data.ts'
import type { Job, KernelSource } from '../memory/memory.ts'
import { engineOf } from '../runtime/facade.ts'
import type { BitsetQuery } from '../storage/query/query.ts'

/** A world's memory, which holds its columns and which kernels run on. Nothing in it is ever moved or freed. */
export interface KitMemory {
  /** How many threads may run a job at once. */
  readonly threads: number
  /** A zeroed array that kernels can reach. It is not saved. `purpose` names it in errors. */
  allocate<A extends NumberArray>(type: ArrayType<A>, length: number, purpose: string): A
  /** A kernel's functions, to call on this thread. */
  kernel<Exports>(source: KernelSource<Exports>): Exports
  /** One of them as a job for all threads. `grain` is the shortest range that is worth handing to another. */
  job<Exports>(source: KernelSource<Exports>, name: keyof Exports & string, grain: number): Job
}

/** What the author of a package needs of a world, beyond `World`. */
export interface Kit {
  readonly memory: KitMemory
  /** How many 32-bit words of a bitset are in use. It grows with the world, so read it on each tick. */
  readonly words: number
  /** A query's members as they are now: entity `e` is bit `e % 32` of word `e >> 5`. Do not write to it. */
  bits(query: Query): Int32Array
}

/** The kit of a world. Fetch it in a system's set-up. */
export function kitOf(world: World): Kit {
  const { memory, bitsets } = engineOf(world)
  return {
    memory,
    get words(): number {
      return bitsets.words
    },
    bits: (query) => (query as BitsetQuery).bits(),
  }
}
