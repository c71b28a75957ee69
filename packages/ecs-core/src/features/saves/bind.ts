import { DERIVED_FLAG, isComponent } from '../../api/component.ts'
import { keyOf } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { Engine } from '../../runtime/engine.ts'
import { countInRuns, type EventsImage, type Image, type TableImage } from '../../runtime/state/image.ts'
import { checkEventCount, checkWorldFits } from '../../runtime/state/restore.ts'
import { bindCells } from './bind-cells.ts'
import { bindFields } from './bind-fields.ts'
import { bindPools } from './bind-pools.ts'
import { corrupt } from './container.ts'
import type { Resolver } from './resolver.ts'
import type { SavedComponent, SavedEvents, SavedState } from './saved-state.ts'

function bindComponent(engine: Engine, resolver: Resolver, saved: SavedComponent): TableImage {
  const component = resolver.unchanged(saved)
  if (!isComponent(component) || component.kind === DERIVED_FLAG) throw corrupt(`${keyOf(saved)} cannot have members`)
  // Its set-up may make known what its fields refer to.
  engine.tables.of(component)
  const columns = bindFields(resolver, component, saved.fields, countInRuns(saved.members))
  return { component, runs: saved.members, columns }
}

function bindEvents(engine: Engine, resolver: Resolver, { name, fields, ...counts }: SavedEvents): EventsImage {
  const type = resolver.named({ kind: 'event', name }) as EventType
  checkEventCount(engine, type, counts.length)
  return { type, ...counts, columns: bindFields(resolver, type, fields, counts.length) }
}

/** Matches a consistent state to a world's definitions by name. It throws at what does not fit, and changes no state. */
export function bindState(engine: Engine, resolver: Resolver, state: SavedState): Image {
  checkWorldFits(engine, state)
  // What the world knows goes first, since it may tell the world of the rest.
  for (const saved of state.components) {
    const known = resolver.find(saved)
    if (isComponent(known)) engine.tables.of(known)
  }
  const { components, events, cells, externals, ...unchanged } = state
  return {
    ...unchanged,
    tables: components.map((saved) => bindComponent(engine, resolver, saved)),
    pools: bindPools(resolver, state, engine.entities.capacity),
    events: events.map((saved) => bindEvents(engine, resolver, saved)),
    cells: bindCells(engine, resolver, cells),
    externals: new Map(externals.map(({ name, ...external }) => [name, external])),
    texts: resolver.texts,
    definitions: resolver.definitions,
  }
}
