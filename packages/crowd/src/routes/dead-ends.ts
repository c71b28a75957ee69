import type { Lattice } from '../geometry/lattice.ts'
import type { Polygon } from '../geometry/polygon.ts'
import { distanceToSegment } from '../geometry/segment.ts'

/** Cells this much further from the goals than the nearest one count too, so that walkers spread along an edge. */
const SPREAD = 0.1

function distanceToGoals(goals: readonly Polygon[], x: number, z: number): number {
  let least = Infinity
  for (const goal of goals) {
    for (const [index, from] of goal.entries()) {
      const to = goal[(index + 1) % goal.length]
      least = Math.min(least, distanceToSegment(from[0], from[1], to[0], to[1], x, z))
    }
  }
  return least
}

/**
 * For each part of the ground that is cut off from the goals, the cells at its edge that are nearest to them.
 * `cells` are those of a settled field, where a travel cost is negative when blocked and infinite when cut off.
 */
export function findDeadEnds(lattice: Lattice, cells: Float32Array, goals: readonly Polygon[]): number[] {
  const { size, columns } = lattice
  const sides = [-1, 1, -columns, columns]
  const seen = new Uint8Array(size)
  const deadEnds: number[] = []
  for (let first = 0; first < size; first++) {
    if (cells[first * 2] !== Infinity || seen[first] !== 0) continue
    const edge: { cell: number; distance: number }[] = []
    const waiting = [first]
    seen[first] = 1
    for (let cell = waiting.pop(); cell !== undefined; cell = waiting.pop()) {
      let atEdge = false
      for (const side of sides) {
        if (cells[(cell + side) * 2] < 0) atEdge = true
        else if (seen[cell + side] === 0) {
          seen[cell + side] = 1
          waiting.push(cell + side)
        }
      }
      if (atEdge) edge.push({ cell, distance: distanceToGoals(goals, lattice.centreX(cell), lattice.centreZ(cell)) })
    }
    const nearest = edge.reduce((least, { distance }) => Math.min(least, distance), Infinity)
    for (const { cell, distance } of edge) if (distance <= nearest + SPREAD) deadEnds.push(cell)
  }
  return deadEnds
}
