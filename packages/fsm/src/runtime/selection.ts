import { type Holding, type State, TIMEOUT, type Transition } from '../chart/chart.ts'
import { statusOfHeld } from './holding.ts'
import type { Run } from './run.ts'
import { admits } from './stacks.ts'

function overlap({ domain: left }: Transition, { domain: right }: Transition): boolean {
  return left !== undefined && right !== undefined && (left.covers(right.index) || right.covers(left.index))
}

/** Finds the transitions of one microstep. */
export class Selection {
  /** The first `count` are the result, in document order. */
  readonly chosen: Transition[] = []
  count = 0
  /** The first transition with a buffer that only `minActive` held back, and the state that did. */
  blocked: Transition | undefined = undefined
  blocker: State | undefined = undefined
  private readonly run: Run
  private readonly ranked: Transition[] = []

  constructor(run: Run) {
    this.run = run
  }

  /** Returns whether any transition answers the trigger. */
  select(trigger: number): boolean {
    const { configuration, entity } = this.run
    const { states } = configuration.chart
    this.blocked = undefined
    if (configuration.deepest.length === 1) {
      return this.selectFirst(states[configuration.deepest[0][entity]].inherited[trigger])
    }
    this.count = 0
    this.collect(states[0], trigger)
    if (this.count > 1) this.dropConflicts()
    return this.count > 0
  }

  /** Chooses the first enabled one of some transitions. */
  selectFirst(candidates: readonly Transition[]): boolean {
    for (let at = 0; at < candidates.length; at++) {
      if (!this.isEnabled(candidates[at])) continue
      this.choose(candidates[at])
      return true
    }
    return false
  }

  choose(transition: Transition): void {
    this.chosen[0] = transition
    this.count = 1
  }

  /** Appends what an active state selects, and returns the highest priority among that. */
  private collect(state: State, trigger: number): number {
    if (!state.answers[trigger]) return -Infinity
    const start = this.count
    let best = -Infinity
    if (state.kind === 'parallel') {
      for (const region of state.children) best = Math.max(best, this.collect(region, trigger))
    } else if (state.kind === 'compound') {
      const child = this.run.configuration.activeChild(this.run.entity, state)
      if (child !== undefined) best = this.collect(child, trigger)
    }
    for (const transition of state.own[trigger]) {
      if (transition.priority <= best) break
      if (!this.isEnabled(transition)) continue
      this.chosen[start] = transition
      this.count = start + 1
      return transition.priority
    }
    return best
  }

  private dropConflicts(): void {
    const { chosen, ranked, count } = this
    for (let at = 0; at < count; at++) {
      let to = at
      for (; to > 0 && ranked[to - 1].priority < chosen[at].priority; to--) ranked[to] = ranked[to - 1]
      ranked[to] = chosen[at]
    }
    let kept = 0
    for (let at = 0; at < count; at++) {
      let rival = 0
      while (rival < kept && !overlap(ranked[rival], ranked[at])) rival++
      if (rival === kept) ranked[kept++] = ranked[at]
    }
    this.count = 0
    for (let at = 0; at < count; at++) {
      if (ranked.lastIndexOf(chosen[at], kept - 1) >= 0) chosen[this.count++] = chosen[at]
    }
  }

  private isEnabled(transition: Transition): boolean {
    const { run } = this
    const { guard, source } = transition
    if (transition.onlyGuarded) return guard === undefined || Boolean(run.call(guard, source))
    try {
      return !run.stopped && this.meetsConditions(transition)
    } catch (error) {
      run.report(error)
      return false
    }
  }

  private meetsConditions(transition: Transition): boolean {
    const { run } = this
    const { guard, source } = transition
    const { configuration, records, entity } = run
    const { trigger, unless, awaits, operation } = transition
    if (trigger === TIMEOUT && configuration.age(entity, source) < configuration.maxTicks[source.index]) return false
    if (unless !== undefined && configuration.isActive(entity, unless)) return false
    if (awaits !== undefined && statusOfHeld(records.world, entity, source.holding as Holding) !== awaits) return false
    const blocker = this.blockerOf(transition)
    if (blocker !== undefined && (transition.buffer === 0 || this.blocked !== undefined)) return false
    if (guard !== undefined && (!run.call(guard, source) || run.stopped)) return false
    if (blocker !== undefined) {
      this.blocked = transition
      this.blocker = blocker
      return false
    }
    return operation === 'go' || operation === 'reset' || admits(records, entity, transition.domain as State, operation)
  }

  /** Of the states that are too young to exit, the one with the longest to go. */
  private blockerOf({ blockers }: Transition): State | undefined {
    const { configuration, entity } = this.run
    let blocker: State | undefined
    let longest = 0
    for (let at = 0; at < blockers.length; at++) {
      const state = blockers[at]
      if (!configuration.isActive(entity, state)) continue
      const left = configuration.minTicks[state.index] - configuration.age(entity, state)
      if (left <= longest) continue
      longest = left
      blocker = state
    }
    return blocker
  }
}
