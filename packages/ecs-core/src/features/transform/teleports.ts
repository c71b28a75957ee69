import { flag } from '../../api/component.ts'
import type { Engine } from '../../runtime/engine.ts'
import { Teleported } from './components.ts'

/** On an entity whose `Teleported` mark the sweeps of this tick have seen, so that it can go when the next begins. */
const Served = flag('core.TeleportServed')

/** Makes each new mark wait for sweeps of its own, even while the last one is still on. */
export function watchTeleports({ tables }: Engine): void {
  const served = tables.of(Served)
  tables.of(Teleported).renew = (id) => served.unmark(id)
}

/** Call just before the sweeps. */
export function serveTeleports({ tables, queries }: Engine): void {
  if (tables.find(Teleported) === undefined) return
  const ids = queries.of(Teleported).idsInPlace()
  if (ids.length > 0) tables.of(Served).markMany(ids)
}

/** Call as a tick begins. */
export function clearTeleports({ tables, queries }: Engine): void {
  if (tables.find(Served) === undefined) return
  const ids = queries.of(Served).idsInPlace()
  if (ids.length === 0) return
  tables.of(Teleported).markMany(ids, false)
  tables.of(Served).unmarkAll()
}
