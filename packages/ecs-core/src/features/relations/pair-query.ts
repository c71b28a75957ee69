import type { Entity } from '../../api/definition.ts'
import type { Query } from '../../api/query.ts'
import { mentions } from '../../api/terms.ts'
import type { Operator, Term } from '../../api/world.ts'
import type { Engine } from '../../runtime/engine.ts'
import type { Moment } from '../../storage/moment.ts'
import type { Queries } from '../../storage/query/queries.ts'
import type { BitsetQuery } from '../../storage/query/query.ts'
import { turnOf } from '../../storage/query/turns.ts'
import { runsOfIds } from '../saves/runs.ts'
import type { PairFilter } from './pair-filter.ts'
import { relationsOf } from './relations.ts'

/** A term that is tested one entity at a time, as queries see it. */
interface Matcher {
  /** The term, with refs for its targets. */
  readonly term: Term
  version(): number
  has(id: Entity): boolean
  /** Ascending ids among which all matches are, if its pairs tell. */
  candidates(): Uint32Array | undefined
}

function pairMatcher(filter: PairFilter): Matcher {
  return {
    term: filter.term,
    version: () => filter.version(),
    has: (id) => filter.has(id),
    candidates: () => filter.ids(),
  }
}

function plainMatcher(term: Term, query: BitsetQuery): Matcher {
  return { term, version: () => query.version, has: (id) => query.has(id), candidates: () => undefined }
}

function shortest(matchers: readonly Matcher[]): Uint32Array | undefined {
  let found: Uint32Array | undefined
  for (const matcher of matchers) {
    const ids = matcher.candidates()
    if (ids !== undefined && ids.length < (found?.length ?? Infinity)) found = ids
  }
  return found
}

function union(matchers: readonly Matcher[]): Uint32Array | undefined {
  const lists = matchers.map((matcher) => matcher.candidates())
  if (lists.includes(undefined)) return undefined
  return Uint32Array.from(new Set(lists.flatMap((ids) => [...(ids as Uint32Array)]))).sort()
}

function joined(role: Operator['role'], inner: readonly Matcher[]): Matcher {
  const some = (id: Entity, wanted: boolean): boolean => {
    for (let index = 0; index < inner.length; index++) if (inner[index].has(id) === wanted) return true
    return false
  }
  return {
    term: { role, terms: inner.map(({ term }) => term) },
    version: () => inner.reduce((sum, each) => sum + each.version(), 0),
    has: role === 'any' ? (id) => some(id, true) : (id) => !some(id, role === 'not'),
    candidates: () => (role === 'all' ? shortest(inner) : role === 'any' ? union(inner) : undefined),
  }
}

function matcherOf(engine: Engine, term: Term): Matcher {
  if (term?.role === 'pair') return pairMatcher(relationsOf(engine).filter(term))
  if (!mentions(term, 'pair')) return plainMatcher(term, engine.queries.of(term))
  const { role, terms } = term as Operator
  return joined(
    role,
    terms.map((inner) => matcherOf(engine, inner)),
  )
}

/**
 * A query that names a target. A world may have a million targets, so it has no bitset and the world does not keep it:
 * it starts from those that point at the target, and tests each.
 */
export class PairQuery implements Query {
  readonly owner: Queries
  private readonly clock: Moment
  private readonly matcher: Matcher
  /** The terms without a target, for when no pair narrows the search. */
  private readonly plain: readonly Term[]
  /** Whether it is one pair and no more, so that every candidate matches. */
  private readonly isBare: boolean
  private found: Uint32Array | undefined = undefined
  private foundAt = -1

  constructor(engine: Engine, terms: readonly Term[]) {
    this.owner = engine.queries
    this.clock = engine.clock
    this.isBare = terms.length === 1 && terms[0].role === 'pair'
    this.matcher = matcherOf(engine, this.isBare ? terms[0] : { role: 'all', terms })
    this.plain = terms.filter((term) => !mentions(term, 'pair'))
  }

  /** The same with bitsets, which the world keeps from now on. */
  get indexed(): BitsetQuery {
    return this.owner.of(this.matcher.term)
  }

  get count(): number {
    return this.ids().length
  }

  ids(): Uint32Array {
    const { matcher } = this
    const candidates = matcher.candidates()
    if (this.isBare) return candidates as Uint32Array
    const others = candidates === undefined ? this.owner.of(...this.plain) : undefined
    const version = matcher.version() + (others?.version ?? 0)
    if (version !== this.foundAt) this.found = (candidates ?? (others as BitsetQuery).idsInPlace()).filter(matcher.has)
    this.foundAt = version
    return this.found as Uint32Array
  }

  [Symbol.iterator](): Iterator<Entity> {
    return this.ids()[Symbol.iterator]()
  }

  ranges(): Uint32Array {
    return runsOfIds(this.ids())
  }

  inTurns(turns: number): Uint32Array {
    const due = turnOf(this.clock, turns)
    return this.ids().filter((id) => id % turns === due)
  }

  first(): Entity | undefined {
    return this.ids()[0]
  }

  has(entity: Entity): boolean {
    return this.matcher.has(entity) && (this.isBare || this.owner.of().has(entity))
  }

  entered(): Uint32Array {
    return this.indexed.entered()
  }

  exited(): Uint32Array {
    return this.indexed.exited()
  }
}
