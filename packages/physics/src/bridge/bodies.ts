import { all, any, type Entity, MurmuraError, not, Position, type Query, Rotation, Velocity } from '@murmura/ecs-core'
import { lowestId, newPoint } from '@murmura/ecs-core/base'
import type { Members } from '@murmura/ecs-core/kit'
import { AngularVelocity, Body, Character, Collider, Frozen, Suspended } from '../components.ts'
import type { RapierBody } from '../rapier.ts'
import { quaternion } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import type { Checks } from './checks.ts'
import type { Colliders } from './colliders.ts'
import { ABSENT, CHARACTER, DYNAMIC, FIXED, HELD, KINEMATIC, Link, NONE, PLACED } from './link.ts'
import { Watch } from './watch.ts'

const MODE_OF_TYPE = [DYNAMIC, KINEMATIC, FIXED]

/** Keeps Rapier's bodies in step with the components. Additions and removals act at once, and writes at the next step. */
export class Bodies {
  private readonly poses: Watch
  private readonly motions: Watch
  private readonly settings: Watch
  private readonly incomplete: Query
  private readonly parts: readonly Members[]
  private readonly vector = newPoint()
  private readonly turn = quaternion()
  private underWay = false
  private readonly bridge: Bridge
  private readonly checks: Checks
  private readonly colliders: Colliders

  constructor(bridge: Bridge, checks: Checks, colliders: Colliders) {
    const { kit, world, tables } = bridge
    this.bridge = bridge
    this.checks = checks
    this.colliders = colliders
    this.poses = new Watch(kit, Link, Link, [Position, Rotation])
    this.motions = new Watch(kit, Link, Body, [Velocity, AngularVelocity])
    this.settings = new Watch(kit, Link, Body, [Body])
    this.parts = [tables.link, tables.body, tables.collider, tables.character, tables.frozen, tables.suspended]
    this.incomplete = world.query(
      any(
        all(any(Body, Collider), not(all(Position, Rotation))),
        all(Body, not(all(Velocity, AngularVelocity))),
        all(Character, not(all(Body, Collider))),
      ),
    )
    for (const each of [Body, Collider, Character]) kit.guard(each, (id) => checks.newcomer(id))
    for (const each of [Body, Collider, Character, Frozen, Suspended]) {
      world.onAdd(each, (id) => this.admit(id))
      kit.onDrop(each, (id) => {
        if (!tables.link.has(id)) return
        tables.stale.mark(id)
        if (each === Collider) colliders.remove(id)
      })
    }
    world.onRemove(Link, (id) => this.withdraw(id))
  }

  /** Tells Rapier of everything that has been written. */
  syncAll(): void {
    const { kit, tables } = this.bridge
    if (this.incomplete.count > 0) {
      throw new MurmuraError(
        `${kit.label(this.incomplete.first() as Entity)} has lost a component that its Body, Collider or Character ` +
          'requires. Add it again, or remove those too.',
      )
    }
    const moved = this.poses.findChanges()
    const sped = this.motions.findChanges()
    const retuned = this.settings.findChanges()
    const reshaped = this.colliders.watch.findChanges()
    const stale = tables.stale.bits
    for (let word = 0, words = kit.words; word < words; word++) {
      const rebuilt = retuned[word] | reshaped[word] | stale[word]
      for (let rest = moved[word] | sped[word] | rebuilt; rest !== 0; rest &= rest - 1) {
        const bit = rest & -rest
        this.apply(lowestId(word, rest), (moved[word] & bit) !== 0, (sped[word] & bit) !== 0, (rebuilt & bit) !== 0)
      }
    }
  }

  /** As `syncAll`, for this step's own moves: a new body is swept by those, whereas earlier writes only placed it. */
  syncMoves(): void {
    this.underWay = true
    try {
      this.syncAll()
    } finally {
      this.underWay = false
    }
  }

  /** Tells Rapier of what has been written to one entity. */
  sync(id: Entity): void {
    const { tables } = this.bridge
    // Inside a remove listener the component is still there, and would be built again.
    for (const table of this.parts) if (table.leaving.has(id)) return
    const isBody = tables.body.has(id)
    const rebuilt =
      tables.stale.has(id) ||
      (isBody && this.settings.differs(id)) ||
      (tables.collider.has(id) && this.colliders.watch.differs(id))
    this.apply(id, this.poses.differs(id), isBody && this.motions.differs(id), rebuilt)
  }

  /** Puts an entity at its pose without passing through the places between. */
  jump(id: Entity): void {
    const { bridge } = this
    this.checks.pose(id)
    if (bridge.links.body[id] === NONE) return
    this.place(id, bridge.bodyOf(id), true)
    if (bridge.links.collider[id] === NONE) return
    bridge.colliderOf(id).setTranslation(this.vector)
    bridge.colliderOf(id).setRotation(this.turn)
    bridge.fresh.add(id)
  }

  private admit(id: Entity): void {
    const { tables, kit, links } = this.bridge
    if (!tables.body.has(id) && !tables.collider.has(id)) return
    // The listeners of one spawn all see the whole entity, so the first does the work for the rest.
    const isNew = !tables.link.has(id)
    if (isNew) kit.add(id, tables.link)
    const lacksCollider = tables.collider.has(id) && links.collider[id] === NONE
    if (isNew || lacksCollider || links.mode[id] !== this.modeOf(id)) tables.stale.mark(id)
    this.sync(id)
  }

