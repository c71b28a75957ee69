import { MurmuraError } from '@murmura/ecs-core'
import { show, suggest } from '@murmura/ecs-core/base'
import { type Bounds, boundsOf, distanceToOutline, encloses, type Point, type Polygon } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { areaOf, overlapOf, patchOf, piecesOf, polygonsOf } from './clipping.ts'
import type { Figure, Figures, People, Reading } from './drawing.ts'
import type { Floor } from './floor.ts'
import type { ParsedFloorPlan, PlanStart } from './parsed-plan.ts'

/** Less than this of an area is a sliver, in square metres. */
const LEAST_AREA = 0.002
/** How far a text, or the end of a journey, may lie from the area that it belongs to, in metres. */
const REACH = 1
const WAYPOINT_RADIUS = 0.5

/** One polygon of an exit or a start area. */
export interface Zone {
  readonly figure: Figure
  readonly area: Polygon
  readonly bounds: Bounds
  /** How much of it is on the floor, in square metres. */
  readonly onFloor: number
}

/** From a point to a polygon, and 0 inside it. */
function distanceTo(polygon: Polygon, [x, z]: Point): number {
  return encloses(polygon, x, z) ? 0 : distanceToOutline(polygon, x, z)
}

/** The zone at or beside a point. Of two that hold it, the smaller. */
function zoneAt(zones: readonly Zone[], point: Point): Zone | undefined {
  const [x, z] = point
  const near = zones
    .filter(({ bounds }) => Math.max(bounds.minX - x, x - bounds.maxX, bounds.minZ - z, z - bounds.maxZ) <= REACH)
    .map((zone) => ({ zone, away: distanceTo(zone.area, point) }))
    .filter(({ away }) => away <= REACH)
  return near.sort((a, b) => a.away - b.away || a.zone.onFloor - b.zone.onFloor)[0]?.zone
}

function zonesOf(figures: readonly Figure[], floor: Floor, reading: Reading): { zones: Zone[]; off: Figure[] } {
  const zones: Zone[] = []
  const off: Figure[] = []
  const specks: Figure[] = []
  for (const figure of figures) {
    const pieces = piecesOf(patchOf({ ...figure, holes: [] })).filter((piece) => areaOf(piece) >= LEAST_AREA)
    const measured = pieces.map((piece) => ({ piece, onFloor: overlapOf(floor.patch, piece) }))
    const reached = measured.filter(({ onFloor }) => onFloor >= LEAST_AREA)
    if (reached.length === 0) (pieces.length === 0 ? specks : off).push(figure)
    for (const { piece, onFloor } of reached) {
      const [area] = polygonsOf(piece, `${reading.file}: an exit or a start area`)
      if (area) zones.push({ figure, area, bounds: boundsOf(area), onFloor })
    }
  }
  reading.warnOfAll(specks, 'has next to no area and is left out. Draw it larger, or delete it.')
  reading.warnOfAll(
    figures.filter(({ holes }) => holes?.length),
    'has a hole, which is filled. Draw it as several polygons to leave the hole out.',
  )
  return { zones, off }
}

export function exitsOf(figures: readonly Figure[], floor: Floor, reading: Reading): Zone[] {
  const { zones, off } = zonesOf(figures, floor, reading)
  const fix = 'Draw it so that it overlaps the walkable area.'
  if (zones.length === 0 && off.length > 0) {
    throw new MurmuraError(`${off[0].place()} is an exit that lies off the floor, and there is no other. ${fix}`)
  }
  reading.warnOfAll(off, `is an exit that lies off the floor, and is left out. ${fix}`)
  return zones
}

