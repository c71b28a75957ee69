import { MurmuraError } from '@murmura/ecs-core'
import type { Memory } from '@murmura/ecs-core/internal'
import { Lattice } from '../geometry/lattice.ts'
import { Region } from '../geometry/polygon.ts'
import { clearanceOfCells, type Terrain, visitCellsNear } from '../ground/terrain.ts'
import { FIELD, type FieldOf, Records } from '../solver/records.ts'
import type { WalkKernel } from '../solver/solver.ts'
import { findDeadEnds } from './dead-ends.ts'
import type { FlowField } from './flow-field.ts'

const MOST_CELLS = 16_000_000
/** Rings of blocked cells round the ground, which spare the kernels any test of bounds. */
const BORDER = 3
const BLOCKED = 0
const GOAL = -1
/** How far out from a wall its cost reaches. */
const WALL_COST_RANGE = 1
/** The side of the cells in which walkers are counted. */
export const COUNTING_CELL = 2

/** The cells in which walkers are counted for density costs. */
export function countingLattice(terrain: Terrain): Lattice {
  return new Lattice(terrain.bounds, COUNTING_CELL, 1)
}

/** The work space for settling fields, which a world's fields share. */
export class Marcher {
  readonly memory: Memory
  readonly kernel: WalkKernel
  costs: Float32Array = new Float32Array(0)
  heap: Float64Array = new Float64Array(0)
  /** The last clearances worked out, since a world's fields mostly have the same cells. */
  private measured: { terrain: Terrain; cellSize: number; most: number; clearances: Float32Array } | undefined

  constructor(memory: Memory, kernel: WalkKernel) {
    this.memory = memory
    this.kernel = kernel
  }

  clearances(terrain: Terrain, lattice: Lattice, most: number): Float32Array {
    const { cellSize } = lattice
    if (this.measured?.terrain !== terrain || this.measured.cellSize !== cellSize || this.measured.most !== most) {
      this.measured = { terrain, cellSize, most, clearances: clearanceOfCells(terrain, lattice, most) }
    }
    return this.measured.clearances
  }

  reserve(cells: number): void {
    this.costs = this.memory.atLeast(this.costs, cells, 'a flow field')
    // A cell is queued as a goal, or once for each edge to a neighbour that settles before it.
    this.heap = this.memory.atLeast(this.heap, 3 * cells + 2, 'a flow field')
  }
}

/** One flow field's cells over one terrain. */
export class FieldGrid {
  readonly terrain: Terrain
  readonly lattice: Lattice
  readonly record: Records<FieldOf<typeof FIELD>>
  /** Two entries per cell: its travel cost, then its direction as two 16-bit numbers. */
  readonly cells: Float32Array
  private readonly field: FlowField
  private readonly marcher: Marcher
  private readonly blockedWithin: number
  private readonly emptyCosts: Float32Array
  /** Where walkers that are cut off go to, with the doors as they were last settled. */
  private deadEnds: number[] = []
  private settledDoors: string | undefined = undefined
  private settledCounts: Uint8Array | undefined = undefined

  /** `earlier` is the grid that this one replaces, whose memory it takes over. */
  constructor(field: FlowField, terrain: Terrain, marcher: Marcher, earlier?: FieldGrid) {
    const lattice = new Lattice(terrain.bounds, field.cellSize, BORDER)
    if (lattice.size > MOST_CELLS) {
      throw new MurmuraError(
        `Flow field "${field.name}" would have ${lattice.size} cells, and the limit is ${MOST_CELLS}. Raise "cellSize".`,
      )
    }
    this.field = field
    this.terrain = terrain
    this.marcher = marcher
    this.lattice = lattice
    // Wide cells are blocked further out, so that no walker reads a cell on the other side of a thin wall.
    this.blockedWithin = Math.max(field.clearance, field.cellSize - field.clearance) * 0.9999
    this.emptyCosts = this.costsWhenEmpty()
    this.cells = marcher.memory.atLeast(earlier?.cells ?? new Float32Array(0), lattice.size * 2, 'a flow field')
    const { minX, minZ, cellSize, columns, rows } = lattice
    this.record = earlier?.record ?? new Records(marcher.memory, FIELD)
    this.record.write({ minX, minZ, cellSize, columns, rows, cells: this.cells })
  }

