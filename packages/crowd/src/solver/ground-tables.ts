import type { Memory } from '@murmura/ecs-core/internal'
import type { CellLists, Lattice } from '../geometry/lattice.ts'
import type { Terrain } from '../ground/terrain.ts'
import { WallIndex } from '../ground/walls.ts'
import { CELL_LISTS, type Layout, Records, type RecordValues, TRIANGLE, WALL } from './records.ts'

/** Records, and the lists that find them by cell, in a world's memory. */
export class RecordsByCell<Name extends string> {
  readonly records: Records<Name>
  private readonly memory: Memory
  private readonly header: Records<keyof typeof CELL_LISTS.slots>
  private starts: Uint32Array
  private items: Uint32Array

  constructor(memory: Memory, layout: Layout<Name>) {
    this.memory = memory
    this.records = new Records(memory, layout)
    this.header = new Records(memory, CELL_LISTS)
    this.starts = this.items = new Uint32Array(0)
  }

  /** Returns the address that kernels take. */
  load(values: readonly RecordValues<Name>[], lattice: Lattice, lists: CellLists): number {
    const { memory, records } = this
    records.reserve(values.length)
    for (const [index, each] of values.entries()) records.write(each, index)
    this.starts = memory.atLeast(this.starts, lists.starts.length, 'the ground of a crowd')
    this.items = memory.atLeast(this.items, lists.items.length, 'the ground of a crowd')
    this.starts.set(lists.starts)
    this.items.set(lists.items.map((item) => records.address(item)))
    const { minX, minZ, columns, rows, cellSize } = lattice
    const { starts, items } = this
    return this.header.write({ minX, minZ, columns, rows, cellsPerMetre: 1 / cellSize, starts, items }).address()
  }
}

/** The walls and heights of the ground, as kernels read them. */
export class GroundTables {
  /** Addresses for the step's record; 0 for none. */
  walls = 0
  triangles = 0
  private terrain: Terrain | undefined = undefined
  private reach = 0
  private readonly wallTable: RecordsByCell<keyof typeof WALL.slots>
  private readonly triangleTable: RecordsByCell<keyof typeof TRIANGLE.slots>

  constructor(memory: Memory) {
    this.wallTable = new RecordsByCell(memory, WALL)
    this.triangleTable = new RecordsByCell(memory, TRIANGLE)
  }

  /** Brings the tables up to date. Lists that reach further than is asked give the same results, so they only grow. */
  update(terrain: Terrain, closedDoors: readonly string[], reach: number): void {
    const { surface, doors, bounds } = terrain
    if (terrain !== this.terrain) {
      this.terrain = terrain
      this.reach = 0
      this.triangles = surface ? this.triangleTable.load(surface.triangles, surface.lattice, surface.lists) : 0
    }
    if (reach > this.reach) {
      this.reach = reach * 1.125
      const { walls, lattice, lists } = new WallIndex([...doors.values(), ...terrain.walls.walls], bounds, this.reach)
      this.walls = this.wallTable.load(walls, lattice, lists)
    }
    let index = 0
    for (const name of doors.keys()) {
      this.wallTable.records.write({ minY: closedDoors.includes(name) ? -Infinity : Infinity }, index++)
    }
  }
}
