import { orca, speedModel, type WalkingModel } from 'murmura/crowd'

/** A model with the body and time step that go with it. */
export interface ParameterSet {
  readonly model: WalkingModel
  readonly radius: number
  readonly speed: number
  readonly tickRate: number
}

/** The speed model as JuPedSim runs it by default. */
export const STANDARD: ParameterSet = { model: speedModel('standard'), radius: 0.2, speed: 1.2, tickRate: 100 }

/** The same without repulsion, which holds a walker's direction fixed. */
export const SINGLE_FILE: ParameterSet = { ...STANDARD, model: speedModel('single file', { repulsion: 0 }) }

/** For large evacuations: the slimmer walkers of the RiMEA tests, and a longer step. */
export const EVACUATION: ParameterSet = {
  model: speedModel('evacuation', { range: 2, repulsion: 5 }),
  radius: 0.15,
  speed: 1.34,
  tickRate: 20,
}

/** Fitted to Weidmann's curve. */
export const CORRIDOR: ParameterSet = {
  model: speedModel('corridor', { range: 2, timeGap: 0.55, repulsion: 5 }),
  radius: 0.2,
  speed: 1.34,
  tickRate: 20,
}

/** Fitted to the brisk crowds of the two bottleneck experiments. */
export const LABORATORY: ParameterSet = {
  model: speedModel('laboratory', { range: 1.5, timeGap: 0.65 }),
  radius: 0.15,
  speed: 1.34,
  tickRate: 50,
}

const PLAIN_ORCA = { range: 15, neighbors: 10, maxSpeed: 2, slowingRadius: 1, keepRight: 0, insistence: 0 }

/** The settings of RVO2's Circle example. */
export const CIRCLE: ParameterSet = {
  model: orca('circle', { ...PLAIN_ORCA, horizon: 10, wallHorizon: 10 }),
  radius: 1.5,
  speed: 1,
  tickRate: 4,
}

/** The settings of RVO2's Blocks example. */
export const BLOCKS: ParameterSet = {
  ...CIRCLE,
  model: orca('blocks', { ...PLAIN_ORCA, horizon: 5, wallHorizon: 5 }),
  radius: 2,
}

/** A set's values on one line. */
export function describeSet({ model, radius, speed, tickRate }: ParameterSet): string {
  const values = { radius, speed, step: 1 / tickRate, ...model.settings }
  return `${model.type}: ${Object.entries(values)
    .map((entry) => entry.join(' '))
    .join(', ')}`
}
