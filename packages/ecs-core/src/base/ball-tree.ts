import { grown } from './containers.ts'

const LEAF_SIZE = 8
/** Sorting costs about as much as reading every ball this many times. */
const READS_PER_SORT = 24
/** A ball is its centre, then these. */
const RADIUS = 3
const GROUP = 4
const ID = 5
const BALL = 6
/** A node is the least corner of the box round its balls, the greatest, and their group if they share one. */
const HIGH = 3
const SHARED_GROUP = 6
const NODE = 7

/**
 * Balls in a k-d tree, which suits any spread of places and needs no cell size. Those added since the last sort are read
 * one by one, until that has cost as much as a sort. No result depends on when that happens.
 */
export class BallTree {
  /** Where a search starts, and the unit direction of `along`. They are fields since passing a fraction allocates. */
  readonly from = new Float64Array(3)
  readonly direction = new Float64Array(3)
  private balls = new Float64Array(16 * BALL)
  private nodes = new Float64Array(0)
  private count = 0
  private sorted = 0
  private reads = 0
  private best = 0
  private bestSquared = 0.5
  private length = 0.5
  private margin = 0.5

  clear(): void {
    this.count = this.sorted = this.reads = 0
  }

  /** A ball whose centre is not finite is near nothing. */
  add(id: number, x: number, y: number, z: number, radius: number, group: number): void {
    if (!Number.isFinite(x + y + z)) return
    const at = this.count++ * BALL
    if (at === this.balls.length) this.balls = grown(this.balls)
    const { balls } = this
    balls[at] = x
    balls[at + 1] = y
    balls[at + 2] = z
    balls[at + RADIUS] = radius
    balls[at + GROUP] = group
    balls[at + ID] = id
  }

  /** The id whose centre is nearest and within `range`, outside a group; of equals, the lowest. 0 is none. */
  nearest(range: number, skippedGroup: number, accepts: (id: number) => boolean): number {
    this.sortIfDue()
    this.best = 0
    this.bestSquared = range * range
    if (this.sorted > 0) this.descendToNearest(1, 0, this.sorted, skippedGroup, accepts)
    this.offer(this.sorted, this.count, skippedGroup, accepts)
    return this.best
  }

  /** Adds to `found`, in no definite order, the ids of the balls within `margin` of a segment, and perhaps of others. */
  along(length: number, margin: number, found: number[]): void {
    this.sortIfDue()
    this.length = length
    this.margin = margin
    if (this.sorted > 0) this.descendAlong(1, 0, this.sorted, found)
    this.collect(this.sorted, this.count, found)
  }

  private sortIfDue(): void {
    this.reads += this.count - this.sorted
    if (this.reads <= this.count * READS_PER_SORT) return
    const room = (Math.ceil(this.count / LEAF_SIZE) * 4 + 2) * NODE
    if (this.nodes.length < room) this.nodes = new Float64Array(room * 2)
    this.reads = 0
    this.sorted = this.count
    this.sort(1, 0, this.count)
  }

