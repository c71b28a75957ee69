import { Matches } from './matches.ts'
import type { SortedPoints } from './sorted-points.ts'

/** Boxes are widened by this share, so that rounding cannot leave out a point that passes the exact test. */
const SLACK = 1e-12
/** A stretch of a segment costs about as much to search as this many points cost to test. */
const POINTS_PER_STRETCH = 16
/** A segment of more stretches than this is first cut to the bounds of the points. */
const FEW_STRETCHES = 32

/**
 * Exact queries on sorted points, in 64-bit arithmetic. Write a query's places, which must be finite, into `from` and
 * `to` as u, v, w. A result is valid until the next query. `except` is an id to leave out, or -1.
 */
export class PointSearch {
  readonly from = new Float64Array(3)
  readonly to = new Float64Array(3)
  /** How far a query reaches. Like the other fractions here it is a field, since passing one to a function allocates. */
  maxDistance = 0.5
  private readonly points: SortedPoints
  private readonly matches: Matches
  private readonly box = new Float64Array(6)
  private radius = 0.5
  private reach = 0.5
  private startShare = 0.5
  private endShare = 0.5

  constructor(points: SortedPoints) {
    this.points = points
    this.matches = new Matches(points.memory)
  }

  /** The points at most `maxDistance` from `from`, by id. */
  within(except: number): Uint32Array {
    const { maxDistance: radius, from, points, matches } = this
    matches.reset(points.count)
    this.radius = radius
    const length = this.coverBall()
    const { records, recordIds, runs } = points
    const { ids } = matches
    const centreU = from[0]
    const centreV = from[1]
    const centreW = from[2]
    const squaredRadius = radius * radius
    let count = 0
    for (let run = 0; run < length; run += 2) {
      for (let at = runs[run], end = runs[run + 1]; at < end; at += 4) {
        const u = records[at] - centreU
        const v = records[at + 1] - centreV
        const w = records[at + 2] - centreW
        const id = recordIds[at + 3]
        // Whether a point is in cannot be predicted, so this avoids a branch.
        ids[count] = id
        count += +(u * u + v * v + w * w <= squaredRadius) & +(id !== except)
      }
    }
    return matches.byId(count)
  }

  /** The `limit` points nearest to `from` and at most `maxDistance` away, by distance and then by id. */
  nearest(limit: number, except: number): Uint32Array {
    const { maxDistance, points, matches } = this
    matches.reset(points.count)
    if (limit === 0) return matches.byKey()
    for (this.radius = Math.min(points.cellSize, maxDistance); ; this.radius = Math.min(2 * this.radius, maxDistance)) {
      const length = this.coverBall()
      if (points.coveredAll()) this.radius = maxDistance
      matches.count = 0
      this.offerByDistance(length, limit, except)
      if (matches.count === limit || this.radius === maxDistance) return matches.byKey()
    }
  }

