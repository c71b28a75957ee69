import { compareText } from '../base/plain-data.ts'

/** Whose listeners hear first. Components are set up at their first use, so theirs go by name. */
export const Rank = { own: 0, plugin: 1, component: 2, system: 3, host: 4 } as const

/** Whoever adds a listener: the set-up that is running, or else the host. */
export interface Subscriber {
  readonly rank: number
  readonly key: string
  /** The functions that remove its listeners, if it may have to take them back. */
  readonly stops?: (() => void)[]
  /** A system's place in the running order. */
  readonly tenancy?: { readonly place: number }
}

/** One listener in its list. */
export interface Subscription<Argument> {
  readonly listener: (argument: Argument) => unknown
  readonly subscriber: Subscriber
  readonly rank: number
  readonly serial: number
  next: Subscription<Argument> | undefined
  previous: Subscription<Argument> | undefined
  stopped: boolean
}

/**
 * Listeners in an order that does not depend on when a component was first used. The list is linked, so that a walk
 * meets those that a set-up adds meanwhile, as it would in a world that had run the set-up earlier.
 */
export class Listeners<Argument = void> {
  length = 0
  /** How many have ever been added. A walk notes it when it begins. */
  serial = 0
  private first: Subscription<Argument> | undefined = undefined
  private last: Subscription<Argument> | undefined = undefined

  /** Returns the function that removes the listener. */
  add(listener: (argument: Argument) => unknown, subscriber: Subscriber, rank = subscriber.rank): () => void {
    const isEarlier = ({ key, tenancy }: Subscriber): boolean =>
      rank === Rank.component
        ? compareText(key, subscriber.key) <= 0
        : (tenancy?.place ?? 0) <= (subscriber.tenancy?.place ?? 0)
    let previous = this.last
    while (
      previous !== undefined &&
      (previous.rank > rank || (previous.rank === rank && !isEarlier(previous.subscriber)))
    )
      previous = previous.previous
    const next = previous === undefined ? this.first : previous.next
    const added: Subscription<Argument> = {
      listener,
      subscriber,
      rank,
      serial: ++this.serial,
      next,
      previous,
      stopped: false,
    }
    this.link(previous, added)
    this.link(added, next)
    this.length++
    const stop = (): void => {
      if (added.stopped) return
      added.stopped = true
      this.link(added.previous, added.next)
      this.length--
    }
    subscriber.stops?.push(stop)
    return stop
  }

  /** The listener after `last`, or the first, in a walk that began at `serial`. The host's newer ones wait. */
  after(last: Subscription<Argument> | undefined, serial: number): Subscription<Argument> | undefined {
    let next = last === undefined ? this.first : last.next
    while (next !== undefined && (next.stopped || (next.serial > serial && next.rank === Rank.host))) next = next.next
    return next
  }

  private link(previous: Subscription<Argument> | undefined, next: Subscription<Argument> | undefined): void {
    if (previous === undefined) this.first = next
    else previous.next = next
    if (next === undefined) this.last = previous
    else next.previous = previous
  }
}
