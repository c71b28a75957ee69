import { lengthOf } from '../geometry/segment.ts'
import type { Coordinates } from '../ground/surface.ts'
import { closedDoorsOf, type Terrain } from '../ground/terrain.ts'
import type { Walls } from '../ground/walls.ts'
import type { Solid } from '../obstacles/obstacle-table.ts'
import type { Obstacles } from '../obstacles/obstacles.ts'
import { IN_WALL, isOnFloor, standClear } from '../obstacles/standing-place.ts'
import { type Pathfinder, REACH, type Traveller, type Way } from '../paths/way.ts'
import { Chart } from './chart.ts'
import { wayOverChart } from './chart-paths.ts'
import { ChartSearch } from './chart-search.ts'
import { cellSizeFor, Extent, sizeClassOf } from './scale.ts'

/** A search for one size of body, and the obstacles and doors that its chart shows. */
interface Charted {
  readonly search: ChartSearch
  readonly key: string
  standing: readonly Solid[] | undefined
  doors: string
}

/** Finds ways over a height map, and round obstacles on any ground. A way of the ground's own is kept if it meets none. */
export class ChartPathfinder implements Pathfinder {
  readonly terrain: Terrain | undefined
  readonly walls: Walls
  readonly inset: number
  effort = 0
  private readonly obstacles: Obstacles
  private readonly byRadius = new Map<number, Charted>()
  private bare: Pathfinder | undefined = undefined
  private closedDoors: readonly string[] = []

  constructor(terrain: Terrain | undefined, obstacles: Obstacles) {
    const inset = terrain?.inset ?? 0
    this.terrain = terrain
    this.obstacles = obstacles
    this.inset = inset
    this.walls = {
      clearance: (x, y, z) =>
        Math.min(this.fixedWalls?.clearance(x, y, z) ?? 1, Math.max(0, obstacles.clearance(x, y, z) - inset)),
      isClear: (ax, ay, az, bx, by, bz, margin) =>
        obstacles.isClear(ax, ay, az, bx, by, bz, margin + 0.8 * inset) &&
        (this.fixedWalls?.isClear(ax, ay, az, bx, by, bz, margin) ?? true),
    }
  }

  /** Takes the pathfinder of the ground without its obstacles, if it has one, and its closed doors. */
  over(bare: Pathfinder | undefined, closedDoors: readonly string[]): this {
    this.bare = bare
    this.closedDoors = closedDoors
    return this
  }

  findWay(from: Coordinates, to: Coordinates, traveller: Traveller): Way {
    const way = this.bare?.findWay(from, to, traveller)
    const line = way && [way.start, ...way.bends.map(({ x, y, z }): Coordinates => [x, y, z]), way.end]
    const isFree = line !== undefined && this.missesObstacles(line, traveller.radius)
    return isFree ? (way as Way) : this.search(from, to, traveller)
  }

  findPath(from: Coordinates, to: Coordinates, radius: number): { points: Coordinates[]; reachesGoal: boolean } {
    const path = this.bare?.findPath(from, to, radius)
    if (path !== undefined && this.missesObstacles(path.points, radius)) return path
    const { start, bends, end, reachesGoal } = this.search(this.nearest(from, radius), to, {
      radius,
      within: 0,
      berth: 0,
    })
    return { points: [start, ...bends.map(({ x, y, z }): Coordinates => [x, y, z]), end], reachesGoal }
  }

  isBeside(place: Coordinates, goalX: number, goalZ: number): boolean {
    const { obstacles, terrain } = this
    const [x, y, z] = place
    if (obstacles.clearance(goalX, y, goalZ) > 0 && !obstacles.isClear(x, y, z, goalX, y, goalZ, 0)) return false
    if (this.bare !== undefined) return this.bare.isBeside(place, goalX, goalZ)
    return (
      terrain === undefined || !terrain.contains(goalX, goalZ) || terrain.walls.isClear(x, y, z, goalX, y, goalZ, 0)
    )
  }

  nearest(place: Coordinates, radius: number): Coordinates {
    const { terrain } = this
    const [x, , z] = place
    const level: Coordinates = [x, terrain?.surface?.heightAt(...place) ?? place[1], z]
    const onFloor =
      this.bare?.nearest(place, radius) ??
      (terrain === undefined || isOnFloor(terrain, ...level, IN_WALL) ? level : terrain.nearestStand(level, radius))
    return standClear(terrain, this.obstacles, onFloor, radius) ?? onFloor
  }

  polygons(): readonly (readonly Coordinates[])[] {
    return this.bare?.polygons() ?? []
  }

  private get fixedWalls(): Walls | undefined {
    return this.bare?.walls ?? this.terrain?.walls
  }

  private missesObstacles(line: readonly Coordinates[], radius: number): boolean {
    const { obstacles } = this
    // A corner on a plan is a wall's end, which the body goes round on the far side.
    const isRoomy = (place: Coordinates, index: number): boolean =>
      index === 0 || obstacles.clearance(...place) >= Math.min(1, index === line.length - 1 ? radius : 2 * radius)
    return line.every(
      (place, index) =>
        isRoomy(place, index) && (index === 0 || obstacles.isClear(...line[index - 1], ...place, radius)),
    )
  }

  private search(from: Coordinates, to: Coordinates, { radius, within, berth }: Traveller): Way {
    const search = this.searchFor(radius)
    const stand = this.nearest(to, radius)
    const before = search.effort
    const { bends, end } = wayOverChart(search, from, stand, berth)
    this.effort += search.effort - before
    const isNear = lengthOf(end[0] - to[0], end[2] - to[2]) <= Math.max(within, REACH * (radius + this.inset))
    return { start: from, bends, end, reachesGoal: end === stand && isNear }
  }

  private searchFor(bodyRadius: number): ChartSearch {
    const { terrain, inset } = this
    const { standing } = this.obstacles
    const [, radius] = sizeClassOf(Math.max(bodyRadius, inset))
    const doors = JSON.stringify(this.closedDoors)
    let charted = this.byRadius.get(radius)
    if (charted?.standing === standing && charted.doors === doors) return charted.search
    const bounds = terrain?.bounds ?? Extent.of(standing).rounded()
    const key = JSON.stringify(bounds)
    if (charted?.key !== key) {
      const allocate: ConstructorParameters<typeof Chart>[4] = (type, length) =>
        new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length)
      charted = {
        search: new ChartSearch(new Chart(terrain, bounds, cellSizeFor(bounds, inset), radius, allocate)),
        key,
        standing,
        doors,
      }
      this.byRadius.set(radius, charted)
    }
    charted.search.chart.show(standing, closedDoorsOf(terrain, this.closedDoors))
    return Object.assign(charted, { standing, doors }).search
  }
}
