import { createWorld } from '@murmura/ecs-core'
import { type MachineOptions, Machines, machine, type StateStorage, stateMachines } from '../src/index.ts'

export const STORAGES: StateStorage[] = ['tags', 'enum']

export const newWorld = (options = {}) =>
  createWorld({ capacity: 2000, tickRate: 10, plugins: [stateMachines()], ...options })

type States = MachineOptions['states']

/** The states, with hooks that log before any of their own. */
export function logged(states: object, log: string[]): States {
  const marks = { onEnter: '+', onExit: '-', onPause: 'pause ', onResume: 'resume ' }
  return Object.fromEntries(
    Object.entries(states).map(([name, state]) => {
      if (state.type === 'history') return [name, state]
      const hooks = Object.entries(marks).map(([hook, mark]) => [
        hook,
        (...given: unknown[]) => log.push(mark + name) && state[hook]?.(...given),
      ])
      return [name, { ...state, ...Object.fromEntries(hooks), states: state.states && logged(state.states, log) }]
    }),
  )
}

/** One entity that runs a machine. `tick` sends events, steps, and gives the trace since the last call. */
export async function drive(storage: StateStorage, options: MachineOptions) {
  const log: string[] = []
  const chart = machine('Test', { ...options, storage, states: logged(options.states, log) })
  const world = await newWorld()
  const handle = world.use(Machines).of(chart)
  const e = world.spawn(chart)
  const trace = () => log.splice(0).join(' ')
  const tick = (...events: string[]) => {
    for (const event of events) handle.send(e, event)
    world.step()
    return trace()
  }
  return { world, chart, handle, e, log, trace, tick, start: trace() }
}
