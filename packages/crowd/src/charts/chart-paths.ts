import { SNUG, STOREY } from '../generated/walk.generated.ts'
import { distanceToSegment, lengthOf, nearestShare, segmentsMeet, sideOf } from '../geometry/segment.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Bend } from '../paths/way.ts'
import type { Chart } from './chart.ts'
import type { ChartSearch } from './chart-search.ts'
import { roomRange } from './painting.ts'
import type { Segment } from './segments.ts'

/** How many cells round a place are tried for a node in sight of it. */
const LOOK = 2
/** How many places are tried for each corner of a path. */
const TRIES = 6

function isInTheWay(wall: Segment, a: Coordinates, b: Coordinates, share: number): boolean {
  const { fromX, fromZ, toX, toZ, berth } = wall
  if (wall.minY > -Infinity) {
    const y = a[1] + (b[1] - a[1]) * nearestShare(a[0], a[2], b[0], b[2], (fromX + toX) / 2, (fromZ + toZ) / 2)
    if (y < wall.minY || y > wall.maxY) return false
  }
  if (segmentsMeet(a[0], a[2], b[0], b[2], fromX, fromZ, toX, toZ)) return true
  for (let end = 0; end < 2 && share * berth > 0; end++) {
    const x = end === 0 ? fromX : toX
    const z = end === 0 ? fromZ : toZ
    const gap = distanceToSegment(a[0], a[2], b[0], b[2], x, z)
    if (gap < share * berth && gap < 0.95 * Math.min(lengthOf(x - a[0], z - a[2]), lengthOf(x - b[0], z - b[2])))
      return true
  }
  return false
}

/** Whether a straight walk crosses nothing, and leaves each wall's end a `share` of its berth. */
function isClear(chart: Chart, from: Coordinates, to: Coordinates, share: number): boolean {
  return !chart.tiles.someNear(from[0], from[2], to[0], to[2], 0, (tile) => {
    chart.paint(tile)
    return chart.segments[tile]?.some((wall) => isInTheWay(wall, from, to, share))
  })
}

function placeOf({ lattice, shift, heights }: Chart, node: number, y: number): Coordinates {
  return [lattice.centreX(node >> shift), shift === 0 ? y : heights[node], lattice.centreZ(node >> shift)]
}

/** The nearest open node in sight of a place. */
function nodeNear(chart: Chart, place: Coordinates): number | undefined {
  const { lattice, shift } = chart
  const [column, row] = [lattice.column(place[0]), lattice.row(place[2])]
  const found: { node: number; at: Coordinates; distance: number }[] = []
  for (let down = Math.max(0, row - LOOK); down <= Math.min(lattice.rows - 1, row + LOOK); down++) {
    for (let across = Math.max(0, column - LOOK); across <= Math.min(lattice.columns - 1, column + LOOK); across++) {
      chart.paint(chart.tileOf(across, down))
      const first = (down * lattice.columns + across) << shift
      for (let node = first; node < first + (1 << shift); node++) {
        const at = placeOf(chart, node, place[1])
        if (chart.rooms[node] > 0 && Math.abs(at[1] - place[1]) < STOREY)
          found.push({ node, at, distance: lengthOf(at[0] - place[0], at[2] - place[2]) })
      }
    }
  }
  return found.sort((left, right) => left.distance - right.distance).find(({ at }) => isClear(chart, place, at, 0))
    ?.node
}

/** The furthest index from `from` towards `to` that passes, by halving. The one next to `from` is taken to. */
function furthest(from: number, to: number, passes: (index: number) => boolean): number {
  if (passes(to)) return to
  let [good, bad] = [from + Math.sign(to - from), to]
  while (Math.abs(bad - good) > 1) {
    const middle = (good + bad) >> 1
    if (passes(middle)) good = middle
    else bad = middle
  }
  return good
}

