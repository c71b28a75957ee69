import { MurmuraError } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { BasicPath } from '../paths/basic-path.ts'
import type { BezierOptions } from '../paths/bezier.ts'
import type { CircleOptions } from '../paths/circle.ts'
import { CustomPath } from '../paths/custom.ts'
import { HolderPath } from '../paths/holders.ts'
import type { LinearOptions } from '../paths/linear.ts'
import { applyMatrix, checkMatrix, IDENTITY, type Matrix, multiply, type Vector2 } from '../paths/matrix.ts'
import { ParamReader, Place } from '../paths/param-reader.ts'
import { Path, TransformedPath } from '../paths/path.ts'
import { finished } from '../paths/read-path.ts'
import type { VelaccelOptions } from '../paths/velaccel.ts'

/** The values of a running basic path that can be changed. */
export type LiveChanges = Partial<LinearOptions | CircleOptions | VelaccelOptions | Omit<BezierOptions, 'points'>>

/** A path that is being played: a whole player, or a child of one of its holders. */
export interface PlayingPath {
  /** Its latest definition, without live changes. */
  readonly path: Path
  /** Seconds since it started. It stops at the end. */
  readonly time: number
  /** When it ends, live changes included, or `Infinity`. */
  readonly endTime: number
  readonly ended: boolean
  /** From 0 to 1. It is 0 without a limit, and for a holder that has not ended. */
  readonly progress: number
  /** The index of the child that a sequence is running. After the end it stays on the last. */
  readonly current: number
  /** The embedded transform. */
  readonly transform: Matrix
  /** A child of a holder, counted from 0. */
  child(index: number): PlayingPath
  /** Maps all later movement through a 2x2 matrix. It survives `reset` and `redefine`. */
  setTransform(matrix: ArrayLike<number>): void
  /** Changes values of a basic path as it runs. Its position and all that is not named carry on. */
  change(changes: LiveChanges): void
  /** Calls `listener` in each update that reaches the end. Returns a function that removes it. */
  onEnded(listener: () => void): () => void
}

/** Sixty steps of 1/60 may add up to just under 1. An end that is this near, as a share of its time, is reached. */
export const END_TOLERANCE = 1e-10

const NO_LISTENERS: readonly (() => void)[] = []

/** The state of one node of a playing path. Its children's objects are reused when it is loaded again. */
export class Run implements PlayingPath {
  path!: Path
  ended = false
  current = 0
  transform = IDENTITY
  /** The movement of the last `advance`. */
  readonly step: Vector2 = [0, 0]
  private children: Run[] = []
  private childCount = 0
  private listeners = NO_LISTENERS
  private unannounced = false
  /** The definition without its wrappers. See `unwrap`. */
  private shape!: Path
  private shapeMatrix = IDENTITY
  /** `shape`, or what live changes made of it. It starts at `pieceStart`. */
  private piece!: Path
  private pieceStart = 0
  private pieceTime = 0
  private readonly reached: Vector2 = [0, 0]

  get time(): number {
    return this.pieceStart + this.pieceTime
  }

  get endTime(): number {
    if (!(this.shape instanceof HolderPath)) return this.pieceStart + this.piece.endTime
    const ends = this.children.slice(0, this.childCount).map((child) => child.endTime)
    return ends.reduce((end, each) => (this.shape.type === 'sequence_holder' ? end + each : Math.max(end, each)), 0)
  }

  get progress(): number {
    if (this.ended) return 1
    return this.shape instanceof HolderPath ? 0 : this.piece.progressAt(this.pieceTime)
  }

  child(index: number): PlayingPath {
    if (Number.isInteger(index) && index >= 0 && index < this.childCount) return this.children[index]
    throw new MurmuraError(
      `This ${this.path.type} has ${this.childCount} children, so there is no child ${show(index)}.`,
    )
  }

  setTransform(matrix: ArrayLike<number>): void {
    this.transform = checkMatrix('The matrix of setTransform()', matrix)
  }

  change(changes: LiveChanges): void {
    const { piece } = this
    if (!(piece instanceof BasicPath)) {
      const fix = piece instanceof HolderPath ? 'Change one of its children, through child(index).' : 'Use redefine().'
      throw new MurmuraError(`A ${piece.type} cannot be changed as it runs. ${fix}`)
    }
    const reader = new ParamReader(changes, new Place(`change() of a ${piece.type}`), true)
    const changed = finished(reader, (param) => piece.continued(this.pieceTime, param))
    if (!this.ended) this.begin(changed, this.time)
  }

