import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import { type BuildingGround, isBuilding } from './buildings/levels.ts'
import { COORDINATE } from './geometry/polygon.ts'
import type { FloorPlan } from './ground/floor-plan.ts'
import { type HeightMap, isHeightMap } from './ground/height-map.ts'
import { isFloorPlan, isNavMesh, type NavMesh } from './ground/nav-mesh.ts'

/** Options of `crowd`. */
export interface CrowdOptions {
  /** What walkers walk on. Except on a bare floor plan, they find paths to their goals. Default: an open plane. */
  readonly ground?: FloorPlan | BuildingGround | NavMesh | HeightMap
  /** How many paths are found in one tick. Other walkers wait their turn. Default: 16. */
  readonly pathsPerTick?: number
  /** Seconds without headway after which a walker is stuck. Default: 5. */
  readonly stuckAfter?: number
  /** How long a push lasts: it carries a walker as far as its speed would in this many seconds. Default: 0.25. */
  readonly pushFade?: number
  /** Joins the two ends of an axis: walkers see across the seam, and come back in at the other end. */
  readonly wrap?: { readonly x?: readonly [min: number, max: number]; readonly z?: readonly [min: number, max: number] }
}

/** The options of `crowd`, checked and filled in. A size of 0 is an axis that does not wrap. */
export interface CrowdSettings {
  readonly ground: FloorPlan | BuildingGround | NavMesh | HeightMap | undefined
  readonly pathsPerTick: number
  readonly stuckAfter: number
  readonly pushFade: number
  readonly wrap: Readonly<Record<'wrapMinX' | 'wrapMinZ' | 'wrapSizeX' | 'wrapSizeZ', number>>
}

function checkSpan(axis: string, span: readonly [number, number] | undefined): [min: number, size: number] {
  if (span === undefined) return [0, 0]
  const place = `crowd: "wrap.${axis}"`
  if (!Array.isArray(span) || span.length !== 2)
    throw new MurmuraError(`${place} must be [min, max], but got ${show(span)}.`)
  const min = checkNumber(`${place}: the min`, span[0], COORDINATE)
  return [min, checkNumber(`${place}: the max`, span[1], { above: min, max: COORDINATE.max }) - min]
}

export function settleOptions(options: CrowdOptions): CrowdSettings {
  checkOptions('crowd', options, ['ground', 'pathsPerTick', 'stuckAfter', 'pushFade', 'wrap'])
  const { ground, pathsPerTick = 16, stuckAfter = 5, pushFade = 0.25, wrap = {} } = options
  if (
    ground !== undefined &&
    !isFloorPlan(ground) &&
    !isBuilding(ground) &&
    !isNavMesh(ground) &&
    !isHeightMap(ground)
  ) {
    throw new MurmuraError(
      `crowd: "ground" must come from floorPlan(), building(), navMesh() or heightMap(), but got ${show(ground)}.`,
    )
  }
  checkOptions('crowd: "wrap"', wrap, ['x', 'z'])
  if (isBuilding(ground) && (wrap.x ?? wrap.z))
    throw new MurmuraError('crowd: a building cannot "wrap". Leave that out.')
  const [wrapMinX, wrapSizeX] = checkSpan('x', wrap.x)
  const [wrapMinZ, wrapSizeZ] = checkSpan('z', wrap.z)
  return {
    ground,
    pathsPerTick: checkNumber('crowd: "pathsPerTick"', pathsPerTick, { integer: true, min: 1 }),
    stuckAfter: checkNumber('crowd: "stuckAfter"', stuckAfter, { above: 0 }),
    pushFade: checkNumber('crowd: "pushFade"', pushFade, { above: 0 }),
    wrap: { wrapMinX, wrapMinZ, wrapSizeX, wrapSizeZ },
  }
}
