import { MurmuraError, type Part } from '@murmura/ecs-core'
import { checkBoolean, checkChoice, checkName, checkOptions } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { atHeight, checkPolygon, type Polygon, Region } from '../geometry/polygon.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import { Destination } from '../routes/destination.ts'
import { type FlowField, flowField } from '../routes/flow-field.ts'
import { walkerExit } from '../stations/exit.ts'
import { checkMouths, checkRooms, warnOfLowCeilings } from './check-levels.ts'
import { entriesOf, layOut } from './lay-out.ts'
import { type BuildingGround, levelsByBuilding } from './levels.ts'
import type { BuildingOptions } from './options.ts'

/** Storeys joined by stairs. Give it to `crowd` as the ground. */
export interface Building<Storey extends string = string, Exit extends string = string> extends BuildingGround {
  /** The height of each storey. */
  readonly heights: Readonly<Record<Storey, number>>
  /** A `walkerExit` for each of its exits. */
  readonly exits: Readonly<Record<Exit, ReturnType<typeof walkerExit>>>
  /** Them all as one part. Spawn an entity with it to open them. */
  readonly allExits: Part
  /** The field that leads to the nearest exit. Reading it is an error if there are none. */
  readonly wayOut: FlowField
  /** An area on a storey, or the whole storey. One that was read with a storey's plan is moved as that plan is. */
  on(storey: Storey, area?: Polygon): Polygon
}

/** Defines a building. A door of a storey's plan is known as `storey.door`. */
export function building<const Storey extends string, const Exit extends string = never>(
  name: string,
  options: BuildingOptions<Storey, Exit>,
): Building<Storey, Exit> {
  checkName('A building', name)
  const place = `Building "${name}"`
  checkOptions(place, options, ['storeys', 'stairs', 'ramps', 'escalators', 'exits', 'sealedRooms'])
  const { site, ...levels } = layOut(name, options as BuildingOptions)
  const { floors } = levels
  const storeys = Object.keys(options.storeys)
  const floorOf = (where: string, storey: string): number => storeys.indexOf(checkChoice(where, storey, storeys))
  checkMouths(levels)
  warnOfLowCeilings(place, levels)

  const exits = entriesOf(`${place}: "exits"`, (options as BuildingOptions).exits).map(([key, exit]) => {
    const at = `${place}, exit "${key}"`
    checkOptions(at, exit, ['storey', 'area', 'throughput'])
    const floor = floorOf(`${at}: "storey"`, exit.storey ?? storeys[0])
    const area = atHeight(floors[floor].y, checkPolygon(`${at}: "area"`, site.place(storeys[floor], exit.area)))
    const destination = new Destination(new Region(at, area))
    if (destination.survey(terrainOfPlan(floors[floor].plan), 1).spots.length === 0)
      throw new MurmuraError(
        `${at} covers no floor of "${floors[floor].name}". Move it inside the outline, or name its "storey".`,
      )
    return { key, floor, area, destination, throughput: exit.throughput }
  })
  if (!checkBoolean(`${place}: "sealedRooms"`, options.sealedRooms ?? false))
    checkRooms(
      place,
      levels,
      exits.map(({ floor, destination }) => [floor, destination]),
      site.origin,
    )

  const stations = exits.map(({ key, area, throughput }) => [key, walkerExit(key, { area, throughput })] as const)
  const wayOut = exits.length > 0 ? flowField(`${name}: way out`, { goals: exits.map(({ area }) => area) }) : undefined
  const made = define<Building<Storey, Exit>>({
    kind: 'building',
    name,
    origin: site.origin,
    heights: Object.fromEntries(storeys.map((storey, floor) => [storey, floors[floor].y])) as Record<Storey, number>,
    exits: Object.fromEntries(stations) as Building<Storey, Exit>['exits'],
    allExits: stations.map(([, station]) => station),
    uses: [...stations.map(([, station]) => station), ...(wayOut ? [wayOut] : [])],
    get wayOut(): FlowField {
      if (wayOut === undefined) throw new MurmuraError(`${place} has no way out to follow. Give it "exits".`)
      return wayOut
    },
    on(storey, area): Polygon {
      const { y, plan } = floors[floorOf(`${place}: the storey`, storey)]
      return atHeight(y, site.place(storey, area ?? plan.outline))
    },
  })
  levelsByBuilding.set(made, levels)
  return made
}