  onEnded(listener: () => void): () => void {
    if (typeof listener !== 'function') throw new MurmuraError(`onEnded() needs a function, but got ${show(listener)}.`)
    const own = (): void => listener()
    this.listeners = [...this.listeners, own]
    return () => {
      this.listeners = this.listeners.filter((each) => each !== own)
    }
  }

  /** Becomes a new run of `path`, with nothing left of the last one. */
  load(path: Path): void {
    this.transform = IDENTITY
    this.listeners = NO_LISTENERS
    this.unannounced = false
    this.step[0] = this.step[1] = 0
    this.define(path)
  }

  /** Takes a new definition with new children, so that a child that someone still holds reaches nothing. */
  protected replace(path: Path): void {
    this.children = []
    this.define(path)
  }

  protected rewind(): void {
    for (let index = 0; index < this.childCount; index++) this.children[index].rewind()
    this.restart()
  }

  /** Runs for `seconds`, leaves the movement in `step` and returns the time that was left over. */
  protected advance(seconds: number): number {
    const { step } = this
    step[0] = step[1] = 0
    if (this.ended) return seconds
    const leftOver = this.shape instanceof HolderPath ? this.advanceChildren(seconds) : this.advancePiece(seconds)
    applyMatrix(this.transform, applyMatrix(this.shapeMatrix, step))
    this.unannounced = this.ended
    return leftOver
  }

  /** Calls the listeners of all that ended in the last `advance`, children first. They may reset or redefine. */
  protected announce(): void {
    const { children, childCount, unannounced } = this
    this.unannounced = false
    for (let index = 0; index < childCount; index++) children[index].announce()
    if (unannounced) for (const listener of this.listeners) listener()
  }

  private define(path: Path): void {
    this.path = path
    const shape = this.unwrap(path)
    this.shape = shape
    this.childCount = shape instanceof HolderPath ? shape.children.length : 0
    for (let index = 0; index < this.childCount; index++) {
      this.children[index] ??= new Run()
      this.children[index].load((shape as HolderPath).children[index])
    }
    this.restart()
  }

  /** Looks through transforms, which it gathers in `shapeMatrix`, and through custom types that are made of paths. */
  private unwrap(path: Path): Path {
    this.shapeMatrix = IDENTITY
    for (let shape = path; ; ) {
      if (shape instanceof TransformedPath) {
        this.shapeMatrix = this.shapeMatrix === IDENTITY ? shape.matrix : multiply(this.shapeMatrix, shape.matrix)
        shape = shape.inner
      } else if (shape instanceof CustomPath && shape.motion instanceof Path) shape = shape.motion
      else return shape
    }
  }

  private restart(): void {
    this.ended = false
    this.current = 0
    this.begin(this.shape, 0)
  }

  private begin(piece: Path, start: number): void {
    this.piece = piece
    this.pieceStart = start
    this.pieceTime = 0
    this.reached[0] = this.reached[1] = 0
  }

  private advancePiece(seconds: number): number {
    const { piece, reached, step } = this
    const time = this.pieceTime + seconds
    const fromX = reached[0]
    const fromY = reached[1]
    this.ended = time >= piece.endTime * (1 - END_TOLERANCE)
    this.pieceTime = this.ended ? piece.endTime : time
    piece.at(this.pieceTime, reached)
    step[0] = reached[0] - fromX
    step[1] = reached[1] - fromY
    return Math.max(0, time - this.pieceTime)
  }

  private advanceChildren(seconds: number): number {
    const inOrder = this.shape.type === 'sequence_holder'
    let leftOver = seconds
    this.ended = true
    for (let index = this.current; index < this.childCount; index++) {
      const child = this.children[index]
      leftOver = Math.min(leftOver, child.advance(inOrder ? leftOver : seconds))
      this.step[0] += child.step[0]
      this.step[1] += child.step[1]
      this.ended &&= child.ended
      if (inOrder) this.current = index
      if (inOrder && !child.ended) break
    }
    this.pieceTime += seconds - leftOver
    return leftOver
  }
}
