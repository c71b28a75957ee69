import type { Entity } from '../../api/definition.ts'
import type { Schema, Values } from '../../api/fields.ts'
import type { Query } from '../../api/query.ts'
import { mentions } from '../../api/terms.ts'
import type { AnyComponent, AnyRelation, Pair, Term } from '../../api/world.ts'
import { MurmuraError } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import { WorldFacade } from '../../runtime/facade.ts'
import { checkId } from '../../storage/entities.ts'
import { rawRelationOf } from '../bitecs/stores.ts'
import { PairQuery } from './pair-query.ts'
import { relationsOf } from './relations.ts'

const isPair = (candidate: AnyComponent | Pair): candidate is Pair => candidate?.role === 'pair'
const hasPair = (term: Term): boolean => mentions(term, 'pair')

/** The members of `World` that take relations and pairs. */
export abstract class RelatingWorld extends WorldFacade {
  override has(entity: Entity, component: AnyComponent | Pair): boolean {
    return isPair(component) ? relationsOf(this.engine).has(entity, component) : super.has(entity, component)
  }

  override get<S extends Schema>(entity: Entity, component: AnyComponent<S> | Pair<S>): Values<S> {
    return isPair(component)
      ? (relationsOf(this.engine).get(entity, component) as Values<S>)
      : super.get(entity, component)
  }

  override set<S extends Schema>(
    entity: Entity,
    component: AnyComponent<S> | Pair<S>,
    values: Partial<Values<S>>,
  ): void {
    if (isPair(component)) relationsOf(this.engine).set(entity, component, values)
    else if (component?.kind !== 'relation') super.set(entity, component, values)
    else if ((component as AnyComponent as AnyRelation).exclusive && !('target' in Object(values)))
      super.set(entity, component, values)
    else {
      const { name } = component
      throw new MurmuraError(
        `world.set: name the pair, as in world.set(entity, ${name}(target), values). For another target, add a pair.`,
      )
    }
  }

  override remove(entity: Entity, ...components: (AnyComponent | Pair)[]): void {
    if (components.some(isPair)) this.#removeInTurn(entity, components)
    else super.remove(entity, ...(components as AnyComponent[]))
  }

  override query(...terms: Term[]): Query {
    return terms.some(hasPair) ? new PairQuery(this.engine, terms) : super.query(...terms)
  }

  store(component: AnyComponent): never {
    const table = this.engine.tables.of(component)
    table.isLent = true
    return (table.pairs === undefined ? table.columns.store : rawRelationOf(this.engine, table)) as never
  }

  targets(entity: Entity, relation: AnyRelation): Entity[] {
    return relationsOf(this.engine).targets(entity, relation)
  }

  target(entity: Entity, relation: AnyRelation): Entity | undefined {
    return relationsOf(this.engine).target(entity, relation)
  }

  sources(target: Entity, relation: AnyRelation): Entity[] {
    return relationsOf(this.engine).sources(target, relation)
  }

  #removeInTurn(entity: Entity, components: readonly (AnyComponent | Pair)[]): void {
    const { entities, tables, remover } = this.engine
    const found = components.map((each) => tables.find(isPair(each) ? each.relation : each))
    checkId('world.remove', entity)
    const generation = entities.generations[entity]
    const failure = new FirstError()
    for (let index = 0; index < components.length && entities.generations[entity] === generation; index++) {
      const each = components[index]
      const table = found[index]
      if (isPair(each)) relationsOf(this.engine).remove(entity, each, failure)
      else if (table !== undefined) remover.removeTable(entity, table, failure)
    }
    failure.rethrow()
  }
}
