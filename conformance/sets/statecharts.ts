import assert from 'node:assert/strict'
import { createWorld } from 'murmura'
import {
  type MachineOptions,
  Machines,
  machine,
  type StateOptions,
  type StateStorage,
  stateMachines,
  type TransitionOptions,
} from 'murmura/fsm'
import { conformanceSet, readJson } from '../set.ts'

interface RecordedTransition {
  readonly id: string
  readonly event?: string
  readonly always?: boolean
  readonly done?: boolean
  readonly guard?: string
  readonly target?: string
  readonly reenter?: boolean
  readonly raise?: string
}

interface RecordedState {
  readonly id: string
  readonly type: 'atomic' | 'compound' | 'parallel' | 'final' | 'history'
  readonly initial?: string
  readonly history?: 'shallow' | 'deep'
  readonly default?: string
  readonly states?: readonly RecordedState[]
  readonly transitions?: readonly RecordedTransition[]
}

interface Outcome {
  readonly active: readonly string[]
  readonly log: string
}

interface Trace {
  readonly name: string
  readonly machine: RecordedState
  readonly start: Outcome
  readonly steps: readonly (Outcome & { readonly event: string; readonly flags: readonly string[] })[]
}

/** What the guards read and the hooks write. */
interface Probe {
  flags: readonly string[]
  readonly log: string[]
}

function guardOf(text: string, probe: Probe): TransitionOptions['guard'] {
  if (text.startsWith('in:')) return (_entity, _world, { isIn }) => isIn(text.slice(3))
  return text.startsWith('!') ? () => !probe.flags.includes(text.slice(1)) : () => probe.flags.includes(text)
}

function transitionOf({ id, guard, target, reenter, raise }: RecordedTransition, probe: Probe): TransitionOptions {
  return {
    target,
    reenter,
    guard: guard === undefined ? undefined : guardOf(guard, probe),
    action(_entity, _world, scope) {
      probe.log.push(id)
      if (raise !== undefined) scope.raise(raise)
    },
  }
}

function branchOf({ type, initial, states, transitions = [] }: RecordedState, probe: Probe): object {
  const where = (test: (each: RecordedTransition) => unknown): TransitionOptions[] | undefined =>
    transitions.some(test) ? transitions.filter(test).map((each) => transitionOf(each, probe)) : undefined
  const events = transitions.flatMap(({ event }) => event ?? [])
  const done = where((each) => each.done)
  return {
    type: type === 'parallel' || type === 'final' ? type : undefined,
    initial,
    states: states && Object.fromEntries(states.map((state) => [state.id, stateOf(state, probe)])),
    on: Object.fromEntries(events.map((event) => [event, where((each) => each.event === event)])),
    always: where((each) => each.always),
    ...(done && { done }),
  }
}

function stateOf(state: RecordedState, probe: Probe): StateOptions {
  if (state.type === 'history') return { type: 'history', deep: state.history === 'deep', default: state.default }
  return {
    ...branchOf(state, probe),
    onEnter: () => probe.log.push(`+${state.id}`),
    onExit: () => probe.log.push(`-${state.id}`),
  }
}

function eventsIn({ states = [], transitions = [] }: RecordedState): string[] {
  return [...transitions.flatMap(({ event, raise }) => [event ?? [], raise ?? []].flat()), ...states.flatMap(eventsIn)]
}

async function replay({ name, machine: root, start, steps }: Trace, storage: StateStorage): Promise<void> {
  const probe: Probe = { flags: [], log: [] }
  const events = [...new Set([...eventsIn(root), ...steps.map(({ event }) => event)])]
  const chart = machine(name, { ...branchOf(root, probe), events, storage } as unknown as MachineOptions)
  const world = await createWorld({ capacity: 1, plugins: [stateMachines()] })
  try {
    const handle = world.use(Machines).of(chart)
    const entity = world.spawn(chart)
    const check = (moment: string, { active, log }: Outcome): void => {
      const expected = { active, queried: active.toSorted(), log }
      const actual = {
        active: handle.active(entity),
        queried: Object.keys(chart.states)
          .filter((state) => world.query(chart.states[state]).count === 1)
          .sort(),
        log: probe.log.splice(0).join(' '),
      }
      assert.deepEqual(
        actual,
        expected,
        `${storage}, ${moment}: got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`,
      )
    }
    check('start', start)
    steps.forEach((step, index) => {
      probe.flags = step.flags
      handle.send(entity, step.event)
      world.step()
      check(`step ${index}`, step)
    })
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'statecharts.json',
  cases: (path) =>
    readJson<{ cases: Trace[] }>(path).cases.map((trace) => ({
      name: trace.name,
      async run() {
        await replay(trace, 'tags')
        await replay(trace, 'enum')
      },
    })),
})
