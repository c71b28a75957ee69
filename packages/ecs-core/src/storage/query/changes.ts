import type { Entity } from '../../api/definition.ts'
import { getOrMake } from '../../base/containers.ts'
import { IdList } from '../../memory/id-list.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Entities } from '../entities.ts'
import type { Moment } from '../moment.ts'
import type { Filter } from './filter.ts'

/** What a tracker needs of a query. */
interface Tracked {
  readonly filter: Filter
  readonly version: number
  bits(): Int32Array
}

/** What one reader last saw of one query. */
export class Tracker {
  /** Members at the last look that have not been despawned since. */
  readonly seen: Int32Array
  /** Members at the last look that have. */
  readonly lost: Int32Array
  entered: Uint32Array = new Uint32Array(0)
  exited: Uint32Array = this.entered
  lookedAt = -1
  private readonly bitsets: Bitsets
  private readonly enteredList: IdList
  private readonly exitedList: IdList

  constructor(bitsets: Bitsets) {
    this.bitsets = bitsets
    this.seen = bitsets.bitset('entered and exited lists')
    this.lost = bitsets.bitset('entered and exited lists')
    this.enteredList = new IdList(bitsets)
    this.exitedList = new IdList(bitsets)
  }

  clear(): void {
    this.seen.fill(0, 0, this.bitsets.words)
    this.lost.fill(0, 0, this.bitsets.words)
  }

  look(members: Int32Array): void {
    const { memory, words, inSystem } = this.bitsets
    const now = members.byteOffset
    const seen = this.seen.byteOffset
    const lost = this.lost.byteOffset
    memory.bits.orAndNot(lost, seen, now, words)
    this.exited = this.exitedList.listIds(this.lost)
    memory.bits.andNot(lost, now, seen, words)
    this.entered = this.enteredList.listIds(this.lost)
    memory.bits.copy(seen, now, words * 4)
    memory.bits.fill(lost, 0, words * 4)
    if (inSystem) return
    this.entered = this.entered.slice()
    this.exited = this.exited.slice()
  }
}

/** The entered and exited lists of a world. Each system has its own, made when it first asks. */
export class Changes {
  /** The trackers of systems, by system and query. These are state; those of readers outside systems are not. */
  readonly saved = new Map<string, Tracker>()
  readonly clock: Moment
  private readonly byQuery = new Map<Tracked, Map<string | undefined, Tracker>>()
  private readonly trackers: Tracker[] = []
  private readonly bitsets: Bitsets
  private readonly entities: Entities

  constructor(bitsets: Bitsets, entities: Entities, clock: Moment) {
    this.bitsets = bitsets
    this.entities = entities
    this.clock = clock
  }

  /** The current reader's tracker of a query, brought up to date. */
  of(query: Tracked): Tracker {
    const { system, runs } = this.clock
    const readers = getOrMake(this.byQuery, query, () => new Map())
    const tracker = getOrMake(readers, system, () =>
      system === undefined ? this.create() : this.named(`${system}: ${query.filter.key}`),
    )
    // Outside systems, the lists last until the world steps or the query changes.
    const moment = system === undefined ? runs + query.version : runs
    if (tracker.lookedAt !== moment) tracker.look(query.bits())
    tracker.lookedAt = moment
    return tracker
  }

  /** Makes it as if a system had never asked. */
  forgetSystem(system: string): void {
    for (const [key, tracker] of this.saved) if (key.startsWith(`${system}: `)) tracker.clear()
  }

  /** The saved tracker with this key. */
  named(key: string): Tracker {
    return getOrMake(this.saved, key, () => this.create())
  }

  private create(): Tracker {
    const tracker = new Tracker(this.bitsets)
    this.trackers.push(tracker)
    this.entities.onRelease ??= (id) => this.forget(id)
    return tracker
  }

  private forget(id: Entity): void {
    const word = id >>> 5
    for (const { seen, lost } of this.trackers) {
      lost[word] |= seen[word] & (1 << id)
      seen[word] &= ~(1 << id)
    }
  }
}
