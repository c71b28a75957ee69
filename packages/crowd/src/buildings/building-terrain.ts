// The walls of each level as bodies meet them, and which level a place is on.
import { MurmuraError } from '@murmura/ecs-core'
import { type Bounds, boundsOf, distanceToOutline, type Polygon, Region } from '../geometry/polygon.ts'
import { distanceToSegment, lengthOf } from '../geometry/segment.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Storeys, Terrain } from '../ground/terrain.ts'
import { type Wall, WallIndex, wallBetween } from '../ground/walls.ts'
import { rounded } from '../plans/drawing.ts'
import { Destination } from '../routes/destination.ts'
import {
  acrossOf,
  alongOf,
  type BuildingGround,
  boxAt,
  type Floor,
  type Levels,
  levelsByBuilding,
  MOUTH_REACH,
  MOUTH_TOLERANCE,
  type Mouth,
  pointAt,
  SAME_STOREY,
} from './levels.ts'

/** A wall stops those whose feet are within this of its level. */
const BAND = 0.04
/** The walls of a floor that are this near to a mouth matter on its flight too. */
const NEAR_MOUTH = 1
const FIX = "Say which storey, as in TheBuilding.on('ground', area)"
const SLIVER = 2e-3

/** What stops bodies on one level. */
export interface LevelWalls {
  readonly bounds: Bounds
  readonly walls: readonly Wall[]
  readonly doors: ReadonlyMap<string, Wall>
}

/** What is left of a wall once a mouth has been opened in it. */
function cutOpen(wall: Wall, mouth: Mouth): Wall[] {
  const { fromX, fromZ, toX, toZ } = wall
  let [enters, leaves] = [0, 1]
  for (const [measure, limit] of [
    [alongOf, MOUTH_REACH],
    [acrossOf, mouth.halfWidth - SLIVER / 2],
  ] as const) {
    const [from, to] = [measure(mouth, fromX, fromZ), measure(mouth, toX, toZ)]
    if (Math.min(from, to) >= limit || Math.max(from, to) <= -limit) return [wall]
    if (from === to) continue
    const shares = [-limit, limit].map((edge) => (edge - from) / (to - from))
    ;[enters, leaves] = [Math.max(enters, Math.min(...shares)), Math.min(leaves, Math.max(...shares))]
  }
  if (enters >= leaves) return [wall]
  const at = (share: number): [number, number] => [fromX + share * (toX - fromX), fromZ + share * (toZ - fromZ)]
  const pieces = [wallBetween(at(0), at(enters)), wallBetween(at(leaves), at(1))]
  return pieces.filter((piece) => lengthOf(piece.toX - piece.fromX, piece.toZ - piece.fromZ) > SLIVER)
}

function isInFront({ fromX, fromZ, toX, toZ }: Wall, mouth: Mouth): boolean {
  const isNear = distanceToSegment(fromX, fromZ, toX, toZ, mouth.x, mouth.z) < mouth.halfWidth + NEAR_MOUTH
  return isNear && Math.max(alongOf(mouth, fromX, fromZ), alongOf(mouth, toX, toZ)) <= MOUTH_TOLERANCE
}

function wallsOfLevels({ floors, flights, mouths }: Levels): LevelWalls[] {
  const onFloors = floors.map(({ plan }, floor): LevelWalls => {
    const { bounds, walls, doors } = terrainOfPlan(plan)
    const own = mouths.filter((mouth) => mouth.floor === floor)
    return {
      bounds,
      doors,
      walls: own.reduce((left, mouth) => left.flatMap((wall) => cutOpen(wall, mouth)), walls.walls),
    }
  })
  const onFlights = flights.map(({ mouth, length }): LevelWalls => {
    const ends = mouths.slice(mouth, mouth + 2)
    const [lower] = ends
    const sides = [-lower.halfWidth, lower.halfWidth].map((side) =>
      wallBetween(pointAt(lower, 0, side), pointAt(lower, length, side)),
    )
    return {
      bounds: boundsOf(boxAt(lower, 0, length, -lower.halfWidth, lower.halfWidth)),
      walls: [...sides, ...ends.flatMap((end) => onFloors[end.floor].walls.filter((wall) => isInFront(wall, end)))],
      doors: new Map(ends.flatMap((end) => [...onFloors[end.floor].doors].filter(([, door]) => isInFront(door, end)))),
    }
  })
  return [...onFloors, ...onFlights]
}

