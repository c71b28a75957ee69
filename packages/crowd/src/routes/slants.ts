import { KEPT_MARKS } from '../generated/walk.generated.ts'
import type { Lattice } from '../geometry/lattice.ts'
import { lengthOf, nearestShare, sideOf } from '../geometry/segment.ts'
import { visitCellsNear } from '../ground/terrain.ts'
import type { Wall } from '../ground/walls.ts'

/** How far out from a slanting wall directions are straightened, in cells. */
const RANGE = 8
/** The sine of the greatest angle that the steps of a wall add, in the cells next to it. */
const MOST_VEER = 0.6

/**
 * To a lattice, a slanting wall is a flight of steps, and a march veers away from it. That would draw everybody to the
 * middle of a corridor. This takes the veer out of the directions again.
 */
export class Slants {
  private readonly cells: number[] = []
  /** For each of the cells: x and z of the way out from its wall, and the veer to be expected. */
  private readonly measures: number[] = []

  constructor(lattice: Lattice, walls: readonly Wall[], clearances: Float32Array, clearance: number) {
    const { cellSize } = lattice
    for (const wall of walls) {
      const { fromX, fromZ, toX, toZ } = wall
      if (fromX === toX || fromZ === toZ) continue
      const length = lengthOf(toX - fromX, toZ - fromZ)
      const [outX, outZ] = [(fromZ - toZ) / length, (toX - fromX) / length]
      const veer = MOST_VEER * Math.sqrt(2 * Math.abs(outX * outZ))
      visitCellsNear(lattice, wall, clearance + RANGE * cellSize, (cell, gap) => {
        if (clearances[cell] !== Math.fround(gap)) return
        const [x, z] = [lattice.centreX(cell), lattice.centreZ(cell)]
        if (nearestShare(fromX, fromZ, toX, toZ, x, z) % 1 === 0) return
        const side = Math.sign(sideOf(fromX, fromZ, toX, toZ, x, z))
        this.cells.push(cell)
        this.measures.push(
          outX * side,
          outZ * side,
          veer * Math.min(1, (1.5 * cellSize) / (gap - clearance + cellSize / 2)),
        )
      })
    }
  }

  /** `nodes` are those of a settled field. */
  straighten(nodes: Float32Array): void {
    const { cells, measures } = this
    const halves = new Int16Array(nodes.buffer, nodes.byteOffset, nodes.length * 2)
    for (let index = 0; index < cells.length; index++) {
      const at = cells[index] * 4 + 2
      const x = halves[at] & ~KEPT_MARKS
      const z = halves[at + 1]
      const size = lengthOf(x, z)
      const outX = measures[index * 3]
      const outZ = measures[index * 3 + 1]
      const veer = x * outX + z * outZ
      const expected = measures[index * 3 + 2] * size
      // A way that leaves the wall much more steeply means to.
      const excess = Math.min(veer, 2 * expected - veer)
      if (excess <= 0 || veer > 0.8 * size) continue
      const scale = size / lengthOf(x - excess * outX, z - excess * outZ)
      halves[at] = (((x - excess * outX) * scale) & ~KEPT_MARKS) | (halves[at] & KEPT_MARKS)
      halves[at + 1] = (z - excess * outZ) * scale
    }
  }
}
