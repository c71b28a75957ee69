import type { Entity } from '@murmura/ecs-core'
import type { Finder } from '../operations/targets.ts'

/** A controller's way to a sensor or actuator, its owner's or another entity's. */
export class Port<Pass> {
  /** The owner's own brick, or `undefined` for a link to another entity. */
  readonly own: Pass | undefined
  /** After `follow`: the entity that has the brick. */
  holder: Entity = 0
  private readonly find: Finder
  private readonly passOf: (holder: Entity) => Pass | undefined

  constructor(own: Pass | undefined, find: Finder, passOf: (holder: Entity) => Pass | undefined) {
    this.own = own
    this.find = find
    this.passOf = passOf
  }

  /** The brick that an owner's link leads to, or `undefined` if the link is cut. */
  follow(owner: Entity): Pass | undefined {
    this.holder = this.own === undefined ? this.find(owner) : owner
    return this.own ?? (this.holder === 0 ? undefined : this.passOf(this.holder))
  }
}
