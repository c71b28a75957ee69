import { mix32 } from '@murmura/ecs-core/base'
import { State } from '../generated/walk.generated.ts'
import { Departures } from '../stations/exit.ts'
import { Stations } from '../stations/station.ts'
import type { Walkers } from '../walkers.ts'

/** Tells a crowd that will never finish from one that is slow. It is kept outside the world. */
export interface ProgressWatch {
  /**
   * Seconds for which nobody has left, come in, counted down a delay or kept covering ground that is new to them. It stays 0 while nothing
   * is amiss: when nobody is left, or when there is no exit and nobody is stuck, cut off or kept out.
   */
  readonly stalledFor: number
  /** Stops watching. */
  stop(): void
}

/** Each pair of a walker and a square metre that it has stood on sets one of this many bits. */
const FOOTPRINTS = 2 ** 24
/** A walker's pace is the number of new squares that it has set foot on, each fading by this much a second. */
const FADING = 0.95
/** The pace that counts as getting somewhere, for each metre a second of its speed: about a fifth of that speed. */
const PACE = 4

export function watchProgress({ world, query, position, walker, order }: Walkers): ProgressWatch {
  const stations = world.use(Stations)
  const departures = world.resource(Departures)
  const ticks = Math.ceil(1 / world.dt)
  // Walking in circles runs out of new ground, and shuffling in a jam finds it too slowly.
  const footprints = new Uint8Array(FOOTPRINTS / 8)
  const paces = new Float32Array(world.capacity + 1)
  let footprintCount = 0
  let [left, out, since] = [query.count, departures.count, world.time]
  const forget = (): void => {
    if (footprintCount > 0) footprints.fill(0)
    footprintCount = 0
    ;[left, out, since] = [query.count, departures.count, world.time]
  }
  const look = (): void => {
    if (world.tick % ticks !== 0) return
    if (query.count !== left || departures.count !== out || footprintCount > FOOTPRINTS / 4) {
      forget()
      return
    }
    const debts = stations.debts()
    const ids = query.idsInPlace()
    let advances = debts.some(({ cause }) => cause === 'to come')
    let isAmiss = debts.length > 0 || (ids.length > 0 && stations.exitCount() > 0)
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      const state = walker.state[e]
      const bit = mix32(mix32(mix32(e) + Math.floor(position.x[e])) + Math.floor(position.z[e])) & (FOOTPRINTS - 1)
      const isNew = (footprints[bit >> 3] & (1 << (bit & 7))) === 0
      footprints[bit >> 3] |= 1 << (bit & 7)
      if (isNew) footprintCount++
      paces[e] = FADING * paces[e] + (isNew ? 1 : 0)
      advances ||=
        (isNew && paces[e] >= PACE * walker.speed[e]) || (state === State.waiting && order.delay[e] < Infinity)
      isAmiss ||= state === State.stuck || state === State.unreachable
    }
    if (advances || !isAmiss) since = world.time
  }
  const stops = [world.onTick(look), world.onRestore(forget)]
  return {
    get stalledFor(): number {
      return Math.max(0, world.time - since - ticks * world.dt)
    },
    stop(): void {
      for (const stop of stops) stop()
    },
  }
}
