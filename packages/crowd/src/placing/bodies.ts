import { mix32 } from '@murmura/ecs-core/internal'

/** A disc on the ground, with the height of its feet. */
export interface Body {
  readonly x: number
  readonly y: number
  readonly z: number
  readonly radius: number
}

/** As in kernels/records.ts: walkers further apart in height are on different storeys. */
export const STOREY = 1.8
/** A body that reaches over more cells than this is tested every time, instead of being listed in them all. */
const WIDEST = 8

/** The bodies that a newcomer of one size must keep clear of, found by place. */
export class Bodies {
  private readonly radius: number
  private readonly cellSize: number
  private readonly giants: Body[] = []
  private readonly listed: Body[] = []
  /** A hash table of cells. Each slot starts a chain through `entries` and `nexts`, which ends at -1. */
  private heads = new Int32Array(64).fill(-1)
  private entries: Body[] = []
  private nexts: number[] = []

  constructor(radius: number, bodies: readonly Body[]) {
    const radii = Float32Array.from(bodies, (body) => body.radius).sort()
    this.radius = radius
    this.cellSize = 2 * (radius + Math.max(radius, radii[radii.length >> 1] ?? 0))
    for (const body of bodies) this.add(body)
  }

  get count(): number {
    return this.listed.length + this.giants.length
  }

  add(body: Body): void {
    if (body.radius > WIDEST * this.cellSize) this.giants.push(body)
    else {
      this.listed.push(body)
      this.list(body)
    }
    if (this.entries.length <= this.heads.length) return
    this.heads = new Int32Array(8 * this.heads.length).fill(-1)
    this.entries = []
    this.nexts = []
    for (const each of this.listed) this.list(each)
  }

  /** A body that a newcomer would overlap. */
  inTheWay(x: number, y: number, z: number): Body | undefined {
    const slot = this.slot(Math.floor(x / this.cellSize), Math.floor(z / this.cellSize))
    for (let at = this.heads[slot]; at >= 0; at = this.nexts[at]) {
      if (this.overlaps(this.entries[at], x, y, z)) return this.entries[at]
    }
    for (const giant of this.giants) if (this.overlaps(giant, x, y, z)) return giant
    return undefined
  }

  private overlaps(body: Body, x: number, y: number, z: number): boolean {
    const reach = body.radius + this.radius
    return (body.x - x) * (body.x - x) + (body.z - z) * (body.z - z) < reach * reach && Math.abs(body.y - y) < STOREY
  }

  private list(body: Body): void {
    const { cellSize } = this
    const reach = body.radius + this.radius
    for (let row = Math.floor((body.z - reach) / cellSize); row * cellSize <= body.z + reach; row++) {
      for (let column = Math.floor((body.x - reach) / cellSize); column * cellSize <= body.x + reach; column++) {
        const slot = this.slot(column, row)
        this.nexts.push(this.heads[slot])
        this.heads[slot] = this.entries.push(body) - 1
      }
    }
  }

  private slot(column: number, row: number): number {
    return mix32(Math.imul(row, 0x9e3779b1) + column) & (this.heads.length - 1)
  }
}
