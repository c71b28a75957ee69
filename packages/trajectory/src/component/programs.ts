import type { Engine, Memory } from '@murmura/ecs-core/internal'
import { END_TOLERANCE } from '../player/run.ts'
import { CELL_FLOATS, type CurveTable } from './curve-table.ts'
import { PLANES, type Plane } from './plane.ts'
import { TERM_KINDS, type Term, termsOf } from './terms.ts'
import { doneTime, type TrajectoryDefinition } from './trajectory.ts'

// A program is a header and its terms, 64 bytes each. kernels/follow.kernel.ts and kernels/terms.ts read them.
const RECORD_BYTES = 64
const HEADER = { nearlyEnded: 0, latestTime: 8, termCount: 16, placement: 20 }
const TERM = { start: 0, duration: 8, rate: 16, halfChange: 24, coefficients: 32, kind: 48, cells: 52, lastCell: 56 }
const PLACED_BY_CALLER = 2
const PURPOSE = 'trajectory programs'

function storeCells(memory: Memory, { floats, splits }: CurveTable): number {
  const cells = memory.allocate(Float32Array, floats.length, PURPOSE)
  const words = new Uint32Array(cells.buffer, cells.byteOffset, cells.length)
  cells.set(floats)
  for (const [cell, firstSubcell] of splits) {
    cells[cell * CELL_FLOATS] = NaN
    words[cell * CELL_FLOATS + 4] = cells.byteOffset + firstSubcell * CELL_FLOATS * 4
  }
  return cells.byteOffset
}

function storeTerm(memory: Memory, address: number, term: Term): void {
  const record = new DataView(memory.buffer, address, RECORD_BYTES)
  record.setInt32(TERM.kind, TERM_KINDS.indexOf(term.kind), true)
  record.setFloat64(TERM.start, term.start, true)
  record.setFloat64(TERM.duration, term.duration, true)
  for (const [index, value] of term.coefficients.entries())
    record.setFloat32(TERM.coefficients + index * 4, value, true)
  if (term.turning !== undefined) {
    record.setFloat64(TERM.rate, term.turning[0], true)
    record.setFloat64(TERM.halfChange, term.turning[1], true)
  }
  if (term.table !== undefined) {
    record.setUint32(TERM.cells, storeCells(memory, term.table), true)
    record.setFloat32(TERM.lastCell, term.table.cellCount, true)
  }
}

function storeProgram(memory: Memory, definition: TrajectoryDefinition | undefined, plane: Plane): number {
  const terms = definition === undefined ? [] : termsOf(definition.path)
  // The kernel wants at least one term, and a record of zeros is a parabola that stands still.
  const termCount = terms?.length || 1
  const address = memory.reserve((1 + termCount) * RECORD_BYTES, PURPOSE)
  const header = new DataView(memory.buffer, address, RECORD_BYTES)
  const end = doneTime(definition?.path)
  header.setFloat64(HEADER.nearlyEnded, end * (1 - END_TOLERANCE), true)
  // The others must see how far they overshot.
  header.setFloat64(HEADER.latestTime, (definition?.atEnd ?? 'stay') === 'stay' ? end : Infinity, true)
  header.setInt32(HEADER.termCount, termCount, true)
  header.setInt32(HEADER.placement, terms ? PLANES.indexOf(definition?.plane ?? plane) : PLACED_BY_CALLER, true)
  for (const [index, term] of terms?.entries() ?? []) storeTerm(memory, address + (1 + index) * RECORD_BYTES, term)
  return address
}

/** The trajectories that a world knows, compiled for the kernel. */
export class Programs {
  private readonly engine: Engine
  private readonly plane: Plane
  private readonly standStill: number
  private addresses: Uint32Array
  private compiled = 0

  constructor(engine: Engine, plane: Plane) {
    this.engine = engine
    this.plane = plane
    this.standStill = storeProgram(engine.memory, undefined, plane)
    this.addresses = engine.memory.allocate(Uint32Array, 64, PURPOSE)
  }

  /** The trajectory behind a code of the `path` column. */
  definition(code: number): TrajectoryDefinition | undefined {
    const found = this.engine.directory.byCode[code]
    return found?.kind === 'trajectory' ? (found as TrajectoryDefinition) : undefined
  }

  /** The address of each code's program. */
  table(): Uint32Array {
    const { memory, directory } = this.engine
    const earlier = this.addresses
    this.addresses = memory.atLeast(earlier, directory.byCode.length, PURPOSE)
    if (this.addresses !== earlier) this.addresses.set(earlier)
    for (; this.compiled < directory.byCode.length; this.compiled++) {
      const definition = this.definition(this.compiled)
      this.addresses[this.compiled] = definition ? storeProgram(memory, definition, this.plane) : this.standStill
    }
    return this.addresses
  }
}
