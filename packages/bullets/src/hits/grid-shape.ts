import type { KitQuery } from '@murmura/ecs-core/kit'
import { BUCKET_BITS, type HitTable } from '../generated/hits.generated.ts'
import type { Playfield } from '../playfield.ts'
import { OddTargets } from './odd-targets.ts'
import type { Targets } from './targets.ts'

const SAMPLES = 32
const FEWEST_SIDE_BITS = 8
const MOST_SIDE_BITS = 10
const WIDEST_HALO = 16
/** With fewer bullets for each target, it is quicker to look at them all than to draw clearances. */
const WORTH_CLEARANCES = 0.5
/** The kernel rounds cell numbers in 32-bit floats, so every target that is not odd must be within this many cells of the origin. */
const MOST_CELLS_OUT = 1 << 20
/** Its multiples in the kernel must stay finite. */
const LARGEST_CELL = 1e30
const PURPOSE = 'the grid of hurtboxes'

/** Fits the kernel's grid to the scene on each tick. Its choices change how long the sweep takes, never what it finds. */
export class GridShape {
  private readonly playfield: Playfield
  private readonly table: HitTable
  private readonly reaches = new Float32Array(SAMPLES)
  private clearances: Uint8Array
  private buckets: Uint32Array
  private readonly odd: OddTargets
  private cell = 1
  private farthest = 0.5
  /** The box round the targets and the sampled bullets: the lowest x and y, then the highest. */
  private readonly extent = new Float64Array(4)

  constructor(playfield: Playfield, table: HitTable) {
    this.playfield = playfield
    this.table = table
    this.odd = new OddTargets(playfield.kit.memory, table)
    this.clearances = playfield.kit.memory.allocate(Uint8Array, 0, PURPOSE)
    this.buckets = playfield.kit.memory.allocate(Uint32Array, 0, PURPOSE)
  }

  fit(targets: Targets, bullets: KitQuery): void {
    const { table, extent } = this
    const { memory } = this.playfield.kit
    let sideBits = FEWEST_SIDE_BITS
    while (sideBits < MOST_SIDE_BITS && Math.max(targets.count * 64, bullets.count / 4) > 1 << (2 * sideBits))
      sideBits++
    extent.fill(Infinity, 0, 2).fill(-Infinity, 2)
    const reach = this.typicalReach(bullets.bits())
    this.odd.begin(targets, reach)
    const size = this.measureTargets(targets) + 2 * reach
    // Cells should about span the scene, but not dwarf a target or be lost in it.
    const spanning = Math.max(extent[2] - extent[0], extent[3] - extent[1]) / (1 << sideBits)
    const wanted = Math.max(Math.min(spanning, size), size / 12, this.farthest / MOST_CELLS_OUT, 1e-12)
    // A power of two, so that multiplying by it rounds nothing.
    while (this.cell < wanted && this.cell < LARGEST_CELL) this.cell *= 2
    while (this.cell >= wanted * 2) this.cell /= 2

    this.clearances = memory.atLeast(this.clearances, 1 << (2 * sideBits), PURPOSE)
    this.buckets = memory.atLeast(this.buckets, 1 + (1 << (2 * (sideBits - BUCKET_BITS))), PURPOSE)
    table.clearances = this.clearances
    table.buckets = this.buckets
    table.sideBits = sideBits
    table.cellsPerUnit = 1 / this.cell
    // A wide halo lets fast bullets be ruled out too, and is worth drawing when bullets far outnumber targets.
    const bulletsPerTarget = bullets.count / (targets.count + 1)
    const hasClearances = bulletsPerTarget >= WORTH_CLEARANCES && this.cell >= wanted
    table.halo = hasClearances ? Math.min(WIDEST_HALO, 1 + Math.sqrt(bulletsPerTarget) / 2) : 0
  }

  private include(x: number, y: number): void {
    const { extent } = this
    if (x < extent[0]) extent[0] = x
    if (y < extent[1]) extent[1] = y
    if (x > extent[2]) extent[2] = x
    if (y > extent[3]) extent[3] = y
  }

  /** The mean width of the targets' boxes, across their narrower side. It sets the odd ones apart. */
  private measureTargets({ count, records }: Targets): number {
    const { odd } = this
    let sum = 0
    let usual = 0
    let farthest = 0
    for (let index = 0; index < count; index++) {
      const { left, bottom, right, top } = records.at(index)
      // The shorter side, without a branch that would be taken at random.
      const size = (right - left + (top - bottom) - Math.abs(right - left - (top - bottom))) / 2
      const distance = Math.abs(left + right) / 2 + Math.abs(bottom + top) / 2 + (right - left + (top - bottom))
      if (!(size <= odd.largest && distance <= odd.farthest)) {
        odd.add(records)
        continue
      }
      this.include(left, bottom)
      this.include(right, top)
      if (distance > farthest) farthest = distance
      sum += size
      usual++
    }
    this.farthest = farthest
    return usual > 0 ? sum / usual : 0
  }

  /** The median, over a sample of the bullets, of their radius plus this tick's step. */
  private typicalReach(bits: Int32Array): number {
    const { x, y, bullets, kit } = this.playfield
    const { reaches } = this
    const { words } = kit
    let count = 0
    for (let word = 0; word < words && count < SAMPLES; word++) {
      if (bits[word] === 0) continue
      const id = word * 32 + 31 - Math.clz32(bits[word])
      const step = Math.max(Math.abs(x[id] - bullets.fromX[id]), Math.abs(y[id] - bullets.fromY[id]))
      if (!Number.isFinite(step + bullets.radius[id])) continue
      reaches[count++] = step + Math.abs(bullets.radius[id])
      this.include(x[id], y[id])
      word += Math.floor(words / SAMPLES)
    }
    return count > 0 ? reaches.fill(Infinity, count).sort()[count >> 1] : 0
  }
}
