import { cloneData, sameData } from '../../base/plain-data.ts'

/** One piece of plain-data state. */
export interface Cell {
  readonly value: object
  /** `undefined` while the value has come from a restore and nobody has asked for it yet. */
  initial: object | undefined
  /** Made at first use, so it counts as absent while it equals `initial`: merely reading must not change a hash. */
  lazy: boolean
}

/** All of a world's plain-data state by key: resources, locals, random streams and input. */
export class Cells {
  readonly byKey = new Map<string, Cell>()
  /** State that its owner keeps in another form, and packs for each capture. After a restore it takes it from `byKey`. */
  readonly packed = new Map<string, () => object>()

  /** The state under a key, which starts as a copy of `initial`. The object is the same for the life of the world. */
  open<State extends object>(key: string, initial: State, lazy: boolean): State {
    const cell = this.byKey.get(key)
    if (cell?.initial !== undefined) return cell.value as State
    const copy = cloneData(initial, key)
    const value = cell?.value ?? cloneData(initial, key)
    this.byKey.set(key, { value, initial: copy, lazy })
    return value as State
  }

  /** Copies of the cells that count, by key. `previous` is recycled. */
  capture(previous: ReadonlyMap<string, object>): Map<string, object> {
    const captured = new Map<string, object>()
    for (const [key, { value, initial, lazy }] of this.byKey) {
      if (!lazy || !sameData(value, initial)) captured.set(key, cloneData(value, key, previous.get(key)))
    }
    for (const [key, pack] of this.packed) captured.set(key, pack())
    return captured
  }

  /** Restores every cell in place. One that was not captured goes back to its initial value. */
  restore(captured: ReadonlyMap<string, object>): void {
    for (const [key, { value, initial }] of this.byKey) {
      if (initial === undefined) this.byKey.delete(key)
      else cloneData(captured.get(key) ?? initial, key, value)
    }
    for (const [key, value] of captured) {
      if (!this.byKey.has(key)) this.byKey.set(key, { value: cloneData(value, key), initial: undefined, lazy: false })
    }
  }
}
