import gridKernel, { type Exports as GridKernel, GridTable } from '../../generated/grid.generated.ts'
import type { Job, Memory } from '../../memory/memory.ts'
import { chooseShape } from './table-shape.ts'

const GRAIN = 16_384
const PURPOSE = 'a grid'

/**
 * Points sorted by the cell that they are in. The table of buckets wraps round on each axis, so coordinates have no
 * bound, and cells that are neighbours along the first axis are neighbours in memory. Distant cells share a bucket.
 */
export class SortedPoints {
  readonly memory: Memory
  /** Two or three position columns, called u, v and w. In a plane, w is 0. */
  readonly columns: readonly Float32Array[]
  readonly cellSize: number
  /** The number of records. A point that is not finite has none. */
  count = 0
  /** Four entries per point: u, v, w and the id. Within a bucket, points keep the order of the id list. */
  records: Float32Array
  /** `records` as integers, for reading ids. */
  recordIds: Uint32Array
  /** What `cover` found: pairs of start and end offsets into `records`. */
  runs = new Int32Array(0)

  private readonly table: GridTable
  private readonly axisBits = new Uint32Array(3)
  private readonly cellsPerMetre: number
  private readonly kernel: GridKernel
  private readonly findBuckets: Job
  private readonly findPlaces: Job
  private readonly writeRecords: Job
  private buckets: Uint32Array
  private ranks: Uint32Array
  private starts: Uint32Array
  private readonly firstCell = new Int32Array(3)
  private readonly cellSpan = new Int32Array(3)
  private readonly knownBounds = new Float64Array(6)
  private boundsAreKnown = false

  constructor(memory: Memory, columns: readonly Float32Array[], cellSize: number) {
    this.memory = memory
    this.columns = columns
    this.cellSize = cellSize
    this.cellsPerMetre = Math.fround(1 / cellSize)
    this.kernel = memory.kernel(gridKernel)
    this.findBuckets = memory.job(gridKernel, 'findBuckets', GRAIN)
    this.findPlaces = memory.job(gridKernel, 'findPlaces', GRAIN)
    this.writeRecords = memory.job(gridKernel, 'writeRecords', GRAIN)
    const [columnU, columnV, columnW = columnV] = columns
    const { cellsPerMetre } = this
    const depthMask = columns.length === 3 ? -1 : 0
    this.table = new GridTable(memory).write({ columnU, columnV, columnW, cellsPerMetre, depthMask })
    this.buckets = memory.allocate(Uint32Array, 0, PURPOSE)
    this.ranks = memory.allocate(Uint32Array, 0, PURPOSE)
    this.starts = memory.allocate(Uint32Array, 2, PURPOSE)
    this.records = memory.allocate(Float32Array, 0, PURPOSE)
    this.recordIds = new Uint32Array(memory.buffer, this.records.byteOffset, 0)
  }

  /** Sorts the first `count` entities of `ids`, which must lie in the same memory as the columns. */
  rebuild(ids: Uint32Array, count: number = ids.length): void {
    const bucketCount = 1 << chooseShape(this.axisBits, this.columns, ids, count, this.cellSize)
    this.makeRoom(count, bucketCount)
    const { table, axisBits } = this
    const { address } = table
    table.ids = ids
    table.bitsU = axisBits[0]
    table.bitsV = axisBits[1]
    table.bitsW = axisBits[2]
    this.findBuckets(0, count, address)
    this.kernel.rankInBuckets(count, bucketCount, address)
    this.findPlaces(0, count, address)
    this.writeRecords(0, count, address)
    // Points that are not finite went into one more bucket, after the rest.
    this.count = this.starts[bucketCount]
    this.boundsAreKnown = false
  }

