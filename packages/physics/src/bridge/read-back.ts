import type { Entity, Query } from '@murmura/ecs-core'
import { lowestId } from '@murmura/ecs-core/base'
import { Awake, Body } from '../components.ts'
import { BoxedHandles } from './boxed-handles.ts'
import type { Bridge } from './bridge.ts'
import { DYNAMIC } from './link.ts'

/** Asking a body whether it sleeps costs about this share of hearing from Rapier that it is awake, and makes no garbage. */
const WORTH_ASKING_ALL = 1 / 8

/** Copies the poses and velocities of awake bodies from Rapier into the columns. */
export class ReadBack {
  private readonly active: Int32Array
  private readonly values = new Float32Array(4)
  private readonly handles: BoxedHandles
  private readonly bodies: Query
  private readonly awake: Query
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    this.handles = new BoxedHandles(bridge.links.body)
    this.bodies = bridge.world.query(Body)
    this.awake = bridge.world.query(Awake)
    this.active = bridge.kit.bitset('the bodies that are awake')
  }

  /** Reads those that are awake, and for the last time those that fell asleep in this step. */
  all(): void {
    const { active, values } = this
    const { simulation, tables, kit, links, position, rotation } = this.bridge
    const { raw } = simulation.world.bodies
    const awake = tables.awake.bits
    if (this.awake.count > this.bodies.count * WORTH_ASKING_ALL) this.askAll()
    else simulation.world.islands.forEachActiveRigidBodyHandle(this.noteActive)
    for (let word = 0, words = kit.words; word < words; word++) {
      for (let rest = awake[word] | active[word]; rest !== 0; rest &= rest - 1) {
        const id = lowestId(word, rest)
        if (!tables.link.has(id) || links.mode[id] !== DYNAMIC) continue
        const handle = this.handles.of(id)
        raw.rbTranslation(handle, values)
        position.receive(id, values)
        raw.rbRotation(handle, values)
        rotation.receiveRotation(id, values)
        this.velocities(id)
      }
      if (awake[word] !== active[word]) tables.awake.touch()
      awake[word] = active[word]
      active[word] = 0
    }
  }

  velocities(id: Entity): void {
    const { simulation, velocity, spin } = this.bridge
    const { raw } = simulation.world.bodies
    const handle = this.handles.of(id)
    raw.rbLinvel(handle, this.values)
    velocity.receive(id, this.values)
    raw.rbAngvel(handle, this.values)
    spin.receive(id, this.values)
  }

  private askAll(): void {
    const { simulation, tables, links } = this.bridge
    const { raw } = simulation.world.bodies
    const ids = this.bodies.ids()
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]
      if (tables.link.has(id) && links.mode[id] === DYNAMIC && !raw.rbIsSleeping(this.handles.of(id)))
        this.active[id >>> 5] |= 1 << id
    }
  }

  private readonly noteActive = (handle: number): void => {
    const id = this.bridge.bodyOwners.of(handle)
    if (id !== 0 && this.bridge.links.mode[id] === DYNAMIC) this.active[id >>> 5] |= 1 << id
  }
}