/** A building as a whole. Its walls have heights, so that questions about them find the storey. */
export class BuildingTerrain implements Terrain {
  readonly bounds: Bounds
  readonly walls: WallIndex
  readonly doors: ReadonlyMap<string, Wall>
  readonly inset = 0
  readonly surface: Storeys
  readonly name: string
  readonly levels: Levels
  readonly wallsByLevel: readonly LevelWalls[]
  /** Each floor as routes and newcomers see it. */
  readonly floors: readonly Terrain[]
  private readonly floorsOfAreas = new WeakMap<Polygon, number | undefined>()

  constructor(name: string, levels: Levels) {
    const { floors, flights } = levels
    this.name = name
    this.levels = levels
    this.wallsByLevel = wallsOfLevels(levels)
    this.floors = floors.map(({ plan }) => terrainOfPlan(plan))
    this.bounds = boundsOf(
      this.wallsByLevel.flatMap(({ bounds }) => [
        [bounds.minX, bounds.minZ] as const,
        [bounds.maxX, bounds.maxZ] as const,
      ]),
    )
    const between = (wall: Wall, low: number, high: number): Wall => ({ ...wall, minY: low - BAND, maxY: high + BAND })
    const walls = [
      ...floors.flatMap(({ y }, floor) => this.wallsByLevel[floor].walls.map((wall) => between(wall, y, y))),
      ...flights.flatMap(({ lowY, highY }, flight) =>
        this.wallsByLevel[floors.length + flight].walls
          .slice(0, 2)
          .map((wall) => between(wall, lowY + 2 * BAND, highY - 2 * BAND)),
      ),
    ]
    this.walls = new WallIndex(walls, this.bounds, 1)
    this.surface = {
      storeys: floors.length,
      heightAt: (x, y, z): number => {
        const level = this.levelAt([x, y, z])
        return this.heightOn(level, x, z) ?? floors[level].y
      },
      floorsAt: (x, z): number[] =>
        this.wallsByLevel.flatMap((_, level) => this.heightOn(level, x, z) ?? []).sort((left, right) => left - right),
    }
    this.doors = new Map(
      floors.flatMap(({ y }, floor) =>
        [...this.floors[floor].doors].map(([name, door]) => [name, between(door, y, y)] as const),
      ),
    )
  }

  contains(x: number, z: number, y?: number): boolean {
    if (y !== undefined) return this.heightOn(this.levelAt([x, y, z]), x, z) !== undefined
    return this.wallsByLevel.some((_, level) => this.heightOn(level, x, z) !== undefined)
  }

  /** The height of a level at a point, if it is there. */
  heightOn(level: number, x: number, z: number): number | undefined {
    const { floors, flights, mouths } = this.levels
    if (level < floors.length) return this.floors[level].contains(x, z) ? floors[level].y : undefined
    const { mouth, length, lowY, highY } = flights[level - floors.length]
    const share = alongOf(mouths[mouth], x, z) / length
    const isOn = share >= 0 && share <= 1 && Math.abs(acrossOf(mouths[mouth], x, z)) < mouths[mouth].halfWidth
    return isOn ? Math.min(highY, Math.fround(lowY + (highY - lowY) * share)) : undefined
  }

  /** Whether there is such a level, and it has that height somewhere. */
  spans(level: number, y: number): boolean {
    const { floors, flights } = this.levels
    const flight = flights[level - floors.length]
    return flight === undefined ? floors[level]?.y === y : y >= flight.lowY && y <= flight.highY
  }

