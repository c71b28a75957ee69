// Brings storeys that were drawn apart into the coordinates of the first.
import { MurmuraError } from '@murmura/ecs-core'
import { checkOptions, show } from '@murmura/ecs-core/base'
import type { Point, Polygon } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { checkOrigin, type FloorPlan } from '../ground/floor-plan.ts'
import { isFloorPlan } from '../ground/nav-mesh.ts'
import type { ParsedFloorPlan } from '../plans/parsed-plan.ts'
import { planPoint, readWith } from '../plans/plan-point.ts'
import type { StoreyOptions } from './options.ts'

/** Storeys whose origins are further apart than this, in metres, are not on one map. */
const WIDEST_SITE = 10_000

function inDegrees(plan: FloorPlan): ParsedFloorPlan | undefined {
  const parsed = readWith.get(plan)
  return parsed?.units === 'degrees' ? parsed : undefined
}

export class SitePlan {
  /** That of the first storey, in metres. */
  readonly origin: Point | undefined
  private readonly storeys = new Map<string, { readonly plan: FloorPlan; readonly shift: Point }>()

  constructor(building: string, storeys: readonly [name: string, options: StoreyOptions][]) {
    const placeOf = (name: string): string => `${building}, storey "${name}"`
    const given = storeys.map(([name, options]) => {
      checkOptions(placeOf(name), options, ['plan', 'height', 'origin', 'doors', 'zones', 'oneWay'])
      const { plan, origin } = options
      if (isFloorPlan(plan)) return origin === undefined ? undefined : checkOrigin(`${placeOf(name)}: "origin"`, origin)
      const hint = isFloorPlan((plan as StoreyOptions | undefined)?.plan) ? ' Give its "plan".' : ''
      throw new MurmuraError(`${placeOf(name)}: "plan" must be a floor plan, but got ${show(plan)}.${hint}`)
    })
    const [firstName, { plan: first }] = storeys[0]
    const globe = inDegrees(first)
    this.origin = globe ? undefined : (given[0] ?? first.origin)
    const [east, north] = this.origin ?? [0, 0]
    for (const [index, [name, { plan }]] of storeys.entries()) {
      const corner = globe && (given[index] ?? inDegrees(plan)?.origin)
      const [x, z] = given[index] ?? plan.origin ?? [east, north]
      const shift: Point = globe && corner ? planPoint(globe, corner) : [x - east, z - north]
      if (lengthOf(...shift) > WIDEST_SITE) {
        throw new MurmuraError(
          `${placeOf(name)} lies ${Math.round(lengthOf(...shift) / 1000)} km from "${firstName}". If only one of them is in map ` +
            'coordinates, give the other storey an "origin": where its [0, 0] lies on the map.',
        )
      }
      this.storeys.set(name, { plan, shift })
    }
  }

  /** Points of a storey's plan, in the building's coordinates. */
  move(storey: string, points: readonly Point[]): Point[] {
    const [east, north] = this.storeys.get(storey)?.shift ?? [0, 0]
    return points.map(([x, z]) => [x + east, z + north])
  }

  /** An area that was read with a storey's plan goes where that plan went. Any other is in the building's coordinates already. */
  place(storey: string, area: Polygon): Polygon {
    const source = readWith.get(area)?.plan
    const home = source && [storey, ...this.storeys.keys()].find((name) => this.storeys.get(name)?.plan === source)
    return home === undefined ? area : this.move(home, area)
  }
}
