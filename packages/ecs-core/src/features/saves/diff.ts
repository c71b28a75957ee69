import { type Entity, ID_SPAN, keyOf } from '../../api/definition.ts'
import type { Snapshot } from '../../api/snapshot.ts'
import { show } from '../../base/errors.ts'
import { compareText, isNumberArray, isPlainObject } from '../../base/plain-data.ts'
import { asImageSnapshot } from '../../runtime/state/snapshot.ts'
import { describeImage } from './describe.ts'
import { rowReader } from './field-values.ts'
import { firstOutside, idsInRuns } from './runs.ts'
import type { SavedComponent, SavedField, SavedState } from './saved-state.ts'

/** The first thing that differs between two snapshots. */
export interface Difference {
  /** Where it is and the two values, as one line. */
  readonly message: string
  /** Unset if all entities are alike, and the difference is in a resource, a local, an event or the like. */
  readonly entity?: Entity
  /** Unset if the entities differ in being alive, or in when they were spawned. */
  readonly component?: string
  /** Unset if only one of the two has the component. */
  readonly field?: string
  readonly left: unknown
  readonly right: unknown
}

type Place = Pick<Difference, 'entity' | 'component' | 'field'>

function display(value: unknown): string {
  if (Object.is(value, -0)) return '-0'
  return value === undefined ? 'absent' : show(value)
}

function difference(where: string, left: unknown, right: unknown, place: Place = {}): Difference {
  return { message: `${where}: ${display(left)} against ${display(right)}`, ...place, left, right }
}

function union(left: Iterable<string>, right: Iterable<string>): string[] {
  return [...new Set([...left, ...right])].sort(compareText)
}

const typeOf = (value: unknown): string => Object.prototype.toString.call(value)

/** Follows what the hash counts: the order of an object's keys does not, that of a Map or a Set does. */
function diffData(where: string, left: unknown, right: unknown, place?: Place): Difference | undefined {
  if (typeof left !== 'object' || left === null || typeOf(left) !== typeOf(right)) {
    return Object.is(left, right) ? undefined : difference(where, left, right, place)
  }
  if (isPlainObject(left) && isPlainObject(right)) {
    for (const key of union(Object.keys(left), Object.keys(right))) {
      const [inLeft, inRight] = [Object.hasOwn(left, key), Object.hasOwn(right, key)]
      const found = diffData(`${where}.${key}`, inLeft ? left[key] : undefined, inRight ? right[key] : undefined, place)
      if (found !== undefined) return found
      if (inLeft !== inRight) return difference(`${where} has "${key}"`, inLeft, inRight, place)
    }
    return undefined
  }
  const [lefts, rights] = [left, right].map((each) => (isNumberArray(each) ? each : [...(each as Iterable<unknown>)]))
  for (let at = 0; at < Math.min(lefts.length, rights.length); at++) {
    const found = Object.is(lefts[at], rights[at])
      ? undefined
      : diffData(`${where}[${at}]`, lefts[at], rights[at], place)
    if (found !== undefined) return found
  }
  return lefts.length === rights.length ? undefined : difference(`${where}.length`, lefts.length, rights.length, place)
}

/** A field's values in the terms of the hash: raw numbers, except where a code has a name. */
function comparable(field: SavedField | undefined): (row: number) => unknown {
  if (field === undefined) return () => undefined
  if (field.meanings === undefined) return rowReader({ ...field, type: 'f64' })
  const names = field.meanings.map((each) => (each === null || typeof each === 'string' ? each : keyOf(each)))
  const unnamed =
    field.type === 'enum' ? Array.from({ length: 256 - names.length }, (_, at) => `${names.length + at}`) : []
  return rowReader({ ...field, meanings: [...names, ...unnamed] })
}

/** Where two sets of ids first differ, if they do. */
function firstUnshared(left: Uint32Array, right: Uint32Array): { entity: Entity; inLeft: boolean } {
  const [onlyLeft, onlyRight] = [firstOutside(left, right) ?? ID_SPAN, firstOutside(right, left) ?? ID_SPAN]
  return { entity: Math.min(onlyLeft, onlyRight), inLeft: onlyLeft < onlyRight }
}

