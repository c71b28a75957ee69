import { MurmuraError } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { triangleOf } from '../geometry/delaunay.ts'
import { Linework } from '../geometry/noding.ts'
import { type Point, signedArea } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { type Triangulation, triangulateGaps } from '../geometry/triangulation.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Terrain } from '../ground/terrain.ts'
import { WallIndex } from '../ground/walls.ts'
import { Passages, type Spot } from './passages.ts'
import { standingRoom } from './standing-room.ts'
import { lineRound, type Peg, pullTaut } from './taut-string.ts'
import { type BarePathfinder, REACH, type Traveller, type Way } from './way.ts'

/** Even a point keeps this far from walls, so that it does not slip between two that were meant to meet. */
const LEAST_RADIUS = 0.002
/** A gap must be this much wider than a body, which is more than the rounding of a plan's corners. */
const LEAST_PLAY = 1e-4
/** How many widths of body, and how many settings of a plan's doors, are kept worked out. */
const KEPT_WIDTHS = 64
const KEPT_SETTINGS = 8

interface Room {
  readonly area: number
  /** A point inside it. */
  readonly middle: Point
}

interface Rooms {
  readonly rooms: readonly Room[]
  roomAt(point: Point): Room | undefined
}

/** Looks a value up or makes it, and forgets the one that has gone longest unused. */
function recall<Key, Value>(kept: Map<Key, Value>, most: number, key: Key, make: () => Value): Value {
  const value = kept.get(key) ?? make()
  kept.delete(key)
  kept.set(key, value)
  if (kept.size > most) kept.delete(kept.keys().next().value as Key)
  return value
}

/** The triangles of a floor, and what is known about them. */
class Floor {
  readonly mesh: Triangulation
  readonly triangles: readonly number[]
  /** The widths of the open edges, in ascending order. */
  private readonly widths: Float64Array
  private readonly passagesByShut = new Map<number, Passages>()

  constructor(terrain: Terrain, { walls }: WallIndex) {
    const lines = walls.map(({ fromX, fromZ, toX, toZ }): [Point, Point] => [
      [fromX, fromZ],
      [toX, toZ],
    ])
    const mesh = triangulateGaps(new Linework(lines), (x, z) => terrain.contains(x, z))
    const all = Array.from({ length: mesh.size }, (_, triangle) => triangle)
    this.mesh = mesh
    this.triangles = all.filter((triangle) => terrain.contains(...mesh.centreOf(triangle)))
    const onFloor = new Set(this.triangles)
    this.widths = mesh.widths.filter((width, edge) => width > 0 && onFloor.has(triangleOf(edge))).sort()
  }

  /** Bodies that are shut out of the same edges share their passages. */
  passagesFor(radius: number): Passages {
    const width = 2 * radius + LEAST_PLAY
    let shut = 0
    for (let above = this.widths.length; shut < above; ) {
      const middle = (shut + above) >> 1
      if (this.widths[middle] > width) above = middle
      else shut = middle + 1
    }
    return recall(this.passagesByShut, KEPT_WIDTHS, shut, () => new Passages(this.mesh, this.widths[shut - 1] ?? 0))
  }
}

/** Finds ways over a floor plan from its walls themselves, for a body of any size. */
class PlanPathfinder implements BarePathfinder {
  readonly walls: WallIndex
  readonly inset = 0
  private readonly name: string
  private readonly terrain: Terrain
  private triangulated: Floor | undefined = undefined

  constructor(plan: FloorPlan, closedDoors: readonly string[]) {
    this.name = plan.name
    this.terrain = terrainOfPlan(plan)
    const { walls, doors, bounds } = this.terrain
    const closed = [...doors].filter(([name]) => closedDoors.includes(name)).map(([, door]) => door)
    this.walls = closed.length === 0 ? walls : new WallIndex([...walls.walls, ...closed], bounds, walls.reach)
  }

  findWay(from: Coordinates, to: Coordinates, traveller: Traveller): Way {
    const [string, reachesGoal] = this.stretch([from[0], from[2]], [to[0], to[2]], traveller)
    const [start, end] = [string[0], string[string.length - 1]].map(({ x, z }): Coordinates => [x, 0, z])
    return { start, bends: string.slice(1, -1).map(({ x, z, room }) => ({ x, y: 0, z, room })), end, reachesGoal }
  }

  findPath(from: Coordinates, to: Coordinates, radius: number): { points: Coordinates[]; reachesGoal: boolean } {
    const start = this.nearest(from, radius)
    const [string, reachesGoal] = this.stretch([start[0], start[2]], [to[0], to[2]], { radius, within: 0, berth: 0 })
    return { points: lineRound(string).map(([x, z]): Coordinates => [x, 0, z]), reachesGoal }
  }

  nearest([x, , z]: Coordinates, bodyRadius: number): Coordinates {
    const radius = Math.max(LEAST_RADIUS, bodyRadius)
    const place = this.standAt([x, z], radius) ?? this.standNearest([x, z], radius, undefined)
    if (place !== undefined) return [place[0], 0, place[1]]
    throw new MurmuraError(
      `Floor plan "${this.name}" has nothing to walk on for a body of radius ${bodyRadius}. Lower the mesh's "radius".`,
    )
  }

  isBeside([x, , z]: Coordinates, goalX: number, goalZ: number): boolean {
    return !this.terrain.contains(goalX, goalZ) || this.faces([x, z], [goalX, goalZ])
  }

