import type { Entity } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/base'
import { OrderState, State } from '../generated/walk.generated.ts'
import type { Orders } from '../orders.ts'
import type { Walkers } from '../walkers.ts'

/** Everyone has a turn within this many seconds, and at least this many have one in a tick. */
const ROUND = 0.4
const FEWEST = 256
/** Seconds without headway after which one who walks straight looks again for what is in its way. */
const DOUBT_AFTER = 0.5

/** Gives walkers turns at the questions that need no answer on every tick: is my way still clear, and should I set off again? */
export class Lookout {
  private readonly walkers: Walkers
  private readonly orders: Orders
  private readonly roundTicks: number

  constructor(walkers: Walkers, orders: Orders) {
    this.walkers = walkers
    this.orders = orders
    this.roundTicks = Math.max(1, ticksIn(ROUND, walkers.world.dt))
  }

  takeTurns(ids: Uint32Array): void {
    const { orders, roundTicks } = this
    const { world, course, walker, order, ordered } = this.walkers
    const share = Math.max(FEWEST, Math.ceil(ids.length / roundTicks))
    const turns = Math.ceil(ids.length / share)
    const first = (world.tick % turns) * share
    // In a small crowd turns come round too often for a look along the whole way.
    const every = Math.ceil(roundTicks / turns)
    const round = Math.floor(world.tick / turns)
    const { isRough } = orders
    for (let index = first, end = Math.min(ids.length, first + share); index < end; index++) {
      const e: Entity = ids[index]
      const stage = course.stage[e]
      if (stage === OrderState.resting || (stage === OrderState.over && walker.state[e] === State.unreachable)) {
        if (ordered.has(e)) orders.resume(e)
      } else if (isRough && course.route[e] === 0 && course.guide[e] === 0) {
        if (stage !== OrderState.guided && stage !== OrderState.coasting) continue
        const isBlocked = course.isBlocked[e] !== 0
        const doubts = isBlocked || order.target[e] !== 0 || course.stalled[e] > DOUBT_AFTER
        if ((course.needsPath[e] !== 0 && !isBlocked) || (doubts && (round + e) % every === 0)) orders.lookAhead(e)
      }
    }
  }
}
