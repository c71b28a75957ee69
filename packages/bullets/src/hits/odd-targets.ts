import type { KitMemory } from '@murmura/ecs-core/kit'
import type { HitTable, Target } from '../generated/hits.generated.ts'
import type { Targets } from './targets.ts'

const SAMPLES = 15
/** A target is odd if it is this many times the usual size, or this many usual sizes from the origin. */
const TOO_LARGE = 128
const TOO_FAR = 1 << 16
/** A box can lie before, across or beyond the middle of the scene on each axis. */
const ZONES = 9

/**
 * Sets apart the few targets that would make the grid too coarse for all the others, such as one parked far away. They
 * are gathered into zones by their side of the scene, so that a zone covers little of it.
 */
export class OddTargets {
  /** A target whose narrower side or greatest coordinate is beyond these is odd. */
  largest = 0.5
  farthest = 0.5
  private middleX = 0.5
  private middleY = 0.5
  private readonly table: HitTable
  private readonly zones: Float32Array
  /** By side of the scene: the index of its zone, or -1. */
  private readonly zoneOf = new Int8Array(ZONES)
  private readonly samples = [0, 1, 2].map(() => new Float32Array(SAMPLES))

  constructor(memory: KitMemory, table: HitTable) {
    this.table = table
    this.zones = memory.allocate(Float32Array, ZONES * 4, 'the grid of hurtboxes')
    table.zones = this.zones
  }

  /** Works out what is usual on this tick. `reach` is that of a typical bullet. */
  begin({ count, records }: Targets, reach: number): void {
    const [sizes, xs, ys] = this.samples
    this.table.zoneCount = 0
    this.zoneOf.fill(-1)
    if (count === 0) return
    for (let index = 0; index < SAMPLES; index++) {
      const { left, bottom, right, top } = records.at(Math.floor(((index + 0.5) * count) / SAMPLES))
      sizes[index] = Math.min(right - left, top - bottom)
      xs[index] = left
      ys[index] = bottom
    }
    const size = sizes.sort()[SAMPLES >> 1] + 2 * reach
    this.middleX = xs.sort()[SAMPLES >> 1]
    this.middleY = ys.sort()[SAMPLES >> 1]
    this.largest = size * TOO_LARGE
    this.farthest = Math.max(size * TOO_FAR, 4 * Math.abs(this.middleX), 4 * Math.abs(this.middleY))
  }

  add(target: Target): void {
    const { zones, zoneOf, middleX, middleY } = this
    const { left, bottom, right, top } = target
    const side = +(left > middleX) + +(right >= middleX) + 3 * (+(bottom > middleY) + +(top >= middleY))
    const isFirst = zoneOf[side] < 0
    if (isFirst) zoneOf[side] = this.table.zoneCount++
    const at = zoneOf[side] * 4
    if (isFirst || left < zones[at]) zones[at] = left
    if (isFirst || bottom < zones[at + 1]) zones[at + 1] = bottom
    if (isFirst || right > zones[at + 2]) zones[at + 2] = right
    if (isFirst || top > zones[at + 3]) zones[at + 3] = top
    target.isOdd = 1
  }
}
