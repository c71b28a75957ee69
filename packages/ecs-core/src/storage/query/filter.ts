import type { Entity } from '../../api/definition.ts'
import { mentions } from '../../api/terms.ts'
import type { AnyComponent, Operator, Pair, Term } from '../../api/world.ts'
import type { Bitsets, MemberSet } from '../../memory/member-set.ts'
import type { Table } from '../table.ts'
import type { Tables } from '../tables.ts'

/** A term bound to one world's bitsets. */
export interface Filter {
  /** The same for the same terms in any order, and in any world. */
  readonly key: string
  /** Grows whenever the result may have changed. While it is 0, nothing matches. */
  version(): number
  /** The address of the result, which is either `scratch` or a bitset that already holds it. */
  evaluate(scratch: number, depth: number): number
  /** Whether an entity matches at this moment, even inside a system. */
  test(id: Entity): boolean
}

function setFilter(set: MemberSet, key: string): Filter {
  return { key, version: () => set.seenVersion, evaluate: () => set.seenAddress, test: (id) => set.has(id) }
}

function sumVersions(filters: readonly Filter[]): number {
  let sum = 0
  for (let index = 0; index < filters.length; index++) sum += filters[index].version()
  return sum
}

/** While nobody has ever had a wanted component, changes to the others cost nothing. */
function versionOfAll(wanted: readonly Filter[], unwanted: readonly Filter[]): number {
  let sum = 0
  for (let index = 0; index < wanted.length; index++) {
    const version = wanted[index].version()
    if (version === 0) return 0
    sum += version
  }
  return sum + sumVersions(unwanted)
}

function keyOfAll(role: string, filters: readonly Filter[]): string {
  return `${role}(${filters
    .map((filter) => filter.key)
    .sort()
    .join(', ')})`
}

/** Turns terms into filters. */
export class FilterCompiler {
  /** Features make the filters for `changed` and for pairs. */
  changed!: (table: Table) => Filter
  pair!: (pair: Pair) => Filter
  private readonly bitsets: Bitsets
  private readonly tables: Tables
  private readonly alive: Filter
  private readonly scratches: number[] = []

  constructor(bitsets: Bitsets, tables: Tables, alive: MemberSet) {
    this.bitsets = bitsets
    this.tables = tables
    this.alive = setFilter(alive, 'alive')
  }

  /** The filter for entities that match every term. */
  all(terms: readonly Term[]): Filter {
    const isNot = (term: Term): term is Operator => term?.role === 'not'
    const wanted = terms.filter((term) => !isNot(term)).map((term) => this.compile(term))
    const unwanted = terms.filter(isNot).flatMap(({ terms: inner }) => inner.map((term) => this.compile(term)))
    if (wanted.length === 0) wanted.push(this.alive)
    const { bits } = this.bitsets.memory
    return {
      key: unwanted.length === 0 ? keyOfAll('all', wanted) : `${keyOfAll('all', wanted)} ${keyOfAll('not', unwanted)}`,
      // Asking what has changed moves its baseline on, so whether it is asked must not depend on the world's past.
      version: terms.some((term) => mentions(term, 'changed'))
        ? () => sumVersions(wanted) + sumVersions(unwanted)
        : () => versionOfAll(wanted, unwanted),
      evaluate: (scratch, depth) => {
        const kept = this.fold(bits.and, wanted[0].evaluate(scratch, depth), wanted, 1, scratch, depth)
        return this.fold(bits.andNot, kept, unwanted, 0, scratch, depth)
      },
      test: (id) => {
        for (const filter of wanted) if (!filter.test(id)) return false
        for (const filter of unwanted) if (filter.test(id)) return false
        return true
      },
    }
  }

  private compile(term: Term): Filter {
    switch (term?.role) {
      case 'all':
        return this.all(term.terms)
      case 'not':
        return this.all([term])
      case 'any': {
        const filters = term.terms.map((inner) => this.compile(inner))
        return this.any(keyOfAll('any', filters), () => filters)
      }
      case 'pair':
        return this.pair(term)
      case 'changed':
        return this.changed(this.tables.of(term.terms[0] as AnyComponent))
      case 'driven': {
        const filters: Filter[] = []
        return this.any('driven', () => {
          const { driving } = this.tables
          while (filters.length < driving.length) filters.push(setFilter(driving[filters.length], ''))
          return filters
        })
      }
      default: {
        const table = this.tables.of(term)
        return setFilter(table, table.key)
      }
    }
  }

  private any(key: string, current: () => readonly Filter[]): Filter {
    const { bits } = this.bitsets.memory
    return {
      key,
      version: () => sumVersions(current()),
      evaluate: (scratch, depth) => {
        const filters = current()
        if (filters.length > 0)
          return this.fold(bits.or, filters[0].evaluate(scratch, depth), filters, 1, scratch, depth)
        bits.fill(scratch, 0, this.bitsets.words * 4)
        return scratch
      },
      test: (id) => {
        for (const filter of current()) if (filter.test(id)) return true
        return false
      },
    }
  }

  private fold(
    combine: (out: number, left: number, right: number, words: number) => void,
    start: number,
    filters: readonly Filter[],
    from: number,
    scratch: number,
    depth: number,
  ): number {
    let result = start
    for (let index = from; index < filters.length; index++) {
      this.scratches[depth] ??= this.bitsets.bitset('a query').byteOffset
      combine(scratch, result, filters[index].evaluate(this.scratches[depth], depth + 1), this.bitsets.words)
      result = scratch
    }
    return result
  }
}