  sees([x, , z]: Coordinates, [toX, , toZ]: Coordinates): boolean {
    return this.walls.isClear(x, 0, z, toX, 0, toZ, 0)
  }

  polygons(): Coordinates[][] {
    const { mesh, triangles } = this.floor
    return triangles.map((triangle) => mesh.cornersOf(triangle).map(([x, z]): Coordinates => [x, 0, z]))
  }

  /** The spaces between which a body cannot pass, and the one at a point. */
  rooms(radius: number): Rooms {
    const { mesh, triangles } = this.floor
    const { regions } = this.floor.passagesFor(radius)
    const byRegion = new Map<number, { area: number; middle: Point; largest: number }>()
    for (const triangle of triangles) {
      const area = Math.abs(signedArea(mesh.cornersOf(triangle)))
      const room = byRegion.get(regions[triangle]) ?? { area: 0, middle: mesh.centreOf(triangle), largest: 0 }
      if (area > room.largest) [room.largest, room.middle] = [area, mesh.centreOf(triangle)]
      room.area += area
      byRegion.set(regions[triangle], room)
    }
    return { rooms: [...byRegion.values()], roomAt: (point) => byRegion.get(regions[this.spotAt(point).triangle]) }
  }

  private get floor(): Floor {
    this.triangulated ??= new Floor(this.terrain, this.walls)
    return this.triangulated
  }

  private stretch(from: Point, to: Point, traveller: Traveller): [string: Peg[], reachesGoal: boolean] {
    const radius = Math.max(LEAST_RADIUS, traveller.radius)
    const passages = this.floor.passagesFor(radius)
    const stay: Peg[] = [{ x: from[0], z: from[1], room: 0, spare: 0, firstLeg: 0, lastLeg: 0 }]
    const first = this.standAt(from, radius)
    if (first === undefined) return [stay, this.reaches(from, to, traveller)]
    const start = this.spotAt(first)
    const region = passages.regions[start.triangle]
    const last = this.standAt(to, radius, region) ?? this.standNearest(to, radius, region) ?? first
    const legs = passages.search(start, this.spotAt(last))
    if (legs === undefined) return [stay, false]
    return [pullTaut(this.floor.mesh, legs, { ...traveller, radius }), this.reaches(last, to, traveller)]
  }

  /** Whether a body that can get no nearer to a goal is at it. */
  private reaches(place: Point, goal: Point, { radius, within }: Traveller): boolean {
    const distance = lengthOf(goal[0] - place[0], goal[1] - place[1])
    if (distance > Math.max(within, REACH * Math.max(LEAST_RADIUS, radius))) return false
    return this.isBeside([place[0], 0, place[1]], ...goal)
  }

  /** The look stops just short, so that a point on a wall is seen from both sides. */
  private faces([x, z]: Point, [toX, toZ]: Point): boolean {
    return this.walls.isClear(x, 0, z, x + (toX - x) * 0.999, 0, z + (toZ - z) * 0.999, 0)
  }

  private spotAt([x, z]: Point): Spot {
    return { x, z, triangle: this.floor.mesh.locate(x, z) }
  }

  private isIn(place: Point, radius: number, region: number | undefined): boolean {
    if (!this.terrain.contains(...place)) return false
    return region === undefined || this.floor.passagesFor(radius).regions[this.spotAt(place).triangle] === region
  }

  /** Where a body stands to be at a point, on the same side of every wall. */
  private standAt(point: Point, radius: number, region?: number): Point | undefined {
    if (!this.terrain.contains(...point)) return undefined
    return standingRoom(
      this.walls,
      point,
      radius,
      (place) => this.isIn(place, radius, region) && this.faces(place, point),
    )
  }

  /** Where a body stands to be as near as it can to a point that it cannot get to. */
  private standNearest([x, z]: Point, radius: number, region: number | undefined): Point | undefined {
    const { mesh, triangles } = this.floor
    const passages = this.floor.passagesFor(radius)
    const shores: { point: Point; distance: number }[] = []
    for (const triangle of triangles) {
      if (region !== undefined && passages.regions[triangle] !== region) continue
      for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
        if (passages.isOpen(edge)) continue
        const point = mesh.nearestOn(edge, x, z)
        const distance = lengthOf(point[0] - x, point[1] - z)
        shores.push({ point, distance })
      }
    }
    for (const { point, distance } of shores.sort((left, right) => left.distance - right.distance)) {
      // A step back from the point is the nearest place beside a straight wall.
      const back = distance > 0 ? radius / distance : 0
      const tried: Point = [point[0] + (point[0] - x) * back, point[1] + (point[1] - z) * back]
      const place = standingRoom(this.walls, tried, radius, (found) => this.isIn(found, radius, region))
      if (place !== undefined) return place
    }
    return undefined
  }
}

const pathfinders = new WeakMap<FloorPlan, Map<string, BarePathfinder>>()

/** The pathfinder of a floor plan with some doors closed. Its answers depend on nothing else, so worlds share it. */
export function pathfinderOfPlan(plan: FloorPlan, closedDoors: readonly string[]): BarePathfinder {
  const kept = getOrMake(pathfinders, plan, () => new Map())
  const closed = closedDoors.filter((name) => Object.hasOwn(plan.doors, name))
  return recall(kept, KEPT_SETTINGS, JSON.stringify(closed), () => new PlanPathfinder(plan, closed))
}

/** The rooms of a plan with its doors open. */
export function roomsOfPlan(plan: FloorPlan, radius: number): Rooms {
  return (pathfinderOfPlan(plan, []) as PlanPathfinder).rooms(radius)
}