  /**
   * Lists in `runs` the buckets that a box touches, each once, and returns the length of the list. They hold every
   * point in the box, and others. `box` is the least u, v and w, then the greatest.
   */
  cover(box: Float64Array): number {
    const { axisBits, firstCell, cellSpan, starts, runs } = this
    for (let axis = 0; axis < 3; axis++) this.spanAxis(box, axis)
    const sizeU = 1 << axisBits[0]
    const maskV = (1 << axisBits[1]) - 1
    const maskW = (1 << axisBits[2]) - 1
    const firstU = firstCell[0]
    const endU = Math.min(firstU + cellSpan[0], sizeU)
    const wrappedU = firstU + cellSpan[0] - endU
    let length = 0
    for (let w = firstCell[2], endW = w + cellSpan[2]; w < endW; w++) {
      for (let v = firstCell[1], endV = v + cellSpan[1]; v < endV; v++) {
        const row = (((w & maskW) << axisBits[1]) | (v & maskV)) << axisBits[0]
        if (starts[row + firstU] < starts[row + endU]) {
          runs[length++] = starts[row + firstU] << 2
          runs[length++] = starts[row + endU] << 2
        }
        if (wrappedU > 0 && starts[row] < starts[row + wrappedU]) {
          runs[length++] = starts[row] << 2
          runs[length++] = starts[row + wrappedU] << 2
        }
      }
    }
    return length
  }

  /** Whether the last `cover` took in the whole table. */
  coveredAll(): boolean {
    const { axisBits, cellSpan } = this
    return cellSpan[0] * cellSpan[1] * cellSpan[2] === 1 << (axisBits[0] + axisBits[1] + axisBits[2])
  }

  /** The box round all the points. Worked out on demand, since few queries need it. */
  bounds(): Float64Array {
    const { knownBounds, records } = this
    if (this.boundsAreKnown) return knownBounds
    knownBounds.fill(Infinity, 0, 3).fill(-Infinity, 3)
    for (let at = 0; at < this.count * 4; at += 4) {
      for (let axis = 0; axis < 3; axis++) {
        if (records[at + axis] < knownBounds[axis]) knownBounds[axis] = records[at + axis]
        if (records[at + axis] > knownBounds[axis + 3]) knownBounds[axis + 3] = records[at + axis]
      }
    }
    this.boundsAreKnown = true
    return knownBounds
  }

  private spanAxis(box: Float64Array, axis: number): void {
    const size = 1 << this.axisBits[axis]
    if (size === 1) {
      this.firstCell[axis] = 0
      this.cellSpan[axis] = 1
      return
    }
    const first = cellAt(box[axis], this.cellsPerMetre)
    const span = cellAt(box[axis + 3], this.cellsPerMetre) - first + 1
    this.firstCell[axis] = span < size ? first & (size - 1) : 0
    this.cellSpan[axis] = span < size ? Math.max(span, 0) : size
  }

  private makeRoom(count: number, bucketCount: number): void {
    const { memory, table, starts, records } = this
    if (starts.length >= bucketCount + 4 && records.length >= count * 4) return
    // The kernel sums the starts four at a time.
    this.starts = memory.atLeast(this.starts, bucketCount + 4, PURPOSE)
    this.buckets = memory.atLeast(this.buckets, count, PURPOSE)
    this.ranks = memory.atLeast(this.ranks, count, PURPOSE)
    this.records = memory.atLeast(this.records, count * 4, PURPOSE)
    table.update({ buckets: this.buckets, ranks: this.ranks, starts: this.starts, records: this.records })
    this.recordIds = new Uint32Array(memory.buffer, this.records.byteOffset, this.records.length)
    this.runs = new Int32Array(this.records.length / 2)
  }
}

/** Rounds and saturates exactly as the kernel does. */
function cellAt(coordinate: number, cellsPerMetre: number): number {
  const cell = Math.floor(Math.fround(Math.fround(coordinate) * cellsPerMetre))
  // Math.min and Math.max would look out for NaN and -0, at twice the cost.
  return cell > 0x7fffffff ? 0x7fffffff : cell < -0x80000000 ? -0x80000000 : cell | 0
}
