// The keys by which bitecs knows its relations. It does not export them.

export const RELATION = Symbol.for('bitecs-relation')
export const RELATION_DATA = Symbol.for('bitecs-relationData')
export const PAIR_TARGET = Symbol.for('bitecs-pairTarget')
export const IS_PAIR = Symbol.for('bitecs-isPairComponent')
export const WILDCARD = Symbol.for('bitecs-wildcard')

/** Whatever is passed to bitecs as a component. */
export interface RawComponent {
  readonly [RELATION]?: RawRelation
  readonly [PAIR_TARGET]?: unknown
  readonly [IS_PAIR]?: boolean
}

export interface RawRelation {
  (target: never): RawComponent
  readonly [RELATION_DATA]?: {
    readonly autoRemoveSubject?: boolean
    readonly onTargetRemoved?: (world: object, subject: number, target: number) => void
  }
}
