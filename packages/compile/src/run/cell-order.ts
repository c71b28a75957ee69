import { Position } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import type { Job, Kit, KitQuery } from '@murmura/ecs-core/kit'
import support, { Cells, RowCopy } from '../generated/support.generated.ts'
import type { NearSet } from '../system/plan.ts'

/** Searches read several points at a time, up to this far past the last. */
export const SPARE_ROWS = 16
const ROWS_WORTH_A_THREAD = 8192
const SAMPLES = 128
/** So few points are tested faster than their cells are found. */
const FEWEST_SORTED = 25

const jobs = new WeakMap<Kit, { readonly findCells: Job; readonly copyRows: Job }>()

function jobsOf(kit: Kit): { readonly findCells: Job; readonly copyRows: Job } {
  const job = (name: 'findCells' | 'copyRows'): Job => kit.memory.job(support, name, ROWS_WORTH_A_THREAD)
  const found = jobs.get(kit) ?? { findCells: job('findCells'), copyRows: job('copyRows') }
  jobs.set(kit, found)
  return found
}

/** The exponent of the first power of two that is not below a number, up to 30. */
const bitsFor = (count: number): number => (count > 1 ? 32 - Math.clz32(Math.ceil(Math.min(count, 2 ** 30)) - 1) : 0)

/** The entities of a query, sorted by where they are. The order follows from their ids and positions alone. */
export class CellOrder {
  readonly query: KitQuery
  readonly cells: Cells
  readonly sortedIds: Uint32Array
  count = 0
  private readonly kit: Kit
  private readonly set: NearSet
  private readonly columns: readonly Float32Array[]
  private readonly copy: RowCopy
  private readonly bits = [0, 0, 0]
  private readonly scales = new Float64Array(3)
  private starts: Uint32Array

  constructor(kit: Kit, query: KitQuery, set: NearSet) {
    const { memory } = kit
    const rows = (): Uint32Array => memory.allocate(Uint32Array, kit.rows + SPARE_ROWS, `the order of near.${set.name}`)
    this.kit = kit
    this.query = query
    this.set = set
    this.columns = set.axes.map((axis) => kit.world.store(Position)[axis])
    this.sortedIds = rows()
    this.starts = memory.allocate(Uint32Array, 8, 'a table of cells')
    this.copy = new RowCopy(memory)
    const [columnU, columnV, columnW = columnU] = this.columns
    const [periodU, periodV, periodW = 0] = set.periods
    const [inverseU, inverseV, inverseW = 0] = set.periods.map((period) => period && 1 / period)
    this.cells = new Cells(memory).write({
      ...{ lengthU: periodU, lengthV: periodV, lengthW: periodW, inverseU, inverseV, inverseW },
      ...{ columnU, columnV, columnW, periodU, periodV, periodW },
      ...{ isDeep: set.axes.length - 2, places: rows(), sortedIds: this.sortedIds },
    })
    jobsOf(kit)
  }

  sort(radius: number): void {
    const { cells, kit, bits, scales } = this
    const ids = this.query.idsInPlace()
    this.count = ids.length
    this.shapeTable(ids, radius)
    const cellCount = 1 << (bits[0] + bits[1] + bits[2])
    this.starts = kit.memory.atLeast(this.starts, cellCount + SPARE_ROWS, 'a table of cells')
    cells.scaleU = scales[0]
    cells.scaleV = scales[1]
    cells.scaleW = scales[2]
    cells.lastU = (1 << bits[0]) - 1
    cells.lastV = (1 << bits[1]) - 1
    cells.lastW = (1 << bits[2]) - 1
    cells.radius = radius
    cells.ids = ids
    cells.count = ids.length
    cells.starts = this.starts
    jobsOf(kit).findCells(0, ids.length, cells.address)
    kit.memory.kernel(support).sortByCell(cells.address, ids.length, cellCount)
  }

  /** Copies the entities' items of a column into the order. */
  gather(sorted: NumberArray, column: NumberArray): void {
    this.copyRows(sorted, 0, column, this.cells.sortedIds)
  }

  /** And back. */
  scatter(column: NumberArray, sorted: NumberArray): void {
    this.copyRows(column, this.cells.ids, sorted, this.cells.places)
  }

  private copyRows(to: NumberArray, toRows: number, from: NumberArray, fromRows: number): void {
    const { copy } = this
    copy.to = to
    copy.toRows = toRows
    copy.from = from
    copy.fromRows = fromRows
    copy.itemBytes = to.BYTES_PER_ELEMENT
    jobsOf(this.kit).copyRows(0, this.count, copy.address)
  }

  /** Chooses the size of the cells and of the table. That affects speed and order, but not who is found. */
  private shapeTable(ids: Uint32Array, radius: number): void {
    const { bits, scales, columns } = this
    for (let axis = 0; axis < columns.length; axis++) {
      const period = this.set.periods[axis]
      // A search takes whole rows along the first axis, so narrow cells cost little there.
      const size = Math.max(axis === 0 ? radius / 2 : radius, 1e-12)
      bits[axis] = period > 0 ? bitsFor(period / size / Math.SQRT2) : bitsFor(extentOf(columns[axis], ids) / size + 3)
      scales[axis] = period > 0 ? (1 << bits[axis]) / period : 1 / size
    }
    const most = ids.length < FEWEST_SORTED ? 0 : bitsFor(4 * ids.length)
    while (bits[0] + bits[1] + bits[2] > most) bits[bits.indexOf(Math.max(bits[0], bits[1], bits[2]))]--
  }
}

/** About how far apart the points are on an axis. A sample will do, and passes over most outliers. */
function extentOf(column: Float32Array, ids: Uint32Array): number {
  let least = Infinity
  let most = -Infinity
  const samples = Math.min(SAMPLES, ids.length)
  for (let sample = 0; sample < samples; sample++) {
    // Steps of the golden ratio fall in with no pattern in which the entities were spawned.
    const index = samples === ids.length ? sample : Math.floor(((sample * 0.6180339887498949) % 1) * ids.length)
    const coordinate = column[ids[index]]
    if (coordinate < least) least = coordinate
    if (coordinate > most) most = coordinate
  }
  return most - least
}
