import type { Entity, Store } from '@murmura/ecs-core'
import { grown } from '@murmura/ecs-core/base'
import type { ArenaList, Members } from '@murmura/ecs-core/kit'
import type { BulletKind } from '../firing/pattern.ts'
import type { Playfield } from '../playfield.ts'
import type { Actor } from './actor.ts'
import { Script } from './components.ts'
import type { Flights } from './flights.ts'
import type { Pattern } from './pattern.ts'
import { NONE } from './program.ts'
import { Motion, startThread, Thread } from './thread.ts'

/** Where each number of a shot is in the queue. Only `$1` to `$9` can be read, so no more parameters are kept. */
const Shot = {
  x: 0,
  y: 1,
  depth: 2,
  direction: 3,
  speed: 4,
  team: 5,
  owner: 6,
  rank: 7,
  target: 8,
  address: 9,
  parameterCount: 10,
  parameters: 11,
  length: 20,
}

/** The bullets that a frame has fired. They are spawned once it has moved the others, and never outlast a tick. */
export class Shots {
  private numbers = new Float64Array(Shot.length * 64)
  private readonly patterns: Pattern[] = []
  private readonly kinds: BulletKind[] = []
  private count = 0
  private readonly motion = new Float64Array(Motion.length)
  private readonly scripted: Members
  private readonly scripts: Store<typeof Script.fields>
  private readonly playfield: Playfield
  private readonly actor: Actor
  private readonly flights: Flights

  constructor(playfield: Playfield, actor: Actor, flights: Flights) {
    this.playfield = playfield
    this.actor = actor
    this.flights = flights
    this.scripted = playfield.kit.members(Script)
    this.scripts = playfield.world.store(Script)
  }

  clear(): void {
    this.count = 0
  }

  /** Queues the actor's shot in hand, with its parameters from `stack`. Returns false if no world could hold so many. */
  add(
    pattern: Pattern,
    kind: BulletKind,
    address: number,
    stack: Float64Array,
    parameters: number,
    count: number,
  ): boolean {
    const { actor, playfield } = this
    if (this.count >= Math.max(65_536, playfield.kit.world.capacity)) return false
    const at = this.count * Shot.length
    if (at === this.numbers.length) this.numbers = grown(this.numbers)
    const { numbers } = this
    const kept = Math.min(count, Shot.length - Shot.parameters)
    this.patterns[this.count] = pattern
    this.kinds[this.count++] = kind
    numbers[at + Shot.x] = actor.x
    numbers[at + Shot.y] = actor.y
    numbers[at + Shot.depth] = playfield.depth[actor.entity]
    numbers[at + Shot.direction] = actor.records[actor.thread + Thread.shotDirection]
    numbers[at + Shot.speed] = actor.records[actor.thread + Thread.shotSpeed]
    numbers[at + Shot.team] = actor.team
    numbers[at + Shot.owner] = playfield.ownerOf(actor.entity)
    numbers[at + Shot.rank] = actor.rank
    numbers[at + Shot.target] = actor.target
    numbers[at + Shot.address] = address
    numbers[at + Shot.parameterCount] = kept
    for (let index = 0; index < kept; index++) numbers[at + Shot.parameters + index] = stack[parameters + index]
    return true
  }

  /** Spawns the queue. A bullet first moves in the next frame, so it starts back by the part of this one that is `left`. */
  flush(left: number): void {
    const { count } = this
    let index = 0
    const launch = (id: Entity): void => this.launch(id, this.patterns[index], index * Shot.length, left)
    this.count = 0
    const { kit } = this.playfield
    for (; index < count; index++) {
      try {
        kit.spawn(this.kinds[index], this.kinds[index].pool, launch)
      } catch (error) {
        kit.fail(error)
      }
    }
  }

  private launch(id: Entity, pattern: Pattern, at: number, left: number): void {
    const { playfield, flights, numbers, motion } = this
    const { stepX, stepY, restX, restY } = flights.store
    motion[Motion.direction] = numbers[at + Shot.direction]
    motion[Motion.speed] = numbers[at + Shot.speed]
    playfield.kit.add(id, flights.members)
    flights.straighten(id, motion, pattern.scale)
    const x = numbers[at + Shot.x] - stepX[id] * left
    const y = numbers[at + Shot.y] - stepY[id] * left
    playfield.x[id] = x
    playfield.y[id] = y
    playfield.depth[id] = numbers[at + Shot.depth]
    restX[id] = x - playfield.x[id]
    restY[id] = y - playfield.y[id]
    playfield.startSweepHere(id)
    playfield.tables.launched.mark(id)
    playfield.bullets.owner[id] = numbers[at + Shot.owner]
    if (numbers[at + Shot.team] !== 0) playfield.bullets.team[id] = numbers[at + Shot.team]
    if (numbers[at + Shot.address] !== NONE) this.giveScript(id, pattern, at)
  }

  private giveScript(id: Entity, pattern: Pattern, at: number): void {
    const { scripts, numbers } = this
    const { kit } = this.playfield
    const stack = scripts.stack as ArenaList
    const count = numbers[at + Shot.parameterCount] | 0
    kit.add(id, this.scripted)
    scripts.pattern[id] = kit.codeOf(pattern.component)
    scripts.layout[id] = pattern.layout
    scripts.rank[id] = numbers[at + Shot.rank]
    scripts.target[id] = numbers[at + Shot.target]
    for (let slot = 0; slot < Motion.length; slot++) scripts.motion[id * Motion.length + slot] = this.motion[slot]
    startThread(scripts.thread, id * Thread.length, numbers[at + Shot.address] | 0, count)
    stack.setLength(id, count)
    for (let index = 0; index < count; index++)
      stack.items[stack.start(id) + index] = numbers[at + Shot.parameters + index]
  }
}
