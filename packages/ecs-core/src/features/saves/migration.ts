import { FOLLOWS_BEHAVIOUR, isComponent } from '../../api/component.ts'
import { type Definition, type Entity, keyOf } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { Schema } from '../../api/fields.ts'
import type { Plugin } from '../../api/plugin.ts'
import type { Resource } from '../../api/resource.ts'
import type { System } from '../../api/system.ts'
import type { AnyComponent } from '../../api/world.ts'
import { checkName, MurmuraError, show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { checkEventCount } from '../../runtime/state/restore.ts'
import { openCell, ownerOf } from './bind-cells.ts'
import { type Converter, convertCell, convertFields, type OldValues } from './convert.ts'
import type { Resolver } from './resolver.ts'
import { idsInRuns } from './runs.ts'
import type { Save, SavedField, SavedName, SavedState } from './saved-state.ts'

/** New values by name. They are checked as the save is converted. */
type NewValues<Fields> = { readonly [Name in keyof Fields]?: unknown }

/** A save on its way into a world. A step about something that the save does not hold does nothing. */
export interface Migration {
  /** The `version` that was given to `saveWorld`. */
  readonly version: number
  /** Renames a definition, system or plugin. `kind` is as errors give it: `component`, `prefab`, `system` and so on. */
  rename(kind: string, from: string, to: string): void
  /** Drops all that the save holds of it. Fields that refer to it become `undefined`; a pool's entities stay. */
  remove(kind: string, name: string): void
  /**
   * Rewrites each member's values. A field that is not returned keeps its saved value or takes its default, and saved
   * fields that are no longer defined are dropped. It also accepts a changed behaviour.
   */
  convert<S extends Schema>(component: AnyComponent<S>, change: (old: OldValues, entity: Entity) => NewValues<S>): void
  /** The same for each waiting event. */
  convert<S extends Schema>(type: EventType<S>, change: (old: OldValues) => NewValues<S>): void
  /** The same for a resource. */
  convert<State extends object>(resource: Resource<State>, change: (old: OldValues) => NewValues<State>): void
  /** The same for each local of a system or plugin. `ordinal` counts its calls of `world.local` from 1. */
  convert(owner: System | Plugin, change: (old: OldValues, ordinal: number) => object): void
  /** Keeps the saved state of a definition that has changed, on your word that it still means the same. */
  accept(definition: Definition): void
  /**
   * Drops a behaviour's saved state. Once the rest has loaded, the entities that had it lose whatever it can hold, and
   * get it afresh, with default values.
   */
  restart(behavior: AnyComponent): void
}

function matches(kind: string, name: string): (saved: SavedName | undefined) => boolean {
  return (saved) => saved?.kind === kind && saved.name === name
}

/** Carries out a migration on a save's contents. */
export class Migrator implements Migration {
  readonly version: number
  private readonly state: SavedState
  private readonly engine: Engine
  private readonly resolver: Resolver
  private readonly restarts: { behaviour: AnyComponent; members: Uint32Array }[] = []

  constructor(engine: Engine, resolver: Resolver, { version, state }: Save) {
    this.engine = engine
    this.resolver = resolver
    this.version = version
    this.state = state
  }

  rename(kind: string, from: string, to: string): void {
    for (const text of [kind, from, to]) checkName('save.rename(kind, from, to)', text)
    this.replace(kind, from, to)
  }

  remove(kind: string, name: string): void {
    for (const text of [kind, name]) checkName('save.remove(kind, name)', text)
    this.replace(kind, name, undefined)
  }

  accept(definition: Definition): void {
    if (typeof definition?.kind !== 'string')
      throw new MurmuraError(`save.accept: ${show(definition)} is not a definition.`)
    this.resolver.accepted.set(keyOf(definition), definition)
    this.dropTagsOf(definition.name)
  }

  restart(behaviour: AnyComponent): void {
    if (!isComponent(behaviour)) throw new MurmuraError(`save.restart: ${show(behaviour)} is not a behaviour.`)
    const { state } = this
    const isIt = matches(behaviour.kind, behaviour.name)
    this.accept(behaviour)
    for (const { members } of state.components.filter(isIt)) this.restarts.push({ behaviour, members })
    state.components = state.components.filter((saved) => !isIt(saved))
    state.cells = state.cells.filter(({ key }) => !isIt(ownerOf(key)))
  }

  convert(target: Definition | System | Plugin, change: Converter): void {
    if (typeof target?.name !== 'string' || typeof change !== 'function') {
      throw new MurmuraError('save.convert takes a component, event, resource, system or plugin, and a function.')
    }
    const { state } = this
    const kind = 'kind' in target ? target.kind : 'options' in target ? 'system' : 'plugin'
    const isIt = matches(kind, target.name)
    if (kind !== 'system' && kind !== 'plugin') this.accept(target as Definition)
    if (isComponent(target)) {
      for (const saved of state.components.filter(isIt)) {
        saved.fields = convertFields(state, target, saved.fields, idsInRuns(saved.members), change)
      }
    } else if (kind === 'event') {
      for (const saved of state.events.filter(({ name }) => name === target.name)) {
        checkEventCount(this.engine, target as EventType, saved.length)
        saved.fields = convertFields(state, target as EventType, saved.fields, idsInRuns([0, saved.length]), change)
      }
    } else this.convertCells(isIt, change)
  }

  /** Runs once the world holds the save. */
  finish(): void {
    const { world } = this.engine
    const restarts = this.restarts.map(({ behaviour, members }) => ({
      behaviour,
      holds: behaviour.options.holds ?? [],
      ids: new Set(idsInRuns(members)),
    }))
    for (const { holds, ids } of restarts) for (const id of ids) world.remove(id, ...holds)
    for (const { behaviour, ids } of restarts) {
      // A holder that restarts decides for itself when to add the behaviour.
      const holders = restarts.filter(({ holds }) => holds.includes(behaviour))
      for (const id of ids) {
        if (world.alive(id) && !holders.some((holder) => holder.ids.has(id))) world.add(id, behaviour)
      }
    }
  }

  private dropTagsOf(behaviour: string): void {
    this.state.components = this.state.components.filter(
      ({ name, fingerprint }) => fingerprint !== FOLLOWS_BEHAVIOUR || !name.startsWith(`${behaviour}.`),
    )
  }

  private convertCells(isIt: (owner: SavedName | undefined) => boolean, change: Converter): void {
    this.state.cells = this.state.cells.flatMap((cell) => {
      const owner = ownerOf(cell.key)
      if (owner === undefined || !isIt(owner)) return [cell]
      const given = change(cell.value as OldValues, owner.ordinal)
      const initial = openCell(this.engine, this.resolver, cell.key)
      return initial === undefined ? [] : [convertCell(cell, initial, given)]
    })
  }

  /** Renames every mention of something, or without `to` removes them. */
  private replace(kind: string, from: string, to: string | undefined): void {
    const { state } = this
    const isIt = matches(kind, from)
    const edit = <Item>(
      items: readonly Item[],
      applies: (item: Item) => boolean,
      renamed: (item: Item, to: string) => Item,
    ): Item[] => items.flatMap((item) => (!applies(item) ? [item] : to === undefined ? [] : [renamed(item, to)]))
    const withName = <Item>(item: Item, name: string): Item => ({ ...item, name })
    const isNamed = ({ name }: { name: string }): boolean => name === from

    this.dropTagsOf(from)
    state.components = edit(state.components, isIt, withName)
    if (kind === 'event') state.events = edit(state.events, isNamed, withName)
    if (kind === 'pool') state.pools = edit(state.pools, isNamed, withName)
    if (kind === 'plugin') state.externals = edit(state.externals, isNamed, withName)
    state.cells = edit(
      state.cells,
      ({ key }) => isIt(ownerOf(key)),
      (cell, name) => ({ ...cell, key: keyOf({ kind, name }) + cell.key.slice(keyOf({ kind, name: from }).length) }),
    )
    const mention = kind === 'system' ? undefined : keyOf({ kind, name: from })
    const isAsker = ({ key }: { key: string }): boolean =>
      ownerOf(key) === undefined && (mention === undefined ? key.startsWith(`${from}: `) : key.includes(mention))
    const withKey = <Item extends { key: string }>(item: Item, name: string): Item => ({
      ...item,
      key:
        mention === undefined
          ? name + item.key.slice(from.length)
          : item.key.split(mention).join(keyOf({ kind, name })),
    })
    // What a system last saw, for `entered` and for `changed`, is kept under the names of the system and its terms.
    state.trackers = edit(state.trackers, isAsker, withKey)
    state.cells = edit(state.cells, isAsker, withKey)
    for (const events of kind === 'system' ? state.events : []) {
      events.cursors = new Map(
        edit(
          [...events.cursors],
          ([system]) => system === from,
          ([, row], name) => [name, row],
        ),
      )
    }
    for (const field of this.definitionFields()) {
      field.meanings = field.meanings?.map((meaning) => {
        if (!isIt((meaning as SavedName | null) ?? undefined)) return meaning
        return to === undefined ? null : withName(meaning as SavedName, to)
      })
    }
  }

  private definitionFields(): SavedField[] {
    const { components, events } = this.state
    return [...components, ...events].flatMap(({ fields }) => fields).filter(({ type }) => type === 'definition')
  }
}
