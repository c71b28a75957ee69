// This folder is all that touches bitecs's internals. They are those of the pinned version.

import * as bitecs from 'bitecs'
import type { Entity } from '../../api/definition.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { Sorter } from '../sorter.ts'
import { putInOrder, RawQueries, type RawQuery } from './raw-queries.ts'
import { IS_PAIR, type RawComponent } from './symbols.ts'

/** bitecs's list of `onSet` or `onGet` observers. */
export interface Observable {
  subscribe(observer: (id: Entity, values: Record<string, unknown>) => unknown): () => void
}

/** bitecs's record of a component. */
export interface ComponentData {
  /** Which word of an entity's mask has the component's bit, and that bit. */
  readonly generationId: number
  readonly bitflag: number
  queries: { add(query: RawQuery): void; forEach(): void }
  readonly setObservable: Observable
  readonly getObservable: Observable
}

/** What bitecs's functions are turned into. */
export interface Calls {
  /** Comes first in each of them. */
  use(): void
  lookUp(component: RawComponent): ComponentData | undefined
  register(component: RawComponent, data: ComponentData): void
  registered(): Iterable<RawComponent>
  componentsOf(id: Entity): Iterable<RawComponent>
  /** The index has the new entity already. */
  addEntity(id: Entity): void
  removeEntity(id: Entity): void
  /** These two find the bit in the entity's mask changed already. */
  addComponent(id: Entity, component: RawComponent): void
  removeComponent(id: Entity, component: RawComponent): void
}

const ABSENT = 0xffff_ffff
const nothing = (): void => {}

function refuse(name: string, fix: string): never {
  throw new MurmuraError(`bitecs's ${name} cannot be used on world.bitecs. ${fix}`)
}

/** Has the running `addComponent` or `removeComponent` end here, without its steps for pairs. */
export function skipPairSteps(component: RawComponent): void {
  const real = Object.getOwnPropertyDescriptor(component, IS_PAIR)
  if (real?.value !== true) return
  const get = (): boolean => !Object.defineProperty(component, IS_PAIR, real)
  Object.defineProperty(component, IS_PAIR, { get, configurable: true })
}

/**
 * A world for bitecs's own functions. They read its index, masks and queries as ever. But they cannot be re-entered or
 * survive a throw, so where one would change something, its steps are turned into a single call to the mirror.
 */
export class RawWorld {
  readonly world: bitecs.World
  readonly masks: (number[] | Int32Array)[]
  readonly queries: RawQueries
  private readonly index: { dense: number[]; sparse: Uint32Array; aliveCount: number }
  private readonly context: bitecs.WorldContext
  private readonly sorter: Sorter

  constructor(engine: Engine, calls: Calls) {
    const { entities, bitsets, clock } = engine
    const [free] = entities.freeIds
    const context = (bitecs.createWorld() as bitecs.InternalWorld)[bitecs.$internal]
    const spareIndex = context.entityIndex
    const masks = [new Int32Array(bitsets.rows)]
    this.context = context
    this.masks = masks
    this.sorter = new Sorter(bitsets)
    this.queries = new RawQueries(masks, clock, this.sorter)
    // It keeps no free ids, so bitecs always asks `maxId` for the next.
    this.index = Object.defineProperty(
      { ...spareIndex, dense: [], sparse: new Uint32Array(bitsets.rows).fill(ABSENT) },
      'maxId',
      {
        get: (): number => free.peek() - 1,
        set(): void {
          entities.checkRoom(1)
          entities.create(free)
        },
      },
    )
    const { index, queries } = this
    const byHash = new Map<string, RawQuery>()
    /** Set from the first step of `removeEntity`, which does it all, to its last. The id may have a new holder by then. */
    let isRemoving = false

    Object.assign(context, {
      componentMap: {
        get: (component: RawComponent) => calls.lookUp(component),
        has: (component: RawComponent) => calls.lookUp(component) !== undefined,
        set: (component: RawComponent, data: ComponentData) => calls.register(component, data),
        keys: () => calls.registered(),
      },
      entityComponents: {
        get: (id: Entity) => ({
          add: (component: RawComponent) => calls.addComponent(id, component),
          delete: (component: RawComponent) => calls.removeComponent(id, component),
          [Symbol.iterator]: () => calls.componentsOf(id)[Symbol.iterator](),
        }),
        set: (id: Entity) => calls.addEntity(id),
        delete: nothing,
        keys: () => this.sorter.sorted(index.dense),
      },
      entitiesWithRelations: {
        has(id: Entity): boolean {
          calls.removeEntity(id)
          isRemoving = true
          return false
        },
        add: nothing,
      },
      queries: {
        add: (query: RawQuery): void => {
          // bitecs fills the query in the order of the index.
          putInOrder(index, this.sorter)
          queries.add(query)
        },
        delete: () =>
          refuse('removeQuery', 'Leave the query there, and call what observe returned to stop an observer.'),
        [Symbol.iterator]: () => [].values(),
      },
      queriesHashMap: {
        get(hash: string): RawQuery | undefined {
          const query = byHash.get(hash)
          if (query !== undefined) queries.order(query)
          return query
        },
        set: (hash: string, query: RawQuery) => byHash.set(hash, query),
      },
      notQueries: { add: nothing, forEach: nothing },
      dirtyQueries: queries.dirty,
      hierarchyQueryCache: queries.byDepth,
    })
    Object.defineProperties(context, {
      entityIndex: {
        get: () => (isRemoving ? spareIndex : index),
        set: () => refuse('resetWorld', 'Use world.clear(), or restore a snapshot.'),
      },
      entityMasks: {
        get(): unknown {
          const given = isRemoving ? [] : masks
          isRemoving = false
          return given
        },
      },
    })
    this.world = Object.create({
      get [bitecs.$internal](): object {
        calls.use()
        return context
      },
    })
  }

  /** Adds an entity to the index. */
  enter(id: Entity): void {
    const { index } = this
    index.sparse[id] = index.aliveCount++
    index.dense.push(id)
  }

  leave(id: Entity): void {
    const { dense, sparse } = this.index
    const last = dense.pop() as Entity
    this.index.aliveCount--
    if (last !== id) dense[sparse[id]] = last
    sparse[last] = sparse[id]
    sparse[id] = ABSENT
  }

  hasBit({ generationId, bitflag }: ComponentData, id: Entity): boolean {
    return (this.masks[generationId][id] & bitflag) !== 0
  }

  flipBit({ generationId, bitflag }: ComponentData, id: Entity): void {
    this.masks[generationId][id] ^= bitflag
  }

  /** Has bitecs work out the depths of a relation's entities afresh, when they are next asked for. */
  forgetDepths(relation: object): void {
    const { hierarchyActiveRelations, hierarchyData } = this.context
    if (!hierarchyActiveRelations.delete(relation)) return
    hierarchyData.delete(relation)
    this.queries.byDepth.clear()
  }
}
