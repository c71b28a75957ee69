import type { DebugLayer } from '../api/debug-layer.ts'
import { type Definition, type Entity, type EntityRef, keyOf } from '../api/definition.ts'
import type { Events, EventType } from '../api/event.ts'
import { checkValues, type Schema, type Values } from '../api/fields.ts'
import type { Profiler } from '../api/profiler.ts'
import type { Query } from '../api/query.ts'
import type { Random } from '../api/random.ts'
import type { Resource } from '../api/resource.ts'
import type { Service } from '../api/service.ts'
import type { ExternalState, Snapshot } from '../api/snapshot.ts'
import type { System } from '../api/system.ts'
import type { AnyComponent, AnyRelation, Part, Pool, Spawner, Term, World } from '../api/world.ts'
import type { WorldOptions } from '../api/world-options.ts'
import { checkName, checkNumber, MurmuraError, show } from '../base/errors.ts'
import { FirstError } from '../base/first-error.ts'
import { compareText } from '../base/plain-data.ts'
import { checkId } from '../storage/entities.ts'
import type { Table } from '../storage/table.ts'
import { Engine } from './engine.ts'
import { restoreImage } from './state/restore.ts'
import { asImageSnapshot, ImageSnapshot } from './state/snapshot.ts'
import { runTick } from './tick.ts'

/** `World` over an engine: it checks arguments and delegates. The members that features provide are left open. */
export abstract class WorldFacade implements World {
  abstract readonly input: World['input']
  abstract readonly bitecs: World['bitecs']
  abstract store(component: AnyComponent): never
  abstract find(name: string): Entity | undefined
  abstract targets(entity: Entity, relation: AnyRelation): Entity[]
  abstract target(entity: Entity, relation: AnyRelation): Entity | undefined
  abstract sources(target: Entity, relation: AnyRelation): Entity[]
  abstract setParent(entity: Entity, parent: Entity | undefined): void
  /** Drops whatever leads to the engine, so that a disposed world does not keep its memory. */
  protected abstract letGo(): void
  #live: Engine | undefined

  constructor(options: Required<WorldOptions>) {
    this.#live = new Engine(this, options)
  }

