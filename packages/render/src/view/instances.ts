import { any, type Entity, Hidden, Look, MurmuraError, not, Position, Rotation, Scale } from '@murmura/ecs-core'
import type { Kit, KitQuery } from '@murmura/ecs-core/kit'
import instancesKernel, { ClassifyTable, GatherTable, Instance, Tally } from '../generated/instances.generated.ts'
import { History } from './history.ts'

const MAX_SHAPES = 255
const NOBODY = { count: 0, first: 0, last: 0, posed: 0 }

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
  readonly drawn: KitQuery
  /** Each entity's slot, or 0 if it is not drawn. */
  readonly slots: Uint8Array
  /** The name of each slot's shape, from index 1. */
  readonly shapes: string[] = ['']
  readonly kit: Kit
  private readonly posed: KitQuery
  private readonly scaled: KitQuery
  private readonly tallies: Tally
  private readonly classifyTable: ClassifyTable
  private readonly gatherTable: GatherTable
  private slotOfCode: Uint8Array

  constructor(kit: Kit) {
    const { memory, world } = kit
    const look = world.store(Look)
    this.kit = kit
    this.positions = new History(kit, Position)
    this.rotations = new History(kit, Rotation)
    this.drawn = kit.query(Position, Look, not(Hidden))
    this.posed = kit.query(any(Rotation, Scale))
    this.scaled = kit.query(Scale)
    this.slots = memory.allocate(Uint8Array, kit.rows, 'the shapes to draw')
    this.tallies = new Tally(memory).reserve(MAX_SHAPES + 1)
    this.slotOfCode = memory.allocate(Uint8Array, 0, 'the shapes to draw')
    const { positions, rotations, slots } = this
    this.classifyTable = new ClassifyTable(memory).write({
      drawn: this.drawn.bits(),
      posed: this.posed.bits(),
      shapes: look.shape,
      slots,
      tallies: this.tallies.address,
    })
    const { x, y, z } = world.store(Scale)
    const columns = memory.allocate(Uint32Array, Instance.floats, 'the shapes to draw')
    const point = (at: number, parts: readonly ArrayBufferView[]): void =>
      columns.set(
        parts.map((part) => part.byteOffset),
        at,
      )
    point(Instance.position, positions.current)
    point(Instance.previousPosition, positions.previous)
    point(Instance.size, [look.size])
    point(Instance.color, [look.color])
    point(Instance.rotation, rotations.current)
    point(Instance.previousRotation, rotations.previous)
    point(Instance.scale, [x, y, z])
    this.gatherTable = new GatherTable(memory).write({
      columns,
      slots,
      turned: rotations.members.bits(),
      scaled: this.scaled.bits(),
    })
  }

  /** Brings everything up to date with the world. */
  refresh(): void {
    const { kit } = this
    const { memory } = kit
    this.positions.settle()
    this.rotations.settle()
    for (const query of [this.drawn, this.posed, this.scaled]) query.bits()
    for (;;) {
      for (let slot = 0; slot < this.shapes.length; slot++) this.tallies.at(slot).write(NOBODY)
      const stranger = memory.kernel(instancesKernel).classify(kit.words, this.classifyTable.address)
      if (stranger === 0) return
      this.admit(stranger)
    }
  }

  census(slot: number): Census {
    const { count, first, last, posed } = this.tallies.at(slot)
    return { count, first, last, posed: posed !== 0 }
  }

  /** Packs a slot's entities into `records`, which is in the world's memory. */
  gather(slot: number, { first, last }: Census, records: Float32Array): void {
    this.kit.memory.kernel(instancesKernel).gather(slot, first, last, this.gatherTable.address, records.byteOffset)
  }

  private admit(entity: Entity): void {
    const { kit } = this
    const { world, memory } = kit
    const { shape } = world.get(entity, Look)
    if (this.shapes.length > MAX_SHAPES) {
      throw new MurmuraError(
        `A view can draw ${MAX_SHAPES} different shapes, and "${shape}" is one more. Use view.follow for one-offs.`,
      )
    }
    const code = world.intern(shape)
    const known = this.slotOfCode
    this.slotOfCode = memory.atLeast(known, code + 1, 'the shapes to draw')
    this.slotOfCode.set(known)
    this.slotOfCode[code] = this.shapes.push(shape) - 1
    this.classifyTable.update({ slotOfCode: this.slotOfCode, codes: this.slotOfCode.length })
  }
}