  private sort(node: number, start: number, end: number): void {
    const { balls, nodes } = this
    const box = node * NODE
    let widest = 0
    let widestSpread = 0
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity
      let high = -Infinity
      let least = Infinity
      let most = -Infinity
      for (let at = start * BALL; at < end * BALL; at += BALL) {
        const centre = balls[at + axis]
        if (centre < least) least = centre
        if (centre > most) most = centre
        if (centre - balls[at + RADIUS] < low) low = centre - balls[at + RADIUS]
        if (centre + balls[at + RADIUS] > high) high = centre + balls[at + RADIUS]
      }
      nodes[box + axis] = low
      nodes[box + HIGH + axis] = high
      if (most - least <= widestSpread) continue
      widest = axis
      widestSpread = most - least
    }
    let alike = start + 1
    while (alike < end && balls[alike * BALL + GROUP] === balls[start * BALL + GROUP]) alike++
    nodes[box + SHARED_GROUP] = alike === end ? balls[start * BALL + GROUP] : Number.NaN
    if (end - start <= LEAF_SIZE) return
    const middle = (start + end) >>> 1
    this.partition(widest, start, end - 1, middle)
    this.sort(node * 2, start, middle)
    this.sort(node * 2 + 1, middle, end)
  }

  /** Quickselect: afterwards no ball before `middle` is farther along the axis than any from there on. */
  private partition(axis: number, first: number, last: number, middle: number): void {
    const { balls } = this
    while (first < last) {
      const pivot = balls[middle * BALL + axis]
      let left = first
      let right = last
      while (left <= right) {
        while (balls[left * BALL + axis] < pivot) left++
        while (balls[right * BALL + axis] > pivot) right--
        if (left <= right) this.swap(left++ * BALL, right-- * BALL)
      }
      if (right < middle) first = left
      if (middle < left) last = right
    }
  }

  private swap(left: number, right: number): void {
    const { balls } = this
    for (let part = 0; part < BALL; part++) {
      const held = balls[left + part]
      balls[left + part] = balls[right + part]
      balls[right + part] = held
    }
  }

  private squaredGap(node: number): number {
    const { nodes, from } = this
    let sum = 0
    for (let axis = 0, at = node * NODE; axis < 3; axis++, at++) {
      const gap = Math.max(0, nodes[at] - from[axis], from[axis] - nodes[at + HIGH])
      sum += gap * gap
    }
    return sum
  }

  private descendToNearest(
    node: number,
    start: number,
    end: number,
    skipped: number,
    accepts: (id: number) => boolean,
  ): void {
    if (this.nodes[node * NODE + SHARED_GROUP] === skipped || this.squaredGap(node) > this.bestSquared) return
    if (end - start <= LEAF_SIZE) {
      this.offer(start, end, skipped, accepts)
      return
    }
    const middle = (start + end) >>> 1
    const lowFirst = this.squaredGap(node * 2) <= this.squaredGap(node * 2 + 1)
    if (lowFirst) this.descendToNearest(node * 2, start, middle, skipped, accepts)
    this.descendToNearest(node * 2 + 1, middle, end, skipped, accepts)
    if (!lowFirst) this.descendToNearest(node * 2, start, middle, skipped, accepts)
  }

  private offer(start: number, end: number, skipped: number, accepts: (id: number) => boolean): void {
    const { balls, from } = this
    for (let at = start * BALL; at < end * BALL; at += BALL) {
      const x = balls[at] - from[0]
      const y = balls[at + 1] - from[1]
      const z = balls[at + 2] - from[2]
      const squared = x * x + y * y + z * z
      if (!(squared <= this.bestSquared) || balls[at + GROUP] === skipped) continue
      const id = balls[at + ID] | 0
      if ((squared === this.bestSquared && this.best !== 0 && id > this.best) || !accepts(id)) continue
      this.best = id
      this.bestSquared = squared
    }
  }

  private descendAlong(node: number, start: number, end: number, found: number[]): void {
    const { nodes, from, direction, margin } = this
    let enter = 0
    let leave = this.length
    for (let axis = 0, at = node * NODE; axis < 3; axis++, at++) {
      const toLow = (nodes[at] - margin - from[axis]) / direction[axis]
      const toHigh = (nodes[at + HIGH] + margin - from[axis]) / direction[axis]
      // A segment that runs along a face gives NaN, which rules nothing out.
      if (Math.min(toLow, toHigh) > enter) enter = Math.min(toLow, toHigh)
      if (Math.max(toLow, toHigh) < leave) leave = Math.max(toLow, toHigh)
    }
    if (enter > leave || enter === Infinity) return
    if (end - start <= LEAF_SIZE) {
      this.collect(start, end, found)
      return
    }
    this.descendAlong(node * 2, start, (start + end) >>> 1, found)
    this.descendAlong(node * 2 + 1, (start + end) >>> 1, end, found)
  }

  private collect(start: number, end: number, found: number[]): void {
    const { balls, from, direction } = this
    for (let at = start * BALL; at < end * BALL; at += BALL) {
      let x = balls[at] - from[0]
      let y = balls[at + 1] - from[1]
      let z = balls[at + 2] - from[2]
      const ahead = Math.min(this.length, Math.max(0, x * direction[0] + y * direction[1] + z * direction[2]))
      x -= direction[0] * ahead
      y -= direction[1] * ahead
      z -= direction[2] * ahead
      const reach = balls[at + RADIUS] + this.margin
      if (x * x + y * y + z * z <= reach * reach) found.push(balls[at + ID] | 0)
    }
  }
}
