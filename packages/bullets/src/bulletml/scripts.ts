import type { Entity, Store } from '@murmura/ecs-core'
import type { ArenaList, Lister, Members } from '@murmura/ecs-core/kit'
import flightKernel, { type Exports as DueKernel } from '../generated/flight.generated.ts'
import type { Playfield } from '../playfield.ts'
import type { Actor } from './actor.ts'
import { Script } from './components.ts'
import type { Flights } from './flights.ts'
import type { Machine } from './machine.ts'
import { type Pattern, patternsByComponent } from './pattern.ts'
import { NONE } from './program.ts'
import { applyChanges, Change, changeAt, Motion, Thread } from './thread.ts'

const LAST_FRAME = 0x7fff_ffff

/** Runs bullets' threads, each only in the frames in which a wait or a change of its own ends. */
export class Scripts {
  private readonly members: Members
  private readonly store: Store<typeof Script.fields>
  private readonly due: Int32Array
  private readonly list: Lister
  private readonly kernel: DueKernel
  private readonly slopes = new Float64Array(Motion.length)
  private readonly patternsByCode: (Pattern | undefined)[] = []
  private readonly playfield: Playfield
  private readonly actor: Actor
  private readonly machine: Machine
  private readonly flights: Flights

  constructor(playfield: Playfield, actor: Actor, machine: Machine, flights: Flights) {
    const { kit } = playfield
    const { memory } = kit
    this.playfield = playfield
    this.actor = actor
    this.machine = machine
    this.flights = flights
    this.members = kit.members(Script)
    this.store = playfield.world.store(Script)
    this.due = kit.bitset('BulletML threads to run')
    this.list = kit.lister()
    this.kernel = memory.kernel(flightKernel)
  }

  runFrame(now: number): void {
    const { members, due } = this
    const { words } = this.playfield.kit
    this.kernel.findDue(
      this.flights.members.bits.byteOffset,
      members.bits.byteOffset,
      this.store.wake.byteOffset,
      now,
      words,
      due.byteOffset,
    )
    const { kit } = this.playfield
    for (const id of this.list.listIds(due)) {
      try {
        if (members.has(id)) this.run(id, now)
      } catch (error) {
        kit.fail(error)
      }
    }
  }

  private run(id: Entity, now: number): void {
    const { actor, store, playfield } = this
    const { motion } = actor
    const code = store.pattern[id]
    this.patternsByCode[code] ??= patternsByComponent.get(playfield.kit.definitions[code] as object)
    const pattern = this.patternsByCode[code]
    // A migration has removed or rewritten the pattern.
    if (pattern?.layout !== store.layout[id]) {
      this.flights.coast(id)
      playfield.kit.remove(id, this.members)
      return
    }
    actor.entity = id
    actor.x = playfield.x[id] + this.flights.store.restX[id]
    actor.y = playfield.y[id] + this.flights.store.restY[id]
    actor.rank = store.rank[id]
    actor.target = store.target[id]
    actor.team = playfield.teamOf(id)
    actor.vanished = false
    actor.records = store.thread
    actor.thread = id * Thread.length
    for (let slot = 0; slot < Motion.length; slot++) motion[slot] = store.motion[id * Motion.length + slot]
    applyChanges(actor.records, actor.thread, now, motion)
    const lags =
      actor.records[actor.thread + Thread.clock] < now && actor.records[actor.thread + Thread.address] !== NONE
    this.machine.run(pattern, store.stack as ArenaList, id, now)
    for (let slot = 0; slot < Motion.length; slot++) store.motion[id * Motion.length + slot] = motion[slot]
    if (actor.vanished) playfield.kit.world.despawn(id)
    else this.sleep(id, now, pattern, lags)
  }

  /**
   * Hands a bullet to the kernel until its thread next has something to do. A change that a lagging clock began jumps
   * ahead in the next frame, so such a bullet flies straight for one.
   */
  private sleep(id: Entity, now: number, { scale }: Pattern, lagged: boolean): void {
    const { records, thread, motion } = this.actor
    const { slopes } = this
    let wake = records[thread + Thread.address] === NONE ? Infinity : records[thread + Thread.clock]
    let changing = false
    for (let slot = 0; slot < Motion.length; slot++) {
      const change = changeAt(thread, slot)
      const start = records[change + Change.start]
      const end = records[change + Change.end]
      slopes[slot] = end > start ? (records[change + Change.to] - records[change + Change.from]) / (end - start) : 0
      if (end < wake) wake = end
      if (slopes[slot] !== 0) changing = true
    }
    if (changing && lagged) wake = now
    if (changing && wake > now + 1) this.flights.steer(id, motion, slopes, now, scale)
    else this.flights.straighten(id, motion, scale)
    if (wake === Infinity) this.playfield.kit.remove(id, this.members)
    else this.store.wake[id] = Math.max(now + 1, Math.min(wake, LAST_FRAME))
  }
}
