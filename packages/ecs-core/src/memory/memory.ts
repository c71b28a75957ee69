import { getOrMake } from '../base/containers.ts'
import { MurmuraError } from '../base/errors.ts'
import type { ArrayType, NumberArray } from '../base/plain-data.ts'
import bitsKernel, { type Exports as BitsKernel } from '../generated/bits.generated.ts'
import { MOST_BYTES, PAGE, reserveAddressSpace, sizeOf } from './address-space.ts'
import type { Crew } from './threads/crew.ts'
import type { JobSource, Run } from './threads/protocol.ts'

/** A compiled kernel module, as the build embeds it. */
export interface KernelSource<Exports = unknown> {
  readonly name: string
  readonly base64: string
  /** Never there: it carries the types of the kernel's functions. */
  readonly exports?: Exports
}

/**
 * A kernel function `(start, end, table, worker)` that may be split: it is called on parts of `[start, end)`, possibly
 * on several threads at once, and must give the same result however the range is cut. `table` is the address of its
 * arguments; `worker` is below `Memory.threads` and picks private scratch space.
 */
export type Job = (start: number, end: number, table: number) => void

const CACHE_LINE = 64
const FEWEST_PREFETCHED = 16
const compiled = new WeakMap<KernelSource, WebAssembly.Module>()

function compile(source: KernelSource): WebAssembly.Module {
  const bytes = (): Uint8Array<ArrayBuffer> =>
    Uint8Array.from(atob(source.base64), (character) => character.charCodeAt(0))
  return getOrMake(compiled, source, () => new WebAssembly.Module(bytes()))
}

/** One world's shared WebAssembly memory. Allocations are never moved or freed, so views and addresses stay valid. */
export class Memory {
  readonly wasm: WebAssembly.Memory
  /** The workers, if there are any. They are there before any plugin or system is set up. */
  crew: Crew | undefined = undefined
  /** Why there are fewer threads than were asked for. */
  threadsNote: string | undefined = undefined
  readonly bits: BitsKernel
  /** The whole memory as of the last allocation. */
  buffer: ArrayBufferLike
  /** Bytes handed out so far. Address 0 is never one of them. */
  used = CACHE_LINE
  /** Every `buffer` so far. */
  private readonly buffers: Set<ArrayBufferLike>
  private readonly askedPages: number
  private readonly maxPages: number
  private stagedIds: Uint32Array = new Uint32Array(0)
  private rowGroups: Uint32Array = new Uint32Array(0)
  private readonly instances = new Map<KernelSource, WebAssembly.Exports>()

  constructor(maxBytes = MOST_BYTES) {
    const { wasm, maxPages } = reserveAddressSpace(maxBytes)
    this.wasm = wasm
    this.askedPages = Math.ceil(maxBytes / PAGE)
    this.maxPages = maxPages
    this.buffer = wasm.buffer
    this.buffers = new Set([wasm.buffer])
    this.bits = this.kernel(bitsKernel)
  }

  /** How many threads may run a job at once. */
  get threads(): number {
    return this.crew?.threads ?? 1
  }

  /** Reserves zeroed bytes at a cache-line boundary and returns their address. `purpose` names them in errors. */
  reserve(bytes: number, purpose: string): number {
    const address = this.used
    // An odd number of cache lines keeps equal-sized columns out of each other's cache sets.
    const lines = Math.ceil(bytes / CACHE_LINE) + 1
    const end = address + (lines % 2 === 0 ? lines + 1 : lines) * CACHE_LINE
    if (end > this.buffer.byteLength) this.grow(end, purpose)
    this.used = end
    return address
  }

  /** A zeroed typed array in this memory. Its `byteOffset` is its address for kernels. */
  allocate<A extends NumberArray>(type: ArrayType<A>, length: number, purpose: string): A {
    const address = this.reserve(length * type.BYTES_PER_ELEMENT, purpose)
    return new type(this.buffer, address, length)
  }

  /** Makes something that allocates several times and writes nothing. If it throws, the memory is free again. */
  allOrNothing<Made>(make: () => Made): Made {
    const { used } = this
    try {
      return make()
    } catch (error) {
      this.used = used
      throw error
    }
  }

