import type { AnyComponent, Values } from '@murmura/ecs-core'
import { checkChoice, MurmuraError, option, readOptions, show } from '@murmura/ecs-core/base'
import { isComponent, kitOf } from '@murmura/ecs-core/kit'
import { type Actuator, PULSES, type PulseOptions, type Sensor } from '../brick.ts'
import { builtInSensor } from '../built-in.ts'
import { inboxOf, type Message } from '../messages.ts'

/** True, and an event, on each tick after one on which the owner was sent a matching message. It reads as those. */
export function message(subject = '', options: PulseOptions = {}): Sensor<Values<typeof Message.fields>[]> {
  const read = readOptions('sensor.message', { ...options, subject }, { ...PULSES, subject: option.text })
  return builtInSensor(options, {
    type: 'Message',
    detail: read.subject,
    first: 'raw',
    levelIsEvent: false,
    setup({ world, report }) {
      const inbox = inboxOf(world)
      const code = world.intern(subject)
      let isBroadcast = false
      let isPersonal = false
      return {
        begin() {
          isBroadcast = inbox.hasBroadcast(code)
          isPersonal = inbox.isPersonal
          if (isBroadcast) report()
        },
        sampleBlock(first, block) {
          if (isBroadcast || !isPersonal) return isBroadcast ? -1 : 0
          let reached = 0
          for (let bit = 0; bit < 32; bit++) {
            if ((block & (1 << bit)) === 0 || !inbox.hasAddressed(first + bit, code)) continue
            reached |= 1 << bit
            report(first + bit)
          }
          return reached
        },
        read: (entity) => inbox.list(entity, code),
      }
    },
  })
}

/** True while one of the set's actuators stayed on after the last tick. One that ran and ended is an event. */
export function actuator(watches: Actuator<string>, options: PulseOptions = {}): Sensor<undefined> {
  readOptions('sensor.actuator', options, PULSES)
  if (watches?.kind !== 'actuator')
    throw new MurmuraError(`sensor.actuator takes an actuator, but got ${show(watches)}.`)
  return builtInSensor(options, {
    type: 'Actuator',
    detail: watches.spec.type,
    watches,
    setup: ({ watched, report }) => ({
      sample(entity) {
        if (watched(entity) === 'ran') report(entity)
        return watched(entity) === 'on'
      },
    }),
  })
}

/** True while the owner has a component, tag or flag. */
export function has(component: AnyComponent, options: PulseOptions = {}): Sensor<undefined> {
  readOptions('sensor.has', options, PULSES)
  if (!isComponent(component)) throw new MurmuraError(`sensor.has takes a component, but got ${show(component)}.`)
  return builtInSensor(options, {
    type: 'Has',
    detail: component.name,
    setup({ world }) {
      const { bits } = kitOf(world).members(component)
      return { sampleBlock: (first) => bits[first >>> 5] }
    },
  })
}

/** True while the owner's state machine, or state set, is in a state. */
export function machineState<State extends string>(
  machine: { readonly states: { readonly [Name in State]: AnyComponent } },
  state: NoInfer<State>,
  options: PulseOptions = {},
): Sensor<undefined> {
  const name = checkChoice('sensor.machineState: the state', state, Object.keys(machine?.states ?? {}) as State[])
  const sensor = has(machine.states[name], options)
  return { ...sensor, spec: { ...sensor.spec, type: 'Machine State' } }
}
