import type { Entity } from '../../api/definition.ts'
import type { Entities } from '../../storage/entities.ts'
import { PAIR_TARGET, type RawComponent, RELATION } from './symbols.ts'

const NONE: ReadonlySet<never> = new Set()
const NO_COMPONENTS: readonly never[] = []
const NO_PAIRS: ReadonlyMap<never, never> = new Map<never, never>()

/** What entities have in bitecs only: components that Murmura did not define, and all that a bitecs prefab has. */
export class Held {
  /** With the generation that the entity had, to tell when its id has been reused. */
  private readonly byEntity = new Map<Entity, { generation: number; components: Set<RawComponent> }>()
  private readonly byTarget = new Map<unknown, Map<RawComponent, Set<Entity>>>()
  private readonly entities: Entities

  constructor(entities: Entities) {
    this.entities = entities
  }

  get size(): number {
    return this.byEntity.size
  }

  /** Those that hold something, or are the target of a pair that is held. */
  ids(): Iterable<Entity> {
    return this.byEntity.keys()
  }

  /** Those of `ids` that have gone or been replaced. */
  outdated(): Entity[] {
    const found: Entity[] = []
    for (const [id, { generation }] of this.byEntity) if (this.entities.generations[id] !== generation) found.push(id)
    return found
  }

  by(id: Entity): ReadonlySet<RawComponent> {
    return this.byEntity.get(id)?.components ?? NONE
  }

  pairsFrom(id: Entity): readonly RawComponent[] {
    return this.byTarget.size === 0 ? NO_COMPONENTS : [...this.by(id)].filter((each) => RELATION in each)
  }

  /** The pairs with this target, each with those that hold it. */
  pairsTo(target: unknown): ReadonlyMap<RawComponent, ReadonlySet<Entity>> {
    return this.byTarget.get(target) ?? NO_PAIRS
  }

  add(id: Entity, component: RawComponent): void {
    this.open(id).add(component)
    if (component[RELATION] === undefined) return
    const target = component[PAIR_TARGET]
    const pairs = this.byTarget.get(target) ?? new Map<RawComponent, Set<Entity>>()
    this.byTarget.set(target, pairs.set(component, (pairs.get(component) ?? new Set<Entity>()).add(id)))
    if (this.entities.isAlive(target as Entity)) this.open(target as Entity)
  }

  delete(id: Entity, component: RawComponent): void {
    this.byEntity.get(id)?.components.delete(component)
    const pairs = this.byTarget.get(component[PAIR_TARGET])
    pairs?.get(component)?.delete(id)
    if (pairs?.get(component)?.size === 0) pairs.delete(component)
    if (pairs?.size === 0) this.byTarget.delete(component[PAIR_TARGET])
  }

  forget(id: Entity): void {
    for (const component of this.by(id)) this.delete(id, component)
    this.byEntity.delete(id)
  }

  private open(id: Entity): Set<RawComponent> {
    const record = this.byEntity.get(id) ?? { generation: this.entities.generations[id], components: new Set() }
    this.byEntity.set(id, record)
    return record.components
  }
}
