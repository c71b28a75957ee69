import type { Entity, World } from '@murmura/ecs-core'
import type { Lister } from '@murmura/ecs-core/kit'
import { type Hook, type State, WHEN } from '../chart/chart.ts'
import { FIELDS } from '../chart/layout.ts'
import type { Blueprint, Configuration } from './configuration.ts'
import { Delivery } from './delivery.ts'
import type { MachineRun } from './machine-run.ts'
import { Marks } from './marks.ts'
import { Records } from './records.ts'
import type { Run } from './run.ts'
import { Runs } from './runs.ts'
import { completeStackMove } from './stacks.ts'

/** What all the machines of a world share for their passes. Only one pass runs at a time. */
export interface Workspace {
  readonly ids: Lister
  readonly selected: Marks
  readonly moved: Marks
}

/** One machine in one world. An update takes one state at a time over the entities that are in it. */
export class Runtime {
  readonly records: Records
  readonly runs: Runs
  readonly delivery: Delivery
  private readonly configuration: Configuration
  private readonly workspace: Workspace
  private readonly starts: Uint8Array
  private readonly timed: readonly State[]
  private readonly polled: readonly State[]
  private readonly updated: readonly State[]
  /** What `onUpdate` hooks have asked for, as entity, length and items, to be settled once all of them have run. */
  private readonly requests: number[] = []
  private requestsEnd = 0
  private readonly requesters: Marks

  constructor(world: World, blueprint: Blueprint, workspace: Workspace) {
    const { states, regions, transitions } = blueprint.chart
    this.records = new Records(world, blueprint)
    this.configuration = this.records.configuration
    this.runs = new Runs(this.records)
    this.delivery = new Delivery(this.records)
    this.workspace = workspace
    this.requesters = new Marks(this.configuration.kit)
    this.starts = this.configuration.column(FIELDS.start)
    this.timed = states.filter(({ maxActive }) => maxActive !== undefined)
    this.updated = states.filter(({ onUpdate }) => onUpdate !== undefined)
    const isPolledLeaf = ({ kind, inherited }: State): boolean =>
      (kind === 'atomic' || kind === 'final') && inherited[WHEN].length > 0
    const sources = new Set(transitions.filter(({ trigger }) => trigger === WHEN).map(({ source }) => source))
    this.polled = regions.length === 1 ? states.filter(isPolledLeaf) : [...sources]
    world.onAdd(blueprint.component, (entity) => this.start(entity))
    this.configuration.kit.onDrop(blueprint.component, (entity) => this.stop(entity))
    this.configuration.kit.onRebuild(() => this.rebuild())
  }

  update(): void {
    const run = this.runs.open(0)
    try {
      this.delivery.deliver(run as MachineRun)
      if (this.timed.length > 0) this.timeOut(run)
      if (this.polled.length > 0) this.poll(run as MachineRun)
      if (this.updated.length > 0) this.callUpdates(run)
    } catch (error) {
      run.report(error)
    } finally {
      this.runs.close()
    }
  }

  private start(entity: Entity): void {
    // A hook of another part of the same spawn may have added the machine anew, which started it.
    if (this.records.hasStarted(entity)) return
    const run = this.runs.open(entity)
    try {
      run.start(this.records.chart.states[this.starts[entity]])
    } catch (error) {
      run.report(error)
    } finally {
      this.runs.close()
    }
  }

  private stop(entity: Entity): void {
    const interrupted = this.runs.interrupt(entity)
    const run = this.runs.open(entity)
    const unhooked = interrupted?.unhooked
    if (unhooked !== undefined && this.configuration.isActive(entity, unhooked)) run.unhooked = unhooked
    try {
      if (interrupted !== undefined) completeStackMove(run, interrupted)
      run.exitContents(this.records.chart.states[0])
    } catch (error) {
      run.report(error)
    } finally {
      this.delivery.forget(entity)
      this.requesters.delete(entity)
      this.runs.close()
    }
  }

  private rebuild(): void {
    const entities = this.workspace.ids.listIds(this.configuration.table.bits)
    this.records.mailbox.rebuild(entities)
    this.configuration.rebuild(entities)
  }

