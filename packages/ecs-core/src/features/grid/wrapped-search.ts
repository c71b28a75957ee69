import type { Memory } from '../../memory/memory.ts'
import { Matches } from './matches.ts'
import { SortedPoints } from './sorted-points.ts'

/** Boxes are widened by this share of the coordinates, so that rounding cannot leave out a point that passes the exact test. */
const SLACK = 1e-9

/** A difference taken the shortest way round, from -period / 2 up to period / 2. A period of 0 does not wrap. */
export function shortest(difference: number, period: number): number {
  return period === 0 ? difference : difference - period * Math.round(difference / period)
}

/** `PointSearch` for a space whose edges join. It sorts copies of the positions, folded into one period round the origin. */
export class WrappedSearch {
  readonly from = new Float64Array(3)
  readonly to = new Float64Array(3)
  maxDistance = 0.5
  private readonly sources: readonly Float32Array[]
  private readonly periods: Float64Array
  private readonly points: SortedPoints
  private readonly matches: Matches
  /** The box to search, which may cross edges: its least corner, then its greatest. */
  private readonly reach = new Float64Array(6)
  private readonly pieces = [new Float64Array(6), new Float64Array(6)]
  private readonly box = new Float64Array(6)
  /** The offsets of the records in `reach`. */
  private gathered = new Uint32Array(0)
  private radius = 0.5

  /** With periods that 32 bits can hold, folding loses nothing. */
  constructor(memory: Memory, columns: readonly Float32Array[], cellSize: number, periods: readonly number[]) {
    this.sources = columns
    this.periods = Float64Array.from(periods)
    const folded = columns.map((column, axis) =>
      periods[axis] === 0 ? column : memory.allocate(Float32Array, column.length, 'a grid'),
    )
    this.points = new SortedPoints(memory, folded, cellSize)
    this.matches = new Matches(memory)
  }

  rebuild(ids: Uint32Array): void {
    const { sources, periods, points } = this
    for (let axis = 0; axis < sources.length; axis++) {
      const period = periods[axis]
      if (period === 0) continue
      const source = sources[axis]
      const folded = points.columns[axis]
      for (let index = 0; index < ids.length; index++) {
        const place = source[ids[index]]
        folded[ids[index]] = shortest(Math.abs(place) > 1e6 * period ? place % period : place, period)
      }
    }
    points.rebuild(ids)
    if (this.gathered.length < points.count) this.gathered = new Uint32Array(points.records.length / 4)
  }

  within(except: number): Uint32Array {
    const { matches } = this
    matches.reset(this.points.count)
    this.radius = this.maxDistance
    this.matchBall(0, except)
    return matches.byId(matches.count)
  }

  nearest(limit: number, except: number): Uint32Array {
    const { maxDistance, points, matches } = this
    matches.reset(points.count)
    if (limit === 0) return matches.byKey()
    for (this.radius = Math.min(points.cellSize, maxDistance); ; ) {
      const seen = this.matchBall(limit, except)
      if (matches.count === limit || this.radius === maxDistance) return matches.byKey()
      this.radius = seen === points.count ? maxDistance : Math.min(2 * this.radius, maxDistance)
    }
  }

  inBox(): Uint32Array {
    const { from, to, reach, periods, matches, gathered } = this
    const { records, recordIds, count: all } = this.points
    matches.reset(all)
    reach.set(from)
    reach.set(to, 3)
    let count = 0
    for (let index = 0, end = this.gather(); index < end; index++) {
      let axis = 0
      for (; axis < 3; axis++) {
        const period = periods[axis]
        let place = records[gathered[index] + axis]
        if (period > 0 && to[axis] - from[axis] >= period) continue
        if (period > 0) place += period * Math.ceil((from[axis] - place) / period)
        if (!(place >= from[axis] && place <= to[axis])) break
      }
      if (axis === 3) matches.ids[count++] = recordIds[gathered[index] + 3]
    }
    return matches.byId(count)
  }

