import type { Entity, Ray, Raycaster, RayFilter, RayHit, Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import { Bodies } from './bridge/bodies.ts'
import type { Bridge } from './bridge/bridge.ts'
import { Checks } from './bridge/checks.ts'
import { Colliders } from './bridge/colliders.ts'
import { Contacts } from './bridge/contacts.ts'
import { Crossings } from './bridge/crossings.ts'
import { Followers } from './bridge/followers.ts'
import { Joints } from './bridge/joints.ts'
import { ReadBack } from './bridge/read-back.ts'
import { Characters } from './character/characters.ts'
import { colliderLayer, RayTrail } from './debug-layers.ts'
import { Forces } from './forces.ts'
import { emptyHit } from './queries/probe.ts'
import { Queries } from './queries/queries.ts'
import type { Physics } from './service.ts'
import { type Quaternion, quaternion, readRotation, readVector } from './vectors.ts'

/** The parts of physics in one world, and the order in which they run. */
export class Runtime {
  private readonly bridge: Bridge
  private readonly contacts: Contacts
  private readonly crossings: Crossings
  private readonly bodies: Bodies
  private readonly followers: Followers
  private readonly joints: Joints
  private readonly characters: Characters
  private readonly readBack: ReadBack
  private readonly forces: Forces
  private readonly queries: Queries

  constructor(bridge: Bridge) {
    const checks = new Checks(bridge)
    const trail = new RayTrail(bridge)
    this.bridge = bridge
    this.contacts = new Contacts(bridge)
    this.crossings = new Crossings(bridge, this.contacts)
    this.bodies = new Bodies(bridge, checks, new Colliders(bridge, this.contacts))
    this.followers = new Followers(bridge)
    this.joints = new Joints(bridge)
    this.characters = new Characters(bridge, checks)
    this.readBack = new ReadBack(bridge)
    this.forces = new Forces(bridge, this.bodies, this.readBack)
    this.queries = new Queries(bridge, trail)
    bridge.world.debugLayers.push(colliderLayer(bridge), trail)
  }

  step(dt: number): void {
    const { bridge } = this
    this.bodies.syncAll()
    this.joints.sync()
    if (this.followers.move(dt)) this.bodies.syncMoves()
    this.characters.move(dt)
    this.crossings.begin()
    bridge.simulation.step(bridge.gravity)
    bridge.fresh.clear()
    this.forces.clear()
    this.readBack.all()
    this.crossings.end()
    this.contacts.collect()
  }

  api(): Physics {
    const { bridge, forces, queries } = this
    return {
      layers: bridge.layers.names,
      get gravity(): Vector {
        return { ...bridge.gravity }
      },
      setGravity: forces.setGravity.bind(forces),
      applyForce: forces.force.bind(forces),
      applyTorque: forces.torque.bind(forces),
      applyImpulse: forces.impulse.bind(forces),
      applyAngularImpulse: forces.angularImpulse.bind(forces),
      teleport: this.teleport.bind(this),
      mass: forces.mass.bind(forces),
      inertia: forces.inertia.bind(forces),
      touching: (id): Entity[] => {
        bridge.kit.entities.checkAlive('physics.touching', id)
        return bridge.tables.link.has(id) ? this.contacts.touching(id) : []
      },
      raycast: (ray, filter): RayHit | undefined => {
        const hit = emptyHit()
        return queries.ray('physics.raycast', ray, hit, filter) ? hit : undefined
      },
      raycastAll: queries.rayAll.bind(queries),
      raycastMany: queries.rayBatch.bind(queries),
      shapeCast: queries.sweep.bind(queries),
      overlap: queries.overlap.bind(queries),
    }
  }

  touching(id: Entity, found: Entity[]): number {
    return this.bridge.tables.link.has(id) ? this.contacts.list(id, found) : 0
  }

  raycaster(): Raycaster {
    const { bridge, forces, queries } = this
    return {
      cast: (ray: Ray, hit: RayHit, filter?: RayFilter): boolean => queries.ray('Raycaster.cast', ray, hit, filter),
      push: (id: Entity, impulse: Vector, at: Vector): void => {
        if (bridge.tables.body.has(id)) forces.impulse(id, impulse, { at })
      },
    }
  }

  private teleport(id: Entity, position: Partial<Vector>, rotation?: Quaternion): void {
    const { bridge } = this
    this.forces.checkMember('physics.teleport', id)
    const place = `physics.teleport of ${bridge.kit.label(id)}`
    const to = readVector(`${place}: the position`, position, newPoint())
    if (rotation !== undefined)
      bridge.rotation.writeRotation(id, readRotation(`${place}: the rotation`, rotation, quaternion()))
    bridge.position.write(id, to)
    bridge.kit.add(id, bridge.tables.teleported)
    this.bodies.jump(id)
  }
}
