// What the main thread and the workers share. Workers load this file, so it imports nothing.

/** Slots of the control block, an Int32Array. The busy ones have a cache line each. */
export const Control = {
  /** The chunks that are left: a serial number, then the first and the end chunk, 8 bits each. */
  ticket: 0,
  done: 16,
  /** How many jobs have been sent. A worker that lacks one goes back to its messages. */
  defined: 32,
  job: 33,
  start: 34,
  end: 35,
  chunks: 36,
  table: 37,
  pages: 38,
  /** 0, or 1 plus the length of the message in `Start.failure`. */
  failure: 39,
  length: 48,
} as const

export const MAX_CHUNKS = 255

/** The first message to a worker. */
export interface Start {
  readonly memory: WebAssembly.Memory
  readonly control: Int32Array
  readonly failure: Uint16Array
  readonly worker: number
}

/** Typed arrays by store and field name. */
export type SharedStores = Readonly<Record<string, Readonly<Record<string, ArrayBufferView>>>>

/** A user's function and what it works on. */
export interface RangeJobSource {
  readonly url: string
  readonly stores: SharedStores
  readonly members: Int32Array
  /** dt, tick and time, then the system's own values. */
  readonly numbers: Float64Array
}

/** Every later message: the next job. */
export type JobSource = { readonly module: WebAssembly.Module; readonly name: string } | RangeJobSource

/** A worker's answer to each message: empty, or what went wrong. */
export type Reply = string

/** One chunk of a job. */
export type Run = (start: number, end: number, table: number, worker: number) => void

/** Whether a ticket has chunks left. */
export function hasChunks(ticket: number): boolean {
  return ((ticket >> 8) & 255) < (ticket & 255)
}

/**
 * Takes the first or the last chunk of a ticket, and returns its number, or -1 if another thread was quicker. The main
 * thread works from the front and workers from the back, so that each tends to meet the same data in every job.
 */
export function claim(control: Int32Array, ticket: number, fromFront: boolean): number {
  if (Atomics.compareExchange(control, Control.ticket, ticket, fromFront ? ticket + 256 : ticket - 1) !== ticket)
    return -1
  return fromFront ? (ticket >> 8) & 255 : (ticket & 255) - 1
}

/** Runs a claimed chunk of the current job. */
export function runChunk(control: Int32Array, run: Run, chunk: number, worker: number): void {
  const start = control[Control.start]
  const share = (control[Control.end] - start) / control[Control.chunks]
  const end = chunk + 1 === control[Control.chunks] ? control[Control.end] : start + Math.floor((chunk + 1) * share)
  run(start + Math.floor(chunk * share), end, control[Control.table], worker)
}
