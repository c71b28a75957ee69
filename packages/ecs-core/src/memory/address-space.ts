import { MurmuraError, messageOf } from '../base/errors.ts'

export const PAGE = 65_536
/** All that 32-bit addresses reach. */
export const MOST_BYTES = 2 ** 32
const FEWEST_PAGES = 256

/** A shared memory with the most pages that it can grow to. */
export interface AddressSpace {
  readonly wasm: WebAssembly.Memory
  readonly maxPages: number
}

/** A shared memory reserves its maximum at once, which some hosts refuse. Then half is asked for, and so on. */
export function reserveAddressSpace(bytes: number): AddressSpace {
  for (let maxPages = Math.ceil(bytes / PAGE); ; maxPages >>>= 1) {
    try {
      return { wasm: new WebAssembly.Memory({ initial: 1, maximum: maxPages, shared: true }), maxPages }
    } catch (error) {
      if (maxPages > FEWEST_PAGES) continue
      throw new MurmuraError(
        `This host gives no shared WebAssembly memory for a world, not even ${sizeOf(maxPages)} (${messageOf(error)}). ` +
          'Dispose the worlds that you are done with, or give each a smaller "maxMemory". ' +
          'Under "ulimit -v", raise the limit, or run Node with --disable-wasm-trap-handler.',
        { cause: error },
      )
    }
  }
}

/** A number of pages as messages give it. */
export function sizeOf(pages: number): string {
  return pages % 16_384 === 0 ? `${pages / 16_384} GiB` : `${Math.round(pages / 16)} MiB`
}
