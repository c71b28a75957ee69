import type { Polygon } from '../geometry/polygon.ts'
import { checkLine, samePoint } from '../geometry/polygon.ts'
import type { FloorPlanOptions } from '../ground/floor-plan.ts'
import {
  areaOf,
  cornerOf,
  grow,
  overlapOf,
  type Patch,
  patchOf,
  piecesOf,
  polygonsOf,
  subtract,
  unite,
} from './clipping.ts'
import type { Figure, Figures, Reading } from './drawing.ts'
import type { Projection } from './projection.ts'

/** Rooms that share a wall are left with a crack between them by rounding. Up to twice this is closed, in metres. */
const CRACK = 0.0003
/** Floor that is thinner than twice this is a sliver between two edges that were meant to be one, in metres. */
const SLIVER = 0.001
/** Nobody stands on a piece smaller than this, in square metres. */
const SPECK = 0.1
/** A part that obstacles shut in, with up to this share of the floor, is taken for a shaft or the inside of a wall. */
const POCKET_SHARE = 0.05

/** The one connected area on which people walk. */
export interface Floor {
  readonly shape: FloorPlanOptions<never>
  readonly patch: Patch
}

function describePieces(pieces: readonly Patch[], projection: Projection): string {
  const listed = pieces
    .slice(0, 4)
    .map((piece) => `${Number(areaOf(piece).toPrecision(3))} m² at ${projection.describe(cornerOf(piece))}`)
  return `${listed.join(', ')}${pieces.length > listed.length ? ', …' : ''}`
}

function standable(patch: Patch): Patch[] {
  return piecesOf(patch).filter((piece) => areaOf(piece) >= SPECK)
}

function walkableOf(figures: readonly Figure[], projection: Projection, reading: Reading): Patch {
  const rooms = figures.map(patchOf)
  const pieces = standable(rooms.length === 1 ? rooms[0] : grow(grow(unite(rooms), CRACK), -CRACK))
  if (pieces.length === 0) {
    throw reading.error(
      `the walkable area encloses no room to stand in, read in ${projection.units}. Draw it as a closed shape, or set "units".`,
    )
  }
  if (pieces.length > 1) {
    throw reading.error(
      `the walkable area is in ${pieces.length} pieces that are not connected: ${describePieces(pieces, projection)}. ` +
        'Join them with doorways that overlap both sides, or give each a file of its own.',
    )
  }
  const largest = rooms.reduce((best, room) => (areaOf(room) > areaOf(best) ? room : best))
  const isSwallowed = (room: Patch): boolean =>
    room !== largest && areaOf(room) >= SPECK && overlapOf(largest, room) > areaOf(room) * 0.999
  reading.warnOfAll(
    figures.filter((_, index) => isSwallowed(rooms[index])),
    'lies inside the walkable area and adds nothing to it. If it is solid, make it an obstacle.',
  )
  return pieces[0]
}

/** Of the pieces that obstacles leave, the one that people are on. The others must not matter. */
function mainPiece(
  pieces: readonly Patch[],
  starts: readonly Figure[],
  projection: Projection,
  reading: Reading,
): Patch {
  if (pieces.length === 0)
    throw reading.error('the obstacles cover all of the walkable area. Is its outline among them?')
  if (pieces.length === 1) return pieces[0]
  // A start area that is drawn loosely laps over walls, and counts for the piece that has most of it.
  const homes = starts.map(patchOf).flatMap((start) => {
    const overlaps = pieces.map((piece) => overlapOf(piece, start))
    const most = Math.max(...overlaps)
    return most > 0 ? [pieces[overlaps.indexOf(most)]] : []
  })
  const main = homes[0] ?? pieces[0]
  const others = pieces.filter((piece) => piece !== main)
  const arePockets = others.every((piece) => areaOf(piece) <= areaOf(main) * POCKET_SHARE)
  if (homes.length > 0 ? homes.some((home) => home !== main) : !arePockets) {
    throw reading.error(
      `the obstacles cut the walkable area into ${pieces.length} pieces that are not connected: ` +
        `${describePieces(pieces, projection)}. Leave a doorway between them.`,
    )
  }
  reading.warn(
    `${reading.file}: obstacles cut off a part of the floor, which is left out: ${describePieces(others, projection)}. ` +
      'If people walk there, leave a doorway.',
  )
  return main
}

function wallsOf(figures: readonly Figure[]): Polygon[] {
  return figures
    .map(({ kind, points }) => (kind === 'area' ? [...points, points[0]] : points))
    .filter((points) => points.some((point) => !samePoint(point, points[0])))
    .map((points) => checkLine('A wall', points, 2))
}

/** The walkable areas joined, less the obstacles. */
export function floorOf(
  { walkable, obstacles, walls, starts }: Figures,
  projection: Projection,
  reading: Reading,
): Floor {
  const free = subtract(walkableOf(walkable, projection, reading), obstacles.flatMap(patchOf))
  // Pieces are told apart while shrunk, when those that only touch at a point have come apart.
  const patch = grow(mainPiece(standable(grow(free, -SLIVER)), starts, projection, reading), SLIVER)
  const [outline, ...holes] = polygonsOf(piecesOf(patch)[0], `${reading.file}: an edge of the walkable area`)
  return { shape: { outline, holes, walls: wallsOf(walls) }, patch }
}
