import { checkFunction } from '../base/errors.ts'
import type { FirstError } from '../base/first-error.ts'
import { Listeners } from '../storage/listeners.ts'
import type { SetUps } from './set-ups.ts'

/** Functions to call at some moment. See `Listeners` for their order. */
export class Hooks<Argument = void> {
  private readonly listeners = new Listeners<Argument>()
  private readonly setUps: SetUps

  constructor(setUps: SetUps) {
    this.setUps = setUps
  }

  /** Returns the function that removes the listener. */
  add(listener: (argument: Argument) => void): () => void {
    checkFunction('A listener', listener)
    return this.listeners.add(listener, this.setUps.subscriber)
  }

  /** Calls every one of them, and leaves the first error in `failure`. */
  call(failure: FirstError, argument: Argument): void {
    const { listeners } = this
    const { serial } = listeners
    for (let each = listeners.after(undefined, serial); each !== undefined; each = listeners.after(each, serial))
      failure.attempt(each.listener, argument)
  }
}
