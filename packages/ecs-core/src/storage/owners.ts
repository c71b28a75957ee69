import type { Entity } from '../api/definition.ts'

const BLOCK_BITS = 10
const MIXED = -1

/** Who hands out each id: the world (0) or a pool. Most blocks of ids have one owner, which saves a cache miss. */
export class Owners {
  private readonly byId: Uint16Array
  private readonly byBlock: Int32Array

  constructor(rows: number) {
    this.byId = new Uint16Array(rows)
    this.byBlock = new Int32Array((rows >> BLOCK_BITS) + 1)
  }

  of(id: Entity): number {
    const owner = this.byBlock[id >> BLOCK_BITS]
    return owner === MIXED ? this.byId[id] : owner
  }

  /** The owner of some ids, if they have the same. */
  ofAll(ids: Uint32Array): number | undefined {
    const owner = this.of(ids[0])
    for (let index = 1; index < ids.length; index++) if (this.of(ids[index]) !== owner) return undefined
    return owner
  }

  /** Gives a run of ids to an owner. */
  assign(owner: number, start: Entity, end: Entity): void {
    this.byId.fill(owner, start, end)
    for (let block = start >> BLOCK_BITS; block << BLOCK_BITS < end; block++) {
      const isWhole = block << BLOCK_BITS >= start && (block + 1) << BLOCK_BITS <= end
      this.byBlock[block] = isWhole ? owner : MIXED
    }
  }
}
