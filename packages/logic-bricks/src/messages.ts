import { type Entity, entity, event, Name, string, type Values, type World } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import type { KitEvents } from '@murmura/ecs-core/kit'
import { kitOf, type Members } from '@murmura/ecs-core/kit'
import { perWorld } from './per-world.ts'

/** A message, which Message sensors read during the next tick. `to` is a `Name`; without one, everybody gets it. */
export const Message = event('Message', { to: string(), subject: string(), body: string(), from: entity() })

/** The messages of the last tick. It is worked out anew at the start of each tick. */
export class Inbox {
  private rows: Uint32Array = new Uint32Array(0)
  /** The codes of the subjects that each recipient's code has been sent. */
  private readonly subjects = new Map<number, Set<number>>()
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
    this.rows = this.channel.rows()
    if (this.subjects.size > 0) this.subjects.clear()
    for (let index = 0; index < this.rows.length; index++) {
      const row = this.rows[index]
      const subjects = this.subjects.get(to[row]) ?? new Set<number>([0])
      this.subjects.set(to[row], subjects.add(subject[row]))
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
    const { columns, storage, length } = this.channel
    const name = this.nameOf(recipient)
    return [...this.rows]
      .filter(
        (row) => row < length && [0, name].includes(columns.to[row]) && [0, columns.subject[row]].includes(subject),
      )
      .map((row) => storage.read(row) as Values<typeof Message.fields>)
      .sort((left, right) => compareText(left.to, right.to) || compareText(left.subject, right.subject))
  }

  /** Empties it after a restore, whose rows are others. */
  clear(): void {
    this.rows = new Uint32Array(0)
    this.subjects.clear()
  }

  private nameOf(recipient: Entity): number {
    return this.names.has(recipient) ? this.names.columns.all[0].data[recipient] : 0
  }
}

/** A world's inbox. */
export const inboxOf = perWorld('logic inbox', (world) => new Inbox(world))
