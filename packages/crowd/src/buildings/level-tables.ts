import type { KitMemory } from '@murmura/ecs-core/kit'
import { Level, LevelKind, MouthRecord, SpeedZone, type Step, Wall } from '../generated/walk.generated.ts'
import { lengthOf } from '../geometry/segment.ts'
import { WallIndex } from '../ground/walls.ts'
import { StructsByCell, type WallsByCell } from '../solver/ground-tables.ts'
import type { BuildingTerrain } from './building-terrain.ts'

const PURPOSE = 'the levels of a building'

/** A building's levels, as kernels read them. */
export class LevelTables {
  private readonly building: BuildingTerrain
  private readonly levels: Level
  private readonly walls: readonly WallsByCell[]
  private reach = 0
  private closed = ''

  constructor(memory: KitMemory, step: Step, building: BuildingTerrain) {
    const { floors, flights, mouths } = building.levels
    this.building = building
    this.levels = new Level(memory).reserve(floors.length + flights.length) as Level
    this.walls = building.wallsByLevel.map(() => new StructsByCell(memory, new Wall(memory)))
    const listOf = (indices: readonly number[]): { mouths: Uint32Array; mouthCount: number } => {
      const list = memory.allocate(Uint32Array, indices.length + 1, PURPOSE)
      list.set(indices)
      return { mouths: list, mouthCount: indices.length }
    }
    for (const [floor, { y, zones }] of floors.entries()) {
      const paced = zones.filter(({ speed }) => speed !== 1)
      const records = new SpeedZone(memory).reserve(paced.length)
      for (const [index, { region, speed }] of paced.entries()) {
        const corners = memory.allocate(Float32Array, 2 * region.polygon.length, PURPOSE)
        corners.set(region.polygon.flat())
        records.at(index).write({ speed, corners, cornerCount: region.polygon.length })
      }
      this.levels.at(floor).write({
        ...{ kind: LevelKind.floor, lowY: y, highY: y, length: 0, cosine: 1, speed: 0 },
        ...listOf([...mouths.keys()].filter((mouth) => mouths[mouth].floor === floor)),
        zones: records.at(0).address,
        zoneCount: paced.length,
      })
    }
    for (const [index, { kind, mouth, length, lowY, highY, speed }] of flights.entries()) {
      const cosine = length / lengthOf(length, highY - lowY)
      this.levels.at(floors.length + index).write({
        kind: LevelKind[kind],
        lowY,
        highY,
        length,
        cosine,
        speed,
        zones: 0,
        zoneCount: 0,
        ...listOf([mouth]),
      })
    }
    const records = new MouthRecord(memory).reserve(mouths.length)
    for (const [index, { x, z, inX, inZ, halfWidth, floor, flight }] of mouths.entries())
      records
        .at(index)
        .write({ x, z, inX, inZ, halfWidth, floor, flight: flight === undefined ? -1 : floors.length + flight })
    step.update({
      levels: this.levels.at(0).address,
      mouths: records.at(0).address,
      levelCount: this.walls.length,
      floorCount: floors.length,
    })
  }

  /** Brings the walls up to date. Returns the address of some, which tells kernels that there are any. */
  update(closedDoors: readonly string[], reach: number): number {
    const closed = closedDoors.length === 0 ? '' : JSON.stringify(closedDoors)
    const grows = reach > this.reach
    if (grows) this.reach = reach * 1.125
    for (let level = 0; level < this.walls.length && (grows || closed !== this.closed); level++) {
      const { walls, doors, bounds } = this.building.wallsByLevel[level]
      const table = this.walls[level]
      if (grows) {
        const index = new WallIndex([...doors.values(), ...walls], bounds, this.reach)
        this.levels.at(level).walls = table.load(index.walls, index.lattice, index.lists)
      }
      for (const [index, name] of [...doors.keys()].entries())
        table.structs.at(index).update({ minY: closedDoors.includes(name) ? -Infinity : Infinity })
    }
    this.closed = closed
    return this.levels.at(0).walls
  }
}
