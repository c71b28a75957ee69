import { type Entity, type Part, Position, scenario, system, tag, type World } from '@murmura/ecs-core'
import { checkOptions, isPlainObject, show } from '@murmura/ecs-core/base'
import { type JsonDocument, type JsonPath, readJson } from '@murmura/formats/files'
import { building } from '../buildings/building.ts'
import { Walker } from '../components.ts'
import { Crowd, crowd } from '../crowd.ts'
import { floorAreaIn, headCount, resized } from '../evacuation/head-counts.ts'
import { planLayers } from '../evacuation/layers.ts'
import { trailLayer } from '../evacuation/trails.ts'
import { lookOf, untilEmpty } from '../evacuation/until-empty.ts'
import { checkPolygon, type Point, type Polygon } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'
import { type Journey, journey } from '../journeys/journey.ts'
import { speedModel } from '../models.ts'
import { parameterSets } from '../pedestrian.ts'
import type { Distribution } from '../people/distribution.ts'
import { population } from '../people/population.ts'
import { readPlan } from '../plans/read-plan.ts'
import { flowField } from '../routes/flow-field.ts'
import { walkerSource } from '../stations/source.ts'
import { Workings } from '../walking.ts'
import { type Area, type Config, faultAt, type People, readConfig } from './config.ts'
import type { JuPedSimFiles, ParsedJuPedSim } from './files.ts'
import { Routes } from './routes.ts'

const MODEL = 'CollisionFreeSpeedModel'
const SETTINGS = ['config', 'simulation_settings', 'simulationParams']
const MOST_BYTES = 16 * 2 ** 20
const { tickRate } = parameterSets.standard

/** Has no journey in the file, and has yet to be sent to the nearest exit. */
const Undecided = tag('JuPedSimUndecided')

function areasOf(config: Config, document: JsonDocument, plan: FloorPlan): Map<string, Polygon> {
  const [east, north] = plan.origin ?? [0, 0]
  const areas = new Map<string, Polygon>()
  for (const kind of ['exits', 'distributions', 'checkpoints', 'zones'] as const) {
    for (const [id, { coordinates }] of Object.entries<Area>(config[kind])) {
      const corners = coordinates.map(([x, y]): Point => [x - east, y - north])
      const area = checkPolygon(`${document.placeOf([kind, id])}: ${kind}.${id}`, corners)
      if (areas.has(id)) throw faultAt(document, [kind, id], 'has the name of another area. Rename it.')
      if (kind !== 'zones' && floorAreaIn(plan, area) === 0)
        throw faultAt(
          document,
          [kind, id],
          `is not on the floor of ${plan.name}. Check that the two files belong together.`,
        )
      areas.set(id, area)
    }
  }
  return areas
}

function preMovementOf(people: People, document: JsonDocument, path: JsonPath): Distribution | undefined {
  const { premovement_distribution: kind, premovement_param_a: a, premovement_param_b: b } = people
  if (!people.use_premovement) return undefined
  if (typeof a !== 'number' || typeof b !== 'number')
    throw faultAt(document, path, 'uses pre-movement. Give it "premovement_param_a" and "premovement_param_b".')
  const pair = [a, b] as const
  return {
    uniform: { uniform: pair },
    gamma: { gamma: pair },
    lognormal: { logNormal: pair },
    weibull: { weibull: [b, a] as const },
  }[kind]
}

function drawn(mean: number, kind: People['v0_distribution'], deviation: number): Distribution {
  return kind === 'gaussian' ? { normal: [mean, deviation] } : mean
}

/** What sends those without a journey to the exit that is nearest on foot. */
function nearestExits(Trip: Journey, exits: readonly (readonly [string, Polygon])[]): ReturnType<typeof system> {
  const fields = exits.map(([name, area]) => flowField(`To ${name}`, { goals: [area] }))
  return system('take the nearest exit', (world) => {
    const undecided = world.query(Undecided)
    const people = world.use(Crowd)
    const nearest = (e: Entity): string => {
      const [{ x, z }, { radius }] = [world.get(e, Position), world.get(e, Walker)]
      const costs = fields.map((field) => people.travelCost(field, x, z, radius))
      return exits[costs.indexOf(Math.min(...costs))][0]
    }
    return () => {
      for (const e of undecided.ids()) {
        world.add(e, Trip({ stage: nearest(e) }))
        world.remove(e, Undecided)
      }
    }
  })
}

