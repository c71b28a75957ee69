import { NONE } from './program.ts'

/** Where each number of a thread is in its record. NaN stands for a value that has not been set. */
export const Thread = {
  /** The next instruction, or `NONE` once the commands have run out. */
  address: 0,
  clock: 1,
  previousDirection: 2,
  previousSpeed: 3,
  /** Of the last shot, for a bullet that is used as a command. */
  shotDirection: 4,
  shotSpeed: 5,
  /** Where on the stack the parameters in force begin, and how many there are. */
  parameters: 6,
  parameterCount: 7,
  /** A `Change` for each of the numbers in `Motion`. */
  changes: 8,
  length: 24,
} as const

/** The numbers that move an object, in BulletML's own units. */
export const Motion = { direction: 0, speed: 1, extraX: 2, extraY: 3, length: 4 } as const

/** A change of one number over some frames. It is active unless its end is NaN. */
export const Change = { start: 0, end: 1, from: 2, to: 3, length: 4 } as const

/** Where in `records` the change of one of the numbers in `Motion` is, for the thread at `thread`. */
export function changeAt(thread: number, slot: number): number {
  return thread + Thread.changes + slot * Change.length
}

/** Makes the record at `thread` that of a thread about to start. */
export function startThread(records: Float64Array, thread: number, address: number, parameterCount: number): void {
  for (let index = 0; index < Thread.length; index++) records[thread + index] = Number.NaN
  records[thread + Thread.address] = address
  records[thread + Thread.parameters] = 0
  records[thread + Thread.parameterCount] = parameterCount
}

/** Brings `motion` to where a thread's changes have it in this frame, and clears those that are over. */
export function applyChanges(records: Float64Array, thread: number, now: number, motion: Float64Array): void {
  for (let slot = 0; slot < Motion.length; slot++) {
    const change = changeAt(thread, slot)
    const start = records[change + Change.start]
    const end = records[change + Change.end]
    const from = records[change + Change.from]
    const to = records[change + Change.to]
    if (now < end) motion[slot] = from + ((to - from) / (end - start)) * (now - start)
    else if (now >= end) {
      motion[slot] = to
      records[change + Change.end] = Number.NaN
    }
  }
}

/** Whether a thread has neither commands nor changes left. */
export function isOver(records: Float64Array, thread: number): boolean {
  for (let slot = 0; slot < Motion.length; slot++)
    if (!Number.isNaN(records[changeAt(thread, slot) + Change.end])) return false
  return records[thread + Thread.address] === NONE
}
