import { FirstError } from '../base/first-error.ts'
import { Cells } from './state/cells.ts'

/** An entry that a set-up has put into one of the world's maps, and the one that it took the place of. */
interface Claim {
  readonly map: Map<unknown, unknown>
  readonly key: unknown
  readonly value: unknown
  readonly earlier: unknown
}

/** What one system's set-up has put into a world, so that it can be taken out again. */
export class Tenancy {
  /** Its locals, which join the world's cells once the set-up has succeeded. */
  readonly locals = new Cells()
  /** The functions that remove its listeners. */
  readonly stops: (() => void)[] = []
  /** Its `onDispose` listeners. */
  readonly cleanUps = new Set<() => void>()
  readonly claims: Claim[] = []
  /** That of the system that this one is to replace. */
  predecessor: Tenancy | undefined = undefined
  /** The system's place in the running order, which is also that of its listeners. */
  place = 0

  /** Whether the set-up may take over an entry, because the system that it replaces made it. */
  inherits(map: Claim['map'], key: unknown): boolean {
    return this.predecessor?.claims.some((claim) => claim.map === map && map.get(key) === claim.value) ?? false
  }

  /** Takes everything out. A set-up that failed gives back what it took over. */
  end(): void {
    for (const stop of this.stops) stop()
    for (const { map, key, value, earlier } of this.claims) {
      if (map.get(key) !== value) continue
      if (this.predecessor !== undefined && earlier !== undefined) map.set(key, earlier)
      else map.delete(key)
    }
    const failure = new FirstError()
    for (const cleanUp of this.cleanUps) failure.attempt(cleanUp)
    failure.rethrow()
  }
}
