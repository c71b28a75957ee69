import { keyOf } from '../../api/definition.ts'
import { ARRAY_TYPES } from '../../api/fields.ts'
import { countInRuns } from '../../runtime/state/image.ts'
import { LAST_GENERATION } from '../../storage/entities.ts'
import { Family } from '../../storage/hierarchy.ts'
import { firstOutside, idsInRuns } from './runs.ts'
import type { SavedComponent, SavedEvents, SavedField, SavedPool, SavedState } from './saved-state.ts'

/** What is wrong, or `undefined`. */
type Problem = string | undefined

function firstProblem<Item>(items: readonly Item[], problemOf: (item: Item) => Problem): Problem {
  for (const item of items) {
    const problem = problemOf(item)
    if (problem !== undefined) return problem
  }
  return undefined
}

function repeated(names: readonly string[]): Problem {
  const seen = new Set<string>()
  return firstProblem(names, (name) => (seen.size === seen.add(name).size ? `${name} appears twice` : undefined))
}

function meaningProblem({ type, values, meanings }: SavedField): Problem {
  if (type !== 'enum' && type !== 'string' && type !== 'definition') return meanings && 'has names for plain numbers'
  const wanted = type === 'definition' ? 'object' : 'string'
  if (meanings === undefined || meanings.some((meaning) => typeof meaning !== wanted)) return 'lacks its names'
  const code = values.find((value) => value >= meanings.length)
  return code === undefined ? undefined : `holds the code ${code}, which stands for nothing`
}

function fieldProblem(field: SavedField, rows: number): Problem {
  const { type, shape, length, values, lengths } = field
  if (!(values instanceof ARRAY_TYPES[type])) return `does not hold ${type} values`
  const fitsShape =
    shape === 'list'
      ? length === 0 && lengths?.length === rows
      : !lengths && (shape === 'array' ? length > 0 : length === 1)
  const items = lengths?.reduce((sum, each) => sum + each, 0) ?? rows * length
  return fitsShape && values.length === items ? meaningProblem(field) : 'has the wrong number of values'
}

function fieldsProblem(owner: string, fields: readonly SavedField[], rows: number): Problem {
  return (
    repeated(fields.map(({ name }) => `${owner}.${name}`)) ??
    firstProblem(fields, (field) => {
      const problem = fieldProblem(field, rows)
      return problem && `${owner}.${field.name} ${problem}`
    })
  )
}

/** The links must make trees, or walking them would never end. */
function familyProblem({ members, fields }: SavedComponent): Problem {
  const broken = 'the links between parents and children do not make trees'
  const columns = Object.keys(Family.fields).map((name) => fields.find((field) => field.name === name))
  if (columns.some((field) => field?.type !== 'u32' || field.shape !== 'single')) return broken
  const [parent, firstChild, lastChild, nextSibling, previousSibling] = columns.map(
    (field) => (field as SavedField).values,
  )
  const ids = idsInRuns(members)
  const rowOf = new Int32Array(members.at(-1) ?? 0).fill(-1)
  const reached: number[] = []
  ids.forEach((id, row) => {
    rowOf[id] = row
    if (parent[row] === 0 && nextSibling[row] === 0 && previousSibling[row] === 0) reached.push(row)
  })
  for (const row of reached) {
    let previous = 0
    for (let child = firstChild[row]; child !== 0; child = nextSibling[rowOf[child]]) {
      if (parent[rowOf[child]] !== ids[row] || previousSibling[rowOf[child]] !== previous) return broken
      reached.push(rowOf[child])
      previous = child
    }
    if (lastChild[row] !== previous) return broken
  }
  return reached.length === ids.length ? undefined : broken
}

function componentProblem(component: SavedComponent, alive: Uint32Array): Problem {
  const { name, members, fields } = component
  const dead = firstOutside(members, alive)
  if (dead !== undefined) return `entity ${dead} has ${name}, but is not alive`
  const isFamily = keyOf(component) === keyOf(Family)
  return fieldsProblem(name, fields, countInRuns(members)) ?? (isFamily ? familyProblem(component) : undefined)
}

function eventsProblem({ name, length, expiring, lastTickStart, lastTickEnd, cursors, fields }: SavedEvents): Problem {
  const inRange =
    lastTickStart <= lastTickEnd && [expiring, lastTickEnd, ...cursors.values()].every((row) => row <= length)
  return inRange ? fieldsProblem(name, fields, length) : `a reader of ${name} is past the last event`
}

function poolsProblem(pools: readonly SavedPool[]): Problem {
  const spans = pools.flatMap(({ runs }) =>
    Array.from({ length: runs.length / 2 }, (_, at) => runs.subarray(at * 2, at * 2 + 2)),
  )
  spans.sort(([left], [right]) => left - right)
  return spans.some(([start], at) => at > 0 && start < spans[at - 1][1]) ? 'two pools share an id' : undefined
}

/** How the parts of a well-shaped state contradict each other, or `undefined` if it is safe to restore. */
export function stateProblem(state: SavedState): Problem {
  const { alive, generations, components, events, pools, trackers, cells, externals } = state
  if (generations.length !== countInRuns(alive) || generations.some((each) => each === 0 || each > LAST_GENERATION)) {
    return 'the generations do not match the living entities'
  }
  return (
    repeated(components.map(keyOf)) ??
    repeated(events.map(({ name }) => keyOf({ kind: 'event', name }))) ??
    repeated(pools.map(({ name }) => keyOf({ kind: 'pool', name }))) ??
    repeated(trackers.map(({ key }) => key)) ??
    repeated(cells.map(({ key }) => key)) ??
    repeated(externals.map(({ name }) => name)) ??
    firstProblem(components, (component) => componentProblem(component, alive)) ??
    firstProblem(events, eventsProblem) ??
    poolsProblem(pools)
  )
}
