import type { Term } from '../../api/world.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Changes } from './changes.ts'
import type { FilterCompiler } from './filter.ts'
import { BitsetQuery } from './query.ts'

/** Finds a query again by its terms without building a key, so that `world.query` is cheap inside a loop. */
class TermTrie {
  readonly next = new Map<object | string, TermTrie>()
  query: BitsetQuery | undefined = undefined

  follow(terms: readonly Term[], compiler: FilterCompiler): TermTrie {
    let node: TermTrie = this
    for (const term of terms) {
      if (term?.role === 'pair') node = node.step(compiler.pair(term).key)
      else if (term?.role === 'component' || !Array.isArray(term?.terms)) node = node.step(term)
      else node = node.step(term.role).follow(term.terms, compiler).step(')')
    }
    return node
  }

  private step(edge: object | string): TermTrie {
    let node = this.next.get(edge)
    if (node === undefined) {
      node = new TermTrie()
      this.next.set(edge, node)
    }
    return node
  }
}

/** The queries of a world. The same terms, in any order, give the same query. */
export class Queries {
  readonly compiler: FilterCompiler
  private readonly byTerms = new TermTrie()
  private readonly byKey = new Map<string, BitsetQuery>()
  private readonly bitsets: Bitsets
  private readonly changes: Changes

  constructor(bitsets: Bitsets, compiler: FilterCompiler, changes: Changes) {
    this.bitsets = bitsets
    this.compiler = compiler
    this.changes = changes
  }

  /** Whether a value is a query of this world. */
  owns(query: unknown): query is BitsetQuery {
    return query instanceof BitsetQuery && this.byKey.get(query.filter.key) === query
  }

  of(...terms: Term[]): BitsetQuery {
    const node = this.byTerms.follow(terms, this.compiler)
    if (node.query === undefined) {
      const filter = this.compiler.all(terms)
      node.query = this.byKey.get(filter.key) ?? new BitsetQuery(this.bitsets, filter, this.changes)
      this.byKey.set(filter.key, node.query)
    }
    return node.query
  }
}
