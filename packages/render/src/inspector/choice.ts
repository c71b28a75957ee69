import type { Entity, EntityRef, World } from '@murmura/ecs-core'

/** Some entities that have a thing in common, such as a state. Who they are changes as the world runs. */
export interface Group {
  readonly label: string
  /** In ascending order. */
  members(): ArrayLike<Entity> & Iterable<Entity>
}

/** What the user is looking at: one entity, and perhaps a group. */
export class Choice {
  /** It outlives its entity, which a scrub may bring back. 0 is none. */
  ref: EntityRef = 0
  highlighted: Group | undefined = undefined
  private readonly world: World

  constructor(world: World) {
    this.world = world
  }

  get entity(): Entity | undefined {
    return this.world.resolve(this.ref)
  }

  select(entity: Entity | undefined): void {
    this.ref = entity !== undefined && this.world.alive(entity) ? this.world.ref(entity) : 0
  }
}
