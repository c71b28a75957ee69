import type { ArrayType, Engine, Memory } from '@murmura/ecs-core/internal'
import { END_TOLERANCE } from '../player/run.ts'
import { CELL_FLOATS, type CurveTable } from './curve-table.ts'
import { PLANES, type Plane } from './plane.ts'
import { type Term, termsOf } from './terms.ts'
import { doneTime, type TrajectoryDefinition } from './trajectory.ts'

// The layouts that kernels/program.ts reads.
const HEADER = { nearlyEnded: 0, latestTime: 16, roundedNearlyEnded: 32, termCount: 48, placement: 52, bytes: 64 }
const TERM = {
  start: 0,
  duration: 16,
  rate: 32,
  halfChange: 48,
  roundedStart: 64,
  roundedDuration: 80,
  traits: 96,
  coefficients: 112,
  bytes: 304,
}
const TRAIT = { parabola: 0, arc: 1, curve: 2, startsLate: 4, ends: 8, changesRate: 16, hasSubcells: 32 }
const VECTOR_BYTES = 16
const PLACED_BY_CALLER = 2
const PURPOSE = 'trajectory programs'
const STANDING_STILL: Term = { kind: 'parabola', start: 0, duration: 0, coefficients: [] }

/** Fills the vector at an address with one number. */
function splat(memory: Memory, type: ArrayType, address: number, value: number): void {
  new type(memory.buffer, address, VECTOR_BYTES / type.BYTES_PER_ELEMENT).fill(value)
}

function storeCells(memory: Memory, { floats, splits }: CurveTable): number {
  const cells = memory.allocate(Float32Array, floats.length, PURPOSE)
  const words = new Uint32Array(cells.buffer, cells.byteOffset, cells.length)
  cells.set(floats)
  for (const [cell, firstSubcell] of splits) {
    cells[cell * CELL_FLOATS] = NaN
    words[cell * CELL_FLOATS + 1] = cells.byteOffset + firstSubcell * CELL_FLOATS * 4
  }
  return cells.byteOffset
}

function storeTerm(memory: Memory, address: number, term: Term): void {
  const { kind, start, duration, coefficients, turning: [rate, halfChange] = [0, 0], table } = term
  const span = (start === 0 ? 0 : TRAIT.startsLate) | (duration === Infinity ? 0 : TRAIT.ends)
  const extras = (halfChange === 0 ? 0 : TRAIT.changesRate) | (table?.splits.size ? TRAIT.hasSubcells : 0)
  splat(memory, Uint32Array, address + TERM.traits, TRAIT[kind] | span | extras)
  splat(memory, Float64Array, address + TERM.start, start)
  splat(memory, Float64Array, address + TERM.duration, duration)
  splat(memory, Float64Array, address + TERM.rate, rate)
  splat(memory, Float64Array, address + TERM.halfChange, halfChange)
  splat(memory, Float32Array, address + TERM.roundedStart, start)
  splat(memory, Float32Array, address + TERM.roundedDuration, duration)
  const coefficient = (index: number): number => address + TERM.coefficients + index * VECTOR_BYTES
  for (const [index, value] of coefficients.entries()) splat(memory, Float32Array, coefficient(index), value)
  if (table !== undefined) splat(memory, Uint32Array, coefficient(coefficients.length), storeCells(memory, table))
}

function storeProgram(memory: Memory, definition: TrajectoryDefinition | undefined, plane: Plane): number {
  const terms = definition === undefined ? [] : termsOf(definition.path)
  // The kernel wants at least one term.
  const stored = terms?.length ? terms : [STANDING_STILL]
  const address = memory.reserve(HEADER.bytes + stored.length * TERM.bytes, PURPOSE)
  const end = doneTime(definition?.path)
  splat(memory, Float64Array, address + HEADER.nearlyEnded, end * (1 - END_TOLERANCE))
  splat(memory, Float32Array, address + HEADER.roundedNearlyEnded, end * (1 - END_TOLERANCE))
  // The others must see how far they overshot.
  splat(memory, Float64Array, address + HEADER.latestTime, (definition?.atEnd ?? 'stay') === 'stay' ? end : Infinity)
  const header = new DataView(memory.buffer, address, HEADER.bytes)
  header.setInt32(HEADER.termCount, stored.length, true)
  header.setInt32(HEADER.placement, terms ? PLANES.indexOf(definition?.plane ?? plane) : PLACED_BY_CALLER, true)
  for (const [index, term] of stored.entries()) storeTerm(memory, address + HEADER.bytes + index * TERM.bytes, term)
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
