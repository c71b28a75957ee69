import { component } from '../../api/component.ts'
import { f64 } from '../../api/fields.ts'
import type { Engine } from '../../runtime/engine.ts'

/** Seconds left until the entity is despawned. It is counted down at the end of each tick. */
export const Lifetime = component('Lifetime', { seconds: f64(1) })

/** Counts lifetimes down and despawns those that are over. */
export function expireLifetimes({ tables, queries, remover }: Engine, dt: number): void {
  const table = tables.find(Lifetime)
  if (table === undefined) return
  const seconds = table.columns.store.seconds as Float64Array
  const ranges = queries.of(Lifetime).rangesInPlace()
  // Wide enough for the rounding of hours of subtractions, and far below one tick.
  const over = dt * 1e-5
  for (let range = 0; range < ranges.length; range += 2) {
    for (let id = ranges[range], end = ranges[range + 1]; id < end; id++) {
      seconds[id] -= dt
      if (seconds[id] <= over && table.has(id)) remover.despawn(id)
    }
  }
}
