import type * as navcat from 'navcat'
import type { Point } from '../geometry/polygon.ts'
import type { Coordinates } from './surface.ts'
import { type Wall, wallBetween } from './walls.ts'

function placeAt(numbers: readonly number[], vertex: number): Coordinates {
  return [numbers[vertex * 3], numbers[vertex * 3 + 1], numbers[vertex * 3 + 2]]
}

export function onGround([x, , z]: Coordinates): Point {
  return [x, z]
}

export function cornersOf(tile: navcat.NavMeshTile, polygon: number): Coordinates[] {
  return tile.polys[polygon].vertices.map((vertex) => placeAt(tile.vertices, vertex))
}

/** The edges of a tile's polygons that lead to no other, in it or in the next tile. */
export function wallsOf(mesh: navcat.NavMesh, tile: navcat.NavMeshTile, height: number): Wall[] {
  return tile.polyNodes.flatMap((node, polygon) => {
    const corners = cornersOf(tile, polygon)
    const linked = mesh.nodes[node].links.map((link) => mesh.links[link].edge)
    return corners.flatMap((from, edge): Wall[] => {
      if (linked.includes(edge)) return []
      const to = corners[(edge + 1) % corners.length]
      const [minY, maxY] = [Math.min(from[1], to[1]) - height / 2, Math.max(from[1], to[1]) + height / 2]
      return [{ ...wallBetween(onGround(from), onGround(to)), minY, maxY }]
    })
  })
}

/** The triangles that give a tile's heights. */
export function trianglesOf(tile: navcat.NavMeshTile): Coordinates[][] {
  return tile.detailMeshes.flatMap(({ verticesBase, trianglesBase, trianglesCount }, polygon) => {
    const corners = cornersOf(tile, polygon)
    const cornerAt = (at: number): Coordinates =>
      corners[tile.detailTriangles[at]] ??
      placeAt(tile.detailVertices, verticesBase + tile.detailTriangles[at] - corners.length)
    return Array.from({ length: trianglesCount }, (_, index) =>
      [0, 1, 2].map((corner) => cornerAt((trianglesBase + index) * 4 + corner)),
    )
  })
}
