import { checkName, checkOptions, MurmuraError } from '../base/errors.ts'
import { define } from './definition.ts'
import { checkSchema, checkValues, type Schema, type Values } from './fields.ts'
import { flatten } from './parts.ts'
import type { AnyComponent, ComponentOptions, ComponentValues } from './world.ts'

/** A component with fields. Call it to give values: `Health({ value: 50 })`. */
export interface Component<S extends Schema = Schema> extends AnyComponent<S> {
  (values?: Partial<Values<S>>): ComponentValues
}

/** A component without fields. */
export type Tag = AnyComponent<Record<never, never>>

const OPTION_NAMES = [
  'requires',
  'drives',
  'plugin',
  'setup',
  'status',
  'describe',
  'diagram',
  'probe',
  'kind',
  'holds',
  'fingerprint',
  'uses',
]
/** The kind of flags that are neither saved nor hashed. */
export const DERIVED_FLAG = 'derived flag'
/**
 * The fingerprint of a tag named `Behaviour.something` that follows from that behaviour's fields. A migration of the
 * behaviour drops such tags, and the behaviour sets them again in `kit.onRebuild`.
 * @internal
 */
export const FOLLOWS_BEHAVIOUR = 'follows its behaviour'
let nextId = 0

/** Checks values for a component and pairs them with it. @internal */
export function withValues(target: AnyComponent, values: object = {}): ComponentValues {
  checkValues(target.name, target.fields, values)
  return { role: 'values', component: target, values: { ...values } }
}

/** Makes `call` a component. Behaviours use it to take arguments of their own. @internal */
export function callableComponent<S extends Schema, Arguments extends unknown[], Result>(
  name: string,
  fields: S,
  options: ComponentOptions,
  call: (...parameters: Arguments) => Result,
): AnyComponent<S> & ((...parameters: Arguments) => Result) {
  checkName('A component', name)
  checkOptions(`Component ${name}`, options, OPTION_NAMES)
  const required = flatten(`The "requires" of ${name}`, options.requires ?? [])
  if (required.pairs.length > 0)
    throw new MurmuraError(`The "requires" of ${name} cannot hold a pair. Put it in a prefab.`)
  // A computed key names the function; redefining `name` would make every property of it slow.
  const named = { [name]: (...parameters: Arguments): Result => call(...parameters) }[name]
  return define(
    Object.assign(named, {
      role: 'component' as const,
      id: nextId++,
      kind: options.kind ?? 'component',
      fields: checkSchema(name, fields),
      options,
      required: required.entries,
      fingerprint: options.fingerprint,
      uses: [...required.uses, ...(options.uses ?? [])],
    }),
  )
}

/** Defines a component. Its columns belong to each world: see `world.store`. */
export function component<S extends Schema>(name: string, fields: S, options: ComponentOptions = {}): Component<S> {
  const made: Component<S> = callableComponent(name, fields, options, (values?: Partial<Values<S>>) =>
    withValues(made, values),
  )
  return made
}

/** Defines a component without fields. */
export function tag(name: string, options: ComponentOptions = {}): Tag {
  return component(name, {}, options)
}

/** Defines a queryable bit. Unlike a tag, it has no listeners and raw bitecs does not see it. */
export function flag(name: string): Tag {
  return component(name, {}, { kind: 'flag' })
}

/**
 * A flag that is worked out from other state, and so is left out of snapshots and hashes. Its owner fills it in
 * `setup`, keeps it current, and fills it again in `kit.onRebuild`.
 * @internal
 */
export function derivedFlag(name: string, options: ComponentOptions): Tag {
  return component(name, {}, { ...options, kind: DERIVED_FLAG })
}

/** Whether a component lives in the index only. */
export function isFlag(candidate: AnyComponent): boolean {
  return candidate.kind === 'flag' || candidate.kind === DERIVED_FLAG
}

/** Whether a value is a component, tag, flag or behaviour. @internal */
export function isComponent(candidate: unknown): candidate is AnyComponent {
  return (candidate as AnyComponent | undefined)?.role === 'component'
}
