import { endOf, type Placement } from '../plan/placement.ts'
import type { WatchPlan } from '../plan/watches.ts'
import { FAILURE, SUCCESS, UNFINISHED_BIT } from '../status.ts'
import { BitColumns } from './bit-columns.ts'
import type { LeafRunner } from './leaf-runner.ts'
import type { Pass } from './pass.ts'
import type { Runner } from './runner.ts'

/** A composite that watches pass through. The watches below it are those from `first` up to `end`. */
interface Watcher {
  readonly runner: Runner
  readonly running: Uint8Array
  readonly first: number
  readonly end: number
}

interface LiveWatch {
  readonly leaf: LeafRunner
  readonly self: boolean
  readonly chain: readonly { readonly watcher: Watcher; readonly child: number }[]
}

const NOT_LIVE = -1

/** Keeps the results of watched conditions, and sends an entity back to the first of them that has changed. */
export class ConditionalAborts {
  private readonly pass: Pass
  private readonly watches: readonly LiveWatch[]
  private readonly known: BitColumns
  private readonly succeeded: BitColumns
  /** One more than the watch that an entity is on its way down to, and how many composites are still to be pointed. */
  private readonly fired: Uint16Array
  private readonly level: Uint8Array

  constructor(plan: WatchPlan, pass: Pass, store: Readonly<Record<string, unknown>>, runners: readonly Runner[]) {
    const bytes = (name: string): Uint8Array => store[name] as Uint8Array
    const watchesBefore = (index: number): number => plan.watches.filter((each) => each.condition.index < index).length
    this.pass = pass
    this.known = new BitColumns(plan.known.map(bytes))
    this.succeeded = new BitColumns(plan.succeeded.map(bytes))
    this.fired = store['watch.fired'] as Uint16Array
    this.level = bytes('watch.level')
    const watchers = new Map<Placement, Watcher>()
    for (const [composite, column] of plan.running) {
      const [first, end] = [composite.index, endOf(composite)].map(watchesBefore)
      watchers.set(composite, this.follow({ runner: runners[composite.index], running: bytes(column), first, end }))
    }
    this.watches = plan.watches.map(({ condition, self, chain }, watch) => ({
      leaf: this.record(runners[condition.index] as LeafRunner, watch),
      self,
      chain: chain.map(({ composite, child }) => ({ watcher: watchers.get(composite) as Watcher, child })),
    }))
  }

  /** Evaluates each entity's live watches from left to right, up to the first that has changed. */
  check(ids: Int32Array, count: number): void {
    const { known, succeeded, watches } = this
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      for (let watch = known.next(e, 0); watch >= 0 && this.pass.gone[e] === 0; watch = known.next(e, watch + 1)) {
        const level = this.liveLevel(watches[watch], e)
        if (level === NOT_LIVE || watches[watch].leaf.probe(e) === +succeeded.has(e, watch)) continue
        this.fire(e, watch, level)
        break
      }
    }
  }

  /** The place in the chain of the nearest running composite, if the watch is live under it. */
  private liveLevel({ self, chain }: LiveWatch, e: number): number {
    for (let level = 0; level < chain.length; level++) {
      const { watcher, child } = chain[level]
      if (watcher.running[e] !== 0) return (level === 0 ? self : watcher.runner.isPast(e, child)) ? level : NOT_LIVE
    }
    return NOT_LIVE
  }

  private fire(e: number, watch: number, level: number): void {
    const { watcher, child } = this.watches[watch].chain[level]
    watcher.runner.haltChildren(e)
    if (this.pass.gone[e] !== 0) return
    this.known.removeRange(e, watch, watcher.end)
    watcher.runner.pointAt(e, child)
    // Composites further down are pointed as they begin, since a decorator on the way may refuse or wait.
    this.fired[e] = level > 0 ? watch + 1 : 0
    this.level[e] = level
  }

  private begin(watcher: Watcher, e: number): void {
    const watch = this.fired[e] - 1
    watcher.running[e] = 1
    if (watch >= watcher.first && watch < watcher.end) {
      const next = this.watches[watch].chain[this.level[e] - 1]
      if (next.watcher === watcher) {
        if (--this.level[e] === 0) this.fired[e] = 0
        if (this.pass.gone[e] === 0) watcher.runner.pointAt(e, next.child)
        return
      }
      this.fired[e] = 0
    }
    this.known.removeRange(e, watcher.first, watcher.end)
  }

  private follow(watcher: Watcher): Watcher {
    const { runner, running } = watcher
    const { result } = this.pass
    runner.beforeTick = (ids, count) => {
      for (let index = 0; index < count; index++) if (running[ids[index]] === 0) this.begin(watcher, ids[index])
    }
    runner.afterTick.push((ids, count) => {
      for (let index = 0; index < count; index++) running[ids[index]] = result[ids[index]] >> UNFINISHED_BIT
    })
    runner.haltListeners.push((e) => {
      running[e] = 0
      this.known.removeRange(e, watcher.first, watcher.end)
    })
    return watcher
  }

  private record(leaf: LeafRunner, watch: number): LeafRunner {
    const { result } = this.pass
    leaf.afterTick.push((ids, count) => {
      for (let index = 0; index < count; index++) {
        const e = ids[index]
        this.known.set(e, watch, result[e] === SUCCESS || result[e] === FAILURE)
        this.succeeded.set(e, watch, result[e] === SUCCESS)
      }
    })
    return leaf
  }
}
