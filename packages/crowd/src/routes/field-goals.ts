import { Mark } from '../generated/walk.generated.ts'
import { wallsRound } from '../ground/walls.ts'
import { type Destination, type Spot, STAND_OFF, touchingDistance } from './destination.ts'
import type { FieldFloor } from './field-floor.ts'
import { thinOut } from './posts.ts'

/** A field's goals as nodes: cells where there are any, and posts in the parts that cells miss. */
export interface GoalNodes {
  readonly cells: ReadonlySet<number>
  readonly posts: readonly Spot[]
}

/** Finds the nodes of a field's goals, and marks the squares in which a walker may have arrived. */
export function placeGoals(destinations: readonly Destination[], floor: FieldFloor, marks: Uint8Array): GoalNodes {
  const { terrain, lattice, clearances, obstacles, gauge } = floor
  const cells = new Set<number>()
  const posts: Spot[] = []
  const seesGoalCell = ({ x, z }: Spot): boolean => {
    const first = lattice.cell(x - lattice.cellSize / 2, z - lattice.cellSize / 2)
    if (cells.has(first) && (marks[first] & Mark.walled) === 0) return true
    return [first, first + 1, first + lattice.columns, first + lattice.columns + 1].some(
      (cell) => cells.has(cell) && obstacles.isClear(x, 0, z, lattice.centreX(cell), 0, lattice.centreZ(cell), 0),
    )
  }
  for (const destination of destinations) {
    const { region } = destination
    const wanted = gauge.radius + STAND_OFF
    const { spots, room } = destination.survey(terrain, wanted)
    if (spots.length === 0) continue
    // A body is led only to where its centre can go or, failing that, to where it comes nearest.
    const needed = Math.min(wanted, room * 0.98, obstacles.reach)
    lattice.visitBox(region.bounds, (cell) => {
      if (!region.contains(lattice.centreX(cell), lattice.centreZ(cell))) return
      marks[cell] |= Mark.nearGoal
      if (clearances[cell] >= needed) cells.add(cell)
    })
    const missed = spots.filter((spot) => !seesGoalCell(spot) && obstacles.clearance(spot.x, 0, spot.z) >= needed)
    posts.push(...thinOut(missed, gauge.clearance / 2))
    for (const edge of wallsRound(region.polygon)) {
      floor.markSquares(marks, Mark.nearGoal, edge, touchingDistance(gauge.radius) + lattice.cellSize / 4)
    }
  }
  return { cells, posts }
}
