import { type Entity, LocalPosition, math, type Query } from '@murmura/ecs-core'
import { lowestId, newPoint } from '@murmura/ecs-core/base'
import { transformsOf } from '@murmura/ecs-core/kit'
import { advance, combine, lengthOf, ORIGIN, quaternion, setRotation } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import { HELD, Link, NONE } from './link.ts'

/** Moves what the solver does not: kinematic bodies by their velocities, and children with their parents. */
export class Followers {
  private readonly children: Query
  private readonly rate = newPoint()
  private readonly place = newPoint()
  private readonly turn = quaternion()
  private readonly step = quaternion()
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    const { world, tables } = bridge
    this.bridge = bridge
    this.children = world.query(Link, LocalPosition)
    world.onRemove(LocalPosition, (id) => {
      if (!tables.link.has(id)) return
      tables.stale.mark(id)
      this.tie(id, 0)
    })
  }

  /** Writes the poses for this step. Returns whether Rapier may need to be told of any. */
  move(dt: number): boolean {
    const { kit, tables, links } = this.bridge
    const { bits } = tables.gliding
    let moved = false
    for (let word = 0; word < kit.words; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1) moved = this.glide(lowestId(word, rest), dt) || moved
    }
    if (this.children.count === 0) return moved
    transformsOf(kit.world).placeAll()
    for (const id of this.children.ids()) {
      if (!tables.link.has(id) || links.body[id] === NONE) continue
      if (tables.body.has(id) && links.mode[id] !== HELD) tables.stale.mark(id)
      let holder = kit.hierarchy.parent(id)
      while (holder !== 0 && this.bridge.bodyHandleOf(holder) === NONE) holder = kit.hierarchy.parent(holder)
      this.tie(id, holder)
    }
    return true
  }

  private glide(id: Entity, dt: number): boolean {
    const { position, rotation, velocity, spin, tables } = this.bridge
    const { rate, place, turn, step } = this
    if (tables.child.has(id)) return false
    const speed = lengthOf(velocity.read(id, rate))
    if (speed > 0) position.write(id, advance(place, position.read(id, place), rate, dt))
    const turning = lengthOf(spin.read(id, rate))
    if (turning > 0) {
      const sine = math.sin((turning * dt) / 2) / turning
      setRotation(step, rate.x * sine, rate.y * sine, rate.z * sine, math.cos((turning * dt) / 2))
      rotation.writeRotation(id, combine(turn, rotation.readRotation(id, turn), step))
    }
    return speed + turning > 0
  }

  /** A joint that holds nothing keeps a child from shoving the parent that it follows. */
  private tie(id: Entity, holder: Entity): void {
    const { bridge } = this
    const { links, kit, rapier } = bridge
    const { world } = bridge.simulation
    const holderBody = bridge.bodyHandleOf(holder)
    if (links.holderBody[id] === holderBody) return
    const isTied = links.tether[id] !== NONE && bridge.bodyOwners.of(links.holderBody[id]) !== 0
    if (isTied) world.removeImpulseJoint(world.getImpulseJoint(links.tether[id]), true)
    links.holder[id] = holder === 0 ? 0 : kit.entities.ref(holder)
    links.holderBody[id] = holderBody
    links.tether[id] = NONE
    if (holder === 0) return
    const loose = rapier.JointData.generic(ORIGIN, ORIGIN, { x: 1, y: 0, z: 0 }, 0 as never)
    const tether = world.createImpulseJoint(loose, bridge.bodyOf(holder), bridge.bodyOf(id), true)
    tether.setContactsEnabled(false)
    links.tether[id] = tether.handle
  }
}
