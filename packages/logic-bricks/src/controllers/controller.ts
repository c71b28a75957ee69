import { checkBoolean, checkOptions } from '@murmura/ecs-core/base'
import type { Actuator, Sensor } from '../brick.ts'
import type { Controller } from '../engine/controller-pass.ts'
import { type Linked, readWires } from '../link.ts'

/** One of something, an array of them, or an object of them by name. */
export type Some<Item> = Item | readonly Item[] | Readonly<Record<string, Item>>

/** A sensor of the owner, or of another entity. */
export type Input = Sensor | Linked<Sensor>

/** An actuator of the owner, or of another entity. */
export type Output<State extends string = string> = Actuator<State> | Linked<Actuator<string>>

/** The states that some actuators name. */
export type StatesOf<Given> =
  Given extends Actuator<infer State>
    ? State
    : Given extends Linked
      ? never
      : Given extends readonly (infer Item)[]
        ? StatesOf<Item>
        : StatesOf<Given[keyof Given]>

/** Options of every controller. */
export interface ControllerOptions {
  /** Runs before all controllers without this. */
  readonly priority?: boolean
}

/** Checks a controller's links, and makes it from the spec that `specFor` gives for them. */
export function wire<State extends string>(
  type: string,
  sensors: unknown,
  actuators: unknown,
  options: ControllerOptions,
  specFor: (links: Pick<Controller, 'sensors' | 'actuators'>) => Omit<Controller['spec'], 'type'>,
): Controller<State> {
  const place = `The ${type} controller`
  checkOptions(place, options, ['priority'])
  const { priority = false } = options
  checkBoolean(`${place}: "priority"`, priority)
  const links = {
    sensors: readWires<Sensor>(place, 'sensor', sensors),
    actuators: readWires<Actuator<string>>(place, 'actuator', actuators),
  }
  return { kind: 'controller', spec: { type, ...specFor(links) }, priority, ...links }
}
