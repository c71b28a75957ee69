import type { Tag } from '../../api/component.ts'
import { tag } from '../../api/component.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'

/**
 * Add it when an entity jumps, so that nothing is drawn or swept between the two places. It lasts for the tick in which
 * the `collide` phase next begins, so it may also be added late in a tick, or between two.
 */
export const Teleported: Tag = tag('Teleported', {
  kind: 'flag',
  // Each new mark waits for sweeps of its own, even while the last one is still on.
  setup(world) {
    const { tables } = engineOf(world)
    const swept = tables.of(Swept)
    tables.of(Teleported).renew = (id) => swept.unmark(id)
  },
})

/** On an entity whose `Teleported` mark the sweeps of this tick have seen, so that both can go when the next begins. */
const Swept: Tag = tag('core.TeleportServed', {
  kind: 'flag',
  setup(world) {
    const { hooks, tables, queries } = engineOf(world)
    hooks.tickStart.add(() => {
      const ids = queries.of(Swept).idsInPlace()
      if (ids.length === 0) return
      tables.of(Teleported).markMany(ids, false)
      tables.of(Swept).unmarkAll()
    })
  },
})

/** Call just before the sweeps. */
export function markTeleportsSwept({ tables, queries }: Engine): void {
  if (!tables.isUsed(Teleported)) return
  const ids = queries.of(Teleported).idsInPlace()
  if (ids.length > 0) tables.of(Swept).markMany(ids)
}
