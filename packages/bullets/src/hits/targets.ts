import type { Entity } from '@murmura/ecs-core'
import type { KitQuery } from '@murmura/ecs-core/kit'
import type { Vector2 } from '@murmura/trajectory'
import { Hurtbox } from '../components.ts'
import { Contact, type HitTable, LINK_WORDS_PER_TARGET, Target } from '../generated/hits.generated.ts'
import type { Playfield } from '../playfield.ts'

const CAPSULE = Hurtbox.fields.shape.code('capsule')
const BOX = Hurtbox.fields.shape.code('box')
const PURPOSE = 'hurtboxes'
/** Boxes are widened by this share of their coordinates, so that 32-bit rounding leaves nothing out. */
const SLACK = 1e-6

/** This tick's hurtboxes, packed for the kernel, and the list in which it reports one bullet's contacts. */
export class Targets {
  count = 0
  readonly records: Target
  readonly contacts: Contact
  private room = 0
  private readonly playfield: Playfield
  private readonly table: HitTable
  private readonly hurtboxes: KitQuery
  private readonly axis: Vector2 = [0.5, 0.5]

  constructor(playfield: Playfield, table: HitTable) {
    this.playfield = playfield
    this.table = table
    this.hurtboxes = playfield.kit.query(Hurtbox)
    this.records = new Target(playfield.kit.memory)
    this.contacts = new Contact(playfield.kit.memory)
    this.makeRoom(16)
  }

  /** Packs every hurtbox's motion over this tick, and starts its next from where it is. */
  gather(): void {
    const ids = this.hurtboxes.idsInPlace()
    if (ids.length > this.room) this.makeRoom(ids.length * 2)
    this.count = 0
    this.table.hasUprightZones = 0
    for (let index = 0; index < ids.length; index++) this.pack(ids[index])
    this.table.targetCount = this.count
  }

  private makeRoom(room: number): void {
    this.room = room
    this.table.targets = this.records.reserve(room).address
    this.table.contacts = this.contacts.reserve(room).address
    this.table.links = this.playfield.kit.memory.allocate(Uint32Array, room * LINK_WORDS_PER_TARGET, PURPOSE)
  }

  private pack(id: Entity): void {
    const { playfield, axis } = this
    const { shape, width, height, radius: radii, graze: grazes, team, fromX, fromY } = playfield.hurtboxes
    const x = playfield.x[id]
    const y = playfield.y[id]
    const jumped = !Number.isFinite(fromX[id] + fromY[id]) || playfield.tables.teleported.has(id)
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
    const cos = isRound ? 1 : playfield.xAxisOf(id, axis)[0]
    const sin = isRound ? 0 : axis[1]
    const margin = radius + graze + (Math.abs(x) + Math.abs(y) + halfWidth + halfHeight + radius + graze) * SLACK
    const reachX = Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight + margin
    const reachY = Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight + margin
    // A hurtbox with a size or place that is not finite cannot be hit.
    if (!Number.isFinite(reachX)) return

    const target = this.records.at(this.count)
    target.left = Math.min(x, oldX) - reachX
    target.bottom = Math.min(y, oldY) - reachY
    target.right = Math.max(x, oldX) + reachX
    target.top = Math.max(y, oldY) + reachY
    target.fromX = oldX
    target.fromY = oldY
    target.x = x
    target.y = y
    target.cos = cos
    target.sin = sin
    target.halfWidth = halfWidth
    target.halfHeight = halfHeight
    target.radius = radius
    target.graze = graze
    const isUpright = playfield.plane === 'xz' && playfield.tables.upright.has(id)
    const floor = isUpright ? playfield.depth[id] + playfield.uprights.base[id] : -Infinity
    if (isUpright && graze > 0) this.table.hasUprightZones = 1
    target.floor = floor
    target.ceiling = isUpright ? floor + Math.abs(playfield.uprights.height[id]) : Infinity
    target.isOdd = 0
    target.team = team[id]
    target.ref = playfield.kit.entities.ref(id)
    this.count++
  }
}