  private timeOut(run: Run): void {
    const { members, enteredAt, earliestEntry, maxTicks, kit, table } = this.configuration
    const { ids, selected } = this.workspace
    selected.clear()
    for (const { index, clock } of this.timed) {
      const dueFrom = kit.clock.tick - maxTicks[index]
      if (earliestEntry[index] > dueFrom) continue
      const entered = enteredAt[clock]
      const entities = ids.listIds(members[index].bits)
      let earliest = Infinity
      for (let at = 0; at < entities.length; at++) {
        const since = entered[entities[at]]
        if (since < earliest) earliest = since
        if (since <= dueFrom) selected.add(entities[at])
      }
      earliestEntry[index] = earliest
    }
    if (!selected.touched) return
    const due = ids.listIds(selected.bits)
    for (let at = 0; at < due.length; at++) {
      if (!table.has(due[at])) continue
      run.begin(due[at])
      run.timeOut()
    }
  }

  private poll(run: MachineRun): void {
    const { members, deepest, table } = this.configuration
    const { ids, selected, moved } = this.workspace
    moved.clear()
    if (deepest.length === 1) {
      for (const leaf of this.polled) {
        selected.clear()
        selected.addAll(members[leaf.index].bits, moved)
        this.pollLeaf(run, leaf, ids.listIds(selected.bits))
      }
      return
    }
    selected.clear()
    for (const { index } of this.polled) selected.addAll(members[index].bits, moved)
    const entities = ids.listIds(selected.bits)
    for (let at = 0; at < entities.length; at++) {
      if (!table.has(entities[at]) || this.records.hasEnded(entities[at])) continue
      run.begin(entities[at])
      if (run.selection.select(WHEN)) run.advance()
    }
  }

  /** Without regions, all entities in a leaf have the same candidates, so the loop is little more than their guards. */
  private pollLeaf(run: MachineRun, leaf: State, entities: Uint32Array): void {
    const { selection } = run
    const { context } = this.records
    const deepest = this.configuration.deepest[0]
    const { index } = leaf
    const candidates = leaf.inherited[WHEN]
    const [head] = candidates
    const guard = head.onlyGuarded ? head.guard : undefined
    const rest = guard === undefined ? candidates : candidates.slice(1)
    const hasRest = rest.length > 0
    run.begin(0)
    run.subject = head.source
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at]
      if (deepest[entity] !== index) continue
      run.entity = entity
      let passes: unknown = false
      try {
        passes = guard?.(entity, context, run)
      } catch (error) {
        run.report(error)
      }
      if (passes) selection.choose(head)
      if (passes || (hasRest && selection.selectFirst(rest))) {
        this.workspace.moved.add(entity)
        run.advance()
      } else if (!run.stopped && run.queueEnd === 0) {
        run.subject = head.source
        continue
      }
      run.begin(0)
      run.subject = head.source
    }
  }

  private callUpdates(run: Run): void {
    const { context } = this.records
    this.requestsEnd = 0
    for (const state of this.updated) {
      const members = this.configuration.members[state.index]
      const onUpdate = state.onUpdate as Hook
      const entities = this.workspace.ids.listIds(members.bits)
      run.begin(0)
      run.subject = state
      for (let at = 0; at < entities.length; at++) {
        const entity = entities[at]
        if (!members.has(entity)) continue
        run.entity = entity
        try {
          onUpdate(entity, context, run)
        } catch (error) {
          run.report(error)
        }
        if (run.queueEnd > 0 || run.stopped) this.putAside(run)
      }
    }
    if (this.requestsEnd > 0) this.settleRequests(run)
  }

  private putAside(run: Run): void {
    const { requests } = this
    if (!run.stopped) {
      this.requesters.add(run.entity)
      requests[this.requestsEnd++] = run.entity
      requests[this.requestsEnd++] = run.queueEnd
      for (let at = 0; at < run.queueEnd; at++) requests[this.requestsEnd++] = run.queue[at]
    }
    run.begin(0)
  }

  private settleRequests(run: Run): void {
    const { requests, requesters } = this
    for (let at = 0; at < this.requestsEnd; ) {
      run.begin(requests[at++])
      for (let left = requests[at++]; left > 0; left--) run.queue[run.queueEnd++] = requests[at++]
      if (requesters.has(run.entity)) run.settle()
    }
    requesters.clear()
  }
}
