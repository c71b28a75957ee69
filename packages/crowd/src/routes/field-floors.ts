import { MurmuraError } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { BORDER } from '../generated/walk.generated.ts'
import { Lattice } from '../geometry/lattice.ts'
import { type Gap, narrowGaps } from '../ground/gaps.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Wall } from '../ground/walls.ts'
import { FieldFloor } from './field-floor.ts'
import type { FlowField } from './flow-field.ts'
import { type Gauge, gaugeFor, widestShut } from './gauge.ts'
import { ROOM_FOR_A_CELL } from './posts.ts'

const MOST_CELLS = 16_000_000

/** The gaps that matter to one gauge, and its floors by how many of them are shut. */
interface Band {
  readonly gaps: readonly Gap[]
  readonly floors: Map<number, FieldFloor>
}

/** One ground with some doors closed, as bodies of each size find it. */
export class FieldFloors {
  readonly terrain: Terrain
  private readonly closedDoors: readonly Wall[]
  private readonly bands = new Map<string, Band>()

  constructor(terrain: Terrain, closedDoors: readonly Wall[]) {
    this.terrain = terrain
    this.closedDoors = closedDoors
  }

  /** Lets go of all floors but these. */
  keep(used: ReadonlySet<FieldFloor | undefined>): void {
    for (const { floors } of this.bands.values())
      for (const [shut, floor] of floors) if (!used.has(floor)) floors.delete(shut)
  }

  floorFor(field: FlowField, radius: number): FieldFloor {
    const { terrain } = this
    const { shutUnder, ...gauge } = gaugeFor(field, terrain, radius)
    const key = `${gauge.radius} ${gauge.clearance} ${gauge.cellSize}`
    const { gaps, floors } = getOrMake(this.bands, key, () => this.makeBand(field, gauge))
    const firstOpen = gaps.findIndex(({ width }) => width >= shutUnder)
    const shut = firstOpen < 0 ? gaps.length : firstOpen
    return getOrMake(floors, shut, () => new FieldFloor(terrain, this.closedDoors, gauge, gaps, shut))
  }

  private makeBand(field: FlowField, gauge: Gauge): Band {
    const { terrain } = this
    const { size } = new Lattice(terrain.bounds, gauge.cellSize, BORDER)
    if (size > MOST_CELLS) {
      throw new MurmuraError(
        `Flow field "${field.name}" would have ${size} cells, and the limit is ${MOST_CELLS}. Raise "cellSize".`,
      )
    }
    const widest = Math.max(widestShut(gauge), 2 * (gauge.clearance + ROOM_FOR_A_CELL * gauge.cellSize))
    return { gaps: narrowGaps(terrain, widest, this.closedDoors), floors: new Map() }
  }
}