  /** The segment goes the shortest way. A point that it passes more than once counts where it first does. */
  alongSegment(except: number): Uint32Array {
    const { from, to: side, reach, periods, matches, gathered, maxDistance } = this
    const { records, recordIds, count } = this.points
    matches.reset(count)
    for (let axis = 0; axis < 3; axis++) {
      side[axis] = shortest(side[axis] - from[axis], periods[axis])
      reach[axis] = from[axis] + Math.min(0, side[axis]) - maxDistance
      reach[axis + 3] = from[axis] + Math.max(0, side[axis]) + maxDistance
    }
    const squaredLength = side[0] * side[0] + side[1] * side[1] + side[2] * side[2] || 1
    for (let index = 0, end = this.gather(); index < end; index++) {
      const at = gathered[index]
      if (recordIds[at + 3] === except) continue
      let first = Infinity
      // Along each axis, the copy that is nearest to the start of the segment, or the next one ahead.
      for (let copy = 0; copy < 8; copy++) {
        const u = shortest(records[at] - from[0], periods[0]) + (copy & 1) * Math.sign(side[0]) * periods[0]
        const v = shortest(records[at + 1] - from[1], periods[1]) + ((copy >> 1) & 1) * Math.sign(side[1]) * periods[1]
        const w = shortest(records[at + 2] - from[2], periods[2]) + (copy >> 2) * Math.sign(side[2]) * periods[2]
        const share = Math.min(Math.max((u * side[0] + v * side[1] + w * side[2]) / squaredLength, 0), 1)
        const offU = u - side[0] * share
        const offV = v - side[1] * share
        const offW = w - side[2] * share
        if (offU * offU + offV * offV + offW * offW <= maxDistance * maxDistance) first = Math.min(first, share)
      }
      if (first === Infinity) continue
      matches.keys[matches.count] = first
      matches.offer(recordIds[at + 3], count)
    }
    return matches.byKey()
  }

  /** Ranks the nearest `limit` points within `radius`, or with 0 lists them all. Returns how many it looked at. */
  private matchBall(limit: number, except: number): number {
    const { from, reach, periods, matches, gathered, radius } = this
    const { records, recordIds } = this.points
    for (let axis = 0; axis < 3; axis++) {
      reach[axis] = from[axis] - radius
      reach[axis + 3] = from[axis] + radius
    }
    matches.count = 0
    const seen = this.gather()
    for (let index = 0; index < seen; index++) {
      const at = gathered[index]
      const u = shortest(records[at] - from[0], periods[0])
      const v = shortest(records[at + 1] - from[1], periods[1])
      const w = shortest(records[at + 2] - from[2], periods[2])
      const squared = u * u + v * v + w * w
      if (squared > radius * radius || recordIds[at + 3] === except) continue
      matches.keys[matches.count] = squared
      if (limit > 0) matches.offer(recordIds[at + 3], limit)
      else matches.ids[matches.count++] = recordIds[at + 3]
    }
    return seen
  }

  /** Cuts `reach` at the edge of an axis, into one or two pieces that do not overlap. Returns whether there are two. */
  private cut(axis: number): boolean {
    const period = this.periods[axis]
    const near = this.pieces[0]
    const far = this.pieces[1]
    const slack = SLACK * (Math.abs(this.reach[axis]) + Math.abs(this.reach[axis + 3]) + period)
    const low = this.reach[axis] - slack
    const width = this.reach[axis + 3] + slack - low
    const isWhole = !(width < (period === 0 ? Infinity : period * 0.99))
    near[axis] = isWhole ? -Infinity : shortest(low, period)
    near[axis + 3] = isWhole ? Infinity : near[axis] + width
    far[axis] = near[axis] - period
    far[axis + 3] = near[axis + 3] - period
    return period > 0 && !isWhole && near[axis + 3] >= period / 2
  }

  private gather(): number {
    const { box, pieces, points, gathered } = this
    const { records, runs } = points
    const crossed = +this.cut(0) | (+this.cut(1) << 1) | (+this.cut(2) << 2)
    let count = 0
    for (let piece = 0; piece <= crossed; piece++) {
      if ((piece & ~crossed) !== 0) continue
      for (let bound = 0; bound < 6; bound++) box[bound] = pieces[(piece >> (bound % 3)) & 1][bound]
      for (let run = 0, length = points.cover(box); run < length; run += 2) {
        // Pieces can share a bucket, so each takes only its own points.
        for (let at = runs[run], end = runs[run + 1]; at < end; at += 4) {
          let axis = 0
          while (axis < 3 && records[at + axis] >= box[axis] && records[at + axis] <= box[axis + 3]) axis++
          if (axis === 3) gathered[count++] = at
        }
      }
    }
    return count
  }
}