  get engine(): Engine {
    if (this.#live === undefined) throw new MurmuraError('This world has been disposed. Create a new one.')
    return this.#live
  }

  get capacity(): number {
    return this.engine.entities.capacity
  }

  get entityCount(): number {
    return this.engine.entities.count
  }

  get seed(): number {
    return this.engine.randoms.seed
  }

  get tick(): number {
    return this.engine.clock.tick
  }

  get time(): number {
    return this.tick / this.engine.clock.tickRate
  }

  get dt(): number {
    return this.engine.clock.dt
  }

  get alpha(): number {
    return this.engine.clock.owed
  }

  get paused(): boolean {
    return this.engine.clock.paused
  }

  set paused(paused: boolean) {
    this.engine.clock.paused = paused
  }

  get timeScale(): number {
    return this.engine.clock.timeScale
  }

  set timeScale(scale: number) {
    this.engine.clock.timeScale = checkNumber('world.timeScale', scale, { min: 0, max: 1000 })
  }

  get threads(): World['threads'] {
    const { threads, threadsNote } = this.engine.memory
    return { count: threads, note: threadsNote }
  }

  get profiler(): Profiler {
    return this.engine.schedule.profiler
  }

  get debugLayers(): DebugLayer[] {
    return this.engine.debugLayers
  }

  spawn(...parts: Part[]): Entity {
    return this.engine.builder.spawn(parts)
  }

  spawnMany(count: number, ...parts: Part[]): Uint32Array {
    return this.engine.builder.spawnMany(count, parts)
  }

  despawn(entity: Entity): boolean {
    return this.engine.remover.despawn(entity)
  }

  clear(): void {
    clearWorld(this.engine, [])
  }

  add(entity: Entity, ...parts: Part[]): void {
    const { builder, entities, tables } = this.engine
    const only = parts[0] as AnyComponent
    if (parts.length === 1 && only?.role === 'component' && entities.isAlive(entity))
      builder.addTable(entity, tables.of(only))
    else builder.add(entity, parts)
  }

  remove(entity: Entity, ...components: AnyComponent[]): void {
    const { entities, remover, tables } = this.engine
    for (let index = 1; index < components.length; index++) tables.find(components[index])
    if (!entities.isAlive(entity)) {
      checkId('world.remove', entity)
      return
    }
    const table = components.length === 1 ? tables.find(components[0]) : undefined
    if (table !== undefined) remover.removeTable(entity, table)
    else if (components.length > 1) remover.removeTables(entity, components)
  }

  has(entity: Entity, component: AnyComponent): boolean {
    return this.engine.tables.find(component)?.has(entity) === true && entity >>> 0 === entity
  }

  get<S extends Schema>(entity: Entity, component: AnyComponent<S>): Values<S> {
    return this.#tableHolding('world.get', entity, component).columns.read(entity) as Values<S>
  }

  set<S extends Schema>(entity: Entity, component: AnyComponent<S>, values: Partial<Values<S>>): void {
    const { columns } = this.#tableHolding('world.set', entity, component)
    checkValues(component.name, component.fields, values)
    columns.check(values)
    columns.write(entity, values)
  }

  alive(entity: Entity): boolean {
    return this.engine.entities.isAlive(entity)
  }

  ref(entity: Entity): EntityRef {
    this.engine.entities.checkAlive('world.ref', entity)
    return this.engine.entities.ref(entity)
  }

  resolve(ref: EntityRef): Entity | undefined {
    return this.engine.entities.resolve(ref)
  }

  componentsOf(entity: Entity): AnyComponent[] {
    const { entities, tables, hierarchy } = this.engine
    entities.checkAlive('world.componentsOf', entity)
    const count = tables.holdings.of(entity)
    const held = tables.holdings.found.slice(0, count).filter((table) => table !== hierarchy.table)
    return held
      .map((table) => table.component)
      .sort((left, right) => compareText(left.name, right.name) || compareText(left.kind, right.kind))
  }

  parent(entity: Entity): Entity | undefined {
    return this.engine.hierarchy.parent(entity) || undefined
  }

  children(entity: Entity): Entity[] {
    const { hierarchy } = this.engine
    const children: Entity[] = []
    for (let id = hierarchy.firstChild(entity); id !== 0; id = hierarchy.nextSibling(id)) children.push(id)
    return children
  }

  query(...terms: Term[]): Query {
    return this.engine.queries.of(...terms)
  }

  intern(text: string): number {
    const { strings, clock, setUps } = this.engine
    if (typeof text !== 'string') throw new MurmuraError(`world.intern takes a string, but got ${show(text)}.`)
    return clock.inTick && !setUps.running ? strings.intern(text) : strings.pin(text)
  }

  text(code: number): string {
    return this.engine.strings.text(code)
  }

  pool(pool: Pool): Spawner {
    return this.engine.pools.of(pool)
  }

  events<S extends Schema>(type: EventType<S>): Events<S> {
    return this.engine.channels.of(type)
  }

  resource<State extends object>(resource: Resource<State>): State {
    if (resource?.kind !== 'resource') {
      throw new MurmuraError(`world.resource: ${show(resource)} is not a resource. Define one with resource().`)
    }
    this.engine.directory.declare(resource)
    return this.engine.cells.open(keyOf(resource), resource.initial, true)
  }

  local<State extends object>(initial: State): State {
    return this.engine.setUps.local(initial)
  }

  random(name = 'default'): Random {
    return this.engine.randoms.of(name)
  }

  provide<Api>(service: Service<Api>, api: Api): void {
    const { services, setUps } = this.engine
    if (!setUps.claim(services, service, api))
      throw new MurmuraError(`This world already has a provider of ${service.name}. Keep one.`)
  }

  use<Api>(service: Service<Api>): Api {
    const api = this.tryUse(service)
    if (api !== undefined) return api
    const fix = service?.providedBy
      ? `Add ${service.providedBy} to the "plugins" of createWorld.`
      : 'Call world.provide first.'
    throw new MurmuraError(`This world has no ${service?.name}. ${fix}`)
  }

  tryUse<Api>(service: Service<Api>): Api | undefined {
    return this.engine.services.get(service) as Api | undefined
  }

  keep(state: ExternalState): void {
    const { externals, setUps } = this.engine
    checkName('Outside state', state?.name)
    if (!setUps.claim(externals, state.name, state))
      throw new MurmuraError(`This world already keeps "${state.name}". Rename one.`)
  }

  onAdd(component: AnyComponent, listener: (entity: Entity) => void): () => void {
    return this.engine.tables.listen(component, 'adds', listener)
  }

  onRemove(component: AnyComponent, listener: (entity: Entity) => void): () => void {
    return this.engine.tables.listen(component, 'removes', listener)
  }

  onTick(listener: () => void): () => void {
    return this.engine.hooks.afterTick.add(listener)
  }

  onRestore(listener: () => void): () => void {
    return this.engine.hooks.afterRestore.add(listener)
  }

  onDispose(listener: () => void): () => void {
    const stop = this.engine.hooks.beforeDispose.add(listener)
    const cleanUps = this.engine.setUps.tenancy?.cleanUps.add(listener)
    return () => {
      stop()
      cleanUps?.delete(listener)
    }
  }

  addSystem(system: System): Promise<void> {
    return this.engine.systems.add(system)
  }

  replaceSystem(system: System): Promise<void> {
    return this.engine.systems.replace(system)
  }

  removeSystem(system: System | string): boolean {
    return this.engine.systems.remove(system)
  }

  step(ticks = 1): void {
    if (ticks !== 1) checkNumber('world.step: "ticks"', ticks, { integer: true, min: 0 })
    for (let done = 0; done < ticks; done++) runTick(this.engine)
  }

  advance(seconds: number): number {
    const due = this.engine.clock.due(seconds)
    let done = 0
    for (; done < due && !this.paused; done++) runTick(this.engine)
    return done
  }

  snapshot(reuse?: Snapshot): Snapshot {
    this.engine.clock.checkBetweenTicks('snapshot')
    return (reuse === undefined ? new ImageSnapshot() : asImageSnapshot('world.snapshot', reuse)).capture(
      this.engine,
      false,
    )
  }

  restore(snapshot: Snapshot): void {
    restoreImage(this.engine, asImageSnapshot('world.restore', snapshot).image)
  }

  hash(): string {
    return new ImageSnapshot().capture(this.engine, true).hash()
  }

  dispose(): void {
    if (this.#live === undefined) return
    this.#live.clock.checkBetweenTicks('dispose')
    const failure = new FirstError()
    this.#live.hooks.beforeDispose.call(failure)
    this.#live = undefined
    this.letGo()
    failure.rethrow()
  }

  #tableHolding(place: string, entity: Entity, component: AnyComponent): Table {
    const { entities, tables } = this.engine
    const table = tables.find(component)
    entities.checkAlive(place, entity)
    if (table?.has(entity)) return table
    throw new MurmuraError(
      `${place}: ${this.engine.label(entity)} has no ${component.name}. Test with world.has, or add it.`,
    )
  }
}

/** Despawns every entity, and drops all events but those of the `kept` types. */
export function clearWorld({ remover, channels }: Engine, kept: readonly Definition[]): void {
  try {
    remover.clear()
  } finally {
    for (const channel of channels.all) if (!kept.includes(channel.type)) channel.drop(channel.length)
  }
}

/** The parts behind a world, for the kit and the features. */
export function engineOf(world: World): Engine {
  if (world instanceof WorldFacade) return world.engine
  const fix =
    (world as unknown) instanceof Promise ? 'createWorld is asynchronous: await it.' : 'Make one with createWorld.'
  throw new MurmuraError(`Expected a world, but got ${show(world)}. ${fix}`)
}
