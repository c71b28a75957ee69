import type { Entity } from '@murmura/ecs-core'

/**
 * A column of Rapier's handles, for loops that must make no garbage. A handle is no integer, so one that is read from a
 * typed array is boxed anew for each call into Rapier. These are boxed once.
 */
export class BoxedHandles {
  /** With `undefined` among them, the engine does not unbox the numbers. */
  private readonly boxed: (number | undefined)[] = [undefined]
  /** The same numbers, since comparing a boxed one would unbox it. */
  private readonly copies: Float64Array
  private readonly column: Float64Array

  constructor(column: Float64Array) {
    this.column = column
    this.copies = new Float64Array(column.length)
  }

  of(id: Entity): number {
    if (id >= this.boxed.length || this.copies[id] !== this.column[id]) this.box(id)
    return this.boxed[id] as number
  }

  private box(id: Entity): void {
    while (this.boxed.length <= id) this.boxed.push(0)
    this.boxed[id] = this.copies[id] = this.column[id]
  }
}
