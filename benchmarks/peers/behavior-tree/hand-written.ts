import type { Contender } from '../../suite.ts'
import { ACTIONS, DONE, firstSeed, HURT, NEAR, nextSeed, rollOf, SEEN, workOf } from './guard-work.ts'

const [FLEE, AIM, FIRE, CHASE, PATROL, CHOOSING] = [0, 1, 2, 3, 4, 5]

/** The guard's logic as one loop over typed arrays, with no tree at all: the limit for any library. */
export function handWrittenGuards(count: number): Contender {
  const ticks = new Int32Array(ACTIONS.length)
  const seeds = Int32Array.from({ length: count }, (_, guard) => firstSeed(guard))
  const doing = new Uint8Array(count).fill(CHOOSING)
  function roll(guard: number): number {
    seeds[guard] = nextSeed(seeds[guard])
    return rollOf(seeds[guard])
  }
  function choose(guard: number): number {
    if (roll(guard) < HURT) return FLEE
    if (roll(guard) < NEAR) return AIM
    return roll(guard) < SEEN ? CHASE : PATROL
  }
  return {
    step() {
      for (let guard = 0; guard < count; guard++) {
        let action = doing[guard] === CHOOSING ? choose(guard) : doing[guard]
        while (action !== CHOOSING) {
          ticks[action]++
          if (roll(guard) >= DONE) break
          action = action === AIM ? FIRE : CHOOSING
        }
        doing[guard] = action
      }
    },
    work: () => workOf(ticks, seeds),
  }
}
