import type { KitMemory, Struct } from '@murmura/ecs-core/kit'
import { CellLists as Header, Relief as ReliefRecord, Triangle, Wall } from '../generated/walk.generated.ts'
import type { CellLists, Lattice } from '../geometry/lattice.ts'
import { Relief } from '../ground/relief.ts'
import { Surface } from '../ground/surface.ts'
import type { Terrain } from '../ground/terrain.ts'
import { WallIndex } from '../ground/walls.ts'

/** Structs, and the lists that find them by cell, in a world's memory. */
export class StructsByCell<Values> {
  readonly structs: Struct<Values>
  private readonly memory: KitMemory
  private readonly header: Header
  private starts: Uint32Array
  private items: Uint32Array

  constructor(memory: KitMemory, structs: Struct<Values>) {
    this.memory = memory
    this.structs = structs
    this.header = new Header(memory)
    this.starts = this.items = new Uint32Array(0)
  }

  /** Returns the address that kernels take. */
  load(values: readonly Values[], lattice: Lattice, lists: CellLists): number {
    const { memory, structs } = this
    structs.reserve(values.length)
    for (const [index, each] of values.entries()) structs.at(index).write(each)
    this.starts = memory.atLeast(this.starts, lists.starts.length, 'the ground of a crowd')
    this.items = memory.atLeast(this.items, lists.items.length, 'the ground of a crowd')
    this.starts.set(lists.starts)
    this.items.set(lists.items.map((item) => structs.at(item).address))
    const { minX, minZ, columns, rows, cellSize } = lattice
    const { starts, items } = this
    return this.header.write({ minX, minZ, columns, rows, cellsPerMetre: 1 / cellSize, starts, items }).address
  }
}

export type WallsByCell = StructsByCell<Parameters<Wall['write']>[0]>

/** The walls and heights of the ground, as kernels read them. */
export class GroundTables {
  /** Addresses for the step's record; 0 for none. */
  walls = 0
  triangles = 0
  relief = 0
  private readonly memory: KitMemory
  private terrain: Terrain | undefined = undefined
  private reach = 0
  private readonly wallTable: WallsByCell
  private readonly triangleTable: StructsByCell<Parameters<Triangle['write']>[0]>

  constructor(memory: KitMemory) {
    this.memory = memory
    this.wallTable = new StructsByCell(memory, new Wall(memory))
    this.triangleTable = new StructsByCell(memory, new Triangle(memory))
  }

  /** Brings the tables up to date. Lists that reach further than is asked give the same results, so they only grow. */
  update(terrain: Terrain, closedDoors: readonly string[], reach: number): void {
    const { surface, doors, bounds } = terrain
    if (terrain !== this.terrain) {
      this.terrain = terrain
      this.reach = 0
      this.triangles =
        surface instanceof Surface ? this.triangleTable.load(surface.triangles, surface.lattice, surface.lists) : 0
      if (surface instanceof Relief) this.relief = this.loadRelief(surface)
    }
    if (reach > this.reach) {
      this.reach = reach * 1.125
      const all = [...doors.values(), ...terrain.walls.walls]
      const { walls, lattice, lists } = all.length === 0 ? terrain.walls : new WallIndex(all, bounds, this.reach)
      this.walls = this.wallTable.load(walls, lattice, lists)
    }
    let index = 0
    for (const name of doors.keys()) {
      this.wallTable.structs.at(index++).update({ minY: closedDoors.includes(name) ? -Infinity : Infinity })
    }
  }

  private loadRelief({ heights: given, bounds, columns, rows, columnsPerMetre, rowsPerMetre }: Relief): number {
    const heights = this.memory.allocate(Float32Array, given.length, 'the ground of a crowd')
    heights.set(given)
    return new ReliefRecord(this.memory).write({ ...bounds, columns, rows, columnsPerMetre, rowsPerMetre, heights })
      .address
  }
}
