import { any, type Entity, Hidden, Look, MurmuraError, not, Position, Rotation, Scale, Sprite } from '@murmura/ecs-core'
import type { Kit, KitQuery } from '@murmura/ecs-core/kit'
import { Poses } from '../generated/culling.generated.ts'
import instancesKernel, { ClassifyTable, Tally } from '../generated/instances.generated.ts'
import { History } from './history.ts'

export const MAX_SHAPES = 255
const NOBODY = { count: 0, first: 0, last: 0, posed: 0 }

/** The drawn entities of one shape. */
export interface Census {
  readonly count: number
  readonly first: Entity
  readonly last: Entity
  /** Whether any has a Rotation, Scale or Sprite. */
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
  readonly poses: Poses
  /** How far to go from the previous pose to the current one, as a shader's uniform. */
  readonly tickFraction = { value: 1 }
  private readonly posed: KitQuery
  private readonly scaled: KitQuery
  private readonly tallies: Tally
  private readonly classifyTable: ClassifyTable
  private slotOfCode: Uint8Array

  constructor(kit: Kit) {
    const { memory, world } = kit
    const look = world.store(Look)
    this.kit = kit
    this.positions = new History(kit, Position)
    this.rotations = new History(kit, Rotation)
    this.drawn = kit.query(Position, Look, not(Hidden))
    this.posed = kit.query(any(Rotation, Scale, Sprite))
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
    const [x, y, z] = positions.current
    const [beforeX, beforeY, beforeZ] = positions.previous
    const [turnX, turnY, turnZ, turnW] = rotations.current
    const [turnBeforeX, turnBeforeY, turnBeforeZ, turnBeforeW] = rotations.previous
    const { x: scaleX, y: scaleY, z: scaleZ } = world.store(Scale)
    this.poses = new Poses(memory).write({
      ...{ x, y, z, beforeX, beforeY, beforeZ, scaleX, scaleY, scaleZ },
      ...{ turnX, turnY, turnZ, turnW, turnBeforeX, turnBeforeY, turnBeforeZ, turnBeforeW },
      size: look.size,
      color: look.color,
      turned: rotations.members.bits(),
      scaled: this.scaled.bits(),
    })
  }

  /** How far the picture is between the last two ticks. */
  get fraction(): number {
    const { world } = this.kit
    return world.paused ? 1 : world.alpha
  }

  /** Brings everything up to date with the world. */
  refresh(): void {
    const { kit } = this
    const { memory } = kit
    this.tickFraction.value = this.fraction
    this.poses.fraction = this.fraction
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

  /** Lists a slot's entities at an address in the world's memory. */
  list(slot: number, { first, last }: Census, address: number): void {
    this.kit.memory.kernel(instancesKernel).listSlot(slot, first, last, this.slots.byteOffset, address)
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
