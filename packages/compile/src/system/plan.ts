import { type AnyComponent, type EventType, type Field, Position, type Term, type World } from '@murmura/ecs-core'
import {
  checkArray,
  checkBoolean,
  checkChoice,
  checkFunction,
  checkNumber,
  checkOptions,
  MurmuraError,
  show,
} from '@murmura/ecs-core/base'
import { isComponent, SYSTEM_OPTIONS } from '@murmura/ecs-core/kit'
import type {
  CompiledSystemOptions,
  GivenValues,
  LookupOptions,
  NearOptions,
  Stores,
  TotalsOptions,
} from '../options.ts'

export type Axis = 'x' | 'y' | 'z'
export type TotalKind = 'sum' | 'count' | 'min' | 'max'

export const AXES: readonly Axis[] = ['x', 'y', 'z']
/** What each kind of total is while nothing has been put into it. */
export const EMPTY_TOTALS: Readonly<Record<TotalKind, number>> = { sum: 0, count: 0, min: Infinity, max: -Infinity }

export interface EntitySet {
  readonly name: string
  readonly stores: Stores
  readonly terms: readonly Term[]
}

export interface NearSet extends EntitySet {
  readonly radius: (world: World) => number
  /** Two or three. */
  readonly axes: readonly Axis[]
  /** For each of those, how long it is if it wraps, and otherwise 0. */
  readonly periods: readonly number[]
}

export interface Total {
  readonly name: string
  readonly kind: TotalKind
}

/** A compiled system's options, checked and with nothing left out. */
export interface Plan extends EntitySet {
  readonly place: string
  readonly step: (stores: object, scope: object) => unknown
  readonly values: ((world: World) => GivenValues) | undefined
  readonly near: readonly NearSet[]
  readonly lookups: readonly EntitySet[]
  readonly uses: Readonly<Record<string, unknown>>
  readonly tags: readonly (readonly [string, AnyComponent])[]
  readonly events: readonly (readonly [string, EventType])[]
  readonly totals: readonly Total[]
  readonly resource: TotalsOptions['resource'] | undefined
  readonly precision: 32 | 64
}

const OPTIONS = [
  'stores',
  'query',
  'values',
  'near',
  'lookup',
  'uses',
  'tags',
  'events',
  'totals',
  'precision',
  'debug',
]
/** What another entity has besides its stores. */
export const LOOKUP_NAMES = ['entity']
export const NEIGHBOUR_NAMES = ['entity', 'dx', 'dy', 'dz', 'distance']

/** Whether a step can reach a field. */
export function isReachable({ type, shape }: Field): boolean {
  return shape !== 'list' && type !== 'string' && type !== 'definition'
}

function entriesOf<Item>(place: string, items: Readonly<Record<string, Item>> = {}): [string, Item][] {
  if (typeof items === 'object' && items !== null && !Array.isArray(items)) return Object.entries(items)
  throw new MurmuraError(`${place} must be an object of names, such as { name: … }, but got ${show(items)}.`)
}

function componentsOf(place: string, stores: Stores | undefined): [string, AnyComponent][] {
  const entries = entriesOf(place, stores)
  for (const [name, each] of entries) {
    if (!isComponent(each)) throw new MurmuraError(`${place}: "${name}" must be a component, but got ${show(each)}.`)
  }
  return entries
}

function setOf(
  place: string,
  name: string,
  { stores, query = [] }: LookupOptions,
  taken: readonly string[],
): EntitySet {
  const entries = componentsOf(`${place}: "stores"`, stores)
  const clash = entries.find(([store]) => taken.includes(store))
  if (clash)
    throw new MurmuraError(`${place}: a store cannot be called "${clash[0]}", which has a meaning here. Rename it.`)
  checkArray(`${place}: "query"`, query, 'components and terms')
  return { name, stores: Object.fromEntries(entries), terms: [...entries.map(([, component]) => component), ...query] }
}

