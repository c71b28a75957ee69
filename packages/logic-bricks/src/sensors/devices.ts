import type { Action, Button, Entity, Input, Key, PadAxis, Pointer } from '@murmura/ecs-core'
import { checkChoice, type OptionReader, option, readOptions } from '@murmura/ecs-core/base'
import { checkButton, inputOf, isKey, PAD_AXES, PAD_BUTTONS } from '@murmura/ecs-core/kit'
import { PULSES, type PulseOptions, type Sensor } from '../brick.ts'
import { builtInSensor } from '../built-in.ts'
import { locate, PropertyAccess } from '../operations/property-access.ts'
import type { Address } from '../properties.ts'
import { padsOf } from './pads.ts'

/** Options of `sensor.keyboard`. */
export interface KeyboardOptions extends PulseOptions {
  /** Keys that must be down as well. */
  readonly modifiers?: readonly Key[]
  /** Appends typed text to the property `into`, for as long as the property `toggle` is not zero. */
  readonly log?: { readonly toggle: Address; readonly into: Address }
}

function edited(text: string, typed: string): string {
  const characters = [...text]
  for (const character of typed) {
    if (character === '\b') characters.pop()
    else characters.push(character)
  }
  return characters.join('')
}

/** True while a key or an input action is down, or with `'any'`, any key. Each press and release is an event. */
export function keyboard(key: Key | Action | 'any', options: KeyboardOptions = {}): Sensor<undefined> {
  const { log } = readOptions('sensor.keyboard', options, {
    ...PULSES,
    modifiers: option.unchecked,
    log: (place, given) => given && [locate(place, given.toggle), locate(place, given.into)],
  })
  const watched = [key, options.modifiers ?? []].flat().filter((each) => each !== 'any')
  for (const each of watched) if ((each as Action)?.kind !== 'action') checkButton('sensor.keyboard', each)
  return builtInSensor(options, {
    type: 'Keyboard',
    detail: [key, options.modifiers ?? []]
      .flat()
      .map((each) => (typeof each === 'string' ? each : each.name))
      .join(' + '),
    events: 'reported',
    properties: log?.map(({ component }) => component),
    setup({ world, report }) {
      const input = inputOf(world)
      const [toggle, into] = log?.map((located) => new PropertyAccess(world, located)) ?? []
      let isDown = false
      function sample(entity: Entity): boolean {
        const logs = input.typed !== '' && toggle.has(entity) && into.has(entity) && toggle.number(entity) !== 0
        if (logs) into.set(entity, edited(into.text(entity), input.typed))
        return isDown
      }
      return {
        begin() {
          const { held, pressed, released } = input.state
          isDown = key !== 'any' || held.some(isKey)
          if (key === 'any' && (pressed.some(isKey) || released.some(isKey))) report()
          for (const each of watched) {
            isDown &&= input.down(each)
            if (input.pressed(each) || input.released(each)) report()
          }
        },
        ...(log === undefined ? { sampleBlock: () => (isDown ? -1 : 0) } : { sample }),
      }
    },
  })
}

const BUTTONS = {
  left: 'MouseLeft',
  middle: 'MouseMiddle',
  right: 'MouseRight',
  button4: 'Mouse4',
  button5: 'Mouse5',
  button6: 'Mouse6',
  button7: 'Mouse7',
} as const
const MOTIONS = {
  wheelUp: ({ wheel }: Pointer): boolean => wheel > 0,
  wheelDown: ({ wheel }: Pointer): boolean => wheel < 0,
  movement: ({ dx, dy }: Pointer): boolean => dx !== 0 || dy !== 0,
}

