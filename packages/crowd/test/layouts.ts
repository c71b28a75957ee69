// Random grounds, and plain geometry to judge paths over them by.
import { floorPlan, type Point, rectangle } from '../src/index.ts'

export type Line = [Point, Point]

/** Numbers between two bounds, from a seed. */
export function randomFrom(seed: number) {
  let state = seed * 7919 + 1
  return (min = 0, max = 1) => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    return min + ((Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32) * (max - min)
  }
}

/** Turns points about the origin and then moves them. */
export const turnedBy =
  (angle: number, byX = 0, byZ = 0) =>
  ([x, z]: Point): Point => [
    byX + x * Math.cos(angle) - z * Math.sin(angle),
    byZ + x * Math.sin(angle) + z * Math.cos(angle),
  ]

export const edgesOf = (corners: readonly Point[]) =>
  corners.map((corner, index): Line => [corner, corners[(index + 1) % corners.length]])

function fromLine([x, z]: Point, [[ax, az], [bx, bz]]: Line) {
  const share = Math.min(
    1,
    Math.max(0, ((x - ax) * (bx - ax) + (z - az) * (bz - az)) / ((bx - ax) ** 2 + (bz - az) ** 2) || 0),
  )
  return Math.hypot(ax + share * (bx - ax) - x, az + share * (bz - az) - z)
}

export function gapBetween(one: Line, other: Line) {
  const side = ([a, b]: Line, p: Point) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
  const straddles = (line: Line, [a, b]: Line) => side(line, a) * side(line, b) < -1e-12
  if (straddles(one, other) && straddles(other, one)) return 0
  return Math.min(...one.map((end) => fromLine(end, other)), ...other.map((end) => fromLine(end, one)))
}

/** A strip 16 m by 4 with clutter in the middle: boxes and thin walls that may cross each other and the outline. */
export function clutter(seed: number) {
  const random = randomFrom(seed)
  // A quarter are on a grid, where corners line up and walls overlap exactly.
  const isTidy = seed % 4 === 0
  const snap = (value: number) => (isTidy ? Math.round(value * 2) / 2 : value)
  const place = seed % 8 === 0 ? turnedBy(0) : turnedBy(random(0, 7), random(-50, 50), random(-50, 50))
  const shapes = Array.from({ length: Math.floor(random(4, 15)) }, () => {
    const put = turnedBy(
      isTidy ? (Math.floor(random(0, 4)) * Math.PI) / 2 : random(0, 7),
      snap(random(5, 11)),
      snap(random(0, 4)),
    )
    const box = rectangle([0, 0], [snap(random(0.3, 2.2)), snap(random(isTidy ? 0.3 : 0.02, 1))])
    return (random() < 0.5 ? box : box.slice(0, 2)).map(put).map(place)
  })
  const outline = rectangle([0, 0], [16, 4]).map(place)
  const thin = shapes.filter((shape) => shape.length === 2)
  const doors = Object.fromEntries(thin.slice(0, 2).map((door, index) => [`door${index}`, door as Line]))
  const holes = shapes.filter((shape) => shape.length > 2)
  const plan = floorPlan('Clutter', { outline, holes, walls: thin.slice(2), doors })
  const [south, , north] = edgesOf(outline)
  const solids = (closed: boolean) => [[south], [north], ...[...holes, ...thin.slice(closed ? 0 : 2)].map(edgesOf)]
  return { plan, solids, start: place([1, random(1, 3)]), goal: place([15, random(1, 3)]) }
}

/** The widest body that gets along a strip: it is stopped by any chain of narrower gaps from one side to the other. */
export function widestThrough(solids: Line[][]) {
  const gaps = solids.map((one) =>
    solids.map((other) => Math.min(...one.flatMap((a) => other.map((b) => gapBetween(a, b))))),
  )
  for (const via of gaps.keys())
    for (const row of gaps) for (const to of gaps.keys()) row[to] = Math.min(row[to], Math.max(row[via], gaps[via][to]))
  return gaps[0][1]
}

/** Rooms of 4 m in a turned grid, with a door of 0.8 to 1.2 m in every wall of a random tree and in some others. */
export function office(seed: number, columns = 3, rows = 3) {
  const random = randomFrom(seed)
  const place = turnedBy(random(0, 7), random(-20, 20), random(-20, 20))
  const half = seed % 2 === 0 ? 0 : random(0.03, 0.2)
  const pieces: Point[][] = []
  const doorways = new Map<string, Point>()
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const opensWest = row === 0 || (column > 0 && random() < 0.5)
      for (const isWest of [true, false]) {
        if ((isWest ? column : row) === 0) continue
        const put = ([along, across]: Point) =>
          place(isWest ? [column * 4 + across, row * 4 + along] : [column * 4 + along, row * 4 + across])
        const [middle, width] = [random(1, 3), random(0.8, 1.2)]
        const hasDoor = isWest === opensWest || random() < 0.2
        if (hasDoor) doorways.set(`${column} ${row} ${isWest ? 'west' : 'south'}`, put([middle, 0]))
        for (const [from, to] of hasDoor
          ? [
              [0, middle - width / 2],
              [middle + width / 2, 4],
            ]
          : [[0, 4]]) {
          const box = rectangle([from, -half], [to, half])
          pieces.push((half > 0 ? box : box.slice(0, 2)).map(put))
        }
      }
    }
  }
  const outline = rectangle([0, 0], [columns * 4, rows * 4]).map(place)
  const plan = floorPlan('Office', { outline, [half > 0 ? 'holes' : 'walls']: pieces })
  /** The middle of the last room, each doorway and room on a way to the first, and the middle of that. */
  const tour: Point[] = []
  for (let [column, row] = [columns - 1, rows - 1]; ; ) {
    tour.push(place([column * 4 + 2, row * 4 + 2]))
    if (column + row === 0) break
    const west = doorways.get(`${column} ${row} west`)
    tour.push(west ?? (doorways.get(`${column} ${row} south`) as Point))
    if (west) column--
    else row--
  }
  const room = (column: number, row: number) =>
    rectangle([column * 4 + 0.3, row * 4 + 0.3], [column * 4 + 3.7, row * 4 + 3.7]).map(place)
  const anywhere = () =>
    place([
      Math.floor(random(0, columns)) * 4 + random(0.22, 3.78),
      Math.floor(random(0, rows)) * 4 + random(0.22, 3.78),
    ])
  return { plan, pieces, tour, room, anywhere }
}

/** A level floor with upright walls 2.5 m high, each along the edges of a shape. */
export function built(outline: readonly Point[], shapes: readonly (readonly Point[])[]) {
  const floor = outline.toReversed().flatMap(([x, z]) => [x, 0, z])
  const walls = shapes
    .flatMap(edgesOf)
    .flatMap(([[ax, az], [bx, bz]]) => [ax, 0, az, bx, 0, bz, bx, 2.5, bz, ax, 2.5, az])
  const positions = [...floor, ...walls]
  const indices = Array.from({ length: positions.length / 12 }, (_, quad) =>
    [0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner),
  )
  return { positions, indices: indices.flat() }
}
