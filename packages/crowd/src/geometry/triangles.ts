import type { TriangleMesh } from '../ground/nav-mesh.ts'
import type { Coordinates } from '../ground/surface.ts'
import { segmentsMeet } from './segment.ts'

/** Whether a level line, at the height of its start, goes through any of some triangles. */
export function meetsTriangles({ positions, indices }: TriangleMesh, [x, y, z]: Coordinates, to: Coordinates): boolean {
  const cut = [0, 0, 0, 0]
  for (let first = 0; first < indices.length; first += 3) {
    let filled = 0
    for (let corner = 0; corner < 3; corner++) {
      const a = indices[first + corner] * 3
      const b = indices[first + ((corner + 1) % 3)] * 3
      if (positions[a + 1] < y === positions[b + 1] < y) continue
      const share = (y - positions[a + 1]) / (positions[b + 1] - positions[a + 1])
      cut[filled++] = positions[a] + share * (positions[b] - positions[a])
      cut[filled++] = positions[a + 2] + share * (positions[b + 2] - positions[a + 2])
    }
    if (filled > 0 && segmentsMeet(x, z, to[0], to[2], cut[0], cut[1], cut[2], cut[3])) return true
  }
  return false
}
