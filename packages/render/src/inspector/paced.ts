import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'

/** A result is kept for this many times as long as it took, so that a million entities do not stall the page. */
const REST_FACTOR = 10
/** Edits between ticks show after this long. */
const MAX_AGE_MILLISECONDS = 400

/** Caches a survey of the world. It is taken again when the world has moved on and there is time for it. */
export function paced<Result>(world: World, survey: () => Result): () => Result {
  const { clock } = kitOf(world)
  let last: { result: Result; moment: string; ended: number; rest: number } | undefined
  return () => {
    const began = performance.now()
    const moment = `${clock.runs} ${world.entityCount}`
    if (last !== undefined) {
      const movedOn = last.moment !== moment
      const wait = movedOn ? (world.paused ? 0 : last.rest) : Math.max(last.rest, MAX_AGE_MILLISECONDS)
      if (began - last.ended < wait) return last.result
    }
    const result = survey()
    const ended = performance.now()
    last = { result, moment, ended, rest: (ended - began) * REST_FACTOR }
    return result
  }
}
