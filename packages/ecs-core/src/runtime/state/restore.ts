import type { Definition } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { Field } from '../../api/fields.ts'
import { MurmuraError } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import type { NumberArray } from '../../base/plain-data.ts'
import type { Engine } from '../engine.ts'
import { type ColumnImage, countInRuns, type Image } from './image.ts'

/** The image's values, with the codes of strings and definitions turned into this world's. */
function recode({ strings, directory }: Engine, image: Image, field: Field, { values }: ColumnImage): NumberArray {
  if (field.type === 'string' && image.texts !== strings.texts) {
    const codes: number[] = []
    return values.map((code) => (codes[code] ??= strings.intern(image.texts[code] ?? '')))
  }
  if (field.type === 'definition' && image.definitions !== directory.byCode) {
    return values.map((code) => (code === 0 ? 0 : directory.declare(image.definitions[code] as Definition)))
  }
  return values
}

/** The parts of a state that a world's options must suit. */
interface Demands extends Pick<Image, 'tickRate' | 'alive' | 'trackers'> {
  readonly pools: readonly { readonly runs: Uint32Array | readonly number[] }[]
}

/** Refuses a state that needs another tick rate or more capacity. */
export function checkWorldFits({ clock, entities }: Engine, image: Demands): void {
  if (image.tickRate !== clock.tickRate) {
    throw new MurmuraError(
      `The state was saved at ${image.tickRate} ticks a second, but this world runs at ${clock.tickRate}. ` +
        `Create it with tickRate: ${image.tickRate}.`,
    )
  }
  const allRuns = [
    image.alive,
    ...image.pools.map(({ runs }) => runs),
    ...image.trackers.flatMap(({ seen, lost }) => [seen, lost]),
  ]
  const needed = allRuns.reduce((highest: number, runs) => Math.max(highest, (runs.at(-1) ?? 1) - 1), 0)
  if (needed > entities.capacity) {
    throw new MurmuraError(
      `The state uses ids up to ${needed}, but this world's capacity is ${entities.capacity}. ` +
        'Raise the "capacity" option of createWorld.',
    )
  }
}

/** Refuses more events than a world has room for. */
export function checkEventCount(engine: Engine, type: EventType, count: number): void {
  if (count <= engine.channels.of(type).limit) return
  throw new MurmuraError(`The state holds ${count} ${type.name} events. Raise the "limit" option of event().`)
}

/** Does all that can fail, and returns the functions that restore outside state. */
function prepare(engine: Engine, image: Image): (() => void)[] {
  const { externals } = engine
  checkWorldFits(engine, image)
  for (const name of image.externals.keys()) {
    if (!externals.has(name))
      throw new MurmuraError(`The state includes that of "${name}". Add its plugin to this world.`)
  }
  for (const { component } of image.tables) engine.tables.of(component)
  for (const { pool } of image.pools) engine.pools.of(pool)
  for (const { type, length } of image.events) checkEventCount(engine, type, length)
  if (image.definitions !== engine.directory.byCode) {
    for (const definition of image.definitions) if (definition !== undefined) engine.directory.declare(definition)
  }
  return [...externals].map(([name, external]) => external.load(image.externals.get(name)?.bytes))
}

function restoreEntities({ entities, packer, bitsets, pools }: Engine, image: Image): void {
  bitsets.memory.bits.fill(entities.generations.byteOffset, 0, bitsets.words * 32 * 4)
  packer.loadMembers(image.alive, entities.alive)
  packer.unpack(entities.generations, 1, image.generations)
  entities.count = countInRuns(image.alive)
  entities.lastGeneration = image.lastGeneration

  const savedPools = new Map(image.pools.map((saved) => [saved.pool, saved]))
  for (const state of pools.byDefinition.values()) state.disown()
  for (const state of pools.byDefinition.values()) {
    const saved = savedPools.get(state.definition)
    state.own(saved?.runs ?? [])
    state.dropped = saved?.dropped ?? 0
    state.recycled = saved?.recycled ?? 0
  }
  // The gaps between the pools' runs are the edges of those runs, framed by the first and last id.
  const edges = image.pools.flatMap(({ runs }) => runs).sort((left, right) => left - right)
  entities.freeIds[0].reset([1, ...edges, entities.capacity + 1], entities.alive.bits)
  entities.living[0] = entities.living.reduce(
    (rest, pooled, owner) => (owner === 0 ? rest : rest - pooled),
    entities.count,
  )
}

function restoreTables(engine: Engine, image: Image): void {
  const { tables, packer } = engine
  const kept = new Set(image.tables.map(({ component }) => component))
  for (const table of tables.holdings.used) {
    for (const list of table.columns.lists) {
      packer.selectMembers(table)
      packer.visit((id) => list.release(id))
    }
    if (!kept.has(table.component)) table.unmarkAll()
  }
  for (const { component, runs, columns } of image.tables) {
    const table = tables.of(component)
    packer.loadMembers(runs, table)
    for (let index = 0; index < columns.length; index++) {
      const { field, data, list } = table.columns.all[index]
      const values = recode(engine, image, field, columns[index])
      if (list === undefined) packer.unpack(data, field.length, values)
      else packer.unpackList(list, values, columns[index].lengths as Uint32Array)
    }
  }
}

function restoreEvents(engine: Engine, image: Image): void {
  for (const channel of engine.channels.all) channel.drop(channel.length)
  for (const { type, columns, cursors, ...counts } of image.events) {
    const channel = Object.assign(engine.channels.of(type), counts, { isNews: false })
    for (const [system, cursor] of cursors) channel.cursors.set(system, cursor)
    channel.storage.all.forEach(({ field, data }, index) => {
      data.set(recode(engine, image, field, columns[index]))
    })
  }
}

function restoreTrackers({ changes, packer }: Engine, image: Image): void {
  for (const tracker of changes.saved.values()) tracker.clear()
  for (const { key, seen, lost } of image.trackers) {
    packer.load(seen, changes.named(key).seen)
    packer.load(lost, changes.named(key).lost)
  }
}

function putImage(engine: Engine, image: Image, restoreExternals: (() => void)[], failure: FirstError): void {
  const { clock } = engine
  clock.tick = image.tick
  clock.runs++
  engine.randoms.reseed(image.seed)
  restoreEntities(engine, image)
  restoreTables(engine, image)
  restoreEvents(engine, image)
  restoreTrackers(engine, image)
  engine.cells.restore(image.cells)
  for (const restoreExternal of restoreExternals) failure.attempt(restoreExternal)
  engine.hooks.rebuild.call(failure)
}

/**
 * Makes a world's state that of an image, without calling gameplay listeners. A refusal changes nothing.
 * `complete` runs once the packages are ready, before `world.onRestore` listeners hear.
 */
export function restoreImage(engine: Engine, image: Image, complete?: () => void): void {
  engine.clock.checkBetweenTicks('restore')
  const failure = new FirstError()
  const prepared = [prepare(engine, image)]
  const put = (): void => putImage(engine, image, prepared.pop() ?? prepare(engine, image), failure)
  const { mirror } = engine.tables
  if (mirror === undefined) put()
  else mirror.restore(image.alive, image.generations, put, failure)
  if (complete !== undefined) failure.attempt(complete)
  engine.hooks.afterRestore.call(failure)
  failure.rethrow()
}