  /** The level under a place. Where none is near its height, the storey that is nearest, whether or not it has floor there. */
  levelAt([x, y, z]: Coordinates): number {
    const { floors } = this.levels
    let [best, least] = [-1, SAME_STOREY]
    for (let level = 0; level < this.wallsByLevel.length; level++) {
      if (level < floors.length && Math.abs(floors[level].y - y) >= least) continue
      const gap = Math.abs((this.heightOn(level, x, z) ?? Infinity) - y)
      if (gap < least) [best, least] = [level, gap]
    }
    if (best >= 0) return best
    const gaps = floors.map((floor) =>
      floor.isStorey ? Math.abs(floor.y - y) + distanceToOutline(floor.plan.outline, x, z) * 1e-6 : Infinity,
    )
    return gaps.indexOf(Math.min(...gaps))
  }

  nearestStand(place: Coordinates, radius: number): Coordinates {
    const { floors, flights, mouths } = this.levels
    const level = this.levelAt(place)
    if (level < floors.length) return this.floors[level].nearestStand([place[0], floors[level].y, place[2]], radius)
    const lower = mouths[flights[level - floors.length].mouth]
    const [x, z] = pointAt(lower, alongOf(lower, place[0], place[2]), 0)
    return [x, this.heightOn(level, x, z) ?? place[1], z]
  }

  /** The floor that an area lies on, if any. One without a height may cover floor on one storey only. `place` starts the error. */
  floorUnder(place: string, area: Polygon): number | undefined {
    if (this.floorsOfAreas.has(area)) return this.floorsOfAreas.get(area)
    const { floors } = this.levels
    const { y } = area
    const destination = new Destination(new Region(place, area))
    const isNear = ({ isStorey, y: height }: Floor): boolean =>
      y === undefined ? isStorey : Math.abs(height - y) < SAME_STOREY
    const under = [...floors.keys()].filter(
      (floor) => isNear(floors[floor]) && destination.survey(this.floors[floor], 1).spots.length > 0,
    )
    if (under.length > 1 && y === undefined) {
      const names = under.map((floor) => `"${floors[floor].name}"`).join(' and ')
      throw new MurmuraError(`${place} lies over the storeys ${names} of "${this.name}". ${FIX}.`)
    }
    const [floor] = under.sort(
      (left, right) => Math.abs(floors[left].y - (y ?? 0)) - Math.abs(floors[right].y - (y ?? 0)),
    )
    this.floorsOfAreas.set(area, floor)
    return floor
  }

  /** The same for an area that must have floor. */
  floorOf(place: string, area: Polygon): number {
    const floor = this.floorUnder(place, area)
    if (floor !== undefined) return floor
    const height = area.y === undefined ? '' : ` at a height of ${rounded(area.y)}`
    const storeys = this.levels.floors
      .filter(({ isStorey }) => isStorey)
      .map(({ name, y }) => `"${name}" at ${rounded(y)}`)
    throw new MurmuraError(
      `${place} covers no floor of "${this.name}"${height}. Check where it lies, and its storey: there are ${storeys.join(', ')}.`,
    )
  }

  /** The heights of the storey at `y` and of the flights that rise from it. The second is just under the next storey's. */
  spanAt(y: number): [low: number, high: number] {
    const heights = this.levels.floors.filter(({ isStorey }) => isStorey).map((floor) => floor.y)
    const low = Math.max(...heights.filter((height) => height < y + SAME_STOREY / 2))
    return [low, Math.min(...heights.filter((height) => height > low)) - 1e-4]
  }
}

const terrains = new WeakMap<BuildingGround, BuildingTerrain>()

/** It never changes, so worlds share it. */
export function terrainOfBuilding(building: BuildingGround): BuildingTerrain {
  const terrain = terrains.get(building) ?? new BuildingTerrain(building.name, levelsByBuilding.get(building) as Levels)
  terrains.set(building, terrain)
  return terrain
}