function diffLiving(left: SavedState, right: SavedState): Difference | undefined {
  const { entity, inLeft } = firstUnshared(left.alive, right.alive)
  const ids = idsInRuns(left.alive)
  const row = ids.findIndex((id, at) => id < entity && left.generations[at] !== right.generations[at])
  if (row >= 0) {
    return difference(`entity ${ids[row]}, spawn number`, left.generations[row], right.generations[row], {
      entity: ids[row],
    })
  }
  return entity === ID_SPAN ? undefined : difference(`entity ${entity} is alive`, inLeft, !inLeft, { entity })
}

/** The component's first difference in an entity below `limit`. */
function diffComponent(
  left: SavedComponent | undefined,
  right: SavedComponent | undefined,
  limit: Entity,
): Difference | undefined {
  const { name: component } = (left ?? right) as SavedComponent
  const [leftRuns, rightRuns] = [left, right].map((each) => each?.members ?? new Uint32Array(0))
  const { entity, inLeft } = firstUnshared(leftRuns, rightRuns)
  let first =
    entity < limit ? difference(`entity ${entity} has ${component}`, inLeft, !inLeft, { entity, component }) : undefined
  const ids = idsInRuns(leftRuns)
  const [leftFields, rightFields] = [left, right].map((each) => byKey(each?.fields ?? [], ({ name }) => name))
  for (const field of union(leftFields.keys(), rightFields.keys())) {
    const [readLeft, readRight] = [comparable(leftFields.get(field)), comparable(rightFields.get(field))]
    for (let row = 0; ids[row] < (first?.entity ?? limit); row++) {
      const [leftValue, rightValue] = [readLeft(row), readRight(row)]
      if (Object.is(leftValue, rightValue)) continue
      const place = { entity: ids[row], component, field }
      first = diffData(`entity ${ids[row]}, ${component}.${field}`, leftValue, rightValue, place) ?? first
    }
  }
  return first
}

function byKey<Item>(items: readonly Item[], keyOfItem: (item: Item) => string): Map<string, Item> {
  return new Map(items.map((item) => [keyOfItem(item), item]))
}

function diffEntities(left: SavedState, right: SavedState): Difference | undefined {
  const [lefts, rights] = [left, right].map(({ components }) =>
    byKey(components, ({ name, kind }) => `${name} ${kind}`),
  )
  let first = diffLiving(left, right)
  for (const key of union(lefts.keys(), rights.keys())) {
    first = diffComponent(lefts.get(key), rights.get(key), first?.entity ?? ID_SPAN) ?? first
  }
  return first
}

/** All hashed state that belongs to no entity, by the name to report. */
function restOf({
  tick,
  tickRate,
  seed,
  lastGeneration,
  cells,
  events,
  pools,
  trackers,
  externals,
}: SavedState): Map<string, unknown> {
  const rowsOf = (field: SavedField, length: number): unknown[] => {
    const read = comparable(field)
    return Array.from({ length }, (_, row) => read(row))
  }
  return new Map<string, unknown>([
    ['world', { tick, tickRate, seed, spawns: lastGeneration }],
    ...cells.map(({ key, value }) => [key, value] as const),
    ...events.flatMap(({ name, fields, ...counts }) => [
      [`event "${name}"`, counts] as const,
      ...fields.map((field) => [`event "${name}".${field.name}`, rowsOf(field, counts.length)] as const),
    ]),
    ...pools.map(({ name, ...pool }) => [`pool "${name}"`, pool] as const),
    ...trackers.map(({ key, ...lists }) => [`what has entered and exited for ${key}`, lists] as const),
    ...externals.filter(({ hashed }) => hashed).map(({ name, bytes }) => [`outside state "${name}"`, bytes] as const),
  ])
}

/**
 * The first difference between two snapshots: by lowest entity, then by name of component and field, and then in the
 * rest of the state. It is `undefined` when their hashes are equal.
 */
export function diffSnapshots(left: Snapshot, right: Snapshot): Difference | undefined {
  const states = [left, right].map((snapshot) => describeImage(asImageSnapshot('diffSnapshots', snapshot).image))
  let first = diffEntities(states[0], states[1])
  const [lefts, rights] = states.map(restOf)
  for (const key of union(lefts.keys(), rights.keys())) first ??= diffData(key, lefts.get(key), rights.get(key))
  return first
}
