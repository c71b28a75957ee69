import type { ArrayType } from '@murmura/ecs-core/base'
import type { Kit, KitMemory } from '@murmura/ecs-core/kit'
import * as layout from '../generated/follow.generated.ts'
import { END_TOLERANCE } from '../player/run.ts'
import type { CurveTable } from './curve-table.ts'
import { PLANES, type Plane } from './plane.ts'
import { type Term, termsOf } from './terms.ts'
import { doneTime, type TrajectoryDefinition } from './trajectory.ts'

const KINDS = { parabola: 0, arc: layout.IS_ARC, curve: layout.IS_CURVE }
const VECTOR_BYTES = 16
const PURPOSE = 'trajectory programs'
const STANDING_STILL: Term = { kind: 'parabola', start: 0, duration: 0, coefficients: [] }

/** Fills the vector at an address with one number. */
function splat(memory: KitMemory, type: ArrayType, address: number, value: number): void {
  new type(memory.buffer, address, VECTOR_BYTES / type.BYTES_PER_ELEMENT).fill(value)
}

function storeCells(memory: KitMemory, { floats, splits }: CurveTable): number {
  const cells = memory.allocate(Float32Array, floats.length, PURPOSE)
  const words = new Uint32Array(cells.buffer, cells.byteOffset, cells.length)
  cells.set(floats)
  for (const [cell, firstSubcell] of splits) {
    cells[cell * layout.CELL_FLOATS] = NaN
    words[cell * layout.CELL_FLOATS + 1] = cells.byteOffset + firstSubcell * layout.CELL_FLOATS * 4
  }
  return cells.byteOffset
}

function storeTerm(memory: KitMemory, address: number, term: Term): void {
  const { kind, start, duration, coefficients, turning: [rate, halfChange] = [0, 0], table } = term
  const span = (start === 0 ? 0 : layout.STARTS_LATE) | (duration === Infinity ? 0 : layout.ENDS)
  const extras = (halfChange === 0 ? 0 : layout.CHANGES_RATE) | (table?.splits.size ? layout.HAS_SUBCELLS : 0)
  splat(memory, Uint32Array, address + layout.TRAITS, KINDS[kind] | span | extras)
  splat(memory, Float64Array, address + layout.START, start)
  splat(memory, Float64Array, address + layout.DURATION, duration)
  splat(memory, Float64Array, address + layout.RATE, rate)
  splat(memory, Float64Array, address + layout.HALF_CHANGE, halfChange)
  splat(memory, Float32Array, address + layout.ROUNDED_START, start)
  splat(memory, Float32Array, address + layout.ROUNDED_DURATION, duration)
  const coefficient = (index: number): number => address + layout.COEFFICIENTS + index * VECTOR_BYTES
  for (const [index, value] of coefficients.entries()) splat(memory, Float32Array, coefficient(index), value)
  if (table !== undefined) splat(memory, Uint32Array, coefficient(coefficients.length), storeCells(memory, table))
}

function storeProgram(memory: KitMemory, definition: TrajectoryDefinition | undefined, plane: Plane): number {
  const terms = definition === undefined ? [] : termsOf(definition.path)
  // The kernel wants at least one term.
  const stored = terms?.length ? terms : [STANDING_STILL]
  const address = memory.reserve(layout.PROGRAM_HEADER + stored.length * layout.TERM_BYTES, PURPOSE)
  const end = doneTime(definition?.path)
  splat(memory, Float64Array, address + layout.NEARLY_ENDED, end * (1 - END_TOLERANCE))
  splat(memory, Float32Array, address + layout.ROUNDED_NEARLY_ENDED, end * (1 - END_TOLERANCE))
  // The others must see how far they overshot.
  splat(memory, Float64Array, address + layout.LATEST_TIME, (definition?.atEnd ?? 'stay') === 'stay' ? end : Infinity)
  const header = new DataView(memory.buffer, address, layout.PROGRAM_HEADER)
  header.setInt32(layout.TERM_COUNT, stored.length, true)
  header.setInt32(layout.PLACEMENT, terms ? PLANES.indexOf(definition?.plane ?? plane) : layout.BY_CALLER, true)
  for (const [index, term] of stored.entries())
    storeTerm(memory, address + layout.PROGRAM_HEADER + index * layout.TERM_BYTES, term)
  return address
}

/** The trajectories that a world knows, compiled for the kernel. */
export class Programs {
  private readonly kit: Kit
  private readonly plane: Plane
  private readonly standStill: number
  private addresses: Uint32Array
  private compiled = 0

  constructor(kit: Kit, plane: Plane) {
    this.kit = kit
    this.plane = plane
    this.standStill = storeProgram(kit.memory, undefined, plane)
    this.addresses = kit.memory.allocate(Uint32Array, 64, PURPOSE)
  }

  /** The trajectory behind a code of the `path` column. */
  definition(code: number): TrajectoryDefinition | undefined {
    const found = this.kit.definitions[code]
    return found?.kind === 'trajectory' ? (found as TrajectoryDefinition) : undefined
  }

  /** The address of each code's program. */
  table(): Uint32Array {
    const { kit } = this
    const { memory } = kit
    const earlier = this.addresses
    this.addresses = memory.atLeast(earlier, kit.definitions.length, PURPOSE)
    if (this.addresses !== earlier) this.addresses.set(earlier)
    for (; this.compiled < kit.definitions.length; this.compiled++) {
      const definition = this.definition(this.compiled)
      this.addresses[this.compiled] = definition ? storeProgram(memory, definition, this.plane) : this.standStill
    }
    return this.addresses
  }
}