/** What the file asks for and does not get, beyond the keys that have no effect. */
function doubtsOf(config: Config, document: JsonDocument): string[] {
  const doubt = (path: JsonPath, problem: string): string => faultAt(document, path, problem).message
  const given = (path: JsonPath): unknown =>
    path.reduce((value: unknown, key) => (isPlainObject(value) ? value[key] : undefined), document.value)
  const type = config.config.simulation_settings.simulationParams.model_type ?? MODEL
  const throttles = Object.keys(config.checkpoints).map((id) => ['checkpoints', id, 'enable_throughput_throttling'])
  const modes = Object.keys(config.distributions).map((id) => ['distributions', id, 'parameters', 'distribution_mode'])
  return [
    ...(type === MODEL
      ? []
      : [doubt([...SETTINGS, 'model_type'], `is ${show(type)}. People walk by the ${MODEL} instead.`)]),
    ...throttles.filter(given).map((path) => doubt(path, 'is set, but only exits limit their throughput here.')),
    ...modes
      .filter((path) => (given(path) ?? 'by_number') !== 'by_number')
      .map((path) => doubt(path, 'is not "by_number", but its "number" of people are placed all the same.')),
  ]
}

export async function readScenario(files: JuPedSimFiles): Promise<ParsedJuPedSim> {
  checkOptions('parseJuPedSim()', files, ['config', 'geometry', 'configFile', 'geometryFile'])
  const { configFile = 'config.json', geometryFile = 'geometry.wkt' } = files
  const document = readJson(files.config, { file: configFile, maxBytes: MOST_BYTES })
  const { config, ignored } = readConfig(document)
  for (const kind of ['exits', 'distributions'] as const)
    if (Object.keys(config[kind]).length === 0) throw faultAt(document, [kind], 'is empty. Draw at least one.')
  const { plan, warnings } = await readPlan(files.geometry, { file: geometryFile, units: 'm' })
  const areas = areasOf(config, document, plan)
  const areaOf = (id: string): Polygon => areas.get(id) as Polygon
  const name = configFile.replace(/^.*[\\/]/, '')

  const { simulationParams: settings, baseSeed } = config.config.simulation_settings
  const model = speedModel(`${name}: ${MODEL}`, {
    repulsion: settings.strength_neighbor_repulsion ?? undefined,
    repulsionRange: settings.range_neighbor_repulsion ?? undefined,
  })
  const zones = Object.entries({ ...config.checkpoints, ...config.zones })
    .filter(([, zone]) => zone.speed_factor !== 1)
    .map(([id, zone]) => ({ area: areaOf(id), speed: zone.speed_factor }))
  const ground =
    zones.length === 0 ? plan : building(name, { storeys: { floor: { plan, height: 0, zones } }, sealedRooms: true })

  const routes = new Routes(config, document, areas)
  const groups = Object.entries(config.distributions).map(([id, { parameters: people }]) => {
    const path = ['distributions', id, 'parameters']
    const seconds = people.use_flow_spawning ? people.flow_end_time - people.flow_start_time : undefined
    if (seconds !== undefined && seconds <= 0)
      throw faultAt(document, [...path, 'flow_end_time'], 'must be after "flow_start_time".')
    const kind = population(id, {
      model,
      speed: drawn(people.v0, people.v0_distribution, people.v0_std),
      radius: drawn(people.radius, people.radius_distribution, people.radius_std),
      preMovement: preMovementOf(people, document, path),
    })
    const parts = [kind, lookOf(people.radius)]
    return {
      id,
      parts,
      seconds,
      delay: people.flow_start_time,
      count: people.number,
      floorArea: 1,
      stage: routes.firstStage(id),
    }
  })
  const Trip = journey(name, { stages: routes.stages })
  const exits = Object.keys(config.exits).map((id) => [id, areaOf(id)] as const)
  const systems = groups.some(({ stage }) => stage === undefined) ? [nearestExits(Trip, exits)] : []

  function setup(world: World, params: { count: number }): void {
    for (const { id, parts, seconds, delay, count, stage } of resized(groups, params.count)) {
      const walker: Part = [parts, stage === undefined ? Undecided : Trip({ stage })]
      if (seconds === undefined) world.use(Crowd).scatter(areaOf(id), count, walker)
      else
        world.spawn(
          walkerSource(`${id} flow`, { area: areaOf(id), walker, rate: count / seconds, limit: count, delay }),
        )
    }
    const [starts, ends] = [config.distributions, config.exits].map((kind) => Object.keys(kind).map(areaOf))
    world.debugLayers.unshift(...planLayers(plan, starts, ends), trailLayer(world.use(Workings).walkers))
  }

  return {
    scenario: scenario<{ count: number }>(name, {
      description: "A scenario of JuPedSim's web app.",
      params: { count: headCount(groups) },
      ticks:
        typeof settings.max_simulation_time === 'number'
          ? Math.ceil(settings.max_simulation_time * tickRate)
          : undefined,
      world: ({ count }) => ({
        capacity: count + groups.length,
        tickRate,
        seed: baseSeed ?? undefined,
        plugins: [crowd({ ground })],
        systems,
      }),
      setup,
      ...untilEmpty(plan),
    }),
    ignored,
    warnings: [...warnings, ...doubtsOf(config, document)],
  }
}
