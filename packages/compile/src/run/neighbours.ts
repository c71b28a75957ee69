import { Position } from '@murmura/ecs-core'
import type { ArrayType, NumberArray } from '@murmura/ecs-core/base'
import type { Kit } from '@murmura/ecs-core/kit'
import type { PerThread } from '../emit/layout.ts'
import { SEARCH_LISTS } from '../generated/support.generated.ts'
import type { NearSet } from '../system/plan.ts'
import { CellOrder, SPARE_ROWS } from './cell-order.ts'

const CACHE_LINE = 64

/** For each four bits, the numbers of those that are set. */
const PACKINGS = /* @__PURE__ */ Array.from({ length: 16 }, (_, bits) => {
  const lanes = [0, 1, 2, 3].filter((lane) => bits & (1 << lane))
  return [...lanes, 0, 0, 0, 0].slice(0, 4)
})

/** A column, and its items in the order of cells. */
export interface Copy {
  readonly column: NumberArray
  readonly sorted: NumberArray
}

/** A new array like a column, with room for any order of its rows. */
export function roomFor(kit: Kit, column: NumberArray, purpose: string): NumberArray {
  return kit.memory.allocate(column.constructor as ArrayType, column.length + SPARE_ROWS, purpose)
}

/** One set of neighbours in one world: copies of its columns in the order of cells, and room to search them. */
export class Neighbours {
  readonly set: NearSet
  readonly order: CellOrder
  readonly room: PerThread
  /** Any lane may find everyone. Pages that no list reaches are never touched. */
  readonly listBytes: number
  radius = 0
  readonly copies: Copy[] = []
  private readonly kit: Kit

  constructor(kit: Kit, set: NearSet) {
    const { memory, world } = kit
    const purpose = `the searches of near.${set.name}`
    this.kit = kit
    this.set = set
    this.order = new CellOrder(kit, kit.query(...set.terms), set)
    // The odd size keeps the four lists out of each other's cache sets.
    this.listBytes = kit.rows * 4 + 5 * CACHE_LINE
    const stride = SEARCH_LISTS + 4 * this.listBytes
    this.room = { address: memory.reserve(stride * memory.threads, purpose), stride }
    const packings = memory.allocate(Int32Array, 3 * 64, purpose)
    packings.set([0, 4, 8].flatMap((first) => PACKINGS.flat().map((lane) => first + lane)))
    const [sortedU, sortedV, sortedW = 0] = set.axes.map((axis) => this.sorted(world.store(Position)[axis]))
    this.order.cells.update({ sortedU, sortedV, sortedW, packings, listBytes: this.listBytes })
  }

  /** The copy of a column, which is from now on made before each run. */
  sorted(column: NumberArray): NumberArray {
    const known = this.copies.find((each) => each.column === column)
    if (known) return known.sorted
    const sorted = roomFor(this.kit, column, `a copy of near.${this.set.name}`)
    this.copies.push({ column, sorted })
    return sorted
  }

  refresh(): void {
    const { order } = this
    this.radius = this.set.radius(this.kit.world)
    order.sort(this.radius)
    for (const { column, sorted } of this.copies) order.gather(sorted, column)
  }
}
