import type { Entity, Vector } from '@murmura/ecs-core'
import { BallTree } from '@murmura/ecs-core/base'
import type { Members } from '@murmura/ecs-core/kit'
import type { Track } from './tracks.ts'

/** Covers rounding. */
const SLACK = 1.002

/** The members of `Fresh`, which Rapier has not indexed yet, found by where they are. */
export class FreshColliders {
  size = 0
  private readonly marks: Members
  private readonly position: Track
  private readonly reachOf: (id: Entity) => number
  /** It may hold a collider twice, or one that has gone. */
  private readonly tree = new BallTree()
  /** All that have been marked since the last step. Those from `indexed` on are not in the tree yet. */
  private readonly marked: Entity[] = []
  private indexed = 0
  private readonly found: Entity[] = []

  constructor(marks: Members, position: Track, reachOf: (id: Entity) => number) {
    this.marks = marks
    this.position = position
    this.reachOf = reachOf
  }

  add(id: Entity): void {
    if (!this.marks.has(id)) this.size++
    this.marks.mark(id)
    this.marked.push(id)
  }

  delete(id: Entity): void {
    if (!this.marks.has(id)) return
    this.size--
    this.marks.unmark(id)
  }

  /** Call when Rapier has indexed them all. */
  clear(): void {
    for (const id of this.marked) this.delete(id)
    this.forget()
  }

  /** Starts again from the marks that a restore has brought. */
  reload(ids: Uint32Array): void {
    this.forget()
    for (const id of ids) this.marked.push(id)
    this.size = ids.length
  }

  /** Those that may be within `margin` of a segment, in no definite order and perhaps with repeats, until the next call. */
  near(from: Vector, direction: Vector, distance: number, margin: number): readonly Entity[] {
    const { tree, marked, found, position } = this
    if (found.length > 0) found.length = 0
    if (this.size === 0) return found
    for (; this.indexed < marked.length; this.indexed++) {
      const id = marked[this.indexed]
      if (!this.marks.has(id)) continue
      tree.add(id, position.knownX[id], position.knownY[id], position.knownZ[id], this.reachOf(id) * SLACK, 0)
    }
    tree.from[0] = from.x
    tree.from[1] = from.y
    tree.from[2] = from.z
    tree.direction[0] = direction.x
    tree.direction[1] = direction.y
    tree.direction[2] = direction.z
    tree.along(distance, margin * SLACK, found)
    return found
  }

  private forget(): void {
    this.marked.length = this.indexed = 0
    this.tree.clear()
  }
}