  private apply(id: Entity, moved: boolean, sped: boolean, rebuilt: boolean): void {
    const { bridge, checks } = this
    const { tables, links } = bridge
    if (rebuilt && !tables.body.has(id) && !tables.collider.has(id)) {
      bridge.kit.remove(id, tables.link)
      tables.stale.unmark(id)
      return
    }
    const isBody = tables.body.has(id)
    if (moved || rebuilt) checks.pose(id)
    if (isBody && (sped || rebuilt)) checks.motion(id)
    if (rebuilt) checks.settings(id)
    const existed = links.body[id] !== NONE
    if (rebuilt) this.rebuild(id)
    if (links.mode[id] === ABSENT) this.poses.accept(id)
    else if (moved && existed) this.move(id)
    if (links.mode[id] === DYNAMIC && (moved || sped || rebuilt)) {
      tables.awake.mark(id)
      if (sped || rebuilt) this.setVelocities(id, bridge.bodyOf(id))
    }
    if (isBody && (sped || rebuilt)) this.motions.accept(id)
  }

  private modeOf(id: Entity): number {
    const { tables, links, bodies } = this.bridge
    if (tables.suspended.has(id)) return ABSENT
    if (!tables.body.has(id)) return links.mode[id] === PLACED ? PLACED : FIXED
    if (tables.frozen.has(id) || tables.child.has(id)) return HELD
    return tables.character.has(id) ? CHARACTER : MODE_OF_TYPE[bodies.type[id]]
  }

  private rebuild(id: Entity): void {
    const { tables } = this.bridge
    const mode = this.modeOf(id)
    if (mode === ABSENT) this.withdraw(id)
    else {
      this.setMode(id, mode)
      if (tables.body.has(id)) this.tune(id, this.bridge.bodyOf(id))
      this.colliders.apply(id)
    }
    if (tables.body.has(id)) this.settings.accept(id)
    if (tables.collider.has(id)) this.colliders.watch.accept(id)
    tables.stale.unmark(id)
  }

  private setMode(id: Entity, mode: number): void {
    const { bridge } = this
    const { rapier, links, tables } = bridge
    if (links.mode[id] === mode) return
    const { Dynamic, Fixed, KinematicPositionBased } = rapier.RigidBodyType
    const type = mode === DYNAMIC ? Dynamic : mode === FIXED ? Fixed : KinematicPositionBased
    if (links.body[id] === NONE) {
      const { x, y, z } = bridge.position.read(id, this.vector)
      const description = new rapier.RigidBodyDesc(type)
        .setTranslation(x, y, z)
        .setRotation(bridge.rotation.readRotation(id, this.turn))
      links.body[id] = bridge.simulation.world.createRigidBody(description).handle
      bridge.bodyOwners.note(id)
      this.poses.accept(id)
    } else bridge.bodyOf(id).setBodyType(type, true)
    links.mode[id] = mode
    tables.awake.unmark(id)
    if (mode === KINEMATIC) tables.gliding.mark(id)
    else tables.gliding.unmark(id)
  }

  private tune(id: Entity, body: RapierBody): void {
    const { bodies } = this.bridge
    body.setGravityScale(bodies.gravityScale[id], true)
    body.setLinearDamping(bodies.linearDamping[id])
    body.setAngularDamping(bodies.angularDamping[id])
    body.enableCcd(bodies.ccd[id] !== 0)
    body.setEnabledTranslations(!bodies.lockX[id], !bodies.lockY[id], !bodies.lockZ[id], true)
    body.setEnabledRotations(!bodies.lockRotationX[id], !bodies.lockRotationY[id], !bodies.lockRotationZ[id], true)
  }

  /** Rapier's locks stop only acceleration, so speed along a locked axis is dropped here. */
  private setVelocities(id: Entity, body: RapierBody): void {
    const { bodies, velocity, spin } = this.bridge
    if (bodies.lockX[id]) velocity.x[id] = 0
    if (bodies.lockY[id]) velocity.y[id] = 0
    if (bodies.lockZ[id]) velocity.z[id] = 0
    if (bodies.lockRotationX[id]) spin.x[id] = 0
    if (bodies.lockRotationY[id]) spin.y[id] = 0
    if (bodies.lockRotationZ[id]) spin.z[id] = 0
    body.setLinvel(velocity.read(id, this.vector), true)
    body.setAngvel(spin.read(id, this.vector), true)
  }

  private move(id: Entity): void {
    const { links, tables } = this.bridge
    // Rapier never pairs two fixed colliders, so scenery that turns out to move would miss triggers.
    if (links.mode[id] === FIXED && !tables.body.has(id) && !tables.fresh.has(id)) this.setMode(id, PLACED)
    const mode = links.mode[id]
    const sweeps = (mode === KINEMATIC || mode === HELD) && !tables.teleported.has(id)
    if (tables.fresh.has(id) && !(sweeps && this.underWay)) this.jump(id)
    else this.place(id, this.bridge.bodyOf(id), !sweeps)
  }

  private place(id: Entity, body: RapierBody, atOnce: boolean): void {
    const position = this.bridge.position.read(id, this.vector)
    const rotation = this.bridge.rotation.readRotation(id, this.turn)
    if (atOnce) {
      body.setTranslation(position, true)
      body.setRotation(rotation, true)
      if (this.bridge.links.collider[id] !== NONE) this.colliders.sleepers.wakeInside(id, this.bridge.formOf(id))
    } else {
      body.setNextKinematicTranslation(position)
      body.setNextKinematicRotation(rotation)
    }
    this.poses.accept(id)
  }

  private withdraw(id: Entity): void {
    const { bridge } = this
    const { links, tables } = bridge
    if (links.body[id] === NONE) return
    this.colliders.remove(id)
    bridge.simulation.removeBody(links.body[id])
    links.body[id] = links.tether[id] = links.holderBody[id] = NONE
    links.holder[id] = 0
    links.mode[id] = ABSENT
    tables.awake.unmark(id)
    tables.gliding.unmark(id)
    tables.forced.unmark(id)
  }
}
