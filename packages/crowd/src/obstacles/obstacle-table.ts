import type { KitMemory } from '@murmura/ecs-core/kit'
import {
  DODGE_RANGE,
  DODGE_TIME,
  ObstacleTable as Header,
  OBSTACLE_CELL,
  OBSTACLE_SIDE,
  Footprint as Record,
} from '../generated/walk.generated.ts'
import { boundsOfFootprint, distanceToFootprint, type Footprint } from '../geometry/footprint.ts'

const PURPOSE = 'the obstacles of a crowd'

/** An obstacle as it is on this tick. */
export interface Solid extends Footprint {
  readonly stands: boolean
  readonly velocityX: number
  readonly velocityZ: number
  /** It stops walkers whose feet are within this of `y`. */
  readonly storey: number
}

const cellAt = (column: number, row: number): number =>
  (row & (OBSTACLE_SIDE - 1)) * OBSTACLE_SIDE + (column & (OBSTACLE_SIDE - 1))
const lineAt = (coordinate: number): number => Math.floor(coordinate / OBSTACLE_CELL)

/** Obstacles by place, for kernels and for TypeScript. Adding or removing one touches only the cells near it. */
export class ObstacleTable {
  /** By entity id, the obstacle's index here. */
  readonly indices = new Map<number, number>()
  readonly solids: (Solid | undefined)[] = []
  movers = 0
  private readonly memory: KitMemory
  private readonly header: Header
  private readonly records: Record
  private readonly heads: Uint32Array
  private entries: Uint32Array
  private usedEntries = 1
  private freeEntry = 0
  private readonly freeIndices: number[] = []
  private reach = DODGE_RANGE

  constructor(memory: KitMemory) {
    this.memory = memory
    this.header = new Header(memory)
    this.records = new Record(memory)
    this.heads = memory.allocate(Uint32Array, OBSTACLE_SIDE * OBSTACLE_SIDE, PURPOSE)
    this.entries = memory.allocate(Uint32Array, 1024, PURPOSE)
  }

  /** Where kernels find the table, until it next changes. */
  get address(): number {
    const { header } = this
    header.heads = this.heads
    header.entries = this.entries
    header.footprints = this.records.at(0).address
    header.movers = this.movers
    return header.address
  }

  get(id: number): Solid | undefined {
    return this.solids[this.indices.get(id) ?? -1]
  }

  add(solid: Solid): void {
    const index = this.freeIndices.pop() ?? this.solids.length
    const before = this.records.at(0).address
    this.solids[index] = solid
    this.indices.set(solid.id, index)
    if (this.records.reserve(this.solids.length).address === before) this.write(index)
    else for (const each of this.indices.values()) this.write(each)
    if (!solid.stands) this.movers++
    this.link(index)
  }

  remove(id: number): void {
    const index = this.indices.get(id) as number
    if (!this.solids[index]?.stands) this.movers--
    this.unlink(index)
    this.solids[index] = undefined
    this.indices.delete(id)
    this.freeIndices.push(index)
  }

  /** Says whether the walkers near a standing obstacle are to be looked at. Those near a moving one always are. */
  setDisturbing(id: number, disturbs: boolean): void {
    this.records.at(this.indices.get(id) as number).disturbs = Number(disturbs)
  }

  /** Has each cell list the obstacles within this of it. Lists that reach further give the same results. */
  reachAtLeast(reach: number): void {
    if (reach <= this.reach) return
    for (const index of this.indices.values()) this.unlink(index)
    this.reach = reach * 1.125
    for (const index of this.indices.values()) this.link(index)
  }

  /** Visits, in order of id, the obstacles within `DODGE_RANGE` of a point and some more, until `visit` returns true. */
  someNear(x: number, z: number, visit: (solid: Solid) => unknown): boolean {
    const { entries, solids } = this
    for (let entry = this.heads[cellAt(lineAt(x), lineAt(z))]; entry !== 0; entry = entries[2 * entry + 1]) {
      if (visit(solids[entries[2 * entry]] as Solid) === true) return true
    }
    return false
  }

