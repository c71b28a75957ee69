import type { Site } from '../ground/site.ts'
import type { Coordinates } from '../ground/surface.ts'
import { censusOf } from '../routes/census.ts'
import type { FieldFloor } from '../routes/field-floor.ts'
import { FieldFloors } from '../routes/field-floors.ts'
import { GridMemory, type Marcher } from '../routes/field-grid.ts'
import { destinationsOf, type FlowField } from '../routes/flow-field.ts'
import type { Walkers } from '../walkers.ts'
import type { BuildingTerrain } from './building-terrain.ts'
import { alongOf } from './levels.ts'
import type { FloorState, Premises } from './premises.ts'
import { StackedGrid } from './stacked-grid.ts'

/** A grid, and what tells the bodies that it serves from others. */
interface Entry {
  readonly floors: readonly FieldFloor[]
  readonly tooNarrow: number
  readonly grid: StackedGrid
}

/** One world's flow fields through a building. They follow from its doors, obstacles and censuses, and so are not saved. */
export class StackedFields {
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly building: BuildingTerrain
  private readonly marcher: Marcher
  private readonly onDrop: (field: FlowField) => void
  readonly entries = new Map<FlowField, Entry[]>()
  private readonly floors = new WeakMap<FloorState, FieldFloors>()
  private readonly unused: GridMemory[] = []
  private premises: Premises | undefined = undefined

  constructor(
    walkers: Walkers,
    site: Site,
    building: BuildingTerrain,
    marcher: Marcher,
    onDrop: (field: FlowField) => void,
  ) {
    this.walkers = walkers
    this.site = site
    this.building = building
    this.marcher = marcher
    this.onDrop = onDrop
  }

  /** Drops every grid if the doors or the obstacles have changed. */
  refresh(): Premises {
    const { premises } = this.site.inside(this.building)
    if (premises === this.premises) return premises
    for (const [field, entries] of this.entries) {
      for (const { grid } of entries) this.unused.push(grid.memory, ...grid.grids.map(({ memory }) => memory).reverse())
      this.onDrop(field)
    }
    this.entries.clear()
    this.premises = premises
    return premises
  }

  /** A field's settled grid for a body. Unless the field is `followed`, a census that has to be taken is not kept. */
  gridFor(field: FlowField, radius: number, followed: boolean): StackedGrid {
    const { marcher, walkers } = this
    const premises = this.refresh()
    const floors = premises.floors.map((state) => {
      if (!this.floors.has(state)) this.floors.set(state, new FieldFloors(state.terrain, state.closedDoors))
      return (this.floors.get(state) as FieldFloors).floorFor(field, radius)
    })
    const tooNarrow = this.building.levels.mouths.filter(({ halfWidth }) => halfWidth <= radius).length
    const entries = this.entries.get(field) ?? []
    let grid = entries.find(
      (entry) => entry.tooNarrow === tooNarrow && entry.floors.every((floor, at) => floor === floors[at]),
    )?.grid
    if (grid === undefined) {
      grid = new StackedGrid(
        field,
        premises,
        floors,
        radius,
        marcher,
        () => this.unused.pop() ?? new GridMemory(marcher.memory),
      )
      this.entries.set(field, [...entries, { floors, tooNarrow, grid }])
    }
    grid.settle(
      floors.map(({ terrain }, floor) =>
        field.densityCost > 0 ? censusOf(field, walkers, terrain, followed, floor) : undefined,
      ),
    )
    return grid
  }

  travelCost(field: FlowField, place: Coordinates, radius: number): number {
    const { building } = this
    const { floors, flights, mouths } = building.levels
    const [x, , z] = place
    this.site.look()
    const grid = this.gridFor(field, radius, false)
    const level = building.levelAt(place)
    if (level >= floors.length) {
      const { mouth } = flights[level - floors.length]
      return Math.min(
        ...[mouth, mouth + 1].map((end) => grid.beyond[end] + alongOf(mouths[end], x, z) * this.refresh().rateOf(end)),
      )
    }
    const cost = grid.grids[level].travelCost(x, z)
    const isGoal = destinationsOf(field).some(
      ({ region }) => region.contains(x, z) && building.floorOf(region.place, region.polygon) === level,
    )
    return cost < Infinity && isGoal ? 0 : cost
  }
}