  /** A view of everything allocated so far. */
  whole<A extends NumberArray>(type: ArrayType<A>): A {
    return new type(this.buffer, 0, this.buffer.byteLength / type.BYTES_PER_ELEMENT)
  }

  /** `array` if it holds `length` items, else a new, zeroed one at least twice its size. */
  atLeast<A extends NumberArray>(array: A, length: number, purpose: string): A {
    if (array.length >= length) return array
    return this.allocate(array.constructor as ArrayType<A>, Math.max(length, array.length * 2), purpose)
  }

  /** Where kernels can read a list of ids. One from outside this memory is copied, and lasts until the next call. */
  addressOf(ids: Uint32Array): number {
    if (this.buffers.has(ids.buffer)) return ids.byteOffset
    this.stagedIds = this.atLeast(this.stagedIds, ids.length, 'a list of ids')
    this.stagedIds.set(ids)
    return this.stagedIds.byteOffset
  }

  /** Groups ascending ids for `bits.scatter`, and returns the address of the groups, which last until the next call. */
  groupRows(ids: Uint32Array): number {
    this.rowGroups = this.atLeast(this.rowGroups, 4 + ids.length + (ids.length >>> 2), 'a list of ids')
    this.bits.groupRows(this.addressOf(ids), ids.length, this.rowGroups.byteOffset)
    return this.rowGroups.byteOffset
  }

  /** Brings scattered rows into the cache. Their misses overlap here, as they cannot in a loop that does real work. */
  prefetch(columns: readonly NumberArray[], ids: Uint32Array): void {
    if (ids.length < FEWEST_PREFETCHED) return
    const address = this.addressOf(ids)
    for (const column of columns) this.bits.touchRows(column.byteOffset, column.BYTES_PER_ELEMENT, address, ids.length)
  }

  /** The exports of a kernel module, instantiated on this memory. */
  kernel<Exports>(source: KernelSource<Exports>): Exports {
    let exports = this.instances.get(source)
    if (exports === undefined) {
      exports = new WebAssembly.Instance(compile(source), { env: { memory: this.wasm } }).exports
      this.instances.set(source, exports)
    }
    return exports as Exports
  }

  /** One export of a kernel as a job. `grain` is the shortest range that is worth handing to another thread. */
  job<Exports>(source: KernelSource<Exports>, name: keyof Exports & string, grain: number): Job {
    return this.split({ module: compile(source), name }, this.kernel(source)[name] as Run, grain).job
  }

  /** A job that the main thread runs as `local`, and workers make from `source`. */
  split(source: JobSource, local: Run, grain: number): { job: Job; loaded?: Promise<string> } {
    const { crew } = this
    if (crew === undefined) return { job: (start, end, table) => local(start, end, table, 0) }
    const shared = crew.share(source)
    return { job: (start, end, table) => crew.run(shared, local, start, end, table, grain), loaded: shared.loaded }
  }

  private grow(end: number, purpose: string): void {
    const pages = this.buffer.byteLength / PAGE
    const needed = Math.ceil(end / PAGE)
    const { maxPages, askedPages } = this
    const fix = 'Lower the "capacity" option of createWorld, or use fewer or narrower fields.'
    if (needed > maxPages) {
      const limit = maxPages < askedPages ? ' That is all that this host would give.' : ''
      const raise = maxPages === askedPages && maxPages * PAGE < MOST_BYTES ? ' Or raise "maxMemory".' : ''
      throw new MurmuraError(`The world's ${sizeOf(maxPages)} of memory cannot hold ${purpose}.${limit} ${fix}${raise}`)
    }
    const growTo = (wanted: number): boolean => {
      try {
        return this.wasm.grow(wanted - pages) > 0
      } catch {
        return false
      }
    }
    if (!growTo(Math.min(maxPages, Math.max(needed, pages * 2))) && !growTo(needed)) {
      throw new MurmuraError(`This host will not give the ${sizeOf(needed)} of memory needed for ${purpose}. ${fix}`)
    }
    this.buffer = this.wasm.buffer
    this.buffers.add(this.buffer)
  }
}
