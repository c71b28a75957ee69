import { MurmuraError } from '../base/errors.ts'
import { checkState } from '../base/plain-data.ts'
import { Rank, type Subscriber } from '../storage/listeners.ts'
import type { Cells } from './state/cells.ts'
import type { Tenancy } from './tenancy.ts'

/** Whose set-up is running: it owns the locals that are made meanwhile. */
interface Owner {
  readonly key: string
  /** For how many ticks the events that it asks for must be kept. */
  readonly every: number
  /** See `Cell.lazy`. */
  readonly lazy: boolean
  /** Only systems have one. */
  readonly tenancy?: Tenancy
}

const HOST: Subscriber = { rank: Rank.host, key: 'the host' }

/** Runs the set-ups of plugins, systems and components, and names the local state that they make. */
export class SetUps {
  private owner: (Owner & Subscriber & { locals: number }) | undefined = undefined
  private readonly cells: Cells

  constructor(cells: Cells) {
    this.cells = cells
  }

  /** The running set-up's `Owner.every`. */
  get every(): number {
    return this.owner?.every ?? 1
  }

  /** On whose behalf a listener is being added. */
  get subscriber(): Subscriber {
    return this.owner ?? HOST
  }

  /** Runs a set-up on behalf of an owner, until it returns or its promise settles. If it throws, its listeners go. */
  run<Result>(owner: Owner, setup: () => Result): Result {
    const outer = this.owner
    const leave = (): void => {
      this.owner = outer
    }
    const rank = owner.lazy ? Rank.component : owner.key.startsWith('plugin ') ? Rank.plugin : Rank.system
    const stops = owner.tenancy?.stops ?? []
    this.owner = { ...owner, rank, stops, locals: 0 }
    let result: Result | undefined
    try {
      result = setup()
      return result instanceof Promise ? (result.finally(leave) as Result) : result
    } catch (error) {
      if (owner.lazy) for (const stop of stops) stop()
      throw error
    } finally {
      if (!(result instanceof Promise)) leave()
    }
  }

  get running(): boolean {
    return this.owner !== undefined
  }

  get tenancy(): Tenancy | undefined {
    return this.owner?.tenancy
  }

  /** Puts a service or outside state into its map, unless somebody else's is there. Returns whether it did. */
  claim<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): boolean {
    const { tenancy } = this
    if (map.has(key) && !tenancy?.inherits(map, key)) return false
    tenancy?.claims.push({ map, key, value, earlier: map.get(key) })
    map.set(key, value)
    return true
  }

  local<State extends object>(initial: State): State {
    if (this.owner === undefined) {
      throw new MurmuraError('world.local works only in the set-up of a system or plugin. Elsewhere, use a resource.')
    }
    const { key, lazy, tenancy } = this.owner
    const ordinal = ++this.owner.locals
    checkState(`The local state of ${key}`, initial)
    return (tenancy?.locals ?? this.cells).open(ordinal === 1 ? key : `${key} #${ordinal}`, initial, lazy)
  }
}
