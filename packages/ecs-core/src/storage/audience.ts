import type { Entity } from '../api/definition.ts'
import { hasBit } from '../base/bits.ts'
import type { FirstError } from '../base/first-error.ts'
import { Listeners, type Subscriber, type Subscription } from './listeners.ts'

/** How far some listeners have got with one entity. */
interface Walk {
  last: Subscription<Entity> | undefined
  serial: number
}

/** An add that listeners are hearing of. `id` is 0 once that has been cut short. */
interface Arrival extends Walk {
  id: Entity
}

/** A removal that listeners are hearing of. */
export interface Departure extends Walk {
  /** Add listeners to call first: another of their subscriber's has heard of the add, so its pairs must be made whole. */
  owed: Subscription<Entity>[] | undefined
  /** Those who listen for the add and have heard nothing of it, and so hear nothing of the removal. */
  unaware: Set<Subscriber> | undefined
}

/** The listeners of one component. Whatever they do, a subscriber hears of an add and its removal, or of neither. */
export class Audience {
  readonly adds = new Listeners<Entity>()
  readonly removes = new Listeners<Entity>()
  /** The entities that are losing the component. Whoever ends the removal deletes the entry. */
  readonly leaving = new Map<Entity, Departure>()
  private readonly members: Int32Array
  /** The members of whom no add listener has heard yet. */
  private unheard = new Int32Array(0)
  /** The first `depth` are under way. */
  private readonly arrivals: Arrival[] = []
  private depth = 0

  constructor(members: Int32Array) {
    this.members = members
  }

  /** Notes a new member of whom the add listeners are to hear. */
  expect(id: Entity): void {
    if (this.unheard.length === 0) this.unheard = new Int32Array(this.members.length)
    this.unheard[id >>> 5] |= 1 << id
  }

  /** Takes an `expect` back, and returns whether there was one. */
  forget(id: Entity): boolean {
    if (this.unheard.length === 0 || !hasBit(this.unheard, id)) return false
    this.unheard[id >>> 5] &= ~(1 << id)
    return true
  }

  /** Calls the add listeners, for as long as the entity keeps the component that it was expected with. */
  welcome(id: Entity, failure: FirstError): void {
    const { adds, arrivals } = this
    this.interrupt(id)
    if (this.depth === arrivals.length) arrivals.push({ id, last: undefined, serial: 0 })
    const arrival = arrivals[this.depth++]
    arrival.id = id
    arrival.last = undefined
    arrival.serial = adds.serial
    while (arrival.id === id && hasBit(this.members, id)) {
      arrival.last = adds.after(arrival.last, arrival.serial)
      if (arrival.last === undefined) break
      failure.attempt(arrival.last.listener, id)
    }
    this.depth--
  }

  /**
   * Calls the remove listeners that have yet to hear, and returns whether there were any. If one of them despawns the
   * entity, that despawn calls the rest.
   */
  dismiss(id: Entity, failure: FirstError): boolean {
    const departure = this.leaving.get(id) ?? this.depart(id)
    let called = false
    for (let next = this.nextToTell(departure); next !== undefined; next = this.nextToTell(departure)) {
      called = true
      failure.attempt(next.listener, id)
    }
    return called
  }

  private nextToTell(departure: Departure): Subscription<Entity> | undefined {
    if (departure.owed?.length) return departure.owed.shift()
    for (;;) {
      const next = this.removes.after(departure.last, departure.serial)
      if (next === undefined) return undefined
      departure.last = next
      if (!departure.unaware?.has(next.subscriber)) return next
    }
  }

  private depart(id: Entity): Departure {
    const { adds } = this
    const departure: Departure = { last: undefined, serial: this.removes.serial, owed: undefined, unaware: undefined }
    this.leaving.set(id, departure)
    const cut = this.forget(id) ? { last: undefined, serial: adds.serial } : this.interrupt(id)
    if (cut === undefined) return departure
    departure.owed = []
    departure.unaware = new Set()
    for (let each = adds.after(cut.last, cut.serial); each !== undefined; each = adds.after(each, cut.serial)) {
      if (each.subscriber === cut.last?.subscriber) departure.owed.push(each)
      else departure.unaware.add(each.subscriber)
    }
    return departure
  }

  /** Stops the add listeners that are hearing of an entity, and tells how far they got. */
  private interrupt(id: Entity): Walk | undefined {
    for (let at = 0; at < this.depth; at++) {
      const arrival = this.arrivals[at]
      if (arrival.id !== id) continue
      arrival.id = 0
      return arrival
    }
    return undefined
  }
}
