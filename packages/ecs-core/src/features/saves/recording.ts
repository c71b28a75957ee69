import type { InputChange } from '../input.ts'
import { corrupt } from './container.ts'
import { InputCodec } from './input-codec.ts'
import type { FirstRecording, Save, SavedRecording } from './saved-state.ts'
import { TickLog } from './tick-log.ts'

/** The most ticks between two hashes of a recording, so that a small file cannot ask for an endless run. @internal */
export const MAX_HASH_GAP = 3600
const HALF_HASH = 8

/** A run: where it starts, and what happened on each tick. */
export class Recording {
  readonly start: Save
  lastTick: number
  /** The hash on reaching some of the ticks, as two halves. */
  readonly hashes: TickLog
  /** The ticks that threw an error. */
  readonly failures: TickLog
  /** What was fed in before each tick that had input. */
  private readonly inputs: TickLog
  private readonly codec: InputCodec

  constructor({
    start,
    lastTick,
    inputs,
    texts,
    hashes,
    failures,
  }: Pick<SavedRecording, 'start'> & Partial<SavedRecording>) {
    this.start = start
    this.lastTick = lastTick ?? start.state.tick
    this.inputs = new TickLog(inputs)
    this.codec = new InputCodec(texts)
    this.hashes = new TickLog(hashes)
    this.failures = new TickLog(failures)
  }

  static fromFirstFormat({ start, lastTick, inputs, hashes }: FirstRecording): Recording {
    const recording = new Recording({ start, lastTick })
    const inOrder = <Value>(byTick: Map<number, Value>): [number, Value][] =>
      [...byTick].sort(([left], [right]) => left - right)
    for (const [tick, changes] of inOrder(inputs)) recording.putInput(tick, changes)
    for (const [tick, hash] of inOrder(hashes)) recording.putHash(tick, hash)
    return recording
  }

  get saved(): SavedRecording {
    const { start, lastTick, inputs, codec, hashes, failures } = this
    return { start, lastTick, inputs: inputs.saved, texts: codec.texts, hashes: hashes.saved, failures: failures.saved }
  }

  inputAt(tick: number): InputChange[] {
    const numbers = this.inputs.get(tick)
    return numbers === undefined ? [] : this.codec.decode(numbers)
  }

  hashAt(tick: number): string | undefined {
    const halves = this.hashes.get(tick)
    return halves && Array.from(halves, (half) => half.toString(16).padStart(HALF_HASH, '0')).join('')
  }

  putInput(tick: number, changes: readonly InputChange[]): void {
    this.inputs.put(tick, this.codec.encode(changes))
  }

  putHash(tick: number, hash: string): void {
    this.hashes.put(
      tick,
      [hash.slice(0, HALF_HASH), hash.slice(HALF_HASH)].map((half) => Number.parseInt(half, 16)),
    )
  }

  /** Takes back all that came after reaching a tick. */
  rewind(tick: number): void {
    this.lastTick = tick
    this.inputs.dropFrom(tick)
    this.failures.dropFrom(tick)
    this.hashes.dropFrom(tick + 1)
  }

  /** How many changes of input it has. It throws if any is not valid. */
  countInputs(): number {
    return this.inputs.saved.ticks.reduce((sum, tick) => sum + this.inputAt(tick).length, 0)
  }

  /** Refuses one from a file whose parts do not fit together. */
  check(): void {
    const { start, lastTick, inputs, hashes, failures } = this
    const within = (tick: number): boolean => tick >= start.state.tick && tick <= lastTick
    const isHashed =
      lastTick - (hashes.lastTick ?? -Infinity) <= MAX_HASH_GAP &&
      lastTick - start.state.tick <= hashes.size * MAX_HASH_GAP &&
      hashes.saved.ends.every((end, at) => end === 2 * (at + 1))
    if (!isHashed || ![inputs, hashes, failures].every((log) => log.saved.ticks.every(within)))
      throw corrupt('its inputs and hashes do not match its length')
    this.countInputs()
  }
}
