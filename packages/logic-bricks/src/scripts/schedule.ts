import type { Entity, World } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import { type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import { LogicSuspended } from '../engine/roster.ts'
import { perWorld } from '../per-world.ts'

/** One script component in one world. */
export interface Runnable {
  readonly table: Members
  /** For each entity, how many of its scripts were attached before this one. */
  readonly rank: Uint32Array
  run(entity: Entity): void
}

interface Turn {
  readonly script: Runnable
  readonly entity: Entity
  readonly generation: number
  depth: number
}

/** The order of a world's script components: deeper entities first, then older ones, then as attached. */
class ScriptSchedule {
  private readonly scripts: Runnable[] = []
  private turns: Turn[] = []
  private isStale = false
  private readonly kit: Kit

  constructor(world: World) {
    this.kit = kitOf(world)
    this.kit.onRebuild(() => {
      this.isStale = true
    })
  }

  install(script: Runnable): void {
    const { world } = this.kit
    this.scripts.push(script)
    world.onAdd(script.table.component, (entity) => {
      const attached = this.scripts.filter(({ table }) => table.has(entity))
      script.rank[entity] = 1 + Math.max(...attached.map(({ rank }) => rank[entity]))
      this.isStale = true
    })
    this.kit.onDrop(script.table.component, () => {
      this.isStale = true
    })
  }

  run(): void {
    if (this.scripts.length === 0) return
    const { kit } = this
    const { entities } = kit
    const suspended = kit.members(LogicSuspended)
    this.order()
    for (const { script, entity, generation } of this.turns) {
      if (entities.generations[entity] !== generation || !script.table.has(entity) || suspended.has(entity)) continue
      try {
        script.run(entity)
      } catch (error) {
        kit.fail(error)
      }
    }
  }

  private order(): void {
    const { kit } = this
    const { hierarchy, entities } = kit
    let isSorted = !this.isStale
    if (this.isStale) {
      this.turns = this.scripts.flatMap((script) =>
        Array.from(kit.query(script.table.component).ids(), (entity) => ({
          script,
          entity,
          generation: entities.generations[entity],
          depth: 0,
        })),
      )
    }
    this.isStale = false
    for (const turn of this.turns) {
      let depth = 0
      for (let above = hierarchy.parent(turn.entity); above !== 0; above = hierarchy.parent(above)) depth++
      isSorted &&= depth === turn.depth
      turn.depth = depth
    }
    if (isSorted) return
    this.turns.sort(
      (left, right) =>
        right.depth - left.depth ||
        left.generation - right.generation ||
        left.script.rank[left.entity] - right.script.rank[right.entity] ||
        compareText(left.script.table.key, right.script.table.key),
    )
  }
}

/** A world's script components. */
export const scriptsOf = perWorld('script components', (world) => new ScriptSchedule(world))