/** True on a tick during which a button was down, or on which the wheel or pointer moved. It reads as the pointer. */
export function mouse(
  event: keyof typeof BUTTONS | keyof typeof MOTIONS = 'left',
  options: PulseOptions = {},
): Sensor<Pointer> {
  readOptions('sensor.mouse', options, PULSES)
  checkChoice('sensor.mouse: the event', event, Object.keys({ ...BUTTONS, ...MOTIONS }))
  const button = (BUTTONS as Record<string, Button | undefined>)[event]
  return builtInSensor(options, {
    type: 'Mouse',
    detail: event,
    setup({ world: { input }, report }) {
      let isTrue = false
      return {
        begin() {
          isTrue = button
            ? input.down(button) || input.pressed(button)
            : MOTIONS[event as keyof typeof MOTIONS](input.pointer)
          if (isTrue && button === undefined) report()
        },
        sampleBlock: () => (isTrue ? -1 : 0),
        read: () => ({ ...input.pointer }),
      }
    },
  })
}

/** Options of `sensor.joystick`. It watches `button` if that is given, else `axis`, else a direction of a stick. */
export interface JoystickOptions extends PulseOptions {
  /** The gamepad, from 0 to 7. Default: 0. */
  readonly pad?: number
  readonly button?: (typeof PAD_BUTTONS)[number] | 'any'
  /** A single axis, with either sign, or a shoulder trigger. */
  readonly axis?: (typeof PAD_AXES)[number]
  /** Default: `left`. */
  readonly stick?: 'left' | 'right'
  /** With `any`, as with that `button`, each report of the device is an event while true. Default: `any`. */
  readonly direction?: 'any' | 'up' | 'down' | 'left' | 'right'
  /** From 0 to 1. Default: 0.15. */
  readonly threshold?: number
}

function padTest(options: JoystickOptions): (input: Input) => boolean {
  // A button leaves the options of sticks unread.
  const ofSticks = <const Choice>(choices: readonly Choice[]): OptionReader<Choice> =>
    options?.button === undefined ? option.choice(choices) : () => choices[0]
  const { pad, button, axis, stick, direction, threshold } = readOptions('sensor.joystick', options, {
    ...PULSES,
    pad: option.number(0, { integer: true, min: 0, max: 7 }),
    button: option.choice(['any', ...PAD_BUTTONS]),
    axis: ofSticks(PAD_AXES),
    stick: ofSticks(['left', 'right']),
    direction: ofSticks(['any', 'up', 'down', 'left', 'right']),
    threshold: option.number(5000 / 32_768, { min: 0, max: 1 }),
  })
  if (options.button !== undefined) {
    const buttons = (button === 'any' ? PAD_BUTTONS : [button]).map((name) => `Pad${pad}.${name}` as Button)
    return (input) => buttons.some((each) => input.down(each))
  }
  const letters = { any: ['X', 'Y'], up: ['Y'], down: ['Y'], left: ['X'], right: ['X'] }[direction]
  const names =
    options.axis === undefined ? letters.map((letter) => (stick === 'left' ? 'Left' : 'Right') + letter) : [axis]
  const axes = names.map((name) => `Pad${pad}.${name}` as PadAxis)
  if (options.axis !== undefined || direction === 'any')
    return (input) => axes.some((each) => Math.abs(input.value(each)) > threshold)
  return (input) => input.value(axes[0]) * (direction === 'up' || direction === 'right' ? 1 : -1) > threshold
}

/** True while a gamepad's stick, axis or trigger is past a threshold, or its button is down. */
export function joystick(options: JoystickOptions = {}): Sensor<undefined> {
  const [test, pad] = [padTest(options), options.pad ?? 0]
  const allEvents = (options.button ?? options.axis ?? options.direction ?? 'any') === 'any'
  return builtInSensor(options, {
    type: 'Joystick',
    events: 'reported',
    setup({ world, report, wasTrue }) {
      const pads = padsOf(world)
      let isTrue = false
      return {
        begin() {
          isTrue = test(world.input)
        },
        sample(entity) {
          if (pads.hasReported(pad) && (isTrue !== wasTrue(entity) || (isTrue && allEvents))) report(entity)
          return isTrue
        },
      }
    },
  })
}
