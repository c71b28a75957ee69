import {
  type AnyComponent,
  type BehaviorStatus,
  type BehaviorView,
  type Component,
  component,
  type Entity,
  type Field,
  f64,
  MurmuraError,
  oneOf,
  type World,
} from '@murmura/ecs-core'
import { checkName, checkOptions, isPlainObject, show } from '@murmura/ecs-core/base'
import { Walker, WalkTo } from '../components.ts'
import { Stations } from '../stations/station.ts'
import { Workings } from '../walking.ts'
import { type JourneyStage, type NextStage, readChoice, readStage } from './stages.ts'
import { Journeys, PHASES, Travellers } from './travellers.ts'

/** Options of `journey`. */
export interface JourneyOptions<Name extends string = string> {
  readonly stages: { readonly [Each in Name]: JourneyStage<NoInfer<Name>> }
  /** Where people go first. Default: the first stage. */
  readonly start?: NextStage<NoInfer<Name>>
}

/** A walker's way through some stages. Give it a `stage` to start elsewhere, or set one to send the walker there. */
export type Journey<Name extends string = string> = Component<{
  stage: Field<Name | 'start', Uint8Array>
  phase: Field<(typeof PHASES)[number], Uint8Array>
}>

const START = 'start'
const MOST_STAGES = 254

/** Defines a journey, as a component. A state or leaf that holds it is done at a stage that has no `next`. */
export function journey<const Name extends string>(name: string, options: JourneyOptions<Name>): Journey<Name> {
  checkName('A journey', name)
  const place = `Journey "${name}"`
  checkOptions(place, options, ['stages', 'start'])
  const names = isPlainObject(options.stages) ? Object.keys(options.stages) : []
  if (names.length === 0 || names.length > MOST_STAGES || names.includes(START)) {
    throw new MurmuraError(
      `${place}: "stages" must be an object of 1 to ${MOST_STAGES} stages by name, other than "${START}", but got ${show(options.stages)}.`,
    )
  }
  const stops = names.map((each) => readStage(name, each, options.stages[each as Name], names))
  const start = readChoice(`${place}: "start"`, options.start ?? names[0], names)
  const stage = oneOf([START, ...names])
  // `ticket` is the order of joining a line, or at a waypoint the time of leaving. On the way to a
  // least crowded stage it is -1 less the stage at which that was chosen. `heading` is the stage that has been taken up.
  const fields = { stage, phase: oneOf(PHASES), heading: stage, ticket: f64() }
  const phaseOf = (world: World, e: Entity): (typeof PHASES)[number] => PHASES[world.store(made).phase[e]]
  const made: Component<typeof fields> = component(name, fields, {
    kind: 'journey',
    plugin: 'crowd',
    requires: [Walker],
    uses: [WalkTo, ...stops.map(({ route }) => route)],
    setup(world): void {
      const travellers = new Travellers(world.use(Workings), name, stops, start, world.query(made), world.store(made))
      world.use(Journeys).set(made as AnyComponent, travellers)
      world.use(Stations).addRound(name, () => travellers.step())
      world.onRemove(made, (e) => travellers.drop(e))
    },
    status(world, e): BehaviorStatus {
      const phase = phaseOf(world, e)
      return phase === 'done' || phase === 'failed' ? phase : 'running'
    },
    describe: (world, e): BehaviorView => ({
      label: name,
      detail: phaseOf(world, e),
      children: names.map((label, index) => ({
        label,
        state: world.store(made).stage[e] === index + 1 ? 'active' : 'idle',
      })),
    }),
  })
  return made as unknown as Journey<Name>
}
