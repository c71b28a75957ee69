import { any, type Entity, Hidden, Look, MurmuraError, not, Position, Rotation, Scale } from '@murmura/ecs-core'
import { ArgumentTable, type BitsetQuery, type Engine } from '@murmura/ecs-core/internal'
import { History } from './history.ts'
import { instancesKernel } from './kernel.ts'

/** Floats per entity that `gather` writes. */
export const RECORD_FLOATS = 20
const MAX_SHAPES = 255

/** The drawn entities of one shape. */
export interface Census {
  readonly count: number
  readonly first: Entity
  readonly last: Entity
  /** Whether any has a Rotation or Scale. */
  readonly posed: boolean
}

/** The columns of everything that is drawn, sorted by shape. Each shape has a slot, from 1. */
export class Instances {
  readonly positions: History
  readonly rotations: History
  readonly drawn: BitsetQuery
  /** Each entity's slot, or 0 if it is not drawn. */
  readonly slots: Uint8Array
  /** The name of each slot's shape, from index 1. */
  readonly shapes: string[] = ['']
  readonly engine: Engine
  private readonly posed: BitsetQuery
  private readonly scaled: BitsetQuery
  private readonly counts: Uint32Array
  private readonly classifyTable: ArgumentTable
  private readonly gatherTable: ArgumentTable
  private slotOfCode: Uint8Array

  constructor(engine: Engine) {
    const { memory, frame, queries, world } = engine
    const look = world.store(Look)
    this.engine = engine
    this.positions = new History(engine, Position)
    this.rotations = new History(engine, Rotation)
    this.drawn = queries.of(Position, Look, not(Hidden))
    this.posed = queries.of(any(Rotation, Scale))
    this.scaled = queries.of(Scale)
    this.slots = memory.allocate(Uint8Array, frame.rows, 'the shapes to draw')
    this.counts = memory.allocate(Uint32Array, (MAX_SHAPES + 1) * 4, 'the shapes to draw')
    this.slotOfCode = memory.allocate(Uint8Array, 0, 'the shapes to draw')
    this.classifyTable = new ArgumentTable(memory, 7).point(
      0,
      this.drawn.bits(),
      this.posed.bits(),
      look.shape,
      this.slots,
      this.counts,
    )
    const { positions, rotations } = this
    const columns = [
      positions.current,
      positions.previous,
      look.size,
      look.color,
      rotations.current,
      rotations.previous,
    ]
    this.gatherTable = new ArgumentTable(memory, 22)
      .point(0, ...columns.flat(), ...Object.values(world.store(Scale)))
      .point(19, this.slots, rotations.members.bits(), this.scaled.bits())
  }

  /** Brings everything up to date with the world. */
  refresh(): void {
    const { memory, frame } = this.engine
    this.positions.settle()
    this.rotations.settle()
    for (const query of [this.drawn, this.posed, this.scaled]) query.bits()
    for (;;) {
      this.counts.fill(0, 0, this.shapes.length * 4)
      const stranger = instancesKernel(memory).classify(frame.words, this.classifyTable.address)
      if (stranger === 0) return
      this.admit(stranger)
    }
  }

  census(slot: number): Census {
    const [count, first, last, posed] = this.counts.subarray(slot * 4, slot * 4 + 4)
    return { count, first, last, posed: posed !== 0 }
  }

  /** Packs a slot's entities into `records`, which is in the world's memory. */
  gather(slot: number, { first, last }: Census, records: Float32Array): void {
    instancesKernel(this.engine.memory).gather(slot, first, last, this.gatherTable.address, records.byteOffset)
  }

  private admit(entity: Entity): void {
    const { world, memory, strings } = this.engine
    const { shape } = world.get(entity, Look)
    if (this.shapes.length > MAX_SHAPES) {
      throw new MurmuraError(
        `A view can draw ${MAX_SHAPES} different shapes, and "${shape}" is one more. Use view.follow for one-offs.`,
      )
    }
    const code = strings.pin(shape)
    const known = this.slotOfCode
    this.slotOfCode = memory.atLeast(known, code + 1, 'the shapes to draw')
    this.slotOfCode.set(known)
    this.slotOfCode[code] = this.shapes.push(shape) - 1
    this.classifyTable.point(5, this.slotOfCode).words[6] = this.slotOfCode.length
  }
}
