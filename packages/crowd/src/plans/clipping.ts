import {
  Clipper,
  ClipType,
  EndType,
  FillRule,
  JoinType,
  type Path64,
  type PolyPath64,
  PolyTree64,
  type Rect64,
} from 'clipper2-ts'
import { checkPolygon, type Point, type Polygon } from '../geometry/polygon.ts'
import type { Figure } from './drawing.ts'

/** The clipper works in whole numbers, and these are tenths of a millimetre. */
const PER_METRE = 10_000
/** How far a curve's corners may be thinned from it, in metres. */
const CURVE_TOLERANCE = 0.005
/** Corners that stand out less than this from a straight line are left by rounding. In the clipper's units. */
const ROUNDING = 1.5
/** Sharp corners come back whole from shrinking and growing, down to about 3 degrees. */
const MITRE_LIMIT = 40
/** By how much a patch whose edges touch is shrunk, one after the other, until they no longer do. In metres. */
const PARTINGS = [0, 0.0003, 0.001, 0.003, 0.01]

/** Any part of the plane: outlines that wind one way, and holes that wind the other. */
export type Patch = Path64[]

function pathOf(points: readonly Point[], curved = false): Path64 {
  const path = points.map(([x, z]) => ({ x: Math.round(x * PER_METRE), y: Math.round(z * PER_METRE) }))
  return curved ? Clipper.simplifyPath(path, CURVE_TOLERANCE * PER_METRE) : path
}

function polygonOf(path: Path64): Polygon {
  return path.map(({ x, y }) => [x / PER_METRE + 0, y / PER_METRE + 0])
}

/** What a figure covers, whichever way it winds and however it crosses itself. */
export function patchOf({ points, holes = [], curved }: Pick<Figure, 'points' | 'holes' | 'curved'>): Patch {
  const filled = (ring: readonly Point[]): Patch => unite([[pathOf(ring, curved)]])
  return holes.length === 0 ? filled(points) : subtract(filled(points), holes.flatMap(filled))
}

export function unite(patches: readonly Patch[]): Patch {
  return Clipper.union(patches.flat(), FillRule.NonZero)
}

export function subtract(patch: Patch, other: Patch): Patch {
  return Clipper.difference(patch, other, FillRule.NonZero)
}

/** In square metres. */
export function areaOf(patch: Patch): number {
  return Clipper.areaPaths(patch) / (PER_METRE * PER_METRE)
}

const boxes = new WeakMap<Path64, Rect64>()

/** The area that two patches share. */
export function overlapOf(patch: Patch, other: Patch): number {
  const box = Clipper.getBoundsPaths(other)
  const near = patch.filter((path) => {
    const { left, right, top, bottom } = boxes.get(path) ?? Clipper.getBounds(path)
    if (!boxes.has(path)) boxes.set(path, { left, right, top, bottom })
    return left <= box.right && right >= box.left && top <= box.bottom && bottom >= box.top
  })
  return areaOf(Clipper.intersect(near, other, FillRule.NonZero))
}

/** Moves every edge outwards, or inwards. Mitred corners need no trigonometry, so every engine gets the same. */
export function grow(patch: Patch, metres: number): Patch {
  if (metres === 0) return patch
  return Clipper.inflatePaths(patch, metres * PER_METRE, JoinType.Miter, EndType.Polygon, MITRE_LIMIT)
}

/** The connected pieces, largest first. Each is its outline and then its holes. */
export function piecesOf(patch: Patch): Patch[] {
  const tree = new PolyTree64()
  Clipper.booleanOpWithPolyTree(ClipType.Union, patch, null, tree, FillRule.NonZero)
  const childrenOf = (node: PolyPath64): PolyPath64[] =>
    Array.from({ length: node.count }, (_, index) => node.child(index))
  const pieces: Patch[] = []
  const outlines = childrenOf(tree)
  for (const outline of outlines) {
    const holes = childrenOf(outline)
    pieces.push([outline, ...holes].map((node) => node.poly as Path64))
    for (const hole of holes) outlines.push(...childrenOf(hole))
  }
  return pieces
    .map((piece) => ({ piece, area: areaOf(piece) }))
    .sort((a, b) => b.area - a.area)
    .map(({ piece }) => piece)
}

/** A point on the edge of a patch, to say where it is. */
export function cornerOf(patch: Patch): Point {
  return polygonOf(patch[0])[0]
}

/** The outline and holes of one piece, as polygons that neither cross nor touch themselves. */
export function polygonsOf(piece: Patch, place: string): Polygon[] {
  let failure: unknown
  for (const parting of PARTINGS) {
    const [parted = []] = parting === 0 ? [piece] : piecesOf(grow(piece, -parting))
    const rings = Clipper.simplifyPaths(parted, ROUNDING).filter((path) => Clipper.area(path) !== 0)
    try {
      return rings.map((path) => checkPolygon(place, polygonOf(path)))
    } catch (error) {
      failure ??= error
    }
  }
  throw failure
}