  /** The points in the box with least corner `from` and greatest corner `to`, by id. The corners may be infinite. */
  inBox(): Uint32Array {
    const { from, to, box, points, matches } = this
    matches.reset(points.count)
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = from[axis]
      box[axis + 3] = to[axis]
    }
    const length = points.cover(box)
    const { records, recordIds, runs } = points
    let count = 0
    for (let run = 0; run < length; run += 2) {
      for (let at = runs[run], end = runs[run + 1]; at < end; at += 4) {
        let axis = 0
        while (axis < 3 && records[at + axis] >= from[axis] && records[at + axis] <= to[axis]) axis++
        if (axis === 3) matches.ids[count++] = recordIds[at + 3]
      }
    }
    return matches.byId(count)
  }

  /** The points at most `maxDistance` from the segment, by how far along it they are and then by id. */
  alongSegment(except: number): Uint32Array {
    const { maxDistance: radius, from, to, points, matches } = this
    matches.reset(points.count)
    let longestSide = 0
    let magnitude = radius
    for (let axis = 0; axis < 3; axis++) {
      longestSide = Math.max(longestSide, Math.abs(to[axis] - from[axis]))
      magnitude = Math.max(magnitude, Math.abs(from[axis]), Math.abs(to[axis]))
    }
    this.radius = radius
    this.reach = radius + magnitude * SLACK
    this.startShare = 0
    this.endShare = 1
    const stretchesInAll = longestSide / (4 * Math.max(points.cellSize, this.reach))
    if (stretchesInAll > FEW_STRETCHES) this.clipToBounds()
    const { startShare, endShare } = this
    if (startShare > endShare) return matches.byKey()
    const wanted = Math.ceil(stretchesInAll * (endShare - startShare))
    const stretches = wanted > 1 && wanted * POINTS_PER_STRETCH < points.count ? wanted : 1
    for (let stretch = 1; stretch <= stretches; stretch++) {
      const isLast = stretch === stretches
      this.endShare = isLast ? endShare : startShare + ((endShare - startShare) * stretch) / stretches
      this.offerAlongStretch(this.coverStretch(), isLast, except)
      this.startShare = this.endShare
    }
    return matches.byKey()
  }

  private coverBall(): number {
    const { from, box } = this
    const reach = this.radius * (1 + SLACK)
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = from[axis] - reach
      box[axis + 3] = from[axis] + reach
    }
    return this.points.cover(box)
  }

  private offerByDistance(length: number, limit: number, except: number): void {
    const { from, matches } = this
    const { records, recordIds, runs } = this.points
    let worst = this.radius * this.radius
    for (let run = 0; run < length; run += 2) {
      for (let at = runs[run], end = runs[run + 1]; at < end; at += 4) {
        const u = records[at] - from[0]
        const v = records[at + 1] - from[1]
        const w = records[at + 2] - from[2]
        const squared = u * u + v * v + w * w
        if (squared > worst || recordIds[at + 3] === except) continue
        matches.keys[matches.count] = squared
        matches.offer(recordIds[at + 3], limit)
        if (matches.count === limit) worst = matches.keys[0]
      }
    }
  }

  private clipToBounds(): void {
    const { from, to, reach } = this
    const bounds = this.points.bounds()
    for (let axis = 0; axis < 3; axis++) {
      const side = to[axis] - from[axis]
      if (side === 0) continue
      const atLeast = (bounds[axis] - reach - from[axis]) / side
      const atGreatest = (bounds[axis + 3] + reach - from[axis]) / side
      this.startShare = Math.max(this.startShare, Math.min(atLeast, atGreatest))
      this.endShare = Math.min(this.endShare, Math.max(atLeast, atGreatest))
    }
  }

  private coverStretch(): number {
    const { from, to, box } = this
    for (let axis = 0; axis < 3; axis++) {
      const start = from[axis] + (to[axis] - from[axis]) * this.startShare
      const end = from[axis] + (to[axis] - from[axis]) * this.endShare
      box[axis] = Math.min(start, end) - this.reach
      box[axis + 3] = Math.max(start, end) + this.reach
    }
    return this.points.cover(box)
  }

  /** The boxes of stretches overlap, so each takes only the points whose nearest place on the segment is its own. */
  private offerAlongStretch(length: number, isLast: boolean, except: number): void {
    const { from, to, matches, radius, startShare, endShare } = this
    const { records, recordIds, runs, count } = this.points
    const sideU = to[0] - from[0]
    const sideV = to[1] - from[1]
    const sideW = to[2] - from[2]
    const squaredLength = sideU * sideU + sideV * sideV + sideW * sideW || 1
    for (let run = 0; run < length; run += 2) {
      for (let at = runs[run], end = runs[run + 1]; at < end; at += 4) {
        let u = records[at] - from[0]
        let v = records[at + 1] - from[1]
        let w = records[at + 2] - from[2]
        const share = Math.min(Math.max((u * sideU + v * sideV + w * sideW) / squaredLength, 0), 1)
        if (share < startShare || (share >= endShare && !isLast)) continue
        u -= sideU * share
        v -= sideV * share
        w -= sideW * share
        if (u * u + v * v + w * w > radius * radius || recordIds[at + 3] === except) continue
        matches.keys[matches.count] = share
        matches.offer(recordIds[at + 3], count)
      }
    }
  }
}
