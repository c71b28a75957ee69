import type { Vector2 } from './matrix.ts'
import type { Place } from './param-reader.ts'
import { Path, type PathData } from './path.ts'

export const MOST_PATHS = 10_000
export const DEEPEST_NESTING = 32

/** The size and depth of a path that holds these children. */
export function measureNest(children: readonly Path[], place: Place): { size: number; depth: number } {
  const size = children.reduce((sum, child) => sum + child.size, 1)
  const depth = children.reduce((deepest, child) => Math.max(deepest, child.depth + 1), 0)
  if (size > MOST_PATHS) place.fail(`consists of more than ${MOST_PATHS} paths, which is the limit.`)
  if (depth > DEEPEST_NESTING) place.fail(`nests more than ${DEEPEST_NESTING} holders, which is the limit.`)
  return { size, depth }
}

/** A sequence or a blend: the sum of its children's displacements, each from its own start time. */
export class HolderPath extends Path {
  readonly type: 'sequence_holder' | 'blend_holder'
  readonly endTime: number = 0
  override readonly size: number
  override readonly depth: number
  readonly children: readonly Path[]
  /** `Infinity` for a child that follows an endless one. */
  readonly startTimes: number[] = []

  constructor(type: HolderPath['type'], children: readonly Path[], place: Place) {
    super()
    const { size, depth } = measureNest(children, place)
    this.type = type
    this.size = size
    this.depth = depth
    this.children = children
    for (const child of children) {
      const start = type === 'sequence_holder' ? this.endTime : 0
      this.startTimes.push(start)
      this.endTime = Math.max(this.endTime, start + child.endTime)
    }
  }

  toJSON(): PathData {
    return { type: this.type, param: this.children.map((child) => child.toJSON()) }
  }

  protected sample(time: number, out: Vector2): void {
    const { children, startTimes } = this
    let x = 0
    let y = 0
    for (let index = 0; index < children.length && startTimes[index] < time; index++) {
      children[index].at(time - startTimes[index], out)
      x += out[0]
      y += out[1]
    }
    out[0] = x
    out[1] = y
  }
}
