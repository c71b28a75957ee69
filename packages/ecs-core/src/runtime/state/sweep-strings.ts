import type { Engine } from '../engine.ts'

/** Drops the interned strings that no component or event holds, so that changing text does not pile up. */
export function sweepStrings({ strings, tables, channels, packer }: Engine): void {
  const marked = new Uint8Array(strings.texts.length)
  let work = 0
  const mark = (codes: ArrayLike<number>, start: number, length: number): void => {
    for (let at = start; at < start + length; at++) marked[codes[at]] = 1
    work += length
  }
  for (const table of [...tables.all, ...tables.copies]) {
    for (const { field, data, list } of table.columns.all) {
      if (field.type !== 'string') continue
      packer.select(table.bits)
      packer.visit((id) =>
        list ? mark(list.items, list.start(id), list.length(id)) : mark(data, id * field.length, field.length),
      )
    }
  }
  for (const { storage, length } of channels.all) {
    for (const { field, data } of storage.all) if (field.type === 'string') mark(data, 0, length * field.length)
  }
  strings.sweep(marked, work)
}