function nearSetOf(place: string, name: string, options: NearOptions): NearSet {
  checkOptions(place, options, ['stores', 'query', 'radius', 'plane', 'wrap'])
  const { radius, plane, wrap = {} } = options
  const checked = (value: number): number => checkNumber(`${place}: "radius"`, value, { min: 0, max: 1e18 })
  if (typeof radius !== 'function') checked(radius)
  const axes = plane === undefined ? AXES : ([...checkChoice(`${place}: "plane"`, plane, ['xy', 'xz'])] as Axis[])
  checkOptions(`${place}: "wrap"`, wrap, axes)
  const periods = axes.map((axis) => {
    const ends = wrap[axis]
    if (ends === undefined) return 0
    checkArray(`${place}: "wrap.${axis}"`, ends, 'two numbers')
    const start = checkNumber(`${place}: the start of "wrap.${axis}"`, ends[0])
    return checkNumber(`${place}: the end of "wrap.${axis}"`, ends[1], { above: start }) - start
  })
  const set = setOf(place, name, options, NEIGHBOUR_NAMES)
  const radiusIn = (world: World): number => (typeof radius === 'function' ? checked(radius(world)) : radius)
  return { ...set, terms: [...set.terms, Position], radius: radiusIn, axes, periods }
}

function totalsOf(place: string, options: TotalsOptions): Total[] {
  const kinds = Object.keys(EMPTY_TOTALS) as TotalKind[]
  checkOptions(place, options, ['resource', ...kinds])
  const { resource } = options
  if (resource?.kind !== 'resource')
    throw new MurmuraError(`${place}: "resource" must be a resource, but got ${show(resource)}.`)
  const numbers = Object.entries(resource.initial).flatMap(([name, value]) => (typeof value === 'number' ? name : []))
  const totals = kinds.flatMap((kind) =>
    checkArray(`${place}: "${kind}"`, options[kind] ?? [], 'names').map((name) => ({
      name: checkChoice(`${place}: a number of ${resource.name} in "${kind}"`, name, numbers),
      kind,
    })),
  )
  const twice = totals.find(({ name }, index) => totals.findIndex((each) => each.name === name) < index)
  if (twice) throw new MurmuraError(`${place} lists "${twice.name}" twice. Give each total a field of its own.`)
  return totals
}

export function planOf(name: string, options: CompiledSystemOptions, step: unknown): Plan {
  const place = `System "${name}"`
  checkOptions(place, options, [...SYSTEM_OPTIONS, ...OPTIONS])
  checkFunction(`${place}: the step, its third argument,`, step)
  const { values } = options
  if (typeof values !== 'function') entriesOf(`${place}: "values"`, values)
  checkBoolean(`${place}: "debug"`, options.debug ?? false)
  const own = setOf(place, name, options, [])
  if (own.terms.length === 0) throw new MurmuraError(`${place} needs "stores", such as { p: Position }, or a "query".`)
  const near = entriesOf(`${place}: "near"`, options.near).map(([key, each]) =>
    nearSetOf(`${place}: near.${key}`, key, each),
  )
  const lookups = entriesOf(`${place}: "lookup"`, options.lookup).map(([key, each]) => {
    checkOptions(`${place}: lookup.${key}`, each, ['stores', 'query'])
    return setOf(`${place}: lookup.${key}`, key, each, LOOKUP_NAMES)
  })
  const uses = entriesOf(`${place}: "uses"`, options.uses)
  for (const [key, helper] of uses) checkFunction(`${place}: uses.${key}`, helper)
  const events = entriesOf(`${place}: "events"`, options.events)
  for (const [key, type] of events) {
    if (type?.kind !== 'event')
      throw new MurmuraError(`${place}: events.${key} must be an event, but got ${show(type)}.`)
  }
  const tags = componentsOf(`${place}: "tags"`, options.tags)
  for (const [option, entries] of Object.entries({ tags, events })) {
    if (new Set(entries.map(([, each]) => each)).size === entries.length) continue
    throw new MurmuraError(`${place}: "${option}" has one definition under two names. Keep one.`)
  }
  return {
    ...own,
    terms: near.length > 0 ? [...own.terms, Position] : own.terms,
    place,
    step: step as Plan['step'],
    values: typeof values === 'object' ? (): GivenValues => values : values,
    near,
    lookups,
    uses: Object.fromEntries(uses),
    tags,
    events,
    totals: options.totals === undefined ? [] : totalsOf(`${place}: "totals"`, options.totals),
    resource: options.totals?.resource,
    precision: checkChoice(`${place}: "precision"`, options.precision ?? 32, [32, 64]),
  }
}
