import { callableComponent } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import { checkSchema, checkValues, entity, type Field, list, type Schema } from '../../api/fields.ts'
import type { AnyRelation, OnTargetGone, Pair, Relation } from '../../api/world.ts'
import { checkBoolean, checkChoice, checkName, checkOptions, MurmuraError, show } from '../../base/errors.ts'
import type { NumberArray } from '../../base/plain-data.ts'
import { engineOf } from '../../runtime/facade.ts'
import { PAIR_TARGET, RELATION, RELATION_DATA, WILDCARD } from '../bitecs/symbols.ts'
import { relationsOf } from './relations.ts'

/** Options of `relation`. */
export interface RelationOptions<S extends Schema, Exclusive extends boolean> {
  /** An entity has at most one target, and a new one replaces the old. Default: false. */
  readonly exclusive?: Exclusive
  /** The values that each pair has. */
  readonly fields?: S
  /** What happens to a pair when its target is despawned. Default: `detach`. */
  readonly onTargetGone?: OnTargetGone
}

const NO_VALUES = Object.freeze({})

class TargetedPair implements Pair {
  readonly role = 'pair'
  readonly relation: AnyRelation
  readonly target: Entity
  readonly values: Pair['values']

  constructor(relation: AnyRelation, target: Entity, values: Pair['values']) {
    this.relation = relation
    this.target = target
    this.values = values
  }

  get [RELATION](): AnyRelation {
    return this.relation
  }

  get [PAIR_TARGET](): Entity {
    return this.target
  }
}

/** The fields of a relation's own columns. With many targets, each is a list with an item for each pair. */
function columnsOf(place: string, fields: Schema, exclusive: boolean): Schema {
  if (Object.hasOwn(fields, 'target')) throw new MurmuraError(`${place} has the field "target" already. Rename yours.`)
  const all = Object.entries({ target: entity(), ...fields })
  const [nested] = all.find(([, field]) => field.shape !== 'single') ?? []
  if (nested !== undefined && !exclusive) {
    throw new MurmuraError(`${place}: "${nested}" can be an array or a list only if the relation is exclusive.`)
  }
  return Object.fromEntries(
    all.map(([name, field]) => [name, exclusive ? field : list(field as Field<unknown, NumberArray>)]),
  )
}

/** Defines a relation between entities. `OwnedBy(player)` is a part and a query term, and `OwnedBy` matches any target. */
export function relation<S extends Schema = Record<never, never>, const Exclusive extends boolean = false>(
  name: string,
  options: RelationOptions<S, Exclusive> = {},
): Relation<S, Exclusive> {
  checkName('A relation', name)
  const place = `Relation ${name}`
  checkOptions(place, options, ['exclusive', 'fields', 'onTargetGone'])
  const { exclusive = false, fields = {}, onTargetGone = 'detach' } = options
  checkBoolean(`${place}: "exclusive"`, exclusive)
  checkChoice(`${place}: "onTargetGone"`, onTargetGone, ['detach', 'despawn', 'keep'])
  const pairFields = checkSchema(name, fields)
  const pairWith = (target: Entity | '*', values?: object): Pair | AnyRelation => {
    if (Number.isSafeInteger(target) && (target as Entity) > 0) {
      if (values !== undefined) checkValues(name, pairFields, values)
      return new TargetedPair(made, target as Entity, values === undefined ? NO_VALUES : { ...values })
    }
    if (target === '*' || WILDCARD in Object(target)) return made
    throw new MurmuraError(`${name} takes an entity or a ref first, as in ${name}(target), but got ${show(target)}.`)
  }
  const made: AnyRelation = Object.assign(
    callableComponent(
      name,
      columnsOf(place, pairFields, exclusive),
      { kind: 'relation', setup: (world) => relationsOf(engineOf(world)).enrol(made) },
      pairWith,
    ),
    { kind: 'relation' as const, exclusive, onTargetGone, pairFields, [RELATION_DATA]: {} },
  )
  return made as Relation<S, Exclusive>
}
