import type { Entity } from '@murmura/ecs-core'
import { StackedFields } from '../buildings/stacked-fields.ts'
import { type FlowGrid, OrderState } from '../generated/walk.generated.ts'
import { placementOf } from '../ground/placement.ts'
import type { Site } from '../ground/site.ts'
import { closedDoorsOf, type Terrain } from '../ground/terrain.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Walkers } from '../walkers.ts'
import { Censuses, censusOf } from './census.ts'
import { STAND_OFF } from './destination.ts'
import type { FieldFloor } from './field-floor.ts'
import { FieldFloors } from './field-floors.ts'
import { FieldGrid, GridMemory, Marcher } from './field-grid.ts'
import { destinationsOf, type FlowField } from './flow-field.ts'

/** Grids take long to make, so those that nobody follows are kept a while: for so many fields, and so many ticks. */
const MOST_IDLE = 6
const KEPT_TICKS = 600
const ROLL_CALL_EVERY = 120

/** One world's exact flow fields. Their grids follow from the ground, the doors and the censuses, and so are not saved. */
export class FlowFields {
  readonly grids = new Map<FlowField, Map<FieldFloor, FieldGrid>>()
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly marcher: Marcher
  private readonly censuses: typeof Censuses.initial
  readonly stacked: StackedFields | undefined
  private readonly unused: GridMemory[] = []
  private readonly idleTicks = new Map<FlowField, number>()
  private sinceRollCall = 0
  private readonly onDrop: (field: FlowField) => void
  /** What the grids were made for. */
  private floors: FieldFloors | undefined = undefined
  private doorNames = ''

  constructor(walkers: Walkers, site: Site, kernel: WalkKernel, onDrop: (field: FlowField) => void) {
    this.onDrop = onDrop
    this.walkers = walkers
    this.site = site
    this.marcher = new Marcher(walkers.kit.memory, kernel)
    this.censuses = walkers.world.resource(Censuses)
    this.stacked = site.building && new StackedFields(walkers, site, site.building, this.marcher, onDrop)
  }

  /** Drops the censuses that are out of date, and says whether there were any. */
  expire(): boolean {
    const { byField } = this.censuses
    const before = byField.size
    for (const [name, { until }] of byField) if (this.walkers.world.tick >= until) byField.delete(name)
    return byField.size < before
  }

  /** The record of a field's settled grid for a body. Radii that share one form a range. */
  recordFor(field: FlowField, radius: number): FlowGrid {
    if (this.stacked !== undefined) return this.stacked.gridFor(field, radius, true).memory.record
    return this.gridFor(field, radius, true).memory.record
  }

  /** Drops a building's grids if its doors or obstacles have changed. */
  refresh(): void {
    this.stacked?.refresh()
  }

  /** A grid that is up to date. Unless the field is `followed`, a census that has to be taken is not kept. */
  private gridFor(field: FlowField, radius: number, followed: boolean): FieldGrid {
    const floor = this.currentFloors().floorFor(field, radius)
    const byFloor = this.grids.get(field) ?? new Map<FieldFloor, FieldGrid>()
    const grid = byFloor.get(floor) ?? this.makeGrid(field, floor)
    this.grids.set(field, byFloor.set(floor, grid))
    this.idleTicks.set(field, 0)
    grid.settle(field.densityCost > 0 ? censusOf(field, this.walkers, floor.terrain, followed) : undefined)
    return grid
  }

  /** Drops the grids of fields that nobody has followed or asked about for a while. Call it on every tick. */
  tidy(): void {
    if (this.grids.size === 0 || ++this.sinceRollCall < ROLL_CALL_EVERY) return
    for (const [field, ticks] of this.idleTicks) this.idleTicks.set(field, ticks + this.sinceRollCall)
    this.sinceRollCall = 0
    for (const field of this.unfollowed()) if ((this.idleTicks.get(field) as number) > KEPT_TICKS) this.drop(field)
  }

  travelCost(field: FlowField, x: number, z: number, radius: number, y = 0): number {
    if (this.stacked !== undefined) return this.stacked.travelCost(field, [x, y, z], radius)
    return this.gridFor(field, radius, false).travelCost(x, z)
  }

  /** Whether a walker that follows a field has got to one of its goals. */
  hasArrived(e: Entity): boolean {
    const { position, walker, course, kit } = this.walkers
    const destinations = destinationsOf(kit.definitions[course.route[e]] as FlowField)
    for (let index = 0; index < destinations.length; index++) {
      const { terrain, minY, maxY } = placementOf(this.site, destinations[index].region)
      if (position.y[e] < minY || position.y[e] > maxY) continue
      if (destinations[index].holds(terrain, position.x[e], position.z[e], walker.radius[e])) return true
    }
    return false
  }

  private makeGrid(field: FlowField, floor: FieldFloor): FieldGrid {
    for (const [index, destination] of destinationsOf(field).entries()) {
      const { spots } = destination.survey(floor.terrain, floor.gauge.radius + STAND_OFF)
      if (spots.length === 0) this.site.refuseGoal(field, index)
      placementOf(this.site, destination.region)
    }
    if (this.unused.length === 0 && this.grids.size > MOST_IDLE) {
      const idle = this.unfollowed().filter((each) => each !== field)
      if (idle.length > MOST_IDLE) this.drop(idle[0], floor)
    }
    return new FieldGrid(field, floor, this.marcher, () => this.unused.pop() ?? new GridMemory(this.marcher.memory))
  }

  /** The fields with grids that no walker is on its way along, oldest first. */
  private unfollowed(): FlowField[] {
    const { query, order, course, kit } = this.walkers
    const isFollowed = new Uint8Array(kit.definitions.length)
    const { ordered } = this.walkers
    for (const e of query.idsInPlace()) {
      const isOver = course.stage[e] === OrderState.over && course.route[e] === order.route[e]
      if (ordered.has(e) && !isOver && course.guide[e] === 0) isFollowed[order.route[e]] = 1
    }
    const followed = new Set(kit.definitions.filter((_, code) => isFollowed[code] === 1))
    for (const field of this.grids.keys()) if (followed.has(field)) this.idleTicks.set(field, 0)
    return [...this.grids.keys()].filter((field) => !followed.has(field))
  }

  /** Hands on a field's memory, and lets go of the floors that then have no grid. */
  private drop(field: FlowField, keptFloor?: FieldFloor): void {
    for (const { memory } of this.grids.get(field)?.values() ?? []) this.unused.push(memory)
    this.grids.delete(field)
    this.idleTicks.delete(field)
    this.onDrop(field)
    this.floors?.keep(new Set([keptFloor, ...[...this.grids.values()].flatMap((byFloor) => [...byFloor.keys()])]))
  }

  /** Drops every grid if the ground or its doors have changed. */
  private currentFloors(): FieldFloors {
    const terrain = this.site.terrain() as Terrain
    const { closed } = this.site.doors
    const doorNames = JSON.stringify(closed)
    if (terrain === this.floors?.terrain && doorNames === this.doorNames) return this.floors
    for (const byFloor of this.grids.values()) for (const { memory } of byFloor.values()) this.unused.push(memory)
    this.grids.clear()
    this.idleTicks.clear()
    this.doorNames = doorNames
    this.floors = new FieldFloors(terrain, closedDoorsOf(terrain, closed))
    return this.floors
  }
}
