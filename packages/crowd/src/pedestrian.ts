import type { Part } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { Walker } from './components.ts'
import { type SpeedModelOptions, speedModel, type WalkingModel } from './models.ts'

/** A model with the body that goes with it, and the tick rate at which it was checked. */
export interface ParameterSet {
  readonly model: WalkingModel
  readonly radius: number
  readonly speed: number
  readonly tickRate: number
}

type SetName = 'people' | 'standard' | 'evacuation' | 'corridor' | 'laboratory'

/** Saves hold a model's name, and the prefix keeps ours apart from users' own. */
function model(name: SetName, options: SpeedModelOptions): WalkingModel {
  return speedModel(`murmura.${name}`, options)
}

/** The sets that `pedestrian` can take. All but `people` are the published speed model. */
export const parameterSets: Readonly<Record<SetName, ParameterSet>> = {
  people: {
    model: model('people', {
      range: 1.8,
      timeGap: 1.2,
      repulsion: 4.5,
      repulsionRange: 0.12,
      anticipation: 1.7,
      turningTime: 0.15,
      crowding: 0.44,
      crowdingRange: 1.5,
      wallRepulsion: 3.5,
      wallRepulsionRange: 0.015,
      sideRoom: 0.2,
    }),
    radius: 0.145,
    speed: 1.34,
    tickRate: 20,
  },
  standard: { model: model('standard', {}), radius: 0.2, speed: 1.2, tickRate: 100 },
  evacuation: { model: model('evacuation', { range: 2, repulsion: 5 }), radius: 0.15, speed: 1.34, tickRate: 20 },
  corridor: {
    model: model('corridor', { range: 2, timeGap: 0.55, repulsion: 5 }),
    radius: 0.2,
    speed: 1.34,
    tickRate: 20,
  },
  laboratory: { model: model('laboratory', { range: 1.5, timeGap: 0.65 }), radius: 0.15, speed: 1.34, tickRate: 50 },
}

/** Options of `pedestrian`. */
export interface PedestrianOptions {
  /** The speed that it walks at when alone, in metres per second. Default: the set's. */
  readonly speed?: number
  /** Default: the set's. */
  readonly radius?: number
  /** One of `parameterSets`. Default: `people`. */
  readonly set?: keyof typeof parameterSets
}

/** A `Walker` that behaves like measured people, at any tick rate from 20 to 100. */
export function pedestrian(options: PedestrianOptions = {}): Part {
  checkOptions('pedestrian', options, ['speed', 'radius', 'set'])
  const { set: name = 'people' } = options
  checkChoice('pedestrian: "set"', name, Object.keys(parameterSets))
  const set = parameterSets[name]
  return Walker({
    model: set.model,
    speed: checkNumber('pedestrian: "speed"', options.speed ?? set.speed, { min: 0 }),
    radius: checkNumber('pedestrian: "radius"', options.radius ?? set.radius, { above: 0 }),
  })
}
