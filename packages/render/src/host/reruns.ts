import type { EventType, Schema, Values, World } from '@murmura/ecs-core'

/** No rollback reaches back further than this many ticks with requests. */
const REMEMBERED_TICKS = 1024

interface Carried {
  readonly key: string
  readonly undo: (() => void) | undefined
}

/**
 * Lets each request through once, however often a rollback runs its tick. A rollback catches up before it returns.
 * A restore that does not, such as going back to a checkpoint, is a new start, and its ticks are heard again.
 */
export class Reruns {
  private readonly world: World
  private readonly byTick = new Map<number, Carried[]>()
  /** What earlier runs of the ticks that are being run again asked for, and this run has not yet. */
  private readonly awaited = new Map<number, Carried[]>()
  private tick: number
  private newestTick: number

  constructor(world: World) {
    this.world = world
    this.tick = world.tick
    this.newestTick = world.tick
  }

  /** Whether the world is still behind where it has been. */
  get isBehind(): boolean {
    return this.tick < this.newestTick
  }

  /** Call after a restore. */
  rewind(): void {
    const { world, byTick, awaited } = this
    for (const [tick, carried] of byTick) {
      if (tick <= world.tick) continue
      awaited.set(tick, carried)
      byTick.delete(tick)
    }
    this.tick = world.tick
    queueMicrotask(() => {
      awaited.clear()
      this.newestTick = this.tick
    })
  }

  /** Call after each tick's requests. Undoes those of an earlier run that this one did not make. */
  endTick(): void {
    const { world, byTick, awaited } = this
    this.tick = world.tick
    this.newestTick = Math.max(this.newestTick, world.tick)
    for (const { undo } of awaited.get(world.tick) ?? []) undo?.()
    awaited.delete(world.tick)
    if (byTick.size > REMEMBERED_TICKS) byTick.delete(byTick.keys().next().value as number)
  }

  /**
   * Listens for requests that are new. Those of one tick with the same `keyOf` count as the same, since a correction
   * may change their strength or source. `carryOut` may return a function that takes the request back.
   */
  listen<S extends Schema>(
    type: EventType<S>,
    keyOf: (request: Values<S>) => string,
    carryOut: (request: Values<S>) => (() => void) | undefined,
  ): () => void {
    const { world, byTick } = this
    return world.events(type).listen((request) => {
      const key = `${type.name} ${keyOf(request)}`
      const awaited = this.awaited.get(world.tick) ?? []
      const index = awaited.findIndex((earlier) => earlier.key === key)
      const carried = byTick.get(world.tick) ?? []
      carried.push(index < 0 ? { key, undo: carryOut(request) } : awaited.splice(index, 1)[0])
      byTick.set(world.tick, carried)
    })
  }
}
