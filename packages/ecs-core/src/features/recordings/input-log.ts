import type { Engine } from '../../runtime/engine.ts'
import type { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import type { InputChange } from '../input.ts'
import { inputOf } from '../input.ts'

/** A copy of the input that waits for the next tick. */
export function waitingInput({ world }: Engine): InputChange[] {
  return inputOf(world).state.queue.map((change) => ({ ...change }))
}

/** Replaces the input that waits for the next tick. It is copied, since a restore writes into what it finds there. */
export function replaceInput({ world }: Engine, changes: readonly InputChange[]): void {
  inputOf(world).state.queue = changes.map((change) => ({ ...change }))
}

/**
 * The world's hash without waiting input, which a player and a recording feed in at different moments. The buffers of
 * `scratch` spare a large world a fresh copy on every tick.
 */
export function hashWithoutInput(engine: Engine, scratch: ImageSnapshot): string {
  const { state } = inputOf(engine.world)
  const { queue } = state
  state.queue = []
  try {
    return scratch.capture(engine, true).hash()
  } finally {
    state.queue = queue
  }
}
