import { mix32 } from '@murmura/ecs-core/base'
import type { TriangleMesh } from './nav-mesh.ts'

/** Keeps points off the edges of triangles, which tend to run through round numbers. */
const NUDGE_X = 1.37e-5
const NUDGE_Z = 2.93e-5

/** For each vertex, one that stands for all at its place. */
function weld({ positions }: TriangleMesh): Uint32Array {
  const compare = (left: number, right: number): number =>
    positions[3 * left] - positions[3 * right] ||
    positions[3 * left + 1] - positions[3 * right + 1] ||
    positions[3 * left + 2] - positions[3 * right + 2]
  const order = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex).sort(compare)
  const welded = new Uint32Array(order.length)
  for (const [at, vertex] of order.entries())
    welded[vertex] = at > 0 && compare(vertex, order[at - 1]) === 0 ? welded[order[at - 1]] : vertex
  return welded
}

/** For each triangle, a number for the closed shape that it is part of; 0 if that is open, or lower than `height`. */
export function solidsOf(triangles: TriangleMesh, height: number): Uint32Array {
  const { positions, indices } = triangles
  const welded = weld(triangles)
  const parents = welded.slice()
  const rootOf = (start: number): number => {
    let vertex = start
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
    return vertex
  }
  const nextOf = (corner: number): number => indices[corner % 3 === 2 ? corner - 2 : corner + 1]
  for (let corner = 0; corner < indices.length; corner++) parents[rootOf(indices[corner])] = rootOf(nextOf(corner))
  // A closed shape has each edge once in each direction, so their hashes cancel.
  const balance = new Int32Array(welded.length)
  const lowest = new Float64Array(welded.length).fill(Infinity)
  const highest = new Float64Array(welded.length).fill(-Infinity)
  for (let corner = 0; corner < indices.length; corner++) {
    const from = welded[indices[corner]]
    const to = welded[nextOf(corner)]
    const root = rootOf(from)
    balance[root] += mix32(mix32(from + 1) + to) - mix32(mix32(to + 1) + from)
    lowest[root] = Math.min(lowest[root], positions[3 * from + 1])
    highest[root] = Math.max(highest[root], positions[3 * from + 1])
  }
  return new Uint32Array(indices.length / 3).map((_, triangle) => {
    const root = rootOf(indices[3 * triangle])
    return balance[root] === 0 && highest[root] - lowest[root] >= height ? root + 1 : 0
  })
}

/** 1 if a triangle is straight above a point and faces up, -1 if it faces down, else 0. Over a solid these add up to 1 inside. */
export function coverOf(
  { positions, indices }: TriangleMesh,
  triangle: number,
  x: number,
  y: number,
  z: number,
): number {
  const a = 3 * indices[3 * triangle]
  const b = 3 * indices[3 * triangle + 1]
  const c = 3 * indices[3 * triangle + 2]
  const ax = positions[a] - x - NUDGE_X
  const az = positions[a + 2] - z - NUDGE_Z
  const bx = positions[b] - x - NUDGE_X
  const bz = positions[b + 2] - z - NUDGE_Z
  const cx = positions[c] - x - NUDGE_X
  const cz = positions[c + 2] - z - NUDGE_Z
  const shareOfA = bz * cx - bx * cz
  const shareOfB = cz * ax - cx * az
  const shareOfC = az * bx - ax * bz
  if (!(shareOfA * shareOfB > 0 && shareOfA * shareOfC > 0)) return 0
  const weighted = shareOfA * positions[a + 1] + shareOfB * positions[b + 1] + shareOfC * positions[c + 1]
  return weighted / (shareOfA + shareOfB + shareOfC) > y ? Math.sign(shareOfA) : 0
}