  /** Settles the cells, unless they were last settled for the same doors and counts of walkers. */
  settle(closedDoors: readonly string[], counts: Uint8Array | undefined): void {
    const doors = JSON.stringify(closedDoors)
    const sameCounts = counts?.every((count, cell) => count === this.settledCounts?.[cell]) ?? true
    if (doors === this.settledDoors && sameCounts) return
    const { marcher, lattice } = this
    marcher.reserve(lattice.size)
    const { costs, heap } = marcher
    costs.set(this.emptyCosts)
    if (counts !== undefined) this.addDensity(costs, counts)
    for (const [name, door] of this.terrain.doors) {
      if (!closedDoors.includes(name)) continue
      visitCellsNear(lattice, door, Math.max(this.blockedWithin, lattice.cellSize * 0.501), (cell) => {
        costs[cell] = BLOCKED
      })
    }
    marcher.kernel.settleField(this.record.write({ costs, heap }).address())
    if (doors !== this.settledDoors) this.deadEnds = findDeadEnds(lattice, this.cells, this.field.goals)
    for (const cell of this.deadEnds) costs[cell] = GOAL
    if (this.deadEnds.length > 0) marcher.kernel.settleDeadEnds(this.record.address())
    this.settledDoors = doors
    this.settledCounts = counts?.slice()
  }

  /** The travel cost from the nearest open cell within two cells of a point; infinite if there is none. */
  travelCost(x: number, z: number): number {
    const { lattice, cells } = this
    const reach = 2 * lattice.cellSize
    let [nearest, cost] = [Infinity, Infinity]
    lattice.visitBox({ minX: x - reach, minZ: z - reach, maxX: x + reach, maxZ: z + reach }, (cell) => {
      const distance = Math.abs(lattice.centreX(cell) - x) + Math.abs(lattice.centreZ(cell) - z)
      if (cells[cell * 2] >= 0 && distance < nearest) [nearest, cost] = [distance, cells[cell * 2]]
    })
    return cost
  }

  private costsWhenEmpty(): Float32Array {
    const { field, terrain, lattice, blockedWithin } = this
    const costs = this.marcher.clearances(terrain, lattice, blockedWithin + WALL_COST_RANGE).map((clearance) => {
      const spare = clearance + terrain.inset - blockedWithin
      if (clearance < 0 || spare < 0) return BLOCKED
      return 1 + field.wallCost * Math.max(0, 1 - spare / WALL_COST_RANGE)
    })
    for (const [index, polygon] of field.goals.entries()) {
      const goal = new Region('A goal', polygon)
      let found = false
      lattice.visitBox(goal.bounds, (cell) => {
        if (costs[cell] === BLOCKED || !goal.contains(lattice.centreX(cell), lattice.centreZ(cell))) return
        costs[cell] = GOAL
        found = true
      })
      if (found) continue
      throw new MurmuraError(
        `Flow field "${field.name}": goal ${index} covers no open cell. Put it on the ground and make it larger, ` +
          'or lower "cellSize" or "clearance".',
      )
    }
    return costs
  }

  /** Blends the counts of the four counting cells about each open cell. */
  private addDensity(costs: Float32Array, counts: Uint8Array): void {
    const { lattice } = this
    const coarse = countingLattice(this.terrain)
    const perWalker = this.field.densityCost / (COUNTING_CELL * COUNTING_CELL)
    const between = (at: number, share: number): number => counts[at] + (counts[at + 1] - counts[at]) * share
    for (let row = BORDER; row < lattice.rows - BORDER; row++) {
      const down = Math.min(
        (lattice.centreZ(row * lattice.columns) - coarse.minZ) / COUNTING_CELL - 0.5,
        coarse.rows - 1.001,
      )
      for (let column = BORDER; column < lattice.columns - BORDER; column++) {
        const cell = row * lattice.columns + column
        if (costs[cell] <= 0) continue
        const across = Math.min((lattice.centreX(column) - coarse.minX) / COUNTING_CELL - 0.5, coarse.columns - 1.001)
        const first = Math.floor(down) * coarse.columns + Math.floor(across)
        const upper = between(first, across - Math.floor(across))
        const lower = between(first + coarse.columns, across - Math.floor(across))
        costs[cell] += perWalker * (upper + (lower - upper) * (down - Math.floor(down)))
      }
    }
  }
}
