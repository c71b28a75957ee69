import type { Vector } from '@murmura/ecs-core'
import { grown, mix32 } from '@murmura/ecs-core/base'
import { STOREY } from '../generated/walk.generated.ts'

/** A disc on the ground, with the height of its feet. */
export interface Body extends Readonly<Vector> {
  readonly radius: number
}

/** A body that reaches over more cells than this is tested every time, instead of being listed in them all. */
const WIDEST = 8
/** An index costs about as much as this many searches without one, so a few newcomers do without. */
const SEARCHES_BEFORE_INDEX = 64
/** x, y, z and radius. */
const FLOATS = 4

/** The bodies that a newcomer of one size must keep clear of, found by place. */
export class Bodies {
  count = 0
  private readonly radius: number
  private values = new Float32Array(16 * FLOATS)
  private searches = 0
  /** 0 until there is an index. */
  private cellSize = 0
  private giants: number[] = []
  /** A hash table of cells. Each slot starts a chain through `entries` and `nexts`, which ends at -1. */
  private heads = new Int32Array(0)
  private entries: number[] = []
  private nexts: number[] = []

  constructor(radius: number) {
    this.radius = radius
  }

  add(x: number, y: number, z: number, radius: number): void {
    const at = FLOATS * this.count++
    if (at === this.values.length) this.values = grown(this.values, 4 * at)
    const { values } = this
    values[at] = x
    values[at + 1] = y
    values[at + 2] = z
    values[at + 3] = radius
    if (this.cellSize === 0) return
    if (4 * this.count > this.heads.length) this.index()
    else this.list(at)
  }

  /** A body that a newcomer would overlap. */
  inTheWay(x: number, y: number, z: number): Body | undefined {
    if (++this.searches === SEARCHES_BEFORE_INDEX) this.index()
    if (this.cellSize === 0) {
      for (let at = 0; at < FLOATS * this.count; at += FLOATS) if (this.overlaps(at, x, y, z)) return this.body(at)
      return undefined
    }
    const slot = this.slot(Math.floor(x / this.cellSize), Math.floor(z / this.cellSize))
    for (let entry = this.heads[slot]; entry >= 0; entry = this.nexts[entry]) {
      if (this.overlaps(this.entries[entry], x, y, z)) return this.body(this.entries[entry])
    }
    for (const giant of this.giants) if (this.overlaps(giant, x, y, z)) return this.body(giant)
    return undefined
  }

  private body(at: number): Body {
    const { values } = this
    return { x: values[at], y: values[at + 1], z: values[at + 2], radius: values[at + 3] }
  }

  private overlaps(at: number, x: number, y: number, z: number): boolean {
    const { values } = this
    const reach = values[at + 3] + this.radius
    const offX = values[at] - x
    const offZ = values[at + 2] - z
    return offX * offX + offZ * offZ < reach * reach && Math.abs(values[at + 1] - y) < STOREY
  }

  /** Makes the index afresh, with cells that suit the middling body and slots to spare. */
  private index(): void {
    const { count, radius, values } = this
    const radii = new Float32Array(count).map((_, body) => values[FLOATS * body + 3]).sort()
    this.cellSize = 2 * (radius + Math.max(radius, radii[count >> 1] ?? 0))
    this.heads = new Int32Array(1 << (32 - Math.clz32(8 * count + 63))).fill(-1)
    this.giants = []
    this.entries = []
    this.nexts = []
    for (let at = 0; at < FLOATS * count; at += FLOATS) this.list(at)
  }

  private list(at: number): void {
    const { cellSize, values } = this
    const x = values[at]
    const z = values[at + 2]
    const reach = values[at + 3] + this.radius
    if (reach > WIDEST * cellSize) {
      this.giants.push(at)
      return
    }
    for (let row = Math.floor((z - reach) / cellSize); row * cellSize <= z + reach; row++) {
      for (let column = Math.floor((x - reach) / cellSize); column * cellSize <= x + reach; column++) {
        const slot = this.slot(column, row)
        this.nexts.push(this.heads[slot])
        this.heads[slot] = this.entries.push(at) - 1
      }
    }
  }

  private slot(column: number, row: number): number {
    return mix32(Math.imul(row, 0x9e3779b1) + column) & (this.heads.length - 1)
  }
}
