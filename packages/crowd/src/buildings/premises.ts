import { type Footprint, outlineOf, sameFootprint } from '../geometry/footprint.ts'
import { segmentsMeet } from '../geometry/segment.ts'
import { type FloorPlan, unlistedPlan } from '../ground/floor-plan.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import { closedDoorsOf, type Terrain } from '../ground/terrain.ts'
import type { Wall } from '../ground/walls.ts'
import type { BuildingTerrain } from './building-terrain.ts'
import { MOUTH_REACH, MOUTH_TOLERANCE, type Mouth, pointAt, WAITING_DEPTH } from './levels.ts'

/** One floor with its obstacles as holes. It is the same object for as long as they and its doors stay as they are. */
export interface FloorState {
  readonly plan: FloorPlan
  readonly terrain: Terrain
  readonly closedDoors: readonly Wall[]
  readonly obstacles: readonly Footprint[]
}

const sameItems = <Item>(
  left: readonly Item[],
  right: readonly Item[],
  same: (left: Item, right: Item) => boolean,
): boolean => left.length === right.length && left.every((item, index) => same(item, right[index]))

function isShut(mouth: Mouth, { terrain, closedDoors }: FloorState): boolean {
  const [inner, near, far] = [MOUTH_TOLERANCE, -MOUTH_REACH, -WAITING_DEPTH].map((along) => pointAt(mouth, along, 0))
  const isAcross = ({ fromX, fromZ, toX, toZ }: Wall): boolean => segmentsMeet(...inner, ...far, fromX, fromZ, toX, toZ)
  return (
    closedDoors.some(isAcross) ||
    !terrain.contains(...near) ||
    !terrain.walls.isClear(near[0], 0, near[1], far[0], 0, far[1], 0)
  )
}

/** A building with some doors closed and some obstacles standing, as routes see it. */
export class Premises {
  readonly building: BuildingTerrain
  readonly closed: readonly string[]
  readonly obstacles: readonly Footprint[]
  readonly floors: readonly FloorState[]
  /** By mouth: whether a door or an obstacle is in front of it. */
  readonly shut: readonly boolean[]
  /** The flights that have an obstacle on them. */
  private readonly cluttered: ReadonlySet<number>

  constructor(
    building: BuildingTerrain,
    closed: readonly string[],
    obstacles: readonly Footprint[],
    before?: Premises,
  ) {
    const { floors, mouths } = building.levels
    const levels = obstacles.map(({ x, y, z }) => building.levelAt([x, y, z]))
    this.building = building
    this.closed = [...closed]
    this.obstacles = obstacles
    this.floors = floors.map(({ plan: bare }, floor): FloorState => {
      const own = obstacles.filter((_, index) => levels[index] === floor).map((shape) => ({ ...shape }))
      const old = before?.floors[floor]
      const isSame = old !== undefined && sameItems(old.obstacles, own, sameFootprint)
      const { outline, holes, walls, doors } = bare
      const plan = isSame
        ? old.plan
        : own.length === 0
          ? bare
          : unlistedPlan(bare.name, { outline, walls, doors, holes: [...holes, ...own.map(outlineOf)] })
      const terrain = terrainOfPlan(plan)
      const closedDoors = closedDoorsOf(terrain, closed)
      return isSame && sameItems(old.closedDoors, closedDoors, Object.is)
        ? old
        : { plan, terrain, closedDoors, obstacles: own }
    })
    this.shut = mouths.map((mouth) => isShut(mouth, this.floors[mouth.floor]))
    this.cluttered = new Set(levels.map((level) => level - floors.length))
  }

  isFor(closed: readonly string[], obstacles: readonly Footprint[]): boolean {
    return obstacles === this.obstacles && sameItems(closed, this.closed, Object.is)
  }

  /** Whether one who is on a flight may leave it by a mouth. */
  letsOut(mouth: number): boolean {
    return !this.shut[mouth] && this.building.levels.mouths[mouth ^ 1].cost < Infinity
  }

  /** What it costs a body to go from in front of a mouth to in front of its other end. */
  costThrough(mouth: number, radius: number): number {
    const { cost, halfWidth, flight } = this.building.levels.mouths[mouth]
    const isOpen =
      radius < halfWidth &&
      !this.shut[mouth] &&
      !this.shut[mouth ^ 1] &&
      !(flight !== undefined && this.cluttered.has(flight))
    return isOpen ? cost + WAITING_DEPTH : Infinity
  }

  /** What a metre of a mouth's flight costs, seen from above. */
  rateOf(mouth: number): number {
    const { mouths, flights } = this.building.levels
    const { flight, cost } = mouths[mouth]
    return flight === undefined ? 0 : Math.min(cost, mouths[mouth ^ 1].cost) / flights[flight].length
  }
}
