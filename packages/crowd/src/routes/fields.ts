import { type Entity, MurmuraError } from '@murmura/ecs-core'
import { BORDER } from '../generated/walk.generated.ts'
import { Lattice } from '../geometry/lattice.ts'
import { type Gap, narrowGaps } from '../ground/gaps.ts'
import type { Site } from '../ground/site.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Wall } from '../ground/walls.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Walkers } from '../walkers.ts'
import { Censuses, censusOf } from './census.ts'
import { FieldFloor } from './field-floor.ts'
import { FieldGrid, GridMemory, Marcher } from './field-grid.ts'
import { destinationsOf, type FlowField } from './flow-field.ts'
import { type Gauge, gaugeFor, widestShut } from './gauge.ts'
import { ROOM_FOR_A_CELL } from './posts.ts'

const MOST_CELLS = 16_000_000

/** The gaps that matter to one gauge, and its floors by how many of them are shut. */
interface Band {
  readonly gaps: readonly Gap[]
  readonly floors: Map<number, FieldFloor>
}

/** One world's flow fields. Their grids follow from the ground, the doors and the censuses, and so are not saved. */
export class FlowFields {
  readonly grids = new Map<FlowField, Map<FieldFloor, FieldGrid>>()
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly marcher: Marcher
  private readonly censuses: typeof Censuses.initial
  private readonly bands = new Map<string, Band>()
  private readonly unused: GridMemory[] = []
  /** What the grids were made for. */
  private terrain: Terrain | undefined = undefined
  private doorNames = ''
  private closedDoors: readonly Wall[] = []

  constructor(walkers: Walkers, site: Site, kernel: WalkKernel) {
    this.walkers = walkers
    this.site = site
    this.marcher = new Marcher(walkers.kit.memory, kernel)
    this.censuses = walkers.world.resource(Censuses)
  }

  /** Drops the censuses that are out of date, and says whether there were any. */
  expire(): boolean {
    const { byField } = this.censuses
    const before = byField.size
    for (const [name, { until }] of byField) if (this.walkers.world.tick >= until) byField.delete(name)
    return byField.size < before
  }

  /** A field's grid for a body, which `settle` must see before it is read. Radii that share one form a range. */
  gridFor(field: FlowField, radius: number): FieldGrid {
    const floor = this.floorFor(field, radius)
    const byFloor = this.grids.get(field) ?? new Map<FieldFloor, FieldGrid>()
    const grid =
      byFloor.get(floor) ??
      new FieldGrid(field, floor, this.marcher, () => this.unused.pop() ?? new GridMemory(this.marcher.memory))
    this.grids.set(field, byFloor.set(floor, grid))
    return grid
  }

  /** Brings a grid up to date. Unless the field is `followed`, a census that has to be taken is not kept. */
  settle(field: FlowField, grid: FieldGrid, followed: boolean): void {
    grid.settle(field.densityCost > 0 ? censusOf(field, this.walkers, grid.floor.terrain, followed) : undefined)
  }

  travelCost(field: FlowField, x: number, z: number, radius: number): number {
    const grid = this.gridFor(field, radius)
    this.settle(field, grid, false)
    const cost = grid.travelCost(x, z)
    return cost < Infinity && destinationsOf(field).some(({ region }) => region.contains(x, z)) ? 0 : cost
  }

  /** Whether a walker that follows a field has got to one of its goals. */
  hasArrived(e: Entity): boolean {
    const { position, walker, course, kit } = this.walkers
    const destinations = destinationsOf(kit.definitions[course.route[e]] as FlowField)
    for (let index = 0; index < destinations.length; index++) {
      if (destinations[index].holds(this.terrain, position.x[e], position.z[e], walker.radius[e])) return true
    }
    return false
  }

  private floorFor(field: FlowField, radius: number): FieldFloor {
    const terrain = this.currentTerrain(field)
    const { shutUnder, ...gauge } = gaugeFor(field, terrain, radius)
    const { gaps, floors } = this.bandFor(field, terrain, gauge)
    const firstOpen = gaps.findIndex(({ width }) => width >= shutUnder)
    const shut = firstOpen < 0 ? gaps.length : firstOpen
    const floor = floors.get(shut) ?? new FieldFloor(terrain, this.closedDoors, gauge, gaps, shut)
    floors.set(shut, floor)
    return floor
  }

  private bandFor(field: FlowField, terrain: Terrain, gauge: Gauge): Band {
    const key = `${gauge.radius} ${gauge.clearance} ${gauge.cellSize}`
    const known = this.bands.get(key)
    if (known !== undefined) return known
    const { size } = new Lattice(terrain.bounds, gauge.cellSize, BORDER)
    if (size > MOST_CELLS) {
      throw new MurmuraError(
        `Flow field "${field.name}" would have ${size} cells, and the limit is ${MOST_CELLS}. Raise "cellSize".`,
      )
    }
    const widest = Math.max(widestShut(gauge), 2 * (gauge.clearance + ROOM_FOR_A_CELL * gauge.cellSize))
    const band = { gaps: narrowGaps(terrain, widest, this.closedDoors), floors: new Map() }
    this.bands.set(key, band)
    return band
  }

  /** Drops every grid if the ground or its doors have changed. */
  private currentTerrain(field: FlowField): Terrain {
    const terrain = this.site.terrain()
    if (terrain === undefined) {
      throw new MurmuraError(
        `Flow field "${field.name}" needs a ground. Give crowd({ ground }) a floor plan or a mesh.`,
      )
    }
    const { closed } = this.site.doors
    const doorNames = JSON.stringify(closed)
    if (terrain === this.terrain && doorNames === this.doorNames) return terrain
    for (const byFloor of this.grids.values()) for (const { memory } of byFloor.values()) this.unused.push(memory)
    this.grids.clear()
    this.bands.clear()
    this.terrain = terrain
    this.doorNames = doorNames
    this.closedDoors = [...terrain.doors].filter(([name]) => closed.includes(name)).map(([, door]) => door)
    return terrain
  }
}
