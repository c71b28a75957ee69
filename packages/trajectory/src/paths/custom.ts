import { show } from '@murmura/ecs-core/base'
import { measureNest } from './holders.ts'
import type { Vector2 } from './matrix.ts'
import type { Place } from './param-reader.ts'
import { Path, type PathData, type PathLike } from './path.ts'

/** The motion of a custom path, as a function of time alone. */
export interface CustomMotion {
  /** When it ends, in seconds. Without it, it never ends. */
  readonly endTime?: number
  /** Writes where it is at a time from 0 to `endTime`. What it writes for time 0 is taken as the start. */
  at(time: number, out: Vector2): void
  /** From 0 to 1. By default, the share of `endTime` that has passed. */
  progress?(time: number): number
}

/** What `pathType` needs to know. */
export interface PathTypeOptions<Param> {
  /** Says what is wrong with a `param`, or returns nothing if it is fine. */
  validate?(param: Param): string | undefined
  /**
   * Makes the motion. `child` turns a value of `param` into a path, for a new kind of holder. Returning a path made
   * of built-in types keeps the type on the SIMD path.
   */
  create(param: Param, child: (path: PathLike) => Path): CustomMotion
}

export class CustomPath extends Path {
  readonly type: string
  readonly endTime: number
  override readonly size: number
  override readonly depth: number
  readonly motion: CustomMotion | Path
  private readonly param: object
  private readonly start: Vector2 = [0, 0]

  constructor(data: PathData, motion: CustomMotion | Path, children: readonly Path[], place: Place) {
    super()
    if (typeof motion?.at !== 'function') {
      place.fail(
        `has the type ${show(data.type)}, whose create() must return a path or { at }, but gave ${show(motion)}.`,
      )
    }
    const { size, depth } = measureNest(motion instanceof Path ? [motion] : children, place)
    this.type = data.type
    this.param = data.param
    this.size = size
    this.depth = depth
    this.motion = motion
    this.endTime = motion.endTime ?? Infinity
    if (typeof this.endTime !== 'number' || !(this.endTime >= 0)) {
      place.fail(`has the type ${show(data.type)}, whose endTime must be at least 0, but is ${show(this.endTime)}.`)
    }
    motion.at(0, this.start)
  }

  toJSON(): PathData {
    return { type: this.type, param: this.param }
  }

  protected sample(time: number, out: Vector2): void {
    out[0] = out[1] = 0
    this.motion.at(time, out)
    out[0] -= this.start[0]
    out[1] -= this.start[1]
  }

  protected override share(time: number): number {
    const { motion } = this
    if (motion instanceof Path) return motion.progressAt(time)
    return motion.progress ? motion.progress(time) : time / this.endTime
  }
}
