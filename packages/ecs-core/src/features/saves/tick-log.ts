import { grown } from '../../base/containers.ts'
import { countBelow } from '../../base/sorted.ts'
import { corrupt } from './container.ts'
import type { SavedLog } from './saved-state.ts'

function withRoom(array: Float64Array, length: number): Float64Array {
  return length <= array.length ? array : grown(array, Math.max(256, length * 2))
}

/** Some numbers for each of some ticks. It is all typed arrays, so hours of it cost the collector nothing. */
export class TickLog {
  /** How many ticks have an entry. */
  size: number
  private ticks: Float64Array
  private ends: Float64Array
  private numbers: Float64Array

  constructor(saved?: SavedLog) {
    const none = new Float64Array(0)
    const { ticks = none, ends = none, numbers = none } = saved ?? {}
    const isSound =
      ticks.length === ends.length &&
      (ends.at(-1) ?? 0) === numbers.length &&
      ticks.every((tick, at) => Number.isSafeInteger(tick) && tick > (ticks[at - 1] ?? -1)) &&
      ends.every((end, at) => Number.isInteger(end) && end >= (ends[at - 1] ?? 0))
    if (!isSound) throw corrupt('its ticks are out of order')
    this.size = ticks.length
    this.ticks = ticks
    this.ends = ends
    this.numbers = numbers
  }

  get saved(): SavedLog {
    const { ticks, ends, numbers, size } = this
    return {
      ticks: ticks.subarray(0, size),
      ends: ends.subarray(0, size),
      numbers: numbers.subarray(0, this.start(size)),
    }
  }

  get lastTick(): number | undefined {
    return this.ticks[this.size - 1]
  }

  get(tick: number): Float64Array | undefined {
    const at = countBelow(this.ticks, tick, this.size)
    return at < this.size && this.ticks[at] === tick ? this.numbers.subarray(this.start(at), this.ends[at]) : undefined
  }

  /** Makes a tick the last, with these numbers. */
  put(tick: number, numbers: readonly number[]): void {
    this.dropFrom(tick)
    const start = this.start(this.size)
    this.ticks = withRoom(this.ticks, this.size + 1)
    this.ends = withRoom(this.ends, this.size + 1)
    this.numbers = withRoom(this.numbers, start + numbers.length)
    this.numbers.set(numbers, start)
    this.ticks[this.size] = tick
    this.ends[this.size++] = start + numbers.length
  }

  dropFrom(tick: number): void {
    this.size = countBelow(this.ticks, tick, this.size)
  }

  private start(entry: number): number {
    return entry === 0 ? 0 : this.ends[entry - 1]
  }
}
