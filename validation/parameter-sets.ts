import { orca, type ParameterSet, parameterSets, speedModel } from 'murmura/crowd'

export type { ParameterSet }

/** That of `pedestrian()`. */
export const PEOPLE: ParameterSet = parameterSets.people

export const { standard: STANDARD, evacuation: EVACUATION, corridor: CORRIDOR, laboratory: LABORATORY } = parameterSets

/** The standard set without repulsion, which holds a walker's direction fixed. */
export const SINGLE_FILE: ParameterSet = { ...STANDARD, model: speedModel('single file', { repulsion: 0 }) }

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
