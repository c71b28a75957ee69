import { MurmuraError, type NumberArray } from '@murmura/ecs-core/base'
import type { Job } from '@murmura/ecs-core/kit'
import { emitJob } from '../emit/job.ts'
import { Frame, type Layout } from '../emit/layout.ts'
import type { Buffer, Op } from '../ir/nodes.ts'
import { excerpt } from '../parse/source.ts'
import type { LoweredStep } from '../system/lower-step.ts'
import type { Origin } from '../system/origins.ts'
import type { CellOrder } from './cell-order.ts'
import { type Copy, roomFor } from './neighbours.ts'
import type { Surroundings } from './surroundings.ts'
import type { Arguments } from './values.ts'

/** About as many instructions as it takes to hand a range to another thread. */
const WORK_WORTH_A_THREAD = 300_000
const SEARCH_WORK = 1000

/** A job that works on copies of the entities' columns, in the order of cells. */
export interface Staged {
  readonly job: Job
  /** The copies to make before it, and those to write back after it. */
  readonly inputs: readonly Copy[]
  readonly outputs: readonly Copy[]
}

/** A step's intermediate form, tied to the arrays of one world. */
export class Binding {
  readonly args: Arguments
  /** The arrays that the step writes. */
  readonly written: ReadonlySet<NumberArray>
  /** For a job over a list of ids: its length. */
  readonly length: Int32Array
  private readonly around: Surroundings
  private readonly step: LoweredStep
  private readonly arrays = new Map<Buffer, NumberArray>()
  private readonly frames: Int32Array

  constructor(around: Surroundings, step: LoweredStep, args: Arguments) {
    const { memory } = around.kit
    this.around = around
    this.step = step
    this.args = args
    this.length = memory.allocate(Int32Array, 1, around.plan.name)
    this.frames = memory.allocate(Int32Array, (Frame.bytes / 4) * memory.threads, around.plan.name)
    this.written = new Set(this.buffersOf('store', 'scatter').map((buffer) => this.arrayOf(buffer)))
    for (const buffer of this.buffersOf('own', 'gather', 'load')) this.arrayOf(buffer)
  }

  /** Emits the job that works on the columns in place. */
  emit(order: Layout['order']): Job {
    return this.job(order, undefined, (buffer) => this.arrayOf(buffer))
  }

  /** Emits the job that works on copies. If the order is that of a set of neighbours, it reads that set's copies. */
  emitStaged(order: CellOrder): Staged {
    const { kit, plan, near } = this.around
    const shared = near.find((set) => set.order === order)?.copies ?? []
    const copiesFor = (op: Op, taken: readonly Copy[]): Copy[] =>
      this.buffersOf(op)
        .map((buffer) => this.arrayOf(buffer))
        .filter((column) => !taken.some((each) => each.column === column))
        .map((column) => ({ column, sorted: roomFor(kit, column, `a copy for ${plan.name}`) }))
    const inputs = copiesFor('own', shared)
    const outputs = copiesFor('store', [])
    const job = this.job('bits', order.sortedIds.byteOffset, (buffer, op) => {
      const copies = op === 'own' ? [...shared, ...inputs, ...outputs] : outputs
      return (copies.find(({ column }) => column === this.arrayOf(buffer)) as Copy).sorted
    })
    return { job, inputs, outputs }
  }

  /** Throws if a thread has left word of a fault. */
  checkFaults(): void {
    const { frames } = this
    for (let at = 0; at < frames.length; at += Frame.bytes / 4) {
      if (frames[at + Frame.fault / 4] === 0) continue
      const { site, problem, fix } = this.step.faults[frames[at + Frame.fault / 4] - 1]
      const lanes = frames[at + Frame.lanes / 4] || 1
      const entity = frames[at + Frame.entities / 4 + 31 - Math.clz32(lanes & -lanes)]
      frames.fill(0)
      // The world's own message names the system.
      const helper = site.source.owner.slice(this.around.plan.place.length)
      throw new MurmuraError(`for ${this.around.kit.label(entity)}${helper}, ${problem}.\n${excerpt(site)}\n${fix}`)
    }
  }

  private job(
    order: Layout['order'],
    entities: number | undefined,
    rowsOf: (buffer: Buffer, op: Op) => NumberArray,
  ): Job {
    const { around, step } = this
    const kernel = emitJob(around.plan.name, step.program, step.liveness, {
      order,
      entities,
      length: this.length.byteOffset,
      parameters: this.args.numbers.byteOffset,
      frames: { address: this.frames.byteOffset, stride: Frame.bytes },
      addressOf: (buffer) => this.arrayOf(buffer).byteOffset,
      rowsOf: (buffer, op) => rowsOf(buffer, op).byteOffset,
      isListed: (buffer) => step.origins.get(buffer)?.kind === 'shares',
      searchOf: (set) => ({ ...around.near[set], cells: around.near[set].order.cells.address }),
      logOf: (log) => around.effects.logs[log],
    })
    const workOfFour = 10 + (step.liveness.costs.get(step.program.body) ?? 0) + SEARCH_WORK * around.near.length
    return around.kit.memory.job(
      kernel,
      'run',
      Math.ceil(WORK_WORTH_A_THREAD / workOfFour / (order === 'bits' ? 8 : 1)),
    )
  }

  private buffersOf(...ops: Op[]): Buffer[] {
    return [
      ...new Set([...this.step.liveness.nodes].flatMap(({ op, buffer }) => (buffer && ops.includes(op) ? buffer : []))),
    ]
  }

  private arrayOf(buffer: Buffer): NumberArray {
    const array = this.arrays.get(buffer) ?? this.find(this.step.origins.get(buffer) as Origin)
    this.arrays.set(buffer, array)
    return array
  }

  private find(origin: Origin): NumberArray {
    const { around } = this
    switch (origin.kind) {
      case 'column':
        return around.column(origin)
      case 'before':
        return this.written.has(around.column(origin)) ? around.before(around.column(origin)) : around.column(origin)
      case 'neighbours':
        return around.near[origin.index].sorted(around.column(origin))
      case 'neighbour ids':
        return around.near[origin.index].order.sortedIds
      case 'members':
        return around.lookups[origin.index].bits()
      case 'generations':
        return around.kit.entities.generations
      case 'wishes':
        return around.effects.wishesFor(origin.index)
      case 'shares':
        return around.effects.sharesOf(origin.index)
      case 'despawns':
        return around.effects.despawnWishes
      case 'table':
        return this.args.tableOf(origin.name)
    }
  }
}
