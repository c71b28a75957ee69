import type { World } from '@murmura/ecs-core'
import { checkChoice, checkName, checkOptions, show } from '@murmura/ecs-core/base'
import { COMMON_OPTIONS, readCommon } from './chart/checks.ts'
import { readEvents } from './chart/events.ts'
import { BRANCH_OPTIONS, readStates, type Written } from './chart/read-states.ts'
import { readTransitions } from './chart/read-transitions.ts'
import { componentFor } from './component.ts'
import type { Machine } from './definition.ts'
import type { MachineOptions, Payloads } from './options.ts'

/** Defines a state machine: flat, nested, concurrent or pushdown. Worlds that use it need the `stateMachines()` plugin. */
export function machine<
  State extends string,
  const Event extends string = never,
  Fields extends Payloads = Record<never, never>,
  Context = World,
>(name: string, options: MachineOptions<State, Event, Fields, Context>): Machine<State, Event, Fields> {
  checkName('A state machine', name)
  const place = `Machine ${show(name)}`
  checkOptions(place, options, [...COMMON_OPTIONS, ...BRANCH_OPTIONS, 'events', 'payloads'])
  if (options.type !== undefined) checkChoice(`${place}: "type"`, options.type, ['parallel'])
  const root = Object.fromEntries(Object.entries(options).filter(([key]) => BRANCH_OPTIONS.includes(key)))
  const { outline, written } = readStates(place, root as Written)
  const events = readEvents(place, options.events, options.payloads)
  const linked = readTransitions(outline, written, events)
  const chart = { name, ...outline, ...readCommon(place, options), ...linked, events, set: undefined }
  return Object.assign(componentFor(chart, options.requires), {
    events: Object.freeze(events.map((event) => event.name)),
    payloads: Object.freeze({ ...options.payloads }),
  }) as unknown as Machine<State, Event, Fields>
}
