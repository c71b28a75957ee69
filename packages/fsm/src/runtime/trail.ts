import type { Entity } from '@murmura/ecs-core'
import { FIELDS } from '../chart/layout.ts'
import type { Configuration } from './configuration.ts'

/** One transition that an entity has taken. */
export interface RecentTransition<State extends string = string> {
  readonly tick: number
  /** The state on which it is written; `undefined` for the root, for `any`, and for an activation in a state set. */
  readonly from: State | undefined
  /** Its target; `undefined` for a pop, and when a state of a state set ends. */
  readonly to: State | undefined
  /** The event's name, or `when`, `always`, `timeout`, `done` and the like. */
  readonly trigger: string
}

/** Each entity's last few transitions, the newest first. An entry is the low bits of a tick above a move's number. */
export class Trail {
  private readonly entries: Uint32Array
  private readonly length: number
  private readonly moveBits: number
  private readonly configuration: Configuration

  constructor(configuration: Configuration) {
    this.configuration = configuration
    this.entries = configuration.column(FIELDS.recent)
    this.length = configuration.chart.recent
    this.moveBits = 32 - Math.clz32(configuration.chart.moves.length)
  }

  record(entity: Entity, move: number, tick: number): void {
    const { entries, length } = this
    if (length === 0) return
    const newest = entity * length
    for (let at = newest + length - 1; at > newest; at--) entries[at] = entries[at - 1]
    entries[newest] = (tick << this.moveBits) | (move + 1)
  }

  /** Oldest first. */
  read(entity: Entity): RecentTransition[] {
    return this.moves(entity).map(({ tick, move }) => ({ tick, ...this.configuration.chart.moves[move] }))
  }

  /** The same, by their places in `Chart.moves`. */
  moves(entity: Entity): { tick: number; move: number }[] {
    const { length, moveBits } = this
    const { chart, kit } = this.configuration
    const now = kit.clock.tick
    const entries = length === 0 ? [] : [...this.entries.subarray(entity * length, (entity + 1) * length)]
    return entries.reverse().flatMap((entry) => {
      const move = (entry & ((1 << moveBits) - 1)) - 1
      const ticksAgo = ((now - (entry >>> moveBits)) << moveBits) >>> moveBits
      return chart.moves[move] === undefined ? [] : { tick: now - ticksAgo, move }
    })
  }
}
