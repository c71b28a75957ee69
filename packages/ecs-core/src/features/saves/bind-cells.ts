import { isComponent } from '../../api/component.ts'
import { keyOf } from '../../api/definition.ts'
import type { Resource } from '../../api/resource.ts'
import { MurmuraError } from '../../base/errors.ts'
import { cloneData, isPlainObject, setOwn } from '../../base/plain-data.ts'
import type { Engine } from '../../runtime/engine.ts'
import { outlineOf } from './describe.ts'
import { noLongerDefined, type Resolver } from './resolver.ts'
import type { Outline, SavedCell, SavedName } from './saved-state.ts'
import { COMMANDS_SCHEMA, conform, INPUT_SCHEMA, RANDOM_SCHEMA } from './saved-state.ts'

type PlainObject = Record<string, unknown>

/** Whose a cell is, from a key such as `system "spawner" #2`, and which of the owner's locals. */
export function ownerOf(key: string): (SavedName & { ordinal: number }) | undefined {
  const [, kind, name, ordinal = 1] = /^([^"]+) "(.+)"(?: #(\d+))?$/s.exec(key) ?? []
  return kind === undefined ? undefined : { kind, name, ordinal: Number(ordinal) }
}

/** Makes the cell exist in the world, if its owner opens it at first use. That changes no state. */
export function openCell(engine: Engine, resolver: Resolver, key: string): object | undefined {
  const owner = ownerOf(key)
  if (owner !== undefined && engine.cells.byKey.get(key)?.initial === undefined) {
    const definition = resolver.find(owner)
    if (owner.kind === 'random') engine.randoms.of(owner.name)
    else if (isComponent(definition)) engine.tables.of(definition)
    else if (definition?.kind === 'resource') engine.world.resource(definition as Resource)
  }
  return engine.cells.byKey.get(key)?.initial
}

/** Gives the keys that the code has gained their defaults, and refuses those that it has lost or retyped. */
function reconcile(place: string, value: PlainObject, then: Outline, initial: PlainObject, path = ''): void {
  const now = outlineOf(initial)
  const refuse = (key: string, what: string): MurmuraError =>
    new MurmuraError(`it holds "${path}${key}" of ${place}, which ${what}. Migrate with save.convert.`)
  const typeOf = (entry: Outline | string): string => (typeof entry === 'string' ? entry : 'object')
  for (const key of Object.keys(then)) {
    if (!Object.hasOwn(value, key)) continue
    if (!Object.hasOwn(now, key)) throw refuse(key, 'is no longer defined')
    const [before, after] = [typeOf(then[key]), typeOf(now[key])]
    if (before !== after && before !== 'any' && after !== 'any')
      throw refuse(key, `was of type ${before} and is now ${after}`)
    const inner = value[key]
    if (before === 'object' && after === 'object' && isPlainObject(inner)) {
      reconcile(place, inner, then[key] as Outline, initial[key] as PlainObject, `${path}${key}.`)
    }
  }
  for (const key of Object.keys(initial)) {
    if (!Object.hasOwn(then, key) && !Object.hasOwn(value, key)) setOwn(value, key, cloneData(initial[key], place))
  }
}

function refuseOrphan(engine: Engine, resolver: Resolver, key: string): void {
  const owner = ownerOf(key)
  if (owner === undefined) return
  if (owner.kind === 'resource') resolver.named(owner)
  const peers = [...engine.cells.byKey.keys()].flatMap((each) => ownerOf(each) ?? [])
  const names = peers.filter(({ kind }) => kind === owner.kind).map(({ name }) => name)
  if (!names.includes(owner.name)) throw noLongerDefined(owner, names)
  throw new MurmuraError(
    `it holds local ${owner.ordinal} of ${keyOf(owner)}, which now has fewer. ` +
      `Migrate with save.convert, or with save.remove('${owner.kind}', '${owner.name}').`,
  )
}

/** Saved cells as the state of today's resources, locals, random streams and input. */
export function bindCells(engine: Engine, resolver: Resolver, cells: readonly SavedCell[]): Map<string, object> {
  return new Map(
    cells.map(({ key, value: saved, outline }) => {
      const value = cloneData(saved, key)
      const initial = openCell(engine, resolver, key)
      if (initial === undefined) refuseOrphan(engine, resolver, key)
      else if (outline !== undefined) reconcile(key, value as PlainObject, outline, initial as PlainObject)
      if (key === 'input') conform(INPUT_SCHEMA, value, key)
      else if (key === 'commands') conform(COMMANDS_SCHEMA, value, key)
      else if (ownerOf(key)?.kind === 'random') conform(RANDOM_SCHEMA, value, key)
      return [key, value]
    }),
  )
}
