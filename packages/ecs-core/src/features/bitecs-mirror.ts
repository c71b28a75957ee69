// The only file that touches bitecs's internals. They are those of the pinned version.

import * as bitecs from 'bitecs'
import { isComponent, isFlag } from '../api/component.ts'
import type { Entity } from '../api/definition.ts'
import type { AnyComponent } from '../api/world.ts'
import type { Engine } from '../runtime/engine.ts'
import type { Table } from '../storage/table.ts'
import type { Mirror } from '../storage/tables.ts'

/** No entity has it, so `Not(Nothing)` observes every entity. */
const Nothing = {}

/**
 * A real bitecs world, kept in step with ours in both directions from the moment `world.bitecs` is first read.
 * Each side ignores a change that it already has, which is what stops the echo.
 */
class BitecsMirror implements Mirror {
  readonly world: bitecs.World
  private readonly engine: Engine
  /** The id that bitecs must hand out next, or 0 when a raw `addEntity` is asking for a new one. */
  private wantedId = 0
  /** Entities that a raw `removeEntity` is in the middle of removing. */
  private readonly leavingRaw = new Set<Entity>()
  /** Entities to which bitecs is in the middle of adding or removing a component. */
  private readonly changingRaw = new Set<Entity>()
  private mirroringDespawn = 0
  private resyncing = false

  constructor(engine: Engine) {
    this.engine = engine
    this.world = bitecs.createWorld(this.entityIndex())
    this.watchRegistrations()
    bitecs.observe(this.world, bitecs.onRemove(bitecs.Not(Nothing)), (id: Entity) => this.despawnFromRaw(id))
  }

  added(id: Entity, table: Table | undefined): void {
    if (!this.engine.entities.isAlive(id)) return
    if (!bitecs.entityExists(this.world, id)) {
      this.wantedId = id
      bitecs.addEntity(this.world)
    }
    if (table !== undefined && this.isMirrored(table) && table.has(id))
      bitecs.addComponent(this.world, id, table.component)
  }

  removed(id: Entity, table: Table): void {
    if (!this.isMirrored(table) || this.leavingRaw.has(id) || !bitecs.entityExists(this.world, id)) return
    bitecs.removeComponent(this.world, id, table.component)
  }

  despawned(id: Entity): void {
    if (this.leavingRaw.has(id) || this.changingRaw.has(id)) return
    const outer = this.mirroringDespawn
    this.mirroringDespawn = id
    try {
      bitecs.removeEntity(this.world, id)
    } finally {
      this.mirroringDespawn = outer
      this.engine.entities.release(id)
    }
  }

  beforeRestore(): () => void {
    const { entities, bitsets } = this.engine
    const before = entities.generations.slice(0, bitsets.words * 32)
    return () => this.resync(before)
  }

  /** Changes whatever differs. `before` holds the generations that the mirrored entities had, if there are any. */
  resync(before: Uint32Array | undefined): void {
    const { entities, tables, bitsets } = this.engine
    const mirrored = tables.all.filter((table) => this.isMirrored(table))
    this.resyncing = true
    try {
      for (let id = 1; id < bitsets.words * 32; id++) {
        if (before?.[id] && before[id] !== entities.generations[id]) bitecs.removeEntity(this.world, id)
        if (!entities.isAlive(id)) continue
        this.added(id, undefined)
        for (const table of mirrored) {
          if (table.has(id)) bitecs.addComponent(this.world, id, table.component)
          else if (before?.[id]) bitecs.removeComponent(this.world, id, table.component)
        }
      }
    } finally {
      this.resyncing = false
    }
  }

  private isMirrored(table: Table): boolean {
    return !table.isFlag && table !== this.engine.hierarchy.table
  }

