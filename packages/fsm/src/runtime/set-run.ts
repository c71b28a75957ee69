import type { Chart, State } from '../chart/chart.ts'
import { stateNamed } from '../chart/checks.ts'
import { Run } from './run.ts'

/** What can happen to a state of a set, in the order of its entries in `Chart.moves`. */
export const SET_MOVES = ['activate', 'deactivate', 'timeout', 'excluded'] as const

type SetRules = NonNullable<Chart['set']>

/** Runs a state set. Its queue holds pairs of a request and a state's index. */
export class SetRun extends Run {
  private static readonly END = 0
  private static readonly BEGIN = 1
  private static readonly FORCE = 2
  private readonly rules = this.records.chart.set as SetRules

  readonly activate = (name: string, options?: { readonly force?: boolean }): void =>
    this.request(options?.force ? SetRun.FORCE : SetRun.BEGIN, name)

  readonly deactivate = (name: string): void => this.request(SetRun.END, name)

  start(wanted: State): void {
    if (wanted.index > 0) this.tryActivate(wanted, false)
    else for (const state of this.rules.initial) this.tryActivate(state, false)
    this.settle()
  }

  timeOut(): void {
    const { configuration, entity } = this
    // Listed first, so that a fallback that times out at once waits for the next tick.
    const due = this.scratch
    let count = 0
    for (const state of this.records.chart.states[0].children) if (this.isDue(state)) due[count++] = state.index
    for (let at = 0; at < count && !this.stopped; at++) {
      const state = configuration.chart.states[due[at]]
      if (!this.isDue(state)) continue
      this.begin(entity)
      this.finish(state, 'timeout')
      this.settle()
    }
  }

  settle(): void {
    const { queue } = this
    while (this.queueStart < this.queueEnd && !this.stopped) {
      const request = queue[this.queueStart++]
      const state = this.records.chart.states[queue[this.queueStart++]]
      if (!this.countStep(state)) return
      if (request === SetRun.END) this.finish(state, 'deactivate')
      else this.tryActivate(state, request === SetRun.FORCE)
    }
  }

  /** Enters a state and exits those that it excludes, or changes nothing and returns false. */
  tryActivate(state: State, force: boolean): boolean {
    if (this.stopped) return false
    const { members } = this.rules
    const { reentrant, priority, excluded } = members[state.index]
    const wasActive = this.isActive(state)
    if (wasActive && (!reentrant || this.isYoung(state))) return false
    for (const rival of excluded) {
      if (this.isActive(rival) && (members[rival.index].priority > priority || (!force && this.isYoung(rival)))) {
        return false
      }
    }
    if (wasActive) this.exit(state)
    for (const rival of excluded) {
      if (!this.isActive(rival)) continue
      this.note(rival, 'excluded')
      this.exit(rival)
    }
    this.note(state, 'activate')
    this.enter(state)
    return true
  }

  /** Ends a state and tries its fallback. Returns whether it was active. */
  finish(state: State, reason: 'deactivate' | 'timeout'): boolean {
    if (!this.isActive(state)) return false
    const { fallback } = this.rules.members[state.index]
    this.note(state, reason)
    this.exit(state)
    if (fallback !== undefined) this.tryActivate(fallback, false)
    return true
  }

  private request(request: number, name: string): void {
    const { chart } = this.records
    const { index } = stateNamed(chart, chart.place, name)
    this.enqueue(request)
    this.enqueue(index)
  }

  private isActive(state: State): boolean {
    return !this.stopped && this.configuration.isActive(this.entity, state)
  }

  private isYoung(state: State): boolean {
    return this.configuration.age(this.entity, state) < this.configuration.minTicks[state.index]
  }

  private isDue(state: State): boolean {
    const { configuration } = this
    return this.isActive(state) && configuration.age(this.entity, state) >= configuration.maxTicks[state.index]
  }

  private note(state: State, what: (typeof SET_MOVES)[number]): void {
    const move = (state.index - 1) * SET_MOVES.length + SET_MOVES.indexOf(what)
    if (!this.stopped) this.records.trail.record(this.entity, move, this.configuration.kit.clock.tick)
  }
}
