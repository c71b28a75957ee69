import type { Entity } from '@murmura/ecs-core'
import { lowestId } from '@murmura/ecs-core/base'
import type { Bridge } from './bridge.ts'
import { DYNAMIC } from './link.ts'

/** Copies the poses and velocities of awake bodies from Rapier into the columns. */
export class ReadBack {
  private readonly active: Int32Array
  private readonly values = new Float32Array(4)
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    this.active = bridge.kit.bitset('the bodies that are awake')
  }

  /** Reads those that are awake, and for the last time those that fell asleep in this step. */
  all(): void {
    const { active, values } = this
    const { simulation, tables, kit, links, position, rotation } = this.bridge
    const { raw } = simulation.world.bodies
    const awake = tables.awake.bits
    simulation.world.islands.forEachActiveRigidBodyHandle(this.noteActive)
    for (let word = 0, words = kit.words; word < words; word++) {
      for (let rest = awake[word] | active[word]; rest !== 0; rest &= rest - 1) {
        const id = lowestId(word, rest)
        if (!tables.link.has(id) || links.mode[id] !== DYNAMIC) continue
        raw.rbTranslation(links.body[id], values)
        position.receive(id, values)
        raw.rbRotation(links.body[id], values)
        rotation.receiveRotation(id, values)
        this.velocities(id)
      }
      if (awake[word] !== active[word]) tables.awake.touch()
      awake[word] = active[word]
      active[word] = 0
    }
  }

  velocities(id: Entity): void {
    const { simulation, links, velocity, spin } = this.bridge
    const { raw } = simulation.world.bodies
    raw.rbLinvel(links.body[id], this.values)
    velocity.receive(id, this.values)
    raw.rbAngvel(links.body[id], this.values)
    spin.receive(id, this.values)
  }

  private readonly noteActive = (handle: number): void => {
    const id = this.bridge.bodyOwners.of(handle)
    if (id !== 0 && this.bridge.links.mode[id] === DYNAMIC) this.active[id >>> 5] |= 1 << id
  }
}