/** The people of each zone. A count that several zones share is divided by their areas. */
function peopleOf(zones: readonly Zone[], texts: readonly Figure[], reading: Reading): Map<Zone, People> {
  const said = new Map(zones.map(({ figure }) => [figure, figure.people]))
  const astray: Figure[] = []
  for (const text of texts) {
    const figure = zoneAt(zones, text.points[0])?.figure
    if (figure === undefined) {
      astray.push(text)
      continue
    }
    const before = said.get(figure) ?? {}
    if (Object.entries(before).some(([key, value]) => (text.people?.[key as keyof People] ?? value) !== value)) {
      throw new MurmuraError(`${text.place()} contradicts another text in the same start area. Keep only one.`)
    }
    said.set(figure, { ...before, ...text.people })
  }
  reading.warnOfAll(astray, 'is in no start area and is left out. Move it into one.')
  const people = new Map<Zone, People>()
  for (const group of new Set(said.values())) {
    const members = zones.filter(({ figure }) => said.get(figure) === group)
    const total = members.reduce((sum, { onFloor }) => sum + onFloor, 0)
    let [covered, given] = [0, 0]
    for (const zone of members) {
      covered += zone.onFloor
      const count = Math.round(((group?.count ?? 0) * covered) / total) - given
      given += count
      people.set(zone, group?.count === undefined ? { ...group } : { ...group, count })
    }
  }
  return people
}

/** The exit that a start is tied to, by its name or by a journey, which may be drawn either way. */
function exitsTaken(
  starts: readonly Zone[],
  exits: readonly Zone[],
  journeys: readonly Figure[],
  reading: Reading,
): Map<Figure, Zone> {
  const taken = new Map<Figure, Zone>()
  for (const { figure } of starts) {
    if (figure.exitName === undefined) continue
    const exit = exits.find((each) => each.figure.exitName === figure.exitName)
    if (exit) taken.set(figure, exit)
    else {
      const hint = suggest(
        figure.exitName,
        exits.flatMap((each) => each.figure.exitName ?? []),
      )
      throw new MurmuraError(`${figure.place()} names the exit ${show(figure.exitName)}, which is not there. ${hint}`)
    }
  }
  const untied: Figure[] = []
  const rivals: Figure[] = []
  for (const journey of journeys) {
    const ends = [journey.points[0], journey.points[journey.points.length - 1]]
    const [start, exit] =
      [ends, ends.toReversed()]
        .map(([from, to]) => [zoneAt(starts, from), zoneAt(exits, to)])
        .find((pair) => pair.every(Boolean)) ?? []
    if (!start || !exit) untied.push(journey)
    else if ((taken.get(start.figure) ?? exit) !== exit) rivals.push(journey)
    else taken.set(start.figure, exit)
  }
  reading.warnOfAll(untied, 'does not lead from a start area to an exit, and is left out. Put an end in each.')
  reading.warnOfAll(rivals, 'gives a start area a second exit, and is left out. Draw a start area for each exit.')
  return taken
}

export function startsOf(figures: Figures, exits: readonly Zone[], floor: Floor, reading: Reading): PlanStart[] {
  const { zones, off } = zonesOf(figures.starts, floor, reading)
  if (off.length > 0) {
    throw new MurmuraError(`${off[0].place()} is a start area that lies off the floor. Move it onto the walkable area.`)
  }
  const people = peopleOf(zones, figures.parameters, reading)
  const taken = exitsTaken(zones, exits, figures.journeys, reading)
  return zones.map((zone) => {
    const exit = taken.get(zone.figure)
    return { area: zone.area, ...people.get(zone), ...(exit && { exit: exits.indexOf(exit) }) }
  })
}

export function waypointsOf(figures: readonly Figure[], floor: Floor, reading: Reading): ParsedFloorPlan['waypoints'] {
  const tidy = (value: number): number => Math.round(value * 10_000) / 10_000 + 0
  const { outline, holes = [] } = floor.shape
  const waypoints = figures.flatMap((figure) => {
    if (figure.kind === 'line') return []
    const { minX, minZ, maxX, maxZ } = boundsOf(figure.points)
    const point: Point = [tidy((minX + maxX) / 2), tidy((minZ + maxZ) / 2)]
    const drawn = figure.points.reduce((most, [x, z]) => Math.max(most, lengthOf(x - point[0], z - point[1])), 0)
    const isOnFloor = distanceTo(outline, point) === 0 && holes.every((hole) => distanceTo(hole, point) > 0)
    const radius = figure.radius ?? (figure.kind === 'area' ? tidy(drawn) : WAYPOINT_RADIUS)
    return isOnFloor ? [{ figure, point, radius }] : []
  })
  const kept = new Set(waypoints.map(({ figure }) => figure))
  reading.warnOfAll(
    figures.filter((figure) => !kept.has(figure)),
    'is left out. A waypoint is a point or a circle whose centre is on the floor.',
  )
  return waypoints.map(({ point, radius }) => ({ point, radius }))
}
