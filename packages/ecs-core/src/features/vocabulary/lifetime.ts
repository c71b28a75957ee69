import { component } from '../../api/component.ts'
import { f64 } from '../../api/fields.ts'
import { system } from '../../api/system.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { CoreSystem } from '../../runtime/schedule.ts'

/** Seconds left until the entity is despawned. It is counted down at the end of each tick. */
export const Lifetime = component('Lifetime', { seconds: f64(1) })

function expireLifetimes({ tables, queries, remover, entities }: Engine, dt: number): void {
  const table = tables.of(Lifetime)
  const seconds = table.columns.store.seconds as Float64Array
  const ranges = queries.of(Lifetime).rangesInPlace()
  const { lastGeneration } = entities
  const failure = new FirstError()
  // Wide enough for the rounding of hours of subtractions, and far below one tick.
  const over = dt * 1e-5
  let isDisturbed = false
  for (let range = 0; range < ranges.length; range += 2) {
    for (let id = ranges[range], end = ranges[range + 1]; id < end; id++) {
      // A remove listener may have had a pool recycle the id.
      if (isDisturbed && entities.bornSince(id, lastGeneration)) continue
      seconds[id] -= dt
      if (!(seconds[id] <= over && table.has(id))) continue
      remover.despawn(id, failure)
      isDisturbed = entities.lastGeneration !== lastGeneration
    }
  }
  failure.rethrow()
}

/** Counts lifetimes down and despawns those that are over. */
export const expiring: CoreSystem = {
  ...system('core.lifetimes', (world) => (tick) => expireLifetimes(engineOf(world), tick.dt), { phase: 'late' }),
  hasWork: (tables) => tables.isUsed(Lifetime),
}
