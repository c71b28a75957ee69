import type { AnyComponent, Part } from '@murmura/ecs-core'
import { checkChoice, MurmuraError, option, readOptions, show } from '@murmura/ecs-core/base'
import { flatten, isComponent } from '@murmura/ecs-core/kit'
import { type Machine, Machines } from '@murmura/fsm'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf } from '../built-in.ts'
import { Message } from '../messages.ts'
import { locate, PropertyAccess } from '../operations/property-access.ts'
import type { Address } from '../properties.ts'

const OPERATIONS = {
  set: (_: number, mask: number): number => mask,
  add: (now: number, mask: number): number => now | mask,
  remove: (now: number, mask: number): number => now & ~mask,
  change: (now: number, mask: number): number => now ^ mask,
}

/** Replaces the owner's states in this set, or adds, removes or flips some. It runs before other actuators. */
export function state<const State extends string>(
  states: State | readonly State[],
  operation: keyof typeof OPERATIONS = 'set',
): Actuator<State, undefined> {
  const combine =
    OPERATIONS[checkChoice('actuator.state: the operation', operation, ['set', 'add', 'remove', 'change'])]
  const names = [states].flat() as string[]
  return customActuator({
    type: 'State',
    detail: `${operation} ${names.join(', ')}`,
    early: true,
    check: (scope) => scope.mask(names),
    setup(site) {
      const mask = site.mask(names)
      return { run: (entity) => site.setState(entity, combine(site.state(entity), mask)) }
    },
  })
}

/** Options of `actuator.message`. */
export interface MessageOptions {
  /** The `Name` of the recipients. Default: everybody. */
  readonly to?: string
  /** Text, or a property of the owner, whose text form is sent. */
  readonly body?: string | Address
}

/** Sends a message, which sensors read on the next tick. */
export function message(subject: string, options: MessageOptions = {}): Actuator<never, undefined> {
  const given = { subject, ...options }
  const { to, body } = readOptions('actuator.message', given, {
    subject: option.text,
    to: option.text,
    body: (place, body = '') => (typeof body === 'string' ? body : locate(place, body)),
  })
  const located = typeof body === 'string' ? undefined : body
  const texts = [to, given.subject ?? '', typeof body === 'string' ? body : '']
  return customActuator({
    type: 'Message',
    detail: detailOf(given),
    properties: located && [located.component],
    setup({ world }) {
      const events = world.events(Message)
      const { columns } = events
      const codes = texts.map((text) => world.intern(text))
      const access = located && new PropertyAccess(world, located)
      return {
        run(entity) {
          const row = events.push()
          columns.to[row] = codes[0]
          columns.subject[row] = codes[1]
          columns.body[row] = access?.has(entity) ? world.intern(access.text(entity)) : codes[2]
          columns.from[row] = world.ref(entity)
        },
      }
    },
  })
}

/** Sends an event to the owner's state machine, if it runs that machine. */
export function machineEvent<Event extends string, Fields>(
  machine: Machine<string, Event, Fields>,
  event: NoInfer<Event>,
  payload?: Readonly<Record<string, unknown>>,
): Actuator<never, undefined> {
  if (machine?.kind !== 'machine')
    throw new MurmuraError(`actuator.machineEvent takes a machine, but got ${show(machine)}.`)
  checkChoice('actuator.machineEvent: the event', event, machine.events)
  return customActuator({
    type: 'Machine Event',
    detail: `${machine.name} ${event}`,
    setup({ world }) {
      const handle = world.use(Machines).of(machine)
      return { run: (entity) => world.has(entity, machine) && handle.send(entity, event, payload as never) }
    },
  })
}

/** Adds components, or any other parts, to the owner. */
export function add(...parts: Part[]): Actuator<never, undefined> {
  const { entries, uses } = flatten('actuator.add', parts)
  return customActuator({
    type: 'Add Component',
    detail: entries.map(({ component }) => component.name).join(', '),
    uses,
    setup: ({ world }) => ({ run: (entity) => world.add(entity, ...parts) }),
  })
}

/** Removes components from the owner. */
export function remove(...components: AnyComponent[]): Actuator<never, undefined> {
  if (!components.every(isComponent)) throw new MurmuraError('actuator.remove takes components, without values.')
  return customActuator({
    type: 'Remove Component',
    detail: components.map(({ name }) => name).join(', '),
    setup: ({ world }) => ({ run: (entity) => world.remove(entity, ...components) }),
  })
}
