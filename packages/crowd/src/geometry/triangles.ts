import type { TriangleMesh } from '../ground/nav-mesh.ts'
import type { Coordinates } from '../ground/surface.ts'

/** Whether a line goes through any of some triangles, short of its two ends (Möller and Trumbore, 1997). */
export function crossesTriangles({ positions, indices }: TriangleMesh, from: Coordinates, to: Coordinates): boolean {
  const [lineX, lineY, lineZ] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
  for (let first = 0; first < indices.length; first += 3) {
    const a = 3 * indices[first]
    const b = 3 * indices[first + 1]
    const c = 3 * indices[first + 2]
    const abX = positions[b] - positions[a]
    const abY = positions[b + 1] - positions[a + 1]
    const abZ = positions[b + 2] - positions[a + 2]
    const acX = positions[c] - positions[a]
    const acY = positions[c + 1] - positions[a + 1]
    const acZ = positions[c + 2] - positions[a + 2]
    const x = from[0] - positions[a]
    const y = from[1] - positions[a + 1]
    const z = from[2] - positions[a + 2]
    const pX = lineY * acZ - lineZ * acY
    const pY = lineZ * acX - lineX * acZ
    const pZ = lineX * acY - lineY * acX
    const scale = 1 / (abX * pX + abY * pY + abZ * pZ)
    const towardsB = (x * pX + y * pY + z * pZ) * scale
    if (!(towardsB >= 0 && towardsB <= 1)) continue
    const qX = y * abZ - z * abY
    const qY = z * abX - x * abZ
    const qZ = x * abY - y * abX
    const towardsC = (lineX * qX + lineY * qY + lineZ * qZ) * scale
    const share = (acX * qX + acY * qY + acZ * qZ) * scale
    if (towardsC >= 0 && towardsB + towardsC <= 1 && share > 1e-6 && share < 1 - 1e-6) return true
  }
  return false
}
