import { checkName } from '../base/errors.ts'

/** An entity's id: an index into every column. Ids are reused, so keep `world.ref(id)` across ticks. */
export type Entity = number

/** A number that names one entity for good. `world.resolve` turns it back into an id. 0 is none. */
export type EntityRef = number

/** A ref is `generation * ID_SPAN + id`, so every ref is larger than every id. @internal */
export const ID_SPAN = 16_777_216

/** Anything immutable that is defined once, shared by worlds, and found again in a save by its kind and name. */
export interface Definition {
  readonly kind: string
  readonly name: string
  /** Changes whenever saved state would mean something else, so that a load can refuse or migrate it. */
  readonly fingerprint?: string
  /** Other definitions that a world must know once it knows this one. */
  readonly uses?: readonly Definition[]
}

/** By kind, how to use the definitions that are most often mistaken for components. */
export const USES: Readonly<Record<string, string | undefined>> = {
  pool: 'To spawn from a pool, use world.pool(ThePool).spawn().',
  command: 'Send commands with world.input.send, and read them with world.input.commands.',
  event: 'Emit and read events through world.events(TheEvent).',
  resource: 'Read a resource with world.resource(TheResource).',
  prefab: 'An entity does not remember its prefab: put a tag in the prefab, and use that.',
}

/** How a definition is named in saves and errors. @internal */
export function keyOf(definition: Pick<Definition, 'kind' | 'name'>): string {
  return `${definition.kind} "${definition.name}"`
}

/** Whether two definitions of one name can stand for each other. Components cannot: each has its own columns. */
export function interchangeable(left: Definition, right: Definition): boolean {
  if (left === right) return true
  return left.fingerprint !== undefined && left.fingerprint === right.fingerprint && !('fields' in left)
}

// Lets a load find a definition that its world has not met.
const catalogue = new Map<string, Definition>()
const repeated = new Set<string>()

/** Checks a new definition's name and makes it findable by loads. */
export function define<D extends Definition>(definition: D): D {
  checkName(`A ${definition.kind}`, definition.name)
  const key = keyOf(definition)
  const earlier = catalogue.get(key)
  if (earlier !== undefined && !interchangeable(earlier, definition)) repeated.add(key)
  catalogue.set(key, definition)
  return definition
}

/** The one definition made under this key in this program: `null` if there are several, `undefined` if none. */
export function catalogued(key: string): Definition | null | undefined {
  return repeated.has(key) ? null : catalogue.get(key)
}

/** The definition that was made last under this key. */
export function latestDefinition(key: string): Definition | undefined {
  return catalogue.get(key)
}
