import { DERIVED_FLAG } from '../../api/component.ts'
import type { Channel } from '../../storage/channel.ts'
import type { Table } from '../../storage/table.ts'
import type { Engine } from '../engine.ts'
import type { ByteStore } from './byte-store.ts'
import type { EventsImage, ExternalImage, Image, TableImage } from './image.ts'

function captureTable({ packer }: Engine, table: Table, store: ByteStore): TableImage[] {
  if (table.knownRuns?.length === 0 || table.component.kind === DERIVED_FLAG) return []
  const runs = packer.selectMembers(table)
  if (runs.length === 0) return []
  const columns = table.columns.all.map((column) => packer.packColumn(column, store))
  return [{ component: table.component, runs: store.copy(runs), columns }]
}

function captureEvents(channel: Channel, store: ByteStore): EventsImage {
  const { type, length, expiring, lastTickStart, lastTickEnd } = channel
  const cursors = new Map([...channel.cursors].filter(([, cursor]) => cursor > 0))
  const columns = channel.storage.all.map(({ data, field }) => ({
    values: store.copy(data.subarray(0, length * field.length)),
    lengths: undefined,
  }))
  return { type, length, expiring, lastTickStart, lastTickEnd, cursors, columns }
}

/**
 * Copies a world's live state into `store`, recycling the plain data of `previous`. With `forHash`, outside state
 * that does not count in hashes is left out.
 */
export function captureImage(engine: Engine, store: ByteStore, previous: Image | undefined, forHash: boolean): Image {
  const { clock, entities, packer } = engine
  const cells = engine.cells.capture(previous?.cells ?? new Map())
  const externals = new Map<string, ExternalImage>()
  for (const [name, external] of engine.externals) {
    const hashed = external.hashed ?? true
    if (hashed || !forHash) externals.set(name, { bytes: external.save(), hashed })
  }
  store.reset()
  const runsOf = (bits: Int32Array): Uint32Array => store.copy(packer.select(bits))
  const alive = runsOf(entities.alive.bits)
  const generations = packer.pack(entities.generations, 1, store)
  return {
    tick: clock.tick,
    tickRate: clock.tickRate,
    seed: engine.randoms.seed,
    lastGeneration: entities.lastGeneration,
    alive,
    generations,
    tables: engine.tables.all.flatMap((table) => captureTable(engine, table, store)),
    pools: [...engine.pools.byDefinition.values()]
      .filter(({ runs }) => runs.length > 0)
      .map(({ definition, runs, dropped, recycled }) => ({ pool: definition, runs, dropped, recycled })),
    events: engine.channels.all.filter(({ length }) => length > 0).map((channel) => captureEvents(channel, store)),
    trackers: [...engine.changes.saved]
      .map(([key, { seen, lost }]) => ({ key, seen: runsOf(seen), lost: runsOf(lost) }))
      .filter(({ seen, lost }) => seen.length + lost.length > 0),
    cells,
    texts: engine.strings.texts,
    definitions: engine.directory.byCode,
    externals,
  }
}
