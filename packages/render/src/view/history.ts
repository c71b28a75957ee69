import { type AnyComponent, type Entity, Teleported } from '@murmura/ecs-core'
import type { Kit, KitQuery } from '@murmura/ecs-core/kit'
import instancesKernel from '../generated/instances.generated.ts'

/** A component's float columns as they were before the last tick, to draw between the two. */
export class History {
  readonly current: readonly Float32Array[]
  readonly previous: readonly Float32Array[]
  readonly members: KitQuery
  /** Who had the component before the last tick. */
  private readonly had: Int32Array
  private readonly jumped: Int32Array
  private readonly teleported: KitQuery
  private readonly kit: Kit
  private lastGeneration = 0

  constructor(kit: Kit, component: AnyComponent) {
    const { memory, world } = kit
    const purpose = `the previous ${component.name}`
    this.kit = kit
    this.current = Object.values(world.store(component)) as Float32Array[]
    this.previous = this.current.map(() => memory.allocate(Float32Array, kit.rows, purpose))
    this.members = kit.query(component)
    this.teleported = kit.query(Teleported)
    this.had = kit.bitset(purpose)
    this.jumped = kit.bitset(purpose)
  }

  /** Call before each tick. */
  remember(): void {
    const { kit } = this
    const { memory, entities } = kit
    memory.bits.copy(this.had.byteOffset, this.members.bits().byteOffset, kit.words * 4)
    this.lastGeneration = entities.lastGeneration
    const ranges = this.members.rangesInPlace()
    if (ranges.length === 0) return
    const skipped = ranges[0] * 4
    const bytes = ranges[ranges.length - 1] * 4 - skipped
    this.current.forEach((column, index) => {
      memory.bits.copy(this.previous[index].byteOffset + skipped, column.byteOffset + skipped, bytes)
    })
  }

  /** Call after a restore, when nothing continues from before. */
  forget(): void {
    this.had.fill(0, 0, this.kit.words)
  }

  /** The columns that a member has come from, also before `settle`. */
  previousOf(entity: Entity): readonly Float32Array[] {
    const { entities } = this.kit
    const age = (entities.generations[entity] - this.lastGeneration - 1) >>> 0
    const isNewborn = age < (entities.lastGeneration - this.lastGeneration) >>> 0
    const continues = (this.had[entity >> 5] >>> entity) & 1 && !isNewborn && !this.teleported.has(entity)
    return continues ? this.previous : this.current
  }

  /** Makes previous equal current for whoever is new, has a reused id or has teleported, so that nothing smears. */
  settle(): void {
    const { kit } = this
    const { memory, entities } = kit
    const { words } = kit
    const kernel = memory.kernel(instancesKernel)
    const jumped = this.jumped.byteOffset
    const births = entities.lastGeneration - this.lastGeneration
    if (births !== 0)
      kernel.dropNewborn(this.had.byteOffset, words, entities.generations.byteOffset, this.lastGeneration, births)
    memory.bits.andNot(jumped, this.had.byteOffset, this.teleported.bits().byteOffset, words)
    memory.bits.andNot(jumped, this.members.bits().byteOffset, jumped, words)
    this.current.forEach((column, index) => {
      kernel.copyRows(jumped, words, column.byteOffset, this.previous[index].byteOffset)
    })
  }
}
