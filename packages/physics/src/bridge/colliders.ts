import type { Entity } from '@murmura/ecs-core'
import { Collider } from '../components.ts'
import { ORIGIN, UNTURNED } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import type { Contacts } from './contacts.ts'
import { Link, NONE } from './link.ts'
import { Watch } from './watch.ts'

const SHAPE = ['shape']
/** A body without a collider turns like a solid ball with a radius of one metre. */
const BARE_INERTIA = 0.4

/** Keeps Rapier's colliders, and the masses that come from them, in step with `Collider`. */
export class Colliders {
  readonly watch: Watch
  private readonly bridge: Bridge
  private readonly contacts: Contacts

  constructor(bridge: Bridge, contacts: Contacts) {
    this.bridge = bridge
    this.contacts = contacts
    this.watch = new Watch(bridge.kit, Link, Collider, [Collider])
  }

  /** Makes or updates the collider of an entity that has a body in Rapier, and sets that body's mass. */
  apply(id: Entity): void {
    const { tables, links, colliders, bodies } = this.bridge
    const body = this.bridge.bodyOf(id)
    const mass = tables.body.has(id) ? bodies.mass[id] : 0
    const isSolid = tables.collider.has(id)
    if (isSolid) {
      if (links.isTrigger[id] !== colliders.trigger[id]) this.remove(id)
      if (links.collider[id] === NONE) this.create(id)
      else if (this.watch.differs(id)) this.update(id)
      if (mass > 0) this.bridge.colliderOf(id).setMass(mass)
      else this.bridge.colliderOf(id).setDensity(colliders.density[id])
      this.watch.accept(id)
    }
    if (!tables.body.has(id)) return
    const ownMass = isSolid ? 0 : mass || 1
    const inertia = ownMass * BARE_INERTIA
    body.setAdditionalMassProperties(ownMass, ORIGIN, { x: inertia, y: inertia, z: inertia }, UNTURNED, true)
    body.recomputeMassPropertiesFromColliders()
  }

  remove(id: Entity): void {
    const { bridge } = this
    if (bridge.links.collider[id] === NONE) return
    this.contacts.release(id)
    bridge.simulation.world.removeCollider(bridge.colliderOf(id), true)
    bridge.links.collider[id] = NONE
    bridge.unmarkFresh(id)
  }

  private create(id: Entity): void {
    const { bridge } = this
    const { rapier, links, colliders, forms, kit } = bridge
    const { ALL, FIXED_FIXED } = rapier.ActiveCollisionTypes
    const description = new rapier.ColliderDesc(forms.of(kit.world.text(colliders.shape[id])).shape)
      .setSensor(colliders.trigger[id] !== 0)
      .setFriction(colliders.friction[id])
      .setRestitution(colliders.restitution[id])
      .setRestitutionCombineRule(rapier.CoefficientCombineRule.Max)
      .setCollisionGroups(this.settleGroups(id))
      .setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(ALL & ~FIXED_FIXED)
    links.collider[id] = bridge.simulation.world.createCollider(description, bridge.bodyOf(id)).handle
    links.isTrigger[id] = colliders.trigger[id]
    bridge.colliderOwners.note(id)
    bridge.markFresh(id)
  }

  private update(id: Entity): void {
    const { colliders, forms, kit } = this.bridge
    const collider = this.bridge.colliderOf(id)
    if (this.watch.differs(id, SHAPE)) {
      collider.setShape(forms.of(kit.world.text(colliders.shape[id])).shape)
      this.bridge.markFresh(id)
    }
    collider.setFriction(colliders.friction[id])
    collider.setRestitution(colliders.restitution[id])
    collider.setCollisionGroups(this.settleGroups(id))
  }

  private settleGroups(id: Entity): number {
    const { links, colliders, layers, kit } = this.bridge
    const on = layers.maskOf(kit.world.text(colliders.layers[id]))
    links.groups[id] = (on << 16) | layers.maskOf(kit.world.text(colliders.collidesWith[id]))
    return links.groups[id]
  }
}
