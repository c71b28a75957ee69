import { math } from '@murmura/ecs-core'
import { type Bounds, boundsOf, FARTHEST, type Point } from '../geometry/polygon.ts'
import { type Drawing, type Figure, type Figures, noFigures, type Reading, rounded } from './drawing.ts'
import { type PlanUnits, ROLES } from './parsed-plan.ts'

type Length = Exclude<PlanUnits, 'degrees'>

const METRES: Readonly<Record<Length, number>> = { m: 1, mm: 0.001, cm: 0.01, ft: 0.3048, in: 0.0254 }
const NAMES = { m: 'metres', mm: 'millimetres', cm: 'centimetres', ft: 'feet', in: 'inches' }
export const UNITS = [...Object.keys(METRES), 'degrees']

/** The sizes between which a plan is believed, in metres across. */
const [SMALLEST, LARGEST] = [2, 2000]
/** A plan in metres is never this small, and one in degrees seldom larger: it is about 20 km. */
const MOST_DEGREES = 0.2
/** Further out than this, 32-bit positions are coarser than the 0.1 mm to which plans are read. */
const NEAR = 1000
/** WGS 84. */
const [EQUATOR_RADIUS, ECCENTRICITY_SQUARED] = [6378137, 0.00669437999014]

/** How a file's coordinates become metres on the ground. */
export interface Projection {
  readonly units: PlanUnits
  readonly origin: Point
  toGround(point: Point): Point
  /** A place on the ground as the file would give it. */
  describe(point: Point): string
}

function spanOf({ minX, minZ, maxX, maxZ }: Bounds): number {
  return Math.max(maxX - minX, maxZ - minZ)
}

/** The box round the walkable area, without the specks and stray lines that may lie far from it. */
function extentOf(walkable: readonly Figure[]): Bounds {
  const areas = walkable.filter(({ kind }) => kind === 'area')
  const spans = areas.map(({ points }) => spanOf(boundsOf(points)))
  const longest = walkable.reduce((most, { points }) => Math.max(most, spanOf(boundsOf(points))), 0)
  const widest = spans.reduce((most, span) => Math.max(most, span), 0)
  const main = widest > longest / 100 ? areas.filter((_, index) => spans[index] > widest / 100) : walkable
  return boundsOf(main.flatMap(({ points }) => points))
}

function isOnGlobe({ minX, minZ, maxX, maxZ }: Bounds): boolean {
  return minX >= -180 && maxX <= 360 && minZ > -90 && maxZ < 90
}

function chooseUnits({ units, unitsUnreliable }: Drawing, extent: Bounds, reading: Reading): PlanUnits {
  const span = spanOf(extent)
  const doubt = (problem: string): void =>
    reading.warn(`${reading.file}: ${problem} To choose, set "units" to one of ${UNITS.join(', ')}.`)
  if (units === 'degrees') return units
  if (!unitsUnreliable && span < MOST_DEGREES && isOnGlobe(extent)) {
    if (units !== 'map') doubt(`the plan is only ${rounded(span)} across, so it is read as longitude and latitude.`)
    return 'degrees'
  }
  const stated = units === undefined || units === 'map' ? 'm' : units
  const isLikely = (each: Length): boolean => span * METRES[each] >= SMALLEST && span * METRES[each] <= LARGEST
  const size = `${rounded(span * METRES[stated])} m across`
  if (isLikely(stated)) {
    // Drawing programs state inches when nobody has chosen, and a large plan in metres would pass for a small room.
    if (stated === 'in' && span * METRES[stated] < 10 && span < 300) {
      doubt(`the plan is read in ${NAMES[stated]}, as the file says, which makes it only ${size}.`)
    }
    return stated
  }
  const likely = unitsUnreliable ? (['m', 'mm'] as const).find(isLikely) : undefined
  const claim = units === undefined ? 'the file states no units, and metres' : `the file says ${NAMES[stated]}, which`
  if (likely) doubt(`${claim} would make the plan ${size}. It is read in ${NAMES[likely]}.`)
  else doubt(`the plan is read in ${NAMES[stated]}, which makes it ${size}.`)
  return likely ?? stated
}

