import type { Entity } from '../../api/definition.ts'
import type { World } from '../../api/world.ts'
import { lowestId } from '../../base/bits.ts'
import { grown } from '../../base/containers.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { Table } from '../../storage/table.ts'
import { Name } from './name.ts'

/** Indexing costs about as much as this many searches through all ids. */
const SEARCHES_PER_INDEX = 4

/**
 * Finds entities by name. Where one run of a system searches much, it notes the least and the greatest id that may have
 * each name, and searches only between those. Writes to a column cannot be seen, so the index lasts only for that run,
 * and there is none once `world.store` has handed the column out.
 */
class NameIndex {
  /** By a name's code: the least id, which is 0 if there is none, then the greatest. */
  private bounds = new Uint32Array(0)
  /** The entities that have been named since, whose names are read at the next search. */
  private readonly pending: Entity[] = []
  private isBuilt = false
  private run = -1
  private searched = 0
  private readonly engine: Engine
  private readonly table: Table
  private readonly codes: Uint32Array

  constructor(engine: Engine) {
    const lostTrack = (): void => {
      this.isBuilt = false
      this.searched = 0
    }
    const joined = (id: Entity): void => {
      if (this.isBuilt && this.pending.push(id) > engine.bitsets.words * 32) lostTrack()
    }
    this.engine = engine
    this.table = engine.tables.of(Name)
    this.codes = this.table.columns.byName.value.data as Uint32Array
    this.table.watch({ joined, lostTrack })
    this.table.columns.byName.value.onWrite = joined
  }

  /** The lowest id above `after` that has the name of a code, or 0. */
  find(code: number, after: Entity): Entity {
    const end = this.engine.bitsets.words * 32 - 1
    if (!this.isReady(end)) {
      const found = this.search(code, after + 1, end)
      this.searched += (found || end) - after
      return found
    }
    const { bounds } = this
    if (code * 2 >= bounds.length || bounds[code * 2] === 0) return 0
    const found = this.search(code, Math.max(after + 1, bounds[code * 2]), bounds[code * 2 + 1])
    if (after === 0) bounds[code * 2] = found
    return found
  }

  private isReady(end: Entity): boolean {
    const { table, pending } = this
    const { clock } = this.engine
    if (table.isLent) return false
    if (this.run !== clock.runs) {
      this.run = clock.runs
      this.isBuilt = false
      this.searched = 0
    }
    if (!this.isBuilt) {
      if (this.searched < end * SEARCHES_PER_INDEX) return false
      this.isBuilt = true
      this.bounds.fill(0)
      pending.length = 0
      for (let word = 0; word <= end >>> 5; word++) {
        for (let rest = table.bits[word]; rest !== 0; rest &= rest - 1) this.include(lowestId(word, rest))
      }
    }
    while (pending.length > 0) this.include(pending.pop() as Entity)
    return true
  }

  private include(id: Entity): void {
    const at = this.codes[id] * 2
    if (at >= this.bounds.length) this.bounds = grown(this.bounds, this.engine.strings.texts.length * 4)
    const { bounds } = this
    if (bounds[at] === 0 || id > bounds[at + 1]) bounds[at + 1] = id
    if (bounds[at] === 0 || id < bounds[at]) bounds[at] = id
  }

  private search(code: number, first: Entity, last: Entity): Entity {
    const { codes } = this
    const { bits } = this.table
    for (let word = first >>> 5; word <= last >>> 5; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
        const id = lowestId(word, rest)
        if (codes[id] === code && id >= first) return id
      }
    }
    return 0
  }
}

const indexes = new WeakMap<Engine, NameIndex>()

/** The lowest entity above `after` that has a name at this moment, even inside a system. @internal */
export function findByName(world: World, name: string, after: Entity = 0): Entity | undefined {
  const engine = engineOf(world)
  const code = engine.strings.find(name)
  if (code === undefined || !engine.tables.isUsed(Name)) return undefined
  if (!indexes.has(engine)) indexes.set(engine, new NameIndex(engine))
  return indexes.get(engine)?.find(code, after) || undefined
}
