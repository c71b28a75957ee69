import { MurmuraError, math } from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'
import { applyMatrix, checkMatrix, type Matrix, multiply, type Vector2 } from './matrix.ts'

/** A path as plain data: the form that trajectory files hold. */
export interface PathData {
  readonly type: string
  readonly param: object
  /** A 2x2 transform of the displacement: where the x axis goes, then where the y axis goes. */
  readonly transform?: readonly number[]
}

/** A path, or data that describes one. */
export type PathLike = Path | PathData

function checkTime(time: number): number {
  if (typeof time === 'number' && !Number.isNaN(time)) return time
  throw new MurmuraError(`The time on a path must be a number of seconds, but got ${show(time)}.`)
}

/** An immutable motion in the plane: a displacement for every time, starting from (0, 0). */
export abstract class Path {
  /** The name of its type, as in a trajectory file. */
  abstract readonly type: string
  /** When it ends, in seconds, or `Infinity`. */
  abstract readonly endTime: number
  /** How many paths it consists of, itself included. */
  readonly size: number = 1
  /** How many levels of holders it has. */
  readonly depth: number = 0

  /** The displacement at a time. Before 0 it is (0, 0), and after the end it stays where it ended. */
  at(time: number, out: Vector2 = [0, 0]): Vector2 {
    if (checkTime(time) > 0) this.sample(Math.min(time, this.endTime), out)
    else out[0] = out[1] = 0
    return out
  }

  /** The share of its limit that is behind it at a time: 0 when it has no limit, and 1 once it has ended. */
  progressAt(time: number): number {
    return checkTime(time) >= this.endTime ? 1 : this.share(Math.max(0, time))
  }

  /** This path with a 2x2 transform applied to its displacement. Its timing stays the same. */
  transformed(matrix: ArrayLike<number>): Path {
    return new TransformedPath(this, checkMatrix('The transform of a path', matrix))
  }

  /** This path turned about its start, from +x towards +y. */
  rotated(degrees: number): Path {
    const cos = math.cosDegrees(checkNumber('The angle of rotated()', degrees))
    const sin = math.sinDegrees(degrees)
    return this.transformed([cos, sin, -sin, cos])
  }

  /** This path stretched about its start. A negative factor mirrors it. */
  scaled(x: number, y: number = x): Path {
    return this.transformed([x, 0, 0, y])
  }

  /** The path in the form of a trajectory file. */
  abstract toJSON(): PathData

  /** Writes the displacement at a time from 0 to `endTime`. */
  protected abstract sample(time: number, out: Vector2): void

  /** The progress at a time before `endTime`. */
  protected share(_time: number): number {
    return 0
  }
}

export class TransformedPath extends Path {
  readonly type: string
  readonly endTime: number
  override readonly size: number
  override readonly depth: number
  /** Never itself a transformed path. */
  readonly inner: Path
  readonly matrix: Matrix

  constructor(path: Path, matrix: Matrix) {
    super()
    this.inner = path instanceof TransformedPath ? path.inner : path
    this.matrix = path instanceof TransformedPath ? multiply(matrix, path.matrix) : matrix
    this.type = path.type
    this.endTime = path.endTime
    this.size = path.size
    this.depth = path.depth
  }

  toJSON(): PathData {
    return { ...this.inner.toJSON(), transform: [...this.matrix] }
  }

  protected sample(time: number, out: Vector2): void {
    applyMatrix(this.matrix, this.inner.at(time, out))
  }

  protected override share(time: number): number {
    return this.inner.progressAt(time)
  }
}
