import type { Entity } from '@murmura/ecs-core'
import { Collider } from '../components.ts'
import { ORIGIN, UNTURNED } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import type { Contacts } from './contacts.ts'
import { Link, NONE } from './link.ts'
import { Sleepers } from './sleepers.ts'
import { Watch } from './watch.ts'

const SURFACE = ['shape', 'friction', 'restitution', 'layers', 'collidesWith']
/** A body without a collider turns like a solid ball with a radius of one metre. */
const BARE_INERTIA = 0.4

/** Keeps Rapier's colliders, and the masses that come from them, in step with `Collider`. */
export class Colliders {
  readonly watch: Watch
  readonly sleepers: Sleepers
  private readonly bridge: Bridge
  private readonly contacts: Contacts

  constructor(bridge: Bridge, contacts: Contacts) {
    this.bridge = bridge
    this.contacts = contacts
    this.sleepers = new Sleepers(bridge)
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
      else if (this.watch.differs(id, SURFACE)) this.replace(id)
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
    if (this.bridge.links.collider[id] === NONE) return
    this.contacts.release(id)
    this.discard(id)
  }

  private discard(id: Entity): void {
    const { bridge } = this
    bridge.simulation.world.removeCollider(bridge.colliderOf(id), true)
    bridge.links.collider[id] = NONE
    bridge.triggers -= bridge.links.isTrigger[id]
    bridge.fresh.delete(id)
  }

  private create(id: Entity): void {
    const { bridge } = this
    const { rapier, links, colliders, forms, kit } = bridge
    const { ALL, FIXED_FIXED } = rapier.ActiveCollisionTypes
    const form = forms.of(kit.world.text(colliders.shape[id]))
    const description = new rapier.ColliderDesc(form.shape)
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
    bridge.triggers += links.isTrigger[id]
    bridge.fresh.add(id)
    this.sleepers.wakeInside(id, form)
  }

  /** Rapier keeps a contact's points and friction for as long as neither body moves, so an edit needs a new collider. */
  private replace(id: Entity): void {
    this.sleepers.wakeTouching(id)
    this.contacts.doubt(id)
    this.discard(id)
    this.create(id)
  }

  private settleGroups(id: Entity): number {
    const { links, colliders, layers, kit } = this.bridge
    const on = layers.maskOf(kit.world.text(colliders.layers[id]))
    links.groups[id] = (on << 16) | layers.maskOf(kit.world.text(colliders.collidesWith[id]))
    return links.groups[id]
  }
}
