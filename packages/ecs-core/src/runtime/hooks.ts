import { checkFunction } from '../base/errors.ts'

/** Functions to call at some moment, in the order in which they were added. */
export class Hooks {
  private listeners: readonly (() => void)[] = []

  /** Returns the function that removes the listener. */
  add(listener: () => void): () => void {
    checkFunction('A listener', listener)
    this.listeners = [...this.listeners, listener]
    return () => {
      this.listeners = this.listeners.filter((each) => each !== listener)
    }
  }

  call(): void {
    for (const listener of this.listeners) listener()
  }
}
