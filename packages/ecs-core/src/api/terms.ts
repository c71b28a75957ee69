import { MurmuraError, show } from '../base/errors.ts'
import { isComponent } from './component.ts'
import type { AnyComponent, Operator, Term } from './world.ts'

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

/**
 * Matches entities whose values of a component differ from those that the running system saw when it last asked,
 * however they were written, and entities that have gained the component since.
 */
export function changed(component: AnyComponent, ...others: never[]): Operator {
  if (!isComponent(component) || others.length > 0) {
    const problem = isComponent(component) ? 'several. Use any(changed(A), changed(B))' : show(component)
    throw new MurmuraError(`changed() takes one component, but got ${problem}.`)
  }
  if (Object.keys(component.fields).length > 0) return { role: 'changed', terms: [component] }
  throw new MurmuraError(`changed(): ${component.name} has no values. To see who gains it, use query.entered().`)
}

/** Whether a term, or one inside it, has a role. @internal */
export function mentions(term: Term, role: Term['role']): boolean {
  if (term?.role === role) return true
  const inner = (term as Operator)?.terms
  return Array.isArray(inner) && inner.some((each) => mentions(each, role))
}
