import type { Entity } from '@murmura/ecs-core'
import { lowestId } from '@murmura/ecs-core/base'
import type { ArenaList } from '@murmura/ecs-core/kit'
import { type Hop, hopsOf } from './hops.ts'
import type { MachineRun } from './machine-run.ts'
import { BUFFERED, type Mailbox } from './mailbox.ts'
import { Marks } from './marks.ts'
import type { Records } from './records.ts'

/** Hands each entity the events that were queued when the update began: the buffered one, the first, then the rest. */
export class Delivery {
  private readonly records: Records
  private readonly mailbox: Mailbox
  /** The mailbox's two sets as the update began, without those whose machine has been stopped since. */
  private readonly dueFirst: Marks
  private readonly due: Marks
  /** For those in `due`, pairs of the entity and the length that its later events had. */
  private readonly backlog: number[] = []
  private readonly hops: readonly (Hop | undefined)[]
  private backlogEnd = 0

  constructor(records: Records) {
    this.records = records
    this.mailbox = records.mailbox
    this.hops = hopsOf(records.configuration)
    this.dueFirst = new Marks(records.configuration.kit)
    this.due = new Marks(records.configuration.kit)
  }

  /** Draws the line between the events of this update and those of the next. */
  collect(): void {
    const { mailbox, due, backlog } = this
    this.dueFirst.takeFrom(mailbox.waiting)
    due.takeFrom(mailbox.backlogged)
    this.backlogEnd = 0
    const words = due.touched ? this.records.configuration.kit.words : 0
    for (let word = 0; word < words; word++) {
      for (let rest = due.bits[word]; rest !== 0; rest &= rest - 1) {
        const entity = lowestId(word, rest)
        backlog[this.backlogEnd++] = entity
        backlog[this.backlogEnd++] = mailbox.later.lengths[entity]
      }
    }
  }

  deliver(run: MachineRun): void {
    const { backlog, backlogEnd, due } = this
    const { buffered } = this.mailbox
    for (let at = 0; buffered !== undefined && at < backlogEnd; at += 2) {
      if (due.has(backlog[at]) && buffered.lengths[backlog[at]] > 0) this.offerBuffered(run, backlog[at], buffered)
    }
    const words = this.dueFirst.touched ? this.records.configuration.kit.words : 0
    for (let word = 0; word < words; word++) this.deliverFirst(run, word)
    for (let at = 0; at < backlogEnd; at += 2) this.deliverLater(run, backlog[at], backlog[at + 1])
  }

  /** Drops the events of an entity whose machine has stopped. */
  forget(entity: Entity): void {
    this.mailbox.waiting.delete(entity)
    this.mailbox.backlogged.delete(entity)
    this.dueFirst.delete(entity)
    this.due.delete(entity)
  }

  private deliverFirst(run: MachineRun, word: number): void {
    const { hops, dueFirst } = this
    const { bits } = dueFirst
    const { first } = this.mailbox
    const { kit, chart, deepest, table } = this.records.configuration
    const { tick } = kit.clock
    const leaves = deepest[0]
    const stateCount = chart.states.length
    const usesTags = chart.storage === 'tags'
    // A mark is only a hint: one may be left by mail to an entity whose machine had stopped, or never started.
    for (let rest = bits[word] & table.bits[word]; rest !== 0; rest &= (rest - 1) & bits[word]) {
      const entity = lowestId(word, rest)
      const trigger = first[entity]
      if (trigger === 0) continue
      const hop = hops[trigger * stateCount + leaves[entity]]
      first[entity] = 0
      if (hop !== undefined && !(usesTags && (hop.isHeard || kit.isMirrored))) {
        hop.take(run, entity, tick)
        continue
      }
      run.begin(entity)
      run.deliver(this.records.eventOf(trigger))
    }
  }

  private offerBuffered(run: MachineRun, entity: Entity, buffered: ArenaList<Float64Array>): void {
    if (this.records.configuration.kit.clock.tick > buffered.at(entity, BUFFERED.lastTick)) {
      buffered.setLength(entity, 0)
      return
    }
    const event = this.records.eventOf(buffered.at(entity, BUFFERED.trigger))
    for (let at = 0; at < event.fieldNames.length; at++) run.numbers[at] = buffered.at(entity, BUFFERED.payload + at)
    this.mailbox.backlogged.add(entity)
    run.begin(entity)
    run.redeliver(event)
  }

  private deliverLater(run: MachineRun, entity: Entity, length: number): void {
    const { later } = this.mailbox
    let read = 0
    try {
      while (read < length && this.due.has(entity)) {
        const event = this.records.eventOf(later.at(entity, read++))
        for (let at = 0; at < event.fieldNames.length; at++) run.numbers[at] = later.at(entity, read++)
        run.begin(entity)
        run.deliver(event)
      }
    } finally {
      if (this.due.has(entity)) later.remove(entity, 0, read)
    }
  }
}
