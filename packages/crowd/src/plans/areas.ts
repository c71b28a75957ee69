import { MurmuraError, math } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { boundsOf, type Point, signedArea } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Figure, Reading } from './drawing.ts'
import type { Role } from './parsed-plan.ts'

/** Ends that are this near each other were meant to meet, in metres. */
const SNAP = 0.005
/** How far an exit that is drawn as a line reaches to each side of it, in metres. */
const THRESHOLD_REACH = 0.4
const CIRCLE_CORNERS = 72
/** How many times as long as it is wide a ring may be. Corners in no order make millions of crossings to clip. */
const MOST_WINDING = 500

/** A line, walked one way. */
interface HalfEdge {
  readonly line: Figure
  readonly points: readonly Point[]
  /** The half-edges that leave the junction at which this one ends. */
  readonly onward: HalfEdge[]
  readonly angle: number
  twin: HalfEdge
  face?: HalfEdge[]
}

function distance(from: Point, to: Point): number {
  return lengthOf(to[0] - from[0], to[1] - from[1])
}

/** Returns a function that gives the same list for points that nearly meet. */
function junctions(): (point: Point) => HalfEdge[] {
  const byCell = new Map<string, HalfEdge[]>()
  return ([x, z]) => {
    const [column, row] = [Math.round(x / SNAP), Math.round(z / SNAP)]
    const near = [0, -1, 1].flatMap((across) => [0, -1, 1].map((up) => `${column + across} ${row + up}`))
    const cell = near.find((key) => byCell.has(key)) ?? near[0]
    return getOrMake(byCell, cell, () => [])
  }
}

function halfEdge(line: Figure, points: readonly Point[], onward: HalfEdge[]): HalfEdge {
  const next = points.find((point) => distance(points[0], point) > SNAP / 2) ?? points[1]
  return { line, points, onward, angle: math.atan2(next[1] - points[0][1], next[0] - points[0][0]) } as HalfEdge
}

/** Finds the areas that lines enclose by meeting end to end, and the lines that enclose nothing. */
function joinLines(lines: readonly Figure[]): { areas: Figure[]; loose: Figure[] } {
  const junctionAt = junctions()
  const edges: HalfEdge[] = []
  const loose: Figure[] = []
  for (const line of lines) {
    const { points } = line
    const [from, to] = [junctionAt(points[0]), junctionAt(points[points.length - 1])]
    if (from === to && points.length < 4) {
      loose.push(line)
      continue
    }
    const [out, back] = [halfEdge(line, points, to), halfEdge(line, points.toReversed(), from)]
    const isDrawnTwice = from.some(({ onward, angle }) => onward === to && Math.abs(angle - out.angle) < 0.001)
    if (isDrawnTwice) continue
    ;[out.twin, back.twin] = [back, out]
    from.push(out)
    to.push(back)
    edges.push(out, back)
  }
  for (const junction of new Set(edges.map(({ onward }) => onward))) junction.sort((a, b) => a.angle - b.angle)
  const areas: Figure[] = []
  for (const first of edges) {
    if (first.face) continue
    const face: HalfEdge[] = []
    // The sharpest turn to the left at every junction leads round one face.
    for (let edge = first; !edge.face; edge = edge.onward.at(edge.onward.indexOf(edge.twin) - 1) as HalfEdge) {
      edge.face = face
      face.push(edge)
    }
    const border = face.filter(({ twin }) => twin.face !== face)
    const points = border.flatMap((edge) => edge.points.slice(0, -1))
    if (points.length < 3 || signedArea(points) <= 0) continue
    areas.push({ ...border[0].line, kind: 'area', points, curved: border.some(({ line }) => line.curved) })
  }
  const dangling = edges.filter((edge, index) => index % 2 === 0 && edge.face === edge.twin.face)
  return { areas, loose: [...dangling.map(({ line }) => line), ...loose] }
}

function circleRound(figure: Figure, radius: number): Figure {
  const [x, z] = figure.points[0]
  const points = Array.from({ length: CIRCLE_CORNERS }, (_, index): Point => {
    const angle = (360 * index) / CIRCLE_CORNERS
    return [x + radius * math.cosDegrees(angle), z + radius * math.sinDegrees(angle)]
  })
  return { ...figure, kind: 'area', points, curved: true }
}

function stripAlong(figure: Figure): Figure {
  const [from, to] = [figure.points[0], figure.points[figure.points.length - 1]]
  const reach = THRESHOLD_REACH / (distance(from, to) || 1)
  const [outX, outZ] = [(from[1] - to[1]) * reach, (to[0] - from[0]) * reach]
  const beside = ([x, z]: Point, side: number): Point => [x + side * outX, z + side * outZ]
  return { ...figure, kind: 'area', points: [beside(from, 1), beside(from, -1), beside(to, -1), beside(to, 1)] }
}

function refuseScribble(figure: Figure): void {
  for (const ring of [figure.points, ...(figure.holes ?? [])]) {
    const { minX, minZ, maxX, maxZ } = boundsOf(ring)
    const length = ring.reduce((sum, point, index) => sum + distance(ring.at(index - 1) as Point, point), 0)
    if (length <= MOST_WINDING * lengthOf(maxX - minX, maxZ - minZ)) continue
    throw new MurmuraError(
      `${figure.place()} has an edge over ${MOST_WINDING} times as long as it is wide. List its corners in order.`,
    )
  }
}

/** The areas among some figures, however they were drawn. The rest get a warning. */
export function areasOf(figures: readonly Figure[], role: Role, reading: Reading): Figure[] {
  const drawn = figures.map((figure) =>
    figure.kind === 'threshold' ? stripAlong(figure) : figure.radius ? circleRound(figure, figure.radius) : figure,
  )
  drawn.forEach(refuseScribble)
  const ofKind = (kind: Figure['kind']): Figure[] => drawn.filter((figure) => figure.kind === kind)
  const joined = joinLines(ofKind('line'))
  const areas = [...ofKind('area'), ...joined.areas]
  // Beside a closed outline, an open one is more likely a stray than a room.
  const mayClose = role !== 'walkable' || areas.length === 0
  const isUnclosed = ({ points, curved }: Figure): boolean =>
    mayClose && Math.abs(signedArea(points)) > SNAP && (!curved || role === 'walkable')
  const unclosed = joined.loose.filter(isUnclosed)
  reading.warnOfAll(unclosed, 'is not closed, so its ends are joined by a straight line. Close it.')
  const strays = [...joined.loose.filter((line) => !isUnclosed(line)), ...ofKind('point')]
  reading.warnOfAll(strays, 'encloses no area and is left out. If it matters, draw it as a closed shape.')
  return [...areas, ...unclosed.map((line): Figure => ({ ...line, kind: 'area' }))]
}
