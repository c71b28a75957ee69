import { MurmuraError } from '../base/errors.ts'
import type { Operator, Term } from './world.ts'

function operator(role: Operator['role'], terms: Term[]): Operator {
  if (terms.length === 0) throw new MurmuraError(`${role}() needs at least one component or term.`)
  return { role, terms }
}

/** Matches entities that match every term. A query's own terms are joined this way already. */
export const all = (...terms: Term[]): Operator => operator('all', terms)

/** Matches entities that match at least one of the terms. */
export const any = (...terms: Term[]): Operator => operator('any', terms)

/** Matches entities that match none of the terms. */
export const not = (...terms: Term[]): Operator => operator('not', terms)

/** Matches entities that a component moves, such as bodies, walkers and children. See `ComponentOptions.drives`. */
export const Driven: Operator = { role: 'driven', terms: [] }
