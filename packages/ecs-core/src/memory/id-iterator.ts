class IdIterator implements IterableIterator<number> {
  private readonly ids: Uint32Array
  private position = 0

  constructor(ids: Uint32Array) {
    this.ids = ids
  }

  // One result literal, so that the compiler removes the object.
  next(): IteratorResult<number> {
    const { ids, position } = this
    const done = position >= ids.length
    this.position = position + 1
    return { value: done ? 0 : ids[position], done } as IteratorResult<number>
  }

  [Symbol.iterator](): this {
    return this
  }
}

const ITERATOR: PropertyDescriptor = {
  value(this: Uint32Array): IdIterator {
    return new IdIterator(this)
  },
}

/**
 * Makes `for (const id of ids)` as fast as an indexed loop. V8's own iterator for typed arrays takes up to three times
 * as long, and longer still in a loop that was compiled while it ran, as the long loops of systems are.
 */
export function withFastIterator(ids: Uint32Array): Uint32Array {
  return Object.defineProperty(ids, Symbol.iterator, ITERATOR)
}
