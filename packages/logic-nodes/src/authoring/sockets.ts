import type { Definition, Vector } from '@murmura/ecs-core'
import { checkChoice, MurmuraError, show } from '@murmura/ecs-core/base'
import { asVector, copyValue, markConstant, type SocketType, type SocketValue, typeOf } from '../values/value.ts'

/** The key under which an output keeps where it comes from. */
export const SOURCE = Symbol('source')

/** One output of one node of a graph. */
export interface Link<Type extends SocketType = SocketType> {
  readonly node: string
  readonly output: string
  /** It always carries the graph's owner, so nothing reached through it is shared. */
  readonly isOwner: boolean
  readonly type: Type
}

/** A node's output, to pass to another node's input. */
export interface SocketOutput<Type extends SocketType = SocketType> {
  readonly [SOURCE]: Link<Type>
}

type Constant = null | boolean | number | string | Partial<Vector> | readonly Constant[] | ReadonlyMap<string, Constant>

interface Accepted {
  boolean: boolean | SocketOutput
  number: number | SocketOutput<'number' | 'boolean' | 'any'>
  text: string | SocketOutput<'text' | 'any'>
  vector: (Partial<Vector> & { readonly [SOURCE]?: never }) | SocketOutput<'vector' | 'object' | 'any'>
  object: string | null | SocketOutput<'object' | 'text' | 'any'>
  list: readonly Constant[] | SocketOutput<'list' | 'any'>
  dictionary: ReadonlyMap<string, Constant> | SocketOutput<'dictionary' | 'any'>
  any: Constant | SocketOutput
}

/** What an input takes: a constant or an output. An object stands for its position, and text for the object so named. */
export type SocketInput<Type extends SocketType> = Accepted[Type]

const CONVERSIONS: Partial<Record<SocketType, SocketType>> = { number: 'boolean', vector: 'object', object: 'text' }

export function canLink(from: SocketType, to: SocketType): boolean {
  return from === to || from === 'any' || to === 'any' || to === 'boolean' || CONVERSIONS[to] === from
}

/** An input of a node type. */
export interface InputSocket<Type extends SocketType = SocketType, Required extends boolean = boolean> {
  readonly type: Type
  readonly required: Required
  readonly initial: SocketValue
  /** Whether the cell runs even if this input is WAITING, null or a removed object. */
  readonly optional: boolean
}

/** Checks a constant for a socket and makes it the definition's own. `place` starts any error. */
export function constantFor(place: string, type: SocketType, given: unknown): SocketValue {
  const isName = type === 'object' && (typeof given === 'string' || given === null)
  const value = type === 'vector' ? asVector(given) : copyValue(place, given)
  if (value !== undefined && (isName || type === 'any' || typeOf(value) === type)) return markConstant(value)
  const wanted = { object: 'the owner, a name or an object', vector: 'a vector such as { x: 1 }', text: 'text' }
  throw new MurmuraError(`${place} takes ${wanted[type as 'object'] ?? `a ${type}`}, but got ${show(given)}.`)
}

/** Declares an input. Without a default it must be given. A cell waits for it, unless it is a condition. */
export function socket<Type extends SocketType>(type: Type): InputSocket<Type, true>
export function socket<Type extends SocketType>(
  type: Type,
  initial: Exclude<SocketInput<Type>, SocketOutput>,
): InputSocket<Type, false>
export function socket(type: SocketType, initial?: unknown): InputSocket {
  const required = initial === undefined
  const value = required ? null : constantFor('The default of an input', type, initial)
  return { type, required, initial: value, optional: type === 'boolean' }
}

/** Declares an input that may be left out, and that a cell does not wait for: test it with `has`. */
export function optionalSocket<Type extends SocketType>(type: Type): InputSocket<Type, false> {
  return { type, required: false, initial: null, optional: true }
}

/** Finds what a graph file names. */
export type Lookup = (kind: string, name: string) => unknown

/** A constant of a node that is not a socket, such as an operator, a key or a clip. */
export interface NodeSetting<Type = unknown, Required extends boolean = boolean> {
  readonly required: Required
  readonly initial?: Type
  /** Returns what was given, or throws an error that starts with `place`. */
  check(place: string, given: unknown): Type
  /** Its form in a graph file. Default: itself. */
  write?(value: Type): unknown
  /** The reverse of `write`. */
  read?(place: string, written: unknown, lookup: Lookup): unknown
  /** The definitions that a world must know with it. */
  uses?(value: Type): readonly Definition[]
}

/** A setting that is one of some names. The first is the default. */
export function choiceSetting<const Name extends string>(...names: readonly Name[]): NodeSetting<Name, false> {
  return {
    required: false,
    initial: names[0],
    check: (place: string, given: unknown): Name => checkChoice(place, given, names),
  }
}

export function nameIn(place: string, written: unknown): string {
  if (typeof written === 'string' && written !== '') return written
  throw new MurmuraError(`${place} takes a name, but got ${show(written)}.`)
}

/** A setting that is a definition of one kind, such as `prefab`. Files hold its name. */
export function definitionSetting<Type extends Definition>(kind: string): NodeSetting<Type, true> {
  return {
    required: true,
    check(place: string, given: unknown): Type {
      if ((given as Definition | null)?.kind === kind) return given as Type
      throw new MurmuraError(`${place} takes a ${kind}, but got ${show(given)}.`)
    },
    write: ({ name }) => name,
    read: (place, written, lookup) => lookup(kind, nameIn(place, written)),
    uses: (value) => [value],
  }
}

/** The same setting, which may be left out. */
export function maybe<Type>(setting: NodeSetting<Type, true>): NodeSetting<Type | undefined, false> {
  return { ...setting, required: false }
}
