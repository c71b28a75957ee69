import { cloneData } from '../../base/plain-data.ts'
import type { Engine } from '../../runtime/engine.ts'
import type { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import type { InputChange } from '../input.ts'
import { inputOf, movePointer } from '../input.ts'

/** A copy of the input that waits for the next tick. */
export function waitingInput({ world }: Engine): InputChange[] {
  return cloneData(inputOf(world).state.queue, 'input')
}

/** The waiting input, with a fast mouse's many moves as two changes that have exactly their effect. */
export function condensedInput({ world }: Engine): readonly InputChange[] {
  const { queue, pointer } = inputOf(world).state
  const moved = { ...pointer, dx: 0, dy: 0 }
  const others = queue.filter((change) => !movePointer(moved, change))
  if (queue.length - others.length <= 2) return queue
  return [...others, { type: 'nudge', x: moved.dx, y: moved.dy }, { type: 'place', x: moved.x, y: moved.y }]
}

/** Replaces the input that waits for the next tick. It is copied, since a restore writes into what it finds there. */
export function replaceInput({ world }: Engine, changes: readonly InputChange[]): void {
  inputOf(world).state.queue = cloneData(changes as InputChange[], 'input')
}

/** Looks at the world without its waiting input, which a player and a recording feed in at different moments. */
export function withoutInput<Result>({ world }: Engine, look: () => Result): Result {
  const { state } = inputOf(world)
  const { queue } = state
  state.queue = []
  try {
    return look()
  } finally {
    state.queue = queue
  }
}

/** The world's hash without waiting input. The buffers of `scratch` spare a large world a fresh copy on every tick. */
export function hashWithoutInput(engine: Engine, scratch: ImageSnapshot): string {
  return withoutInput(engine, () => scratch.capture(engine, true).hash())
}
