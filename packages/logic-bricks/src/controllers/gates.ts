import type { Controller, Wiring } from '../engine/controller-pass.ts'
import { type ControllerOptions, type Input, type Output, type Some, type StatesOf, wire } from './controller.ts'

/** Makes a controller that combines its sensors by a fixed rule, and pulses all its actuators. */
export type Gate = <const Outputs extends Some<Output>>(
  sensors: Some<Input>,
  actuators: Outputs,
  options?: ControllerOptions,
) => Controller<StatesOf<Outputs>>

function every({ positive, cut }: Wiring): number {
  let all = -1
  for (let index = 0; index < positive.length; index++) all &= positive[index] | cut[index]
  return all
}

function some({ positive }: Wiring): number {
  let any = 0
  for (let index = 0; index < positive.length; index++) any |= positive[index]
  return any
}

function exactlyOne({ positive }: Wiring): number {
  let any = 0
  let several = 0
  for (let index = 0; index < positive.length; index++) {
    several |= any & positive[index]
    any |= positive[index]
  }
  return any & ~several
}

function gate(type: string, rule: (wiring: Wiring) => number, negated: boolean): Gate {
  return (sensors, actuators, options = {}) =>
    wire(type, sensors, actuators, options, () => ({
      setup: (_, wiring) => ({ decide: () => (negated ? ~rule(wiring) : rule(wiring)) }),
    }))
}

/** Positive when every sensor is. */
export const and: Gate = gate('AND', every, false)
/** Positive when at least one sensor is. */
export const or: Gate = gate('OR', some, false)
/** Positive when at least one sensor is not. */
export const nand: Gate = gate('NAND', every, true)
/** Positive when no sensor is. */
export const nor: Gate = gate('NOR', some, true)
/** Positive when exactly one sensor is. */
export const xor: Gate = gate('XOR', exactlyOne, false)
/** Positive when none is, or more than one. */
export const xnor: Gate = gate('XNOR', exactlyOne, true)
