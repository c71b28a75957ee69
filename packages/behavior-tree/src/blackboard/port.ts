import { checkBoolean, checkNumber, MurmuraError, type NumberRule, show } from '@murmura/ecs-core/base'
import { STATUSES, type Status } from '../status.ts'
import { asNumber, type Entry, isTrue, toNumber, toValue, type Value } from './value.ts'

/** A blackboard key in braces, which a node reads each time it needs the value. */
export type KeyReference = `{${string}}`

/** A node's setting: a literal, or a blackboard key in braces. */
export type Setting<Literal = number> = Literal | KeyReference

/** A node's ports by name. `'{key}'` is a blackboard key, `'{=}'` the key named like the port, the rest literals. */
export type Ports = Readonly<Record<string, Value | boolean>>

/** One of a node's ports, connected to a literal or to a blackboard key. Reading one that has no value throws. */
export interface Port {
  has(e: number): boolean
  get(e: number): Value
  /** The value as a number. Text that spells one is converted. */
  number(e: number): number
  boolean(e: number): boolean
  /** Writes the connected key. It does nothing if the port is not connected, and throws if it is a literal. */
  set(e: number, value: Value | boolean): void
}

/** The key that a port's text refers to, if it is in braces. */
export function referencedKey(port: string, value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined
  const text = value.trim()
  if (text.length < 3 || !text.startsWith('{') || !text.endsWith('}')) return undefined
  const key = text.slice(1, -1).trim()
  return key === '=' ? port : key
}

/** Checks a numeric setting now if it is a literal. A key is checked whenever it is read. */
export function checkSetting(place: string, setting: Setting, rule: NumberRule): Setting {
  return referencedKey('', setting) === undefined ? checkNumber(place, setting, rule) : setting
}

export function checkFlag(place: string, setting: Setting<boolean>): Setting<boolean> {
  return referencedKey('', setting) === undefined ? checkBoolean(place, setting) : setting
}

function toStatus(place: string, value: unknown): Status {
  const status = String(value).toLowerCase() as Status
  if (STATUSES.includes(status)) return status
  throw new MurmuraError(`${place} must be one of ${STATUSES.join(', ')}, but got ${show(value)}.`)
}

export function checkStatus(place: string, setting: Setting<Status>): Setting<Status> {
  return referencedKey('', setting) === undefined ? toStatus(place, setting) : setting
}

/** Reads a port that holds a status, in any letter case. */
export function readStatus(port: Port, e: number): Status {
  const value = port.get(e)
  return STATUSES.includes(value as Status) ? (value as Status) : toStatus('the status', value)
}

export function keyPort(name: string, entry: Entry): Port {
  const place = `the value for the port "${name}"`
  return {
    has: (e) => entry.has(e),
    get: (e) => entry.get(e),
    number: (e) => toNumber(entry.get(e)),
    boolean: (e) => isTrue(entry.get(e)),
    set: (e, value) => entry.set(e, toValue(place, value)),
  }
}

export function literalPort(name: string, literal: Value | undefined): Port {
  const number = literal === undefined ? undefined : asNumber(literal)
  function get(): Value {
    if (literal === undefined) throw new MurmuraError(`the port "${name}" is not connected and has no default.`)
    return literal
  }
  return {
    has: () => literal !== undefined,
    get,
    number: () => number ?? toNumber(get()),
    boolean: () => isTrue(number ?? get()),
    set: () => {
      // Editors write a port that is not connected as an empty attribute.
      if (literal === undefined || literal === '') return
      throw new MurmuraError(`the port "${name}" is the literal ${show(literal)}. To write it, connect it to a {key}.`)
    },
  }
}