/** The indices of those places of a line at which it must turn, with its ends. */
function pullTaut(chart: Chart, line: readonly Coordinates[]): number[] {
  const last = line.length - 1
  // A line over or under other storeys must stay at the heights of the way that it cuts short.
  const isLevel = (from: number, to: number): boolean =>
    line.slice(from + 1, to).every(([, y], index) => {
      const expected = line[from][1] + ((line[to][1] - line[from][1]) * (index + 1)) / (to - from)
      return Math.abs(y - expected) < STOREY / 3
    })
  const sees = (from: number, to: number): boolean =>
    (chart.shift === 0 || isLevel(from, to)) && isClear(chart, line[from], line[to], 0.95)
  const apart = (from: number, to: number): number => lengthOf(line[to][0] - line[from][0], line[to][2] - line[from][2])
  const turns = [0]
  for (let from = 0; from < last; from = turns[turns.length - 1])
    turns.push(furthest(from, last, (to) => sees(from, to)))
  // Each turn is now as late as it can be, and the corner that causes it lies somewhere before.
  for (let index = turns.length - 2; index > 0; index--) {
    const [before, latest, after] = turns.slice(index - 1, index + 2)
    const earliest = Math.min(
      latest,
      furthest(after, before + 1, (from) => sees(from, after)),
    )
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const turn = earliest + Math.floor(((latest - earliest) * attempt) / TRIES)
      const isShorter =
        apart(before, turn) + apart(turn, after) < apart(before, turns[index]) + apart(turns[index], after)
      if (isShorter && sees(before, turn) && sees(turn, after)) turns[index] = turn
    }
  }
  return turns
}

/** Moves a node's place out from the walls that a body there would be in. */
function easeOut(chart: Chart, place: Coordinates): Coordinates {
  let [x, y, z] = place
  for (let pass = 0; pass < 2; pass++) {
    for (const { fromX, fromZ, toX, toZ, minY, maxY, berth } of chart.segments[chart.tiles.cell(place[0], place[2])] ??
      []) {
      const share = nearestShare(fromX, fromZ, toX, toZ, x, z)
      const [outX, outZ] = [x - fromX - share * (toX - fromX), z - fromZ - share * (toZ - fromZ)]
      const distance = lengthOf(outX, outZ)
      if (distance >= berth || distance === 0 || y < minY || y > maxY) continue
      x += (outX * (berth - distance)) / distance
      z += (outZ * (berth - distance)) / distance
    }
  }
  return [x, y, z]
}

/** A walker goes round a bend at a distance, so that is put a radius inside the turn. `extra` widens the turn. */
function bendAt(chart: Chart, before: Coordinates, [x, y, z]: Coordinates, after: Coordinates, extra: number): Bend[] {
  const side = Math.sign(sideOf(before[0], before[2], x, z, after[0], after[2]))
  const [comes, goes] = [lengthOf(x - before[0], z - before[2]), lengthOf(after[0] - x, after[2] - z)]
  const alongX = (x - before[0]) / comes + (after[0] - x) / goes
  const alongZ = (z - before[2]) / comes + (after[2] - z) / goes
  const inward = (side * chart.radius) / lengthOf(alongX, alongZ)
  if (side === 0 || !Number.isFinite(inward)) return []
  const floor = chart.terrain?.surface?.heightAt(x, y, z) ?? y
  return [{ x: x - alongZ * inward, y: floor, z: z + alongX * inward, room: side * (chart.radius + extra) }]
}

/** The bends of a way over a chart between two places where a body can stand, and where it ends. */
export function wayOverChart(
  search: ChartSearch,
  from: Coordinates,
  to: Coordinates,
  berth: number,
): { bends: Bend[]; end: Coordinates } {
  const { chart } = search
  const start = nodeNear(chart, from)
  if (start === undefined) return { bends: [], end: from }
  const goal = nodeNear(chart, to)
  const nodes = search.between(start, goal ?? chart.lattice.cell(to[0], to[2]) << chart.shift)
  const arrives = nodes[nodes.length - 1] === goal
  // The last nodes of a way that stops short may be nearer to a wall than the body can come.
  while (!arrives && nodes.length > 1 && chart.rooms[nodes[nodes.length - 1]] < SNUG) nodes.pop()
  const line = [from, ...nodes.map((node) => placeOf(chart, node, from[1])), ...(arrives ? [to] : [])]
  const turns = pullTaut(chart, line)
  const last = turns.length - 1
  const corners = turns.map((turn, index) =>
    index === 0 || (arrives && index === last) ? line[turn] : easeOut(chart, line[turn]),
  )
  const bends = corners.slice(1, -1).flatMap((corner, index) => {
    const spare = ((chart.rooms[nodes[turns[index + 1] - 1]] - SNUG) / (255 - SNUG)) * roomRange(chart.lattice.cellSize)
    return bendAt(chart, corners[index], corner, corners[index + 2], berth * Math.max(0, spare))
  })
  return { bends, end: corners[last] }
}
