import { type Entity, entity, event, Name, string, type Values, type World } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import type { KitEvents } from '@murmura/ecs-core/kit'
import { kitOf, type Members } from '@murmura/ecs-core/kit'
import { perWorld } from './per-world.ts'

/** A message, which Message sensors read during the next tick. `to` is a `Name`; without one, everybody gets it. */
export const Message = event('Message', { to: string(), subject: string(), body: string(), from: entity() })

const NO_ROWS: readonly number[] = []

/** The messages of the last tick. It is worked out anew at the start of each tick. */
export class Inbox {
  /** The rows by the code of their recipient, then of their subject. Subject 0 has them all. */
  private readonly subjects = new Map<number, Map<number, number[]>>()
  private readonly channel: KitEvents<typeof Message.fields>
  private readonly names: Members

  constructor(world: World) {
    this.channel = kitOf(world).events(Message)
    this.names = kitOf(world).members(Name)
  }

  /** Whether any message has a recipient, so that entities may differ in what they get. */
  get isPersonal(): boolean {
    return this.subjects.size > (this.subjects.has(0) ? 1 : 0)
  }

  deliver(): void {
    const { to, subject } = this.channel.columns
    const rows = this.channel.rows()
    this.clear()
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index]
      this.file(row, to[row], 0)
      if (subject[row] !== 0) this.file(row, to[row], subject[row])
    }
  }

  /** Whether everybody got a message with a subject's code. Code 0 matches any subject. */
  hasBroadcast(subject: number): boolean {
    return this.subjects.get(0)?.has(subject) === true
  }

  /** Whether an entity got such a message by its name. */
  hasAddressed(recipient: Entity, subject: number): boolean {
    return this.subjects.get(this.nameOf(recipient))?.has(subject) === true
  }

  /** An entity's messages: broadcasts first, each group by subject and then in the order of sending. */
  list(recipient: Entity, subject: number): Values<typeof Message.fields>[] {
    const { storage, length } = this.channel
    const name = this.nameOf(recipient)
    const sentTo = (to: number): readonly number[] => this.subjects.get(to)?.get(subject) ?? NO_ROWS
    return [...sentTo(0), ...(name === 0 ? NO_ROWS : sentTo(name))]
      .filter((row) => row < length)
      .map((row) => storage.read(row) as Values<typeof Message.fields>)
      .sort((left, right) => compareText(left.to, right.to) || compareText(left.subject, right.subject))
  }

  /** Empties it after a restore, whose rows are others. */
  clear(): void {
    if (this.subjects.size > 0) this.subjects.clear()
  }

  private file(row: number, to: number, subject: number): void {
    const bySubject = this.subjects.get(to) ?? new Map<number, number[]>()
    const rows = bySubject.get(subject) ?? []
    rows.push(row)
    this.subjects.set(to, bySubject.set(subject, rows))
  }

  private nameOf(recipient: Entity): number {
    return this.names.has(recipient) ? this.names.columns.all[0].data[recipient] : 0
  }
}

/** A world's inbox. */
export const inboxOf = perWorld('logic inbox', (world) => new Inbox(world))
