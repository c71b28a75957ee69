import { type Entity, math, Position, type Store } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import type { ArenaList, KitQuery, Members } from '@murmura/ecs-core/kit'
import type { Playfield } from '../playfield.ts'
import type { Actor } from './actor.ts'
import type { Machine } from './machine.ts'
import { type Pattern, type PatternFields, patternsByComponent } from './pattern.ts'
import { applyChanges, isOver, Motion, startThread, Thread } from './thread.ts'

/** The entities that run one pattern. */
interface Group {
  readonly pattern: Pattern
  readonly table: Members
  readonly members: KitQuery
  readonly store: Store<PatternFields>
  /** The columns of `Motion`, in its order. */
  readonly motion: readonly Float64Array[]
  readonly stacks: readonly ArenaList[]
}

/** Runs and moves the entities that hold patterns. */
export class Emitters {
  /** By name, so that the order of first use does not matter. */
  private readonly groups: Group[] = []
  private tablesSeen = 0
  private readonly playfield: Playfield
  private readonly actor: Actor
  private readonly machine: Machine

  constructor(playfield: Playfield, actor: Actor, machine: Machine) {
    this.playfield = playfield
    this.actor = actor
    this.machine = machine
  }

  runFrame(now: number): void {
    this.findGroups()
    for (const group of this.groups) {
      for (const id of group.members.idsInPlace()) {
        try {
          if (group.table.has(id)) this.run(group, id, now)
        } catch (error) {
          this.playfield.kit.fail(error)
        }
      }
    }
  }

  /** Moves every emitter by a part of a frame. */
  move(part: number): void {
    const { x, y } = this.playfield
    this.findGroups()
    for (const { pattern, members, store } of this.groups) {
      if (!pattern.movesEmitter) continue
      const { direction, speed, extraX, extraY, restX, restY, vanished } = store
      const reach = pattern.scale * part
      for (const id of members.idsInPlace()) {
        if (vanished[id] === 1) continue
        const toX = x[id] + restX[id] + (math.sinDegrees(direction[id]) * speed[id] + extraX[id]) * reach
        const toY =
          y[id] + restY[id] + (math.cosDegrees(direction[id]) * speed[id] - extraY[id]) * reach * this.actor.up
        x[id] = toX
        y[id] = toY
        restX[id] = toX - x[id]
        restY[id] = toY - y[id]
      }
    }
  }

  private run(group: Group, id: Entity, now: number): void {
    const { pattern, store, motion, stacks } = group
    const { actor, playfield } = this
    const { starts } = pattern.program
    const first = id * starts.length * Thread.length
    if (store.vanished[id] === 1) return
    if (store.layout[id] !== pattern.layout) this.startOver(group, id)
    actor.entity = id
    actor.x = playfield.x[id] + store.restX[id]
    actor.y = playfield.y[id] + store.restY[id]
    actor.rank = store.rank[id]
    actor.target = store.target[id]
    actor.team = store.team[id] || playfield.teamOf(id)
    actor.vanished = false
    actor.records = store.threads
    let allOver = true
    for (let slot = 0; slot < Motion.length; slot++) actor.motion[slot] = motion[slot][id]
    for (let index = 0; index < starts.length; index++) {
      actor.thread = first + index * Thread.length
      applyChanges(store.threads, actor.thread, now, actor.motion)
      this.machine.run(pattern, stacks[index], id, now)
      allOver &&= isOver(store.threads, actor.thread)
    }
    for (let slot = 0; slot < Motion.length; slot++) motion[slot][id] = actor.motion[slot]
    if (!allOver && !actor.vanished) return
    if (pattern.atEnd === 'despawn') playfield.kit.world.despawn(id)
    else if (pattern.atEnd === 'stay') store.vanished[id] = Number(actor.vanished)
    else this.startOver(group, id)
  }

  private startOver({ pattern, store, stacks }: Group, id: Entity): void {
    const { starts } = pattern.program
    store.layout[id] = pattern.layout
    for (let index = 0; index < starts.length; index++) {
      startThread(store.threads, (id * starts.length + index) * Thread.length, starts[index], 0)
      stacks[index].setLength(id, 0)
    }
  }

  private findGroups(): void {
    const { kit } = this.playfield
    while (this.tablesSeen < kit.components.length) {
      const table = kit.components[this.tablesSeen++]
      const pattern = patternsByComponent.get(table.component)
      if (pattern === undefined) continue
      const store = table.columns.store as Group['store']
      const motion = [store.direction, store.speed, store.extraX, store.extraY]
      this.groups.push({
        pattern,
        table,
        store,
        motion,
        members: kit.query(table.component, Position),
        stacks: table.columns.lists,
      })
      this.groups.sort((left, right) => compareText(left.table.key, right.table.key))
    }
  }
}
