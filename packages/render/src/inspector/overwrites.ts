import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'

/** A system whose turn comes later than this is not waited for. */
const WATCHED_TICKS = 120

/** A field that a user has just edited. */
export interface Edit {
  readonly before: unknown
  /** Whether it is a quantity, which may go on from its new value. Anything else is undone by any change. */
  readonly isContinuous: boolean
  /** The field's value, or `undefined` once its entity or component is gone. */
  read(): unknown
  onUndone(system: string): void
}

interface Watch extends Edit {
  readonly wanted: unknown
  readonly lastTick: number
  readonly passed: Set<string>
}

function isUndone({ before, wanted, isContinuous }: Watch, now: unknown): boolean {
  if (!isContinuous) return now !== wanted
  return Math.abs(Number(now) - Number(before)) < Math.abs(Number(now) - Number(wanted))
}

/** Finds the system that undoes an edit. No write can be trapped, so it reads the field after each one's next turn. */
class Overwrites {
  private readonly watches = new Map<object, Watch>()
  private readonly world: World
  private stop: (() => void) | undefined = undefined

  constructor(world: World) {
    this.world = world
  }

  /** `key` stands for the field, so that a further edit takes the place of the last. */
  watch(key: object, edit: Edit): void {
    const { world, watches } = this
    const { before } = watches.get(key) ?? edit
    watches.set(key, { ...edit, before, wanted: edit.read(), lastTick: world.tick + WATCHED_TICKS, passed: new Set() })
    this.stop ??= this.listen()
  }

  private listen(): () => void {
    const { world, watches } = this
    const { profiler } = kitOf(world)
    const { onRun } = profiler
    profiler.onRun = (system, start, end): void => {
      onRun?.(system, start, end)
      this.afterSystem(system)
    }
    const stops = [
      world.onRestore(() => watches.clear()),
      world.onTick(() => {
        const systems = profiler.names().length
        for (const [key, { passed, lastTick }] of watches)
          if (passed.size >= systems || world.tick >= lastTick) watches.delete(key)
        if (watches.size === 0) this.stop?.()
      }),
    ]
    return () => {
      profiler.onRun = onRun
      for (const each of stops) each()
      this.stop = undefined
    }
  }

  private afterSystem(system: string): void {
    for (const [key, watch] of this.watches) {
      if (watch.passed.has(system)) continue
      watch.passed.add(system)
      const now = watch.read()
      if (now !== undefined && !isUndone(watch, now)) continue
      this.watches.delete(key)
      if (now !== undefined) watch.onUndone(system)
    }
  }
}

const byWorld = new WeakMap<World, Overwrites>()

/** The watch on a world's edits. */
export function overwritesOf(world: World): Overwrites {
  const overwrites = byWorld.get(world) ?? new Overwrites(world)
  byWorld.set(world, overwrites)
  return overwrites
}
