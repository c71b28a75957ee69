import type { Tick } from '@murmura/ecs-core'
import type { Job } from '@murmura/ecs-core/kit'
import support, { type Exports } from '../generated/support.generated.ts'
import type { GivenValues } from '../options.ts'
import type { ValueTypes } from '../system/inputs.ts'
import type { LoweredStep } from '../system/lower-step.ts'
import { Binding, type Staged } from './binding.ts'
import { CellOrder } from './cell-order.ts'
import type { Neighbours } from './neighbours.ts'
import type { Surroundings } from './surroundings.ts'
import { Arguments, askValues } from './values.ts'

/** With fewer members than this in each four rows that have any, it is quicker to pick them out one by one. */
const FEWEST_OF_FOUR = 2
/** Fewer neighbours than this stay in the cache, in whatever order they are searched. */
const FEWEST_TO_FOLLOW = 2048

/** The code for one form of `values`. Each job is emitted when first needed. */
interface Version {
  readonly binding: Binding
  byBits?: Job
  byIds?: Job
  readonly byCells: Map<CellOrder, Staged>
}

/** Runs a compiled step in one world. All three ways through the entities give the same results. */
export class CompiledRun {
  private readonly around: Surroundings
  private readonly lowered: (types: ValueTypes) => LoweredStep
  private readonly kernel: Exports
  private readonly versions: Version[] = []
  private readonly ownOrders = new Map<Neighbours, CellOrder>()
  private everyRow: Int32Array | undefined = undefined
  private countedAt = -1
  private isSparse = false

  constructor(around: Surroundings, lowered: (types: ValueTypes) => LoweredStep) {
    this.around = around
    this.lowered = lowered
    this.kernel = around.kit.memory.kernel(support)
    // Asking for `values` now could fail or change the world, so a step that has them waits for its first run.
    if (around.plan.values !== undefined) return
    const version = this.versionFor({})
    version.byBits = version.binding.emit('bits')
  }

  run(tick: Tick): void {
    const { around } = this
    const given = askValues(around.plan, around.kit)
    const version = this.versionFor(given)
    const { binding } = version
    around.effects.begin()
    let wasListed = false
    if (around.query.count > 0) {
      binding.args.write(tick, given)
      around.refresh()
      const order = this.orderOfCells()
      if (order === undefined) this.runInPlace(version)
      else this.runByCells(version, order)
      wasListed = order === undefined && this.isSparse
    }
    around.effects.apply(binding.written, wasListed)
  }

  private versionFor(given: GivenValues): Version {
    const { around, versions } = this
    for (const version of versions) if (version.binding.args.fits(given)) return version
    const args = new Arguments(around.kit, around.plan, given)
    versions.push({ binding: new Binding(around, this.lowered(args.types), args), byCells: new Map() })
    return versions[versions.length - 1]
  }

  private runInPlace(version: Version): void {
    const { kit, query } = this.around
    const { binding } = version
    const members = query.bits().byteOffset
    if (this.countedAt !== query.version) {
      this.countedAt = query.version
      this.isSparse = query.count < FEWEST_OF_FOUR * this.kernel.countFours(members, kit.words)
    }
    if (this.isSparse) {
      const ids = query.idsInPlace()
      binding.length[0] = ids.length
      version.byIds ??= binding.emit('ids')
      version.byIds(0, Math.ceil(ids.length / 4), ids.byteOffset)
    } else {
      version.byBits ??= binding.emit('bits')
      version.byBits(0, kit.words, members)
    }
    binding.checkFaults()
  }

  /** The entities in the order of the largest set of neighbours, so that one search finds the last one's data in the cache. */
  private orderOfCells(): CellOrder | undefined {
    const { kit, query, near } = this.around
    let largest: Neighbours | undefined
    for (const set of near) if (set.order.count > (largest?.order.count ?? FEWEST_TO_FOLLOW)) largest = set
    if (largest === undefined || query.count < FEWEST_TO_FOLLOW) return undefined
    if (this.kernel.areEqual(query.bits().byteOffset, largest.order.query.bits().byteOffset, kit.words))
      return largest.order
    const order = this.ownOrders.get(largest) ?? new CellOrder(kit, query, largest.set)
    this.ownOrders.set(largest, order)
    order.sort(largest.radius)
    return order
  }

  /** Works on copies in that order. Writing to the columns from it would have threads fight over every cache line. */
  private runByCells({ binding, byCells }: Version, order: CellOrder): void {
    const { kit } = this.around
    const pass = byCells.get(order) ?? binding.emitStaged(order)
    byCells.set(order, pass)
    this.everyRow ??= kit.bitset('the rows of a copy')
    const full = order.count >>> 5
    kit.memory.bits.fill(this.everyRow.byteOffset, 255, 4 * full)
    this.everyRow[full] = (1 << order.count) - 1
    for (const { column, sorted } of pass.inputs) order.gather(sorted, column)
    pass.job(0, full + 1, this.everyRow.byteOffset)
    binding.checkFaults()
    for (const { column, sorted } of pass.outputs) order.scatter(column, sorted)
  }
}
