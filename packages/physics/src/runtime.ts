import { type Entity, Raycaster, type RayHit, StaticGeometry, type Step, type Vector } from '@murmura/ecs-core'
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
import { Physics, Touching } from './service.ts'
import { staticGeometry } from './static-geometry.ts'
import { type Quaternion, quaternion, readRotation, readVector } from './vectors.ts'

/** Makes the parts of physics for one world and provides its services. Returns the step, which runs the parts in order. */
export function assemble(bridge: Bridge): Step {
  const { world, kit, tables } = bridge
  const checks = new Checks(bridge)
  const trail = new RayTrail(bridge)
  const contacts = new Contacts(bridge)
  const crossings = new Crossings(bridge, contacts)
  const bodies = new Bodies(bridge, checks, new Colliders(bridge, contacts))
  const followers = new Followers(bridge)
  const joints = new Joints(bridge)
  const characters = new Characters(bridge, checks)
  const readBack = new ReadBack(bridge)
  const forces = new Forces(bridge, bodies, readBack)
  const queries = new Queries(bridge, trail)

  function teleport(id: Entity, position: Partial<Vector>, rotation?: Quaternion): void {
    forces.checkMember('physics.teleport', id)
    const place = `physics.teleport of ${kit.label(id)}`
    const to = readVector(`${place}: the position`, position, newPoint())
    if (rotation !== undefined)
      bridge.rotation.writeRotation(id, readRotation(`${place}: the rotation`, rotation, quaternion()))
    bridge.position.write(id, to)
    kit.add(id, tables.teleported)
    bodies.jump(id)
  }

  world.debugLayers.push(colliderLayer(bridge), trail)
  world.provide(Physics, {
    layers: bridge.layers.names,
    get gravity(): Vector {
      return { ...bridge.gravity }
    },
    setGravity: forces.setGravity.bind(forces),
    applyForce: forces.force.bind(forces),
    applyTorque: forces.torque.bind(forces),
    applyImpulse: forces.impulse.bind(forces),
    applyAngularImpulse: forces.angularImpulse.bind(forces),
    teleport,
    mass: forces.mass.bind(forces),
    inertia: forces.inertia.bind(forces),
    touching: (id): Entity[] => {
      kit.entities.checkAlive('physics.touching', id)
      return tables.link.has(id) ? contacts.touching(id) : []
    },
    raycast: (ray, filter): RayHit | undefined => {
      const hit = emptyHit()
      return queries.ray('physics.raycast', ray, hit, filter) ? hit : undefined
    },
    raycastAll: queries.rayAll.bind(queries),
    raycastMany: queries.rayBatch.bind(queries),
    shapeCast: queries.sweep.bind(queries),
    overlap: queries.overlap.bind(queries),
  })
  world.provide(Touching, (id, found) => (tables.link.has(id) ? contacts.list(id, found) : 0))
  world.provide(Raycaster, {
    cast: (ray, hit, filter): boolean => queries.ray('Raycaster.cast', ray, hit, filter),
    push: (id, impulse, at): void => {
      if (tables.body.has(id)) forces.impulse(id, impulse, { at })
    },
  })
  world.provide(StaticGeometry, staticGeometry(bridge))

  return ({ dt }) => {
    bodies.syncAll()
    joints.sync()
    if (followers.move(dt)) bodies.syncMoves()
    characters.move(dt)
    crossings.begin()
    bridge.simulation.step(bridge.gravity)
    bridge.fresh.clear()
    forces.clear()
    readBack.all()
    crossings.end()
    contacts.collect()
  }
}