function flatProjection(units: Length, { minX, minZ, maxX, maxZ }: Bounds): Projection {
  const scale = METRES[units]
  const isFar = Math.max(minX, minZ, -maxX, -maxZ) * scale > NEAR
  return projectionFrom(units, isFar ? [Math.floor(minX * scale), Math.floor(minZ * scale)] : [0, 0])
}

function projectionFrom(units: Length, origin: Point): Projection {
  const scale = METRES[units]
  return {
    units,
    origin,
    toGround: ([x, y]) => [x * scale - origin[0], y * scale - origin[1]],
    describe: ([x, z]) => `(${rounded((x + origin[0]) / scale)}, ${rounded((z + origin[1]) / scale)})`,
  }
}

/** East and north from the south-west corner, at the scale that the ellipsoid has in the middle of the plan. */
function globeProjection({ minX, minZ, maxZ }: Bounds): Projection {
  const latitude = (minZ + maxZ) / 2
  const sine = math.sinDegrees(latitude)
  const squash = 1 - ECCENTRICITY_SQUARED * sine * sine
  const perDegree = ((EQUATOR_RADIUS / Math.sqrt(squash)) * Math.PI) / 180
  const [east, north] = [perDegree * math.cosDegrees(latitude), (perDegree * (1 - ECCENTRICITY_SQUARED)) / squash]
  return {
    units: 'degrees',
    origin: [minX, minZ],
    toGround: ([x, y]) => [(x - minX) * east, (y - minZ) * north],
    describe: ([x, z]) => `(${(x / east + minX).toFixed(6)}, ${(z / north + minZ).toFixed(6)})`,
  }
}

/** The projection that a plan was read in, from its units, its origin and its extent on the ground. */
export function projectionAgain(units: PlanUnits, origin: Point, { maxZ }: Bounds): Projection {
  if (units !== 'degrees') return projectionFrom(units, origin)
  const [longitude, latitude] = origin
  const north = latitude + (maxZ / EQUATOR_RADIUS) * (180 / Math.PI)
  return globeProjection({ minX: longitude, maxX: longitude, minZ: latitude, maxZ: north })
}

/** Settles the units and the origin. */
export function projectionOf(drawing: Drawing, chosen: PlanUnits | undefined, reading: Reading): Projection {
  const extent = extentOf(drawing.figures.walkable)
  if (!(spanOf(extent) > 0)) throw reading.error('there is no walkable area. Draw it as a polygon.')
  const units = chosen ?? chooseUnits(drawing, extent, reading)
  if (units === 'degrees' && !isOnGlobe(extent)) {
    const reach = `(${rounded(extent.maxX)}, ${rounded(extent.maxZ)})`
    throw reading.error(`the plan reaches ${reach}, which is not a longitude and a latitude. Set "units" to its units.`)
  }
  const projection = units === 'degrees' ? globeProjection(extent) : flatProjection(units, extent)
  const corners = [projection.toGround([extent.minX, extent.minZ]), projection.toGround([extent.maxX, extent.maxZ])]
  if (corners.flat().every((value) => Math.abs(value) <= FARTHEST)) return projection
  const size = `${rounded(spanOf(boundsOf(corners)) / 1000)} km across`
  throw reading.error(
    `read in ${units}, the plan is ${size}, and the limit is ${FARTHEST / 1000} km. Set "units" to its units.`,
  )
}

/** The figures in metres from the origin. */
export function project(figures: Figures, projection: Projection): Figures {
  // Clutter may lie anywhere, and the clipper's integers have a range.
  const within = (value: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, value))
  const move = (point: Point): Point => {
    const [x, z] = projection.toGround(point)
    return [within(x), within(z)]
  }
  const moved = noFigures()
  for (const role of ROLES) {
    moved[role] = figures[role].map((figure) => ({
      ...figure,
      points: figure.points.map(move),
      holes: figure.holes?.map((hole) => hole.map(move)),
    }))
  }
  return moved
}
