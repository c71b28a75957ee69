import type { AnyComponent, EnumField, Part, Tag } from '@murmura/ecs-core'
import type { Payloads } from './options.ts'

/** A state machine. It is a component: add it to start it, and remove it to stop it. */
export interface Machine<State extends string = string, Event extends string = string, Fields = Payloads>
  extends AnyComponent<{ readonly state: EnumField<State | ''> }> {
  /** The machine, starting in a state of your choice: `world.spawn(Door('Locked'))`. */
  <Start extends State>(initial: Start): Part
  readonly kind: 'machine'
  /** A query term for each state: `world.query(Door.states.Open)`. */
  readonly states: { readonly [Name in State]: Tag }
  readonly events: readonly Event[]
  readonly payloads: Fields
}

/** States that may overlap unless they exclude each other. It is a component, like a machine. */
export interface StateSet<State extends string = string> extends AnyComponent<Record<never, never>> {
  /** The set, starting in this state only. */
  <Start extends State>(initial: Start): Part
  readonly kind: 'state set'
  /** A query term for each state: `world.query(Ailments.states.Burning)`. */
  readonly states: { readonly [Name in State]: Tag }
}
