import type { AnyComponent, EntityRef, Query, World } from '@murmura/ecs-core'
import { type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import type { TreePlan } from '../plan/plan.ts'
import { type Status, statusOf } from '../status.ts'
import { ConditionalAborts } from './conditional-aborts.ts'
import { Monitor } from './monitor.ts'
import { Pass } from './pass.ts'
import type { Scratch } from './queues.ts'
import type { Runner } from './runner.ts'
import { Runners } from './runners.ts'

/** The `result` column holds this, or one more than the code that the root gave last. */
const NOT_TICKED = 0

/** One tree in one world. */
export class TreeRuntime {
  readonly plan: TreePlan
  readonly table: Members
  readonly members: Query
  readonly runners: Runners
  readonly monitor: Monitor
  readonly paused: Uint8Array
  private readonly pass: Pass
  private readonly root: Runner
  private readonly aborts: ConditionalAborts | undefined
  private readonly result: Uint8Array
  private readonly pausedTicks: Uint32Array
  private readonly turn: Uint16Array | undefined
  private readonly toAbort: EntityRef[] = []
  private readonly kit: Kit
  private ticking = false
  /** How many calls that run hooks are under way. */
  private busy = 0

  constructor(world: World, tree: AnyComponent, plan: TreePlan, scratch: Scratch) {
    this.plan = plan
    this.kit = kitOf(world)
    this.table = this.kit.members(tree)
    const { store } = this.table.columns
    this.result = store.result as Uint8Array
    this.paused = store.paused as Uint8Array
    this.pausedTicks = store.pausedTicks as Uint32Array
    this.turn = store.turn as Uint16Array | undefined
    this.pass = new Pass(scratch)
    this.runners = new Runners(world, tree, plan, this.pass)
    this.root = this.runners.outer[0]
    this.aborts = plan.watches && new ConditionalAborts(plan.watches, this.pass, store, this.runners.inner)
    this.monitor = new Monitor(plan.placements, this.runners)
    this.members = world.query(tree)
    this.listen(world, tree)
  }

  /** What the root gave last. */
  status(e: number): Status | 'idle' {
    return this.result[e] === NOT_TICKED ? 'idle' : statusOf(this.result[e] - 1)
  }

  tick(tick: number): void {
    const { scratch } = this.pass
    const { batch } = scratch.borrow()
    const count = this.listDue(tick, batch)
    this.busy++
    this.ticking = true
    if (this.plan.order === 'entity') {
      for (let index = 0; index < count; index++) {
        batch[0] = batch[index]
        this.tickList(batch, 1)
      }
    } else if (count > 0) this.tickList(batch, count)
    this.ticking = false
    scratch.giveBack()
    if (this.pass.departed.length > 0) this.clearDeparted()
    this.leave()
  }

  abort(ref: EntityRef): void {
    this.toAbort.push(ref)
    this.busy++
    this.leave()
  }

  private listen(world: World, tree: AnyComponent): void {
    const { turn, plan } = this
    const { initHooks } = this.runners
    if (turn) {
      const rota = world.local({ next: 0 })
      world.onAdd(tree, (e) => {
        turn[e] = rota.next
        rota.next = (rota.next + 1) % plan.every
      })
    }
    if (initHooks.length > 0) {
      world.onAdd(tree, (e) => {
        this.busy++
        const { generations } = this.kit.entities
        const generation = generations[e]
        for (const hook of initHooks) if (this.table.has(e) && generations[e] === generation) hook(e)
        this.leave()
      })
    }
    this.kit.onDrop(tree, (e) => this.detach(e))
    world.onRestore(() => this.monitor.forget())
  }

  private listDue(tick: number, due: Int32Array): number {
    const ids = this.members.ids()
    const { bits, seenAddress } = this.table
    // The query does not know of what other trees have removed in this tick.
    const changed = seenAddress !== bits.byteOffset
    return this.pass.scratch.kernel.listDue(
      ids.byteOffset,
      ids.length,
      due.byteOffset,
      changed ? bits.byteOffset : 0,
      this.paused.byteOffset,
      this.pausedTicks.byteOffset,
      this.turn?.byteOffset ?? 0,
      tick % this.plan.every,
      this.result.byteOffset,
      this.plan.restart,
    )
  }

  private tickList(ids: Int32Array, count: number): void {
    const { result, scratch } = this.pass
    this.monitor.beforePass(ids, count)
    this.aborts?.check(ids, count)
    this.root.tick(ids, count)
    if (count === 1) this.result[ids[0]] = result[ids[0]] + 1
    else scratch.kernel.keepResults(ids.byteOffset, count, result.byteOffset, this.result.byteOffset)
    if (this.toAbort.length > 0) this.runAborts()
  }

  private runAborts(): void {
    // An entity whose `onHalt` asks for another abort is idle by then, so this ends.
    for (const ref of this.toAbort) {
      const e = this.kit.entities.resolve(ref)
      if (e === undefined || !this.table.has(e) || this.pass.gone[e] !== 0) continue
      this.root.halt(e)
      this.result[e] = NOT_TICKED
    }
    this.toAbort.length = 0
  }

  private detach(e: number): void {
    if (this.pass.gone[e] !== 0) return
    this.busy++
    this.root.halt(e)
    this.monitor.forget(e)
    if (this.ticking) {
      this.pass.gone[e] = 1
      this.pass.departed.push(e)
    }
    this.leave()
  }

  /** The rest of the pass went on writing to their rows, which may belong to a new holder of the tree by now. */
  private clearDeparted(): void {
    const { byName } = this.table.columns
    for (const e of this.pass.departed) {
      this.pass.gone[e] = 0
      if (this.table.has(e)) for (const name of this.plan.progress) byName[name].data[e] = 0
    }
    this.pass.departed.length = 0
  }

  /** Ends a call that may have run hooks. The outermost one does what they put off, and throws what they threw. */
  private leave(): void {
    if (this.busy === 1 && this.toAbort.length > 0) this.runAborts()
    if (--this.busy === 0) this.pass.throwReported()
  }
}
