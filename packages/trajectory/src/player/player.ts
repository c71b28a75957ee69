import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import type { Vector2 } from '../paths/matrix.ts'
import { Place } from '../paths/param-reader.ts'
import { Path, type PathLike } from '../paths/path.ts'
import { readPath } from '../paths/read-path.ts'
import { type PlayingPath, Run } from './run.ts'

/** Plays one path step by step, in 64-bit floats and without a world. */
export interface PathPlayer extends PlayingPath {
  /** Advances by `seconds`, and calls the `onEnded` listeners if that reaches the end. */
  update(seconds: number): void
  /** The movement of the last `update`, to be added to a position. */
  evaluate(out?: Vector2): Vector2
  /** Goes back to time 0 of the latest definition and drops live changes. It does not move the object. */
  reset(): void
  /** Replaces the definition with a new `param`, or a path, of the same type, and resets. */
  redefine(param: object): void
}

const NOT_NEGATIVE = { min: 0 }

export class Player extends Run implements PathPlayer {
  update(seconds: number): void {
    this.advance(checkNumber('The seconds of update()', seconds, NOT_NEGATIVE))
    this.announce()
  }

  evaluate(out: Vector2 = [0, 0]): Vector2 {
    out[0] = this.step[0]
    out[1] = this.step[1]
    return out
  }

  reset(): void {
    this.rewind()
  }

  redefine(param: object): void {
    const { type } = this.path
    const path = param instanceof Path ? param : readPath({ type, param }, new Place('redefine()'))
    if (path.type !== type) {
      throw new MurmuraError(`redefine() keeps the type ${type}, but got a ${path.type}. Make a new player for that.`)
    }
    this.replace(path)
  }
}

/** Makes a player for a path. */
export function createPlayer(path: PathLike): PathPlayer
/** Makes a player from a type and its `param`, as a trajectory file holds them. */
export function createPlayer(type: string, param: object): PathPlayer
export function createPlayer(path: PathLike | string, param?: object): PathPlayer {
  const player = new Player()
  player.load(readPath(typeof path === 'string' ? { type: path, param } : path, new Place('createPlayer()')))
  return player
}
