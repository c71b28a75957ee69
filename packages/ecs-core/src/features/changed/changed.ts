import { isComponent } from '../../api/component.ts'
import type { Engine } from '../../runtime/engine.ts'
import type { Filter } from '../../storage/query/filter.ts'
import type { Table } from '../../storage/table.ts'
import { Baseline } from './baseline.ts'
import { findByKey, packBaseline, unpackBaseline } from './saved-baseline.ts'

/** The key of a system's baseline in saves, such as `sync: changed(component "Health")`. */
const SAVED_KEY = /^(.+): changed\((.+")\)$/s

/** `changed` of one component. Each system that asks has its own baseline, and all code outside systems shares one. */
class ChangedFilter implements Filter {
  readonly key: string
  private readonly baselines = new Map<string | undefined, Baseline>()
  private current!: Baseline
  private looks = 0
  private readonly engine: Engine
  private readonly table: Table

  constructor(engine: Engine, table: Table) {
    this.engine = engine
    this.table = table
    this.key = `changed(${table.key})`
  }

  version(): number {
    this.ask(0, this.engine.bitsets.words)
    return this.looks
  }

  evaluate(): number {
    return this.current.changed.byteOffset
  }

  test(id: number): boolean {
    const word = id >>> 5
    if (word >= this.engine.bitsets.words) return false
    this.ask(word, word + 1)
    return (this.current.changed[word] & (1 << id)) !== 0
  }

  /** A reader's baseline. That of a system is state from now on. */
  baselineOf(system: string | undefined): Baseline {
    const { engine } = this
    let baseline = this.baselines.get(system)
    if (baseline === undefined) {
      baseline = new Baseline(engine, this.table)
      this.baselines.set(system, baseline)
      engine.tables.copies.push(baseline)
    }
    if (system !== undefined && baseline.lookedAt < 0) {
      const saved = baseline
      engine.cells.packed.set(`${system}: ${this.key}`, () => packBaseline(engine, saved))
    }
    return baseline
  }

  /** Makes it as if one system, or by default every one, had never asked. */
  forget(only?: string): void {
    for (const [system, baseline] of this.baselines) {
      if (system === undefined || system !== (only ?? system)) continue
      this.engine.cells.packed.delete(`${system}: ${this.key}`)
      baseline.bits.fill(0, 0, this.engine.bitsets.words)
      baseline.lookedAt = -1
    }
  }

  private ask(firstWord: number, endWord: number): void {
    const { system, runs } = this.engine.clock
    const baseline = this.baselineOf(system)
    if (baseline.lookedAt !== runs) baseline.look()
    else if (system === undefined) baseline.lookAgain(firstWord, endWord)
    else return
    baseline.lookedAt = runs
    this.current = baseline
    this.looks++
  }
}

/** Lets queries take `changed`. Nothing is copied or compared until one of them is read. */
export function installChanged(engine: Engine): void {
  const { cells, queries, hooks, tables } = engine
  const filters = new Map<Table, ChangedFilter>()
  const filterOf = (table: Table): ChangedFilter => {
    const filter = filters.get(table) ?? new ChangedFilter(engine, table)
    filters.set(table, filter)
    return filter
  }
  queries.compiler.changed = filterOf
  hooks.systemGone.add((system) => {
    for (const filter of filters.values()) filter.forget(system)
  })
  hooks.rebuild.add(() => {
    for (const filter of filters.values()) filter.forget()
    for (const [key, { value, initial }] of cells.byKey) {
      const [, system, componentKey] = (initial === undefined && SAVED_KEY.exec(key)) || []
      const component = componentKey && findByKey(engine, componentKey)
      if (!isComponent(component)) continue
      cells.byKey.delete(key)
      unpackBaseline(engine, filterOf(tables.of(component)).baselineOf(system), value, key)
    }
  })
}
