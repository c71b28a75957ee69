import type { Memory } from '../memory/memory.ts'
import type { Column, ColumnContext } from './column.ts'
import type { Strings } from './strings.ts'

/** A column and the value that new rows get in it. */
export type StampEntry = readonly [column: Column, value: unknown]

/**
 * Writes the same values into any row, through views of the whole memory. Values are grouped by width, so each loop
 * sees one kind of array, whatever the fields are.
 */
export class Stamp {
  private readonly memory: Memory
  private readonly bytes: Uint8Array
  private readonly halves: Uint16Array
  private readonly words: Int32Array
  /** Triples of first index, items per row, and bit pattern. A 64-bit value is two words. */
  private readonly byteSlots: Uint32Array
  private readonly halfSlots: Uint32Array
  private readonly wordSlots: Int32Array
  /** Lists and entity ids, which cannot be reduced to fixed bits. */
  private readonly perRow: StampEntry[] = []
  /** The strings, each with its place in `wordSlots`. A stamp may be used only once, so it does not keep them alive. */
  private readonly texts: [at: number, text: string][] = []
  private readonly strings: Strings
  private sweeps: number

  constructor({ arena: { memory }, strings }: ColumnContext, entries: readonly StampEntry[]) {
    const slots: Record<number, number[]> = { 1: [], 2: [], 4: [] }
    for (const [column, value] of entries) {
      const { field, data } = column
      const items = field.shape === 'single' ? [value] : Array.from(value as ArrayLike<unknown>)
      if (field.shape === 'list' || (field.type === 'entity' && items.some(Boolean))) {
        this.perRow.push([column, value])
        continue
      }
      if (field.type === 'string') {
        for (const [index, text] of items.entries())
          if (text !== '') this.texts.push([slots[4].length + index * 3 + 2, text as string])
      }
      const row = data.slice(0, field.length)
      row.set(items.map((item) => column.encode(item)))
      const width = Math.min(data.BYTES_PER_ELEMENT, 4)
      const buffer = row.buffer as ArrayBuffer
      const patterns =
        width === 1 ? new Uint8Array(buffer) : width === 2 ? new Uint16Array(buffer) : new Int32Array(buffer)
      patterns.forEach((pattern, index) => {
        slots[width].push(data.byteOffset / width + index, patterns.length, pattern)
      })
    }
    this.byteSlots = Uint32Array.from(slots[1])
    this.halfSlots = Uint32Array.from(slots[2])
    this.wordSlots = Int32Array.from(slots[4])
    this.strings = strings
    this.sweeps = strings.sweeps
    this.memory = memory
    this.bytes = memory.whole(Uint8Array)
    this.halves = memory.whole(Uint16Array)
    this.words = memory.whole(Int32Array)
  }

  /** Throws if `press` would. */
  check(): void {
    for (const [column, value] of this.perRow) if (column.isReference) column.check(value)
  }

  press(row: number): void {
    if (this.sweeps !== this.strings.sweeps) this.internAgain()
    const { wordSlots, halfSlots, byteSlots, perRow, words } = this
    for (let at = 0; at < wordSlots.length; at += 3) words[wordSlots[at] + row * wordSlots[at + 1]] = wordSlots[at + 2]
    for (let at = 0; at < halfSlots.length; at += 3)
      this.halves[halfSlots[at] + row * halfSlots[at + 1]] = halfSlots[at + 2]
    for (let at = 0; at < byteSlots.length; at += 3)
      this.bytes[byteSlots[at] + row * byteSlots[at + 1]] = byteSlots[at + 2]
    for (let at = 0; at < perRow.length; at++) perRow[at][0].write(row, perRow[at][1])
  }

  /** Column by column, so that the cache misses of scattered rows overlap. The rows must ascend. */
  pressMany(rows: Uint32Array): void {
    if (this.sweeps !== this.strings.sweeps) this.internAgain()
    const { bits } = this.memory
    const groups = this.memory.groupRows(rows)
    const scatter = (slots: Int32Array | Uint32Array, width: number): void => {
      for (let at = 0; at < slots.length; at += 3) {
        bits.scatter(slots[at] * width, slots[at + 1] * width, width, slots[at + 2], groups)
      }
    }
    scatter(this.wordSlots, 4)
    scatter(this.halfSlots, 2)
    scatter(this.byteSlots, 1)
    for (const [column, value] of this.perRow) for (const row of rows) column.write(row, value)
  }

  private internAgain(): void {
    this.sweeps = this.strings.sweeps
    for (const [at, text] of this.texts) this.wordSlots[at] = this.strings.intern(text)
  }
}

/** The entries that give each column its value in `values`, or its default. */
export function stampEntries(columns: readonly Column[], values: Readonly<Record<string, unknown>> = {}): StampEntry[] {
  return columns.map((column) => [
    column,
    (Object.hasOwn(values, column.name) ? values[column.name] : undefined) ?? column.field.initial,
  ])
}
