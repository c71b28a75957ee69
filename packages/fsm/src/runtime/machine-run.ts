import { ALWAYS, type ChartEvent, DONE, type State, TIMEOUT, type Transition } from '../chart/chart.ts'
import { listEntries } from '../chart/entry-order.ts'
import { decodePayload, encodePayload } from '../chart/events.ts'
import type { History, Records } from './records.ts'
import { Run } from './run.ts'
import { Selection } from './selection.ts'
import { cover, resume, unwind } from './stacks.ts'

const NO_PAYLOAD = Object.freeze({})

/** Runs a statechart to completion. Its queue holds events as trigger and payload, and `DONE` with a state's index. */
export class MachineRun extends Run {
  readonly selection: Selection = new Selection(this)
  /** The payload of the event that is being handled. */
  readonly numbers: Float64Array
  private readonly raised: Float64Array
  private readonly payloads: Record<string, unknown>[]
  private readonly root: State
  readonly hasAlways: boolean
  private readonly entries: State[] = []
  private readonly oneTarget = [0]

  constructor(records: Records) {
    super(records)
    this.numbers = new Float64Array(records.payloadSize)
    this.raised = new Float64Array(records.payloadSize)
    this.root = records.chart.states[0]
    this.payloads = this.root.own.map(() => ({}))
    this.hasAlways = this.root.answers[ALWAYS]
  }

  get event(): string | undefined {
    return this.handling?.name
  }

  get payload(): object {
    const { handling } = this
    if (handling === undefined) return NO_PAYLOAD
    decodePayload(this.records.world, handling, this.numbers, this.payloads[handling.trigger])
    return this.payloads[handling.trigger]
  }

  readonly raise = (name: string, payload?: object): void => {
    const event = this.records.eventNamed(name)
    encodePayload(this.records.world, event, payload, this.raised)
    this.enqueue(event.trigger)
    for (let at = 0; at < event.fieldNames.length; at++) this.enqueue(this.raised[at])
  }

  start(wanted: State): void {
    this.enterToward(this.root, wanted)
    this.settle()
  }

  timeOut(): void {
    if (this.selection.select(TIMEOUT)) this.advance()
  }

  /** Takes the selected transitions and settles. */
  advance(): void {
    this.microstep()
    if (this.hasAlways || this.queueEnd > 0) this.settle()
  }

  /** Handles an event whose payload is in `numbers`, and settles. */
  deliver(event: ChartEvent): void {
    if (this.records.hasEnded(this.entity)) return
    this.handle(event)
    if (this.hasAlways || this.queueEnd > 0) this.settle()
  }

  /** Offers the buffered event, whose payload is in `numbers`, again. */
  redeliver(event: ChartEvent): void {
    this.handling = event
    if (!this.selection.select(event.trigger) || this.stopped) return
    this.records.mailbox.buffered?.setLength(this.entity, 0)
    this.advance()
  }

  settle(): void {
    const { selection, queue, records, entity } = this
    while (!this.isOver) {
      if (records.hasEnded(entity)) {
        this.exitContents(this.root)
        return
      }
      if (this.hasAlways && selection.select(ALWAYS)) this.microstep()
      else if (this.queueStart === this.queueEnd) return
      else if (queue[this.queueStart] === DONE) {
        const state = records.chart.states[queue[this.queueStart + 1]]
        this.queueStart += 2
        this.handling = undefined
        if (this.configuration.isActive(entity, state) && selection.selectFirst(state.own[DONE])) this.microstep()
      } else {
        const event = records.eventOf(queue[this.queueStart++])
        for (let at = 0; at < event.fieldNames.length; at++) this.numbers[at] = queue[this.queueStart++]
        this.handle(event)
      }
    }
  }

  override exitContents(state: State): void {
    if (state.histories.length > 0 && !this.stopped) this.records.recordHistory(this.entity, state)
    this.exitChildren(state)
    if (state.stackDepth > 0) unwind(this, state)
  }

  private handle(event: ChartEvent): void {
    const { selection } = this
    this.handling = event
    if (selection.select(event.trigger)) this.microstep()
    else if (selection.blocked !== undefined && !this.stopped) {
      const { blocked, blocker } = selection
      this.records.mailbox.buffer(this.entity, event, this.numbers, blocked.buffer, blocker as State)
    }
  }

  /** The domains of the chosen transitions lie apart and in document order, so each can be worked on by itself. */
  private microstep(): void {
    const { chosen, count } = this.selection
    if (!this.countStep(chosen[0].source)) return
    for (let at = count - 1; at >= 0; at--) this.leave(chosen[at])
    for (let at = 0; at < count && !this.stopped; at++) {
      const { action } = chosen[at]
      if (action !== undefined) this.call(action, this.root)
    }
    for (let at = 0; at < count && !this.stopped; at++) this.arrive(chosen[at])
  }

  private leave({ domain, operation, move }: Transition): void {
    this.trace(move, 'taken')
    if (domain === undefined || this.stopped) return
    this.records.trail.record(this.entity, move, this.clock.tick)
    if (operation === 'push') cover(this, domain)
    else this.exitChildren(domain)
    if (operation === 'reset') unwind(this, domain)
  }

  private arrive({ domain, operation, target, entries }: Transition): void {
    if (operation === 'pop') resume(this, domain as State)
    else if (entries !== undefined) this.enterAll(entries, entries.length)
    else this.enterToward(domain as State, target as State)
  }

  private enterToward(domain: State, target: State): void {
    const { entries, oneTarget, entity } = this
    if (target.kind === 'history') {
      const { column, regions } = this.records.histories[target.index] as History
      const start = entity * regions.length
      if (column[start] !== 0) {
        this.enterAll(entries, listEntries(domain, column, start, start + regions.length, entries, 0))
        return
      }
    }
    oneTarget[0] = (target.kind === 'history' ? (target.initial ?? (target.parent as State)) : target).index
    this.enterAll(entries, listEntries(domain, oneTarget, 0, 1, entries, 0))
  }

  private enterAll(states: readonly State[], count: number): void {
    for (let at = 0; at < count; at++) {
      const state = states[at]
      this.enter(state)
      if (state.kind === 'final' && !this.stopped) this.announceDone(state)
    }
  }

  private announceDone(final: State): void {
    for (let state = final.parent as State; this.isComplete(state); state = state.parent as State) {
      this.enqueue(DONE)
      this.enqueue(state.index)
      if (state === this.root) this.end()
      if (state.parent?.kind !== 'parallel') return
    }
  }

  private isComplete(state: State): boolean {
    if (state.kind === 'final') return this.configuration.isActive(this.entity, state)
    if (state.kind !== 'parallel') return this.configuration.activeChild(this.entity, state)?.kind === 'final'
    for (const region of state.children) if (!this.isComplete(region)) return false
    return true
  }

  private end(): void {
    const { chart, outcomes } = this.records
    let outcome = 1
    for (const state of chart.states) if (state.fails && this.configuration.isActive(this.entity, state)) outcome = 2
    if (outcomes !== undefined) outcomes[this.entity] = outcome
  }
}