  /**
   * Applies a raw change, whose listeners may despawn the entity. bitecs cannot lose an entity in the middle of a change,
   * so it is then told at its last step, which updates the entity's set of components.
   */
  private followRaw(id: Entity, lastStep: 'add' | 'delete', change: () => void): void {
    const { generations } = this.engine.entities
    const isOutermost = !this.changingRaw.has(id)
    this.changingRaw.add(id)
    let finished = false
    try {
      change()
      finished = true
    } finally {
      if (isOutermost) this.changingRaw.delete(id)
      if (isOutermost && generations[id] === 0 && !this.leavingRaw.has(id)) {
        if (finished) this.despawnAt(id, lastStep)
        else this.despawned(id)
      }
    }
  }

  private despawnAt(id: Entity, lastStep: 'add' | 'delete'): void {
    const components = (this.world as bitecs.InternalWorld)[bitecs.$internal].entityComponents.get(id)
    if (components !== undefined) Object.defineProperty(components, lastStep, { value: () => this.despawned(id) })
  }

  private addFromRaw(id: Entity, component: AnyComponent): void {
    const { builder, tables, world } = this.engine
    try {
      builder.addTable(id, tables.of(component))
    } catch (error) {
      if (!world.has(id, component)) bitecs.removeComponent(this.world, id, component)
      throw error
    }
  }

  private despawnFromRaw(id: Entity): void {
    if (this.resyncing || this.mirroringDespawn === id) return
    this.leavingRaw.add(id)
    this.engine.remover.despawn(id)
  }

  /** An index that keeps no free ids, so that bitecs always asks `maxId` for the next one, and we can answer. */
  private entityIndex(): ReturnType<typeof bitecs.createEntityIndex> {
    const { entities } = this.engine
    const index = bitecs.createEntityIndex()
    let aliveCount = 0
    return Object.defineProperties(index, {
      maxId: {
        get: (): number => (this.wantedId || entities.freeIds[0].peek()) - 1,
        set: (): void => {
          if (this.wantedId === 0) entities.checkRoom(1)
          if (this.wantedId === 0) entities.create(entities.freeIds[0])
          this.wantedId = 0
        },
      },
      aliveCount: {
        get: (): number => aliveCount,
        set: (count: number): void => {
          const removed = count < aliveCount ? index.dense.pop() : undefined
          aliveCount = count
          if (removed !== undefined && this.leavingRaw.delete(removed)) entities.release(removed)
        },
      },
    })
  }

  /** Observes each of our components as bitecs registers it: before any raw observer, so that those see defaults. */
  private watchRegistrations(): void {
    const { componentMap } = (this.world as bitecs.InternalWorld)[bitecs.$internal]
    const register = componentMap.set.bind(componentMap)
    componentMap.set = (component, data) => {
      register(component, data)
      // bitecs advances its bit flag after this call, so no other component may be registered from here.
      if (isComponent(component) && !isFlag(component)) this.observe(component)
      return componentMap
    }
  }

  private observe(component: AnyComponent): void {
    const { remover, tables, world } = this.engine
    const isRaw = (id: Entity): boolean => !this.resyncing && world.alive(id)
    bitecs.observe(this.world, bitecs.onAdd(component), (id: Entity) => {
      if (isRaw(id) && !world.has(id, component)) this.followRaw(id, 'add', () => this.addFromRaw(id, component))
    })
    bitecs.observe(this.world, bitecs.onRemove(component), (id: Entity) => {
      if (isRaw(id) && world.has(id, component))
        this.followRaw(id, 'delete', () => remover.removeTable(id, tables.of(component)))
    })
    bitecs.observe(this.world, bitecs.onSet(component), (id: Entity, values: Record<string, unknown>) => {
      if (world.has(id, component)) world.set(id, component, values)
    })
    bitecs.observe(this.world, bitecs.onGet(component), (id: Entity) => world.get(id, component))
  }
}

/** A world's bitecs world, which is made when it is first asked for. */
export function bitecsOf(engine: Engine): bitecs.World {
  if (engine.tables.mirror instanceof BitecsMirror) return engine.tables.mirror.world
  const mirror = new BitecsMirror(engine)
  engine.tables.mirror = mirror
  mirror.resync(undefined)
  return mirror.world
}