  /** The distance from a place to the nearest, up to a metre. It makes no closure, since every newcomer asks. */
  clearance(x: number, y: number, z: number, onlyStanding: boolean): number {
    const { entries, solids } = this
    let least = 1
    for (let entry = this.heads[cellAt(lineAt(x), lineAt(z))]; entry !== 0; entry = entries[2 * entry + 1]) {
      const solid = solids[entries[2 * entry]] as Solid
      if ((solid.stands || !onlyStanding) && Math.abs(y - solid.y) <= solid.storey)
        least = Math.min(least, distanceToFootprint(solid, x, z))
    }
    return least
  }

  /** The same, in any order and perhaps more than once, for those within a metre of a segment. */
  someAlong(ax: number, az: number, bx: number, bz: number, visit: (solid: Solid) => unknown): boolean {
    const pieces = Math.max(1, Math.ceil(Math.max(Math.abs(bx - ax), Math.abs(bz - az)) / DODGE_RANGE))
    if (pieces > 8 * this.solids.length)
      return this.solids.some((solid) => solid !== undefined && visit(solid) === true)
    for (let piece = 0.5; piece < pieces; piece++) {
      if (this.someNear(ax + ((bx - ax) * piece) / pieces, az + ((bz - az) * piece) / pieces, visit)) return true
    }
    return false
  }

  private write(index: number): void {
    const solid = this.solids[index] as Solid
    this.records.at(index).write({ ...solid, stands: Number(solid.stands), disturbs: Number(!solid.stands) })
  }

  private visitCells(index: number, visit: (cell: number) => void): void {
    const solid = this.solids[index] as Solid
    // The extra covers the rounding of a kernel that works in 32 bits.
    const { minX, minZ, maxX, maxZ } = boundsOfFootprint(solid, this.reach + 0.05)
    const [aheadX, aheadZ] = [solid.velocityX * DODGE_TIME, solid.velocityZ * DODGE_TIME]
    const [firstColumn, firstRow] = [lineAt(minX + Math.min(0, aheadX)), lineAt(minZ + Math.min(0, aheadZ))]
    const lastColumn = Math.min(lineAt(maxX + Math.max(0, aheadX)), firstColumn + OBSTACLE_SIDE - 1)
    const lastRow = Math.min(lineAt(maxZ + Math.max(0, aheadZ)), firstRow + OBSTACLE_SIDE - 1)
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) visit(cellAt(column, row))
    }
  }

  private link(index: number): void {
    const { heads, solids } = this
    const { id } = solids[index] as Solid
    this.visitCells(index, (cell) => {
      const entry = this.takeEntry()
      const { entries } = this
      let before = 0
      let after = heads[cell]
      for (; after !== 0 && (solids[entries[2 * after]] as Solid).id < id; after = entries[2 * after + 1])
        before = after
      entries[2 * entry] = index
      entries[2 * entry + 1] = after
      if (before === 0) heads[cell] = entry
      else entries[2 * before + 1] = entry
    })
  }

  private unlink(index: number): void {
    const { heads, entries } = this
    this.visitCells(index, (cell) => {
      let before = 0
      let entry = heads[cell]
      for (; entries[2 * entry] !== index; entry = entries[2 * entry + 1]) before = entry
      if (before === 0) heads[cell] = entries[2 * entry + 1]
      else entries[2 * before + 1] = entries[2 * entry + 1]
      entries[2 * entry + 1] = this.freeEntry
      this.freeEntry = entry
    })
  }

  private takeEntry(): number {
    const { entries, freeEntry } = this
    if (freeEntry !== 0) {
      this.freeEntry = entries[2 * freeEntry + 1]
      return freeEntry
    }
    this.entries = this.memory.atLeast(entries, 2 * this.usedEntries + 2, PURPOSE)
    if (this.entries !== entries) this.entries.set(entries)
    return this.usedEntries++
  }
}
