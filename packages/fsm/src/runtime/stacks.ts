// A stack's top is in the region fields. Its list holds a frame for each covered child: that child's active states in
// exit order, each as [its own stack and the length of that, if it has one], age, index; then their count, and then
// the number of frames so far. Read from the end, a frame gives its states in entry order.
import { type Entity, entity, event, oneOf, string } from '@murmura/ecs-core'
import type { State } from '../chart/chart.ts'
import type { Records } from './records.ts'
import type { Run } from './run.ts'

/** A push on a full stack, or a pop of the last state, was refused. `state` is the one on top. */
export const StackRefused = event('StackRefused', {
  entity: entity(),
  machine: string(),
  state: string(),
  operation: oneOf(['push', 'pop']),
})

/** How many states lie under the top of a stack. */
function coveredCount({ stacks }: Records, id: Entity, owner: State): number {
  const stack = stacks[owner.index]
  return stack.lengths[id] === 0 ? 0 : stack.at(id, stack.lengths[id] - 1)
}

/** Whether a stack has room for a push, or something under the top for a pop. If not, that is reported. */
export function admits(records: Records, id: Entity, owner: State, operation: 'push' | 'pop'): boolean {
  const covered = coveredCount(records, id, owner)
  if (operation === 'pop' ? covered > 0 : covered + 1 < owner.stackDepth) return true
  const state = records.configuration.activeChild(id, owner)?.name
  records.world.events(StackRefused).emit({ entity: id, machine: records.chart.name, state, operation })
  return false
}

/** Pauses the top of a stack and puts it away, which leaves the owner without an active child. */
export function cover(run: Run, owner: State): void {
  const { records, configuration, entity: id } = run
  const { states } = records.chart
  const stack = records.stacks[owner.index]
  for (let index = owner.end - 1; index > owner.index && !run.stopped; index--) {
    const state = states[index]
    if (state.onPause !== undefined && configuration.isActive(id, state)) run.call(state.onPause, state)
  }
  if (run.stopped) return
  const frames = coveredCount(records, id, owner) + 1
  let count = 0
  for (let index = owner.end - 1; index > owner.index; index--) {
    if (!configuration.isActive(id, states[index])) continue
    if (states[index].stackDepth > 0) {
      const inner = records.stacks[index]
      for (let at = 0; at < inner.lengths[id]; at++) stack.push(id, inner.at(id, at))
      stack.push(id, inner.lengths[id])
      inner.setLength(id, 0)
    }
    stack.push(id, configuration.age(id, states[index]))
    stack.push(id, index)
    count++
  }
  stack.push(id, count)
  stack.push(id, frames)
  detachCovered(run, owner)
}

function detachCovered(run: Run, owner: State): void {
  const { states } = run.records.chart
  run.covering = owner
  for (let index = owner.end - 1; index > owner.index && !run.stopped; index--) {
    if (run.configuration.isActive(run.entity, states[index])) run.detach(states[index])
  }
  run.covering = undefined
}

/** Attaches the states that `lister` has taken off a stack, and that are still to be attached. */
function attachUncovered(run: Run, lister: Run): void {
  const { tick } = run.configuration.kit.clock
  while (lister.uncoveredStart < lister.uncoveredEnd) {
    const state = run.records.chart.states[lister.scratch[lister.uncoveredStart++]]
    run.attach(state, tick - lister.scratch[lister.uncoveredStart++])
  }
}

/** Completes the push or pop in which a listener stopped another run, so that each state is active or covered, not both. */
export function completeStackMove(run: Run, interrupted: Run): void {
  if (interrupted.covering !== undefined) detachCovered(run, interrupted.covering)
  attachUncovered(run, interrupted)
}

/** Makes the uppermost covered child active again, at the age that it had, without hooks. */
function uncover(run: Run, owner: State): void {
  const { records, entity: id } = run
  const stack = records.stacks[owner.index]
  // The frame is taken off first: attaching calls listeners, which must find the stack whole.
  const restored = run.scratch
  let end = 0
  stack.pop(id)
  for (let count = stack.pop(id) as number; count > 0; count--) {
    const index = stack.pop(id) as number
    restored[end++] = index
    restored[end++] = stack.pop(id) as number
    if (records.chart.states[index].stackDepth === 0) continue
    const length = stack.pop(id) as number
    const start = stack.lengths[id] - length
    for (let at = 0; at < length; at++) records.stacks[index].push(id, stack.at(id, start + at))
    stack.setLength(id, start)
  }
  run.uncoveredStart = 0
  run.uncoveredEnd = end
  attachUncovered(run, run)
}

/** Uncovers a child and calls its `onResume` hooks in entry order. */
export function resume(run: Run, owner: State): void {
  const { states } = run.records.chart
  uncover(run, owner)
  for (let index = owner.index + 1; index < owner.end && !run.stopped; index++) {
    const state = states[index]
    if (!run.configuration.isActive(run.entity, state)) continue
    run.trace(index - 1, 'entered')
    if (state.onResume !== undefined) run.call(state.onResume, state)
  }
}

/** Exits the covered states from the top down. The top itself has exited already. */
export function unwind(run: Run, owner: State): void {
  while (!run.stopped && coveredCount(run.records, run.entity, owner) > 0) {
    uncover(run, owner)
    run.exitChildren(owner)
  }
}

/** The children on a stack, the top first. */
export function readStack(records: Records, id: Entity, owner: State): State[] {
  const { states } = records.chart
  const items = [...records.stacks[owner.index].view(id)]
  const top = records.configuration.activeChild(id, owner)
  const children = top === undefined ? [] : [top]
  while (items.pop() !== undefined) {
    for (let count = items.pop() as number; count > 0; count--) {
      const state = states[items.splice(-2)[1]]
      if (state.parent === owner) children.push(state)
      if (state.stackDepth > 0) items.splice(items.length - 1 - (items.pop() as number))
    }
  }
  return children
}
