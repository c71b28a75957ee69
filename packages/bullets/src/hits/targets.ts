import type { Entity } from '@murmura/ecs-core'
import type { ArgumentTable, BitsetQuery } from '@murmura/ecs-core/internal'
import type { Vector2 } from '@murmura/trajectory'
import { Hurtbox } from '../components.ts'
import type { Field } from '../field.ts'
import { CONTACT, LINK_WORDS_PER_TARGET, SLOT, TARGET } from './hit-table.ts'

const CAPSULE = Hurtbox.fields.shape.code('capsule')
const BOX = Hurtbox.fields.shape.code('box')
const PURPOSE = 'hurtboxes'
/** Boxes are widened by this share of their coordinates, so that 32-bit rounding leaves nothing out. */
const SLACK = 1e-6

/** Room for so many targets, and the views through which each kind of number in it is read. */
class Records {
  readonly floats: Float32Array
  readonly words: Uint32Array
  readonly doubles: Float64Array

  constructor(field: Field, words: number) {
    this.floats = field.engine.memory.allocate(Float32Array, words, PURPOSE)
    this.words = new Uint32Array(this.floats.buffer, this.floats.byteOffset, words)
    this.doubles = new Float64Array(this.floats.buffer, this.floats.byteOffset, words / 2)
  }
}

/** This tick's hurtboxes, packed for the kernel, and the list in which it reports one bullet's contacts. */
export class Targets {
  count = 0
  records!: Records
  contacts!: Records
  links!: Uint32Array
  private room = 0
  private readonly field: Field
  private readonly table: ArgumentTable
  private readonly hurtboxes: BitsetQuery
  private readonly axis: Vector2 = [0.5, 0.5]

  constructor(field: Field, table: ArgumentTable) {
    this.field = field
    this.table = table
    this.hurtboxes = field.engine.queries.of(Hurtbox)
    this.makeRoom(16)
  }

  /** Packs every hurtbox's motion over this tick, and starts its next from where it is. */
  gather(): void {
    const ids = this.hurtboxes.idsInPlace()
    if (ids.length > this.room) this.makeRoom(ids.length * 2)
    this.count = 0
    for (let index = 0; index < ids.length; index++) this.pack(ids[index])
    this.table.words[SLOT.targetCount] = this.count
  }

  /** The ref of the target of a contact. */
  refOf(contact: number): number {
    const target = this.contacts.words[contact * CONTACT.words + CONTACT.target]
    return this.records.doubles[(target * TARGET.words + TARGET.ref) / 2]
  }

  /** How far through the tick a contact happens, from 0 to 1. */
  fractionOf(contact: number): number {
    return this.contacts.doubles[(contact * CONTACT.words + CONTACT.fraction) / 2]
  }

  isHit(contact: number): boolean {
    return this.contacts.words[contact * CONTACT.words + CONTACT.isHit] !== 0
  }

  private makeRoom(room: number): void {
    this.room = room
    this.records = new Records(this.field, room * TARGET.words)
    this.contacts = new Records(this.field, room * CONTACT.words)
    this.links = this.field.engine.memory.allocate(Uint32Array, room * LINK_WORDS_PER_TARGET, PURPOSE)
    this.table.point(SLOT.targets, this.records.floats).point(SLOT.contacts, this.contacts.floats)
  }

  private pack(id: Entity): void {
    const { field, axis } = this
    const { shape, width, height, radius: radii, graze: grazes, team, fromX, fromY } = field.hurtboxes
    const { floats, words, doubles } = this.records
    const at = this.count * TARGET.words
    const x = field.x[id]
    const y = field.y[id]
    const jumped = !Number.isFinite(fromX[id] + fromY[id]) || field.tables.teleported.has(id)
    const oldX = jumped ? x : fromX[id]
    const oldY = jumped ? y : fromY[id]
    fromX[id] = x
    fromY[id] = y

    const isBox = shape[id] === BOX
    const radius = isBox ? 0 : Math.abs(radii[id])
    const halfWidth = isBox ? Math.abs(width[id]) / 2 : 0
    const halfHeight = isBox || shape[id] === CAPSULE ? Math.max(0, Math.abs(height[id]) / 2 - radius) : 0
    const graze = Math.max(0, grazes[id])
    const isRound = halfWidth + halfHeight === 0
    const cos = isRound ? 1 : field.xAxisOf(id, axis)[0]
    const sin = isRound ? 0 : axis[1]
    const margin = radius + graze + (Math.abs(x) + Math.abs(y) + halfWidth + halfHeight + radius + graze) * SLACK
    const reachX = Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight + margin
    const reachY = Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight + margin
    // A hurtbox with a size or place that is not finite cannot be hit.
    if (!Number.isFinite(reachX)) return

    floats[at + TARGET.box] = Math.min(x, oldX) - reachX
    floats[at + TARGET.box + 1] = Math.min(y, oldY) - reachY
    floats[at + TARGET.box + 2] = Math.max(x, oldX) + reachX
    floats[at + TARGET.box + 3] = Math.max(y, oldY) + reachY
    floats[at + TARGET.fromX] = oldX
    floats[at + TARGET.fromY] = oldY
    floats[at + TARGET.x] = x
    floats[at + TARGET.y] = y
    floats[at + TARGET.cos] = cos
    floats[at + TARGET.sin] = sin
    floats[at + TARGET.halfWidth] = halfWidth
    floats[at + TARGET.halfHeight] = halfHeight
    floats[at + TARGET.radius] = radius
    floats[at + TARGET.graze] = graze
    words[at + TARGET.team] = team[id]
    doubles[(at + TARGET.ref) / 2] = field.engine.entities.ref(id)
    this.count++
  }
}
