import { checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../base/errors.ts'

type Letters<Text extends string> = Text extends `${infer First}${infer Rest}` ? First | Letters<Rest> : never

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'
const DIGITS = '0123456789'
const SIDED_KEYS = ['Shift', 'Control', 'Alt', 'Meta', 'Bracket', 'Arrow'] as const
// biome-ignore format: a table
const NAMED_KEYS = [
  'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Escape', 'Tab', 'Backspace', 'Delete', 'Insert', 'Home', 'End', 'PageUp',
  'PageDown', 'CapsLock', 'NumLock', 'ScrollLock', 'Pause', 'PrintScreen', 'ContextMenu', 'Backquote', 'Minus', 'Equal',
  'Backslash', 'Semicolon', 'Quote', 'Comma', 'Period', 'Slash', 'IntlBackslash', 'IntlRo', 'IntlYen', 'NumpadAdd',
  'NumpadSubtract', 'NumpadMultiply', 'NumpadDivide', 'NumpadDecimal', 'NumpadEnter', 'NumpadEqual',
  'F1', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12',
] as const
/** Pointer buttons, in the order of `MouseEvent.button`. A touch is `MouseLeft`. @internal */
export const POINTER_BUTTONS = [
  'MouseLeft',
  'MouseMiddle',
  'MouseRight',
  'Mouse4',
  'Mouse5',
  'Mouse6',
  'Mouse7',
] as const
/** Gamepad buttons, in the order of the standard gamepad mapping. */
// biome-ignore format: a table
/** @internal */
export const PAD_BUTTONS = [
  'South', 'East', 'West', 'North', 'LeftBumper', 'RightBumper', 'LeftTrigger', 'RightTrigger', 'Select', 'Start',
  'LeftStick', 'RightStick', 'Up', 'Down', 'Left', 'Right', 'Home',
] as const
/** Gamepad axes: the four of the standard gamepad mapping, then the triggers. @internal */
export const PAD_AXES = ['LeftX', 'LeftY', 'RightX', 'RightY', 'LeftTrigger', 'RightTrigger'] as const

type Pad = `Pad${Letters<'01234567'>}`

/** A key, by its place on the keyboard, as in `KeyboardEvent.code`. */
export type Key =
  | `Key${Letters<typeof LETTERS>}`
  | `${'Digit' | 'Numpad'}${Letters<typeof DIGITS>}`
  | `${(typeof SIDED_KEYS)[number]}${'Left' | 'Right'}`
  | (typeof NAMED_KEYS)[number]

/** Anything that is up or down: a key, a pointer button, or a gamepad button such as `Pad0.South`. */
export type Button = Key | (typeof POINTER_BUTTONS)[number] | `${Pad}.${(typeof PAD_BUTTONS)[number]}`

/** A gamepad stick axis from -1 to 1 (right and up are positive), or a trigger from 0 to 1. */
export type PadAxis = `${Pad}.${(typeof PAD_AXES)[number]}`

const onEveryPad = (names: readonly string[]): string[] =>
  [...'01234567'].flatMap((pad) => names.map((name) => `Pad${pad}.${name}`))

const KEYS = new Set<string>([
  ...[...LETTERS].map((letter) => `Key${letter}`),
  ...[...DIGITS].flatMap((digit) => [`Digit${digit}`, `Numpad${digit}`]),
  ...SIDED_KEYS.flatMap((key) => [`${key}Left`, `${key}Right`]),
  ...NAMED_KEYS,
])
const BUTTONS = new Set<string>([...KEYS, ...POINTER_BUTTONS, ...onEveryPad(PAD_BUTTONS)])
const AXES = new Set<string>(onEveryPad(PAD_AXES))

/** Whether a string names a key. @internal */
export function isKey(name: string): name is Key {
  return KEYS.has(name)
}

/** Refuses a string that names no button. @internal */
export function checkButton(place: string, name: unknown): asserts name is Button {
  if (BUTTONS.has(name as string)) return
  const asKey = `Key${String(name).toUpperCase()}`
  const hint = KEYS.has(asKey) ? `Did you mean "${asKey}"?` : suggest(String(name), BUTTONS)
  throw new MurmuraError(`${place}: there is no button ${show(name)}. ${hint}`)
}

/** Refuses a string that names no gamepad axis. */
export function checkPadAxis(place: string, name: unknown): asserts name is PadAxis {
  if (!AXES.has(name as string))
    throw new MurmuraError(`${place}: there is no axis ${show(name)}. ${suggest(String(name), AXES)}`)
}

/** A named action, which is down while any of its buttons is, or while a script holds it. */
export interface Action {
  readonly kind: 'action'
  readonly name: string
  /** Its buttons, and the name under which a script holds it. */
  readonly controls: readonly string[]
}

/** What drives a named axis. */
export interface AxisOptions {
  /** Buttons that push toward -1. */
  readonly negative?: readonly Button[]
  /** Buttons that push toward 1. */
  readonly positive?: readonly Button[]
  /** Gamepad axes that add to it. */
  readonly analog?: readonly PadAxis[]
  /** Analog values smaller than this count as 0. Default: 0.15. */
  readonly deadZone?: number
}

/** A named value from -1 to 1. */
export interface Axis extends Required<AxisOptions> {
  readonly kind: 'axis'
  readonly name: string
  /** The name under which a script sets it. */
  readonly control: string
}

/** Defines an action: `inputAction('jump', 'Space', 'Pad0.South')`. */
export function inputAction(name: string, ...buttons: Button[]): Action {
  checkName('An action', name)
  for (const button of buttons) checkButton(`Action "${name}"`, button)
  return { kind: 'action', name, controls: [`action:${name}`, ...buttons] }
}

/** Defines an axis: `inputAxis('steer', { negative: ['KeyA'], positive: ['KeyD'], analog: ['Pad0.LeftX'] })`. */
export function inputAxis(name: string, options: AxisOptions = {}): Axis {
  checkName('An axis', name)
  const place = `Axis "${name}"`
  checkOptions(place, options, ['negative', 'positive', 'analog', 'deadZone'])
  const { negative = [], positive = [], analog = [], deadZone = 0.15 } = options
  for (const button of [negative, positive].flat()) checkButton(place, button)
  for (const axis of analog) checkPadAxis(place, axis)
  checkNumber(`${place}: "deadZone"`, deadZone, { min: 0, max: 1 })
  return { kind: 'axis', name, control: `axis:${name}`, negative, positive, analog, deadZone }
}
