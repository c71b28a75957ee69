import type { Point } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Coordinates } from '../ground/surface.ts'
import { closedDoorsOf, floorUnder } from '../ground/terrain.ts'
import { WallIndex, type Walls } from '../ground/walls.ts'
import { pathfinderOfPlan } from '../paths/plan-pathfinder.ts'
import type { BarePathfinder, Traveller, Way } from '../paths/way.ts'
import { acrossOf, alongOf, frontOf, type Mouth, pointAt, SAME_STOREY, WAITING_DEPTH } from './levels.ts'
import type { Premises } from './premises.ts'

/** A leg to a mouth is over this near to its end, or within half the mouth's width if that is more. */
const LEAST_REACH = 0.6
/** Lengths between mouths are kept for radii in steps of this. */
const RADIUS_STEP = 0.01
const JAMB_BERTH = 0.05

/** The bend at a mouth's jamb on the way in (1) from a place or out (-1) to it, unless the place is straight in front. */
function roundJamb(mouth: Mouth, [x, y, z]: Coordinates, sense: 1 | -1, { radius }: Traveller): Way['bends'] {
  const across = acrossOf(mouth, x, z)
  if (Math.abs(across) <= mouth.halfWidth - radius) return []
  const [jambX, jambZ] = pointAt(mouth, 0, Math.sign(across) * mouth.halfWidth)
  return [{ x: jambX, y, z: jambZ, room: sense * Math.sign(across) * Math.min(mouth.halfWidth, radius + JAMB_BERTH) }]
}

/** Finds ways through a building a leg at a time: to the next mouth, through it, or on the goal's own level to the goal. */
export class BuildingPathfinder implements BarePathfinder {
  readonly inset = 0
  readonly walls: Walls
  readonly premises: Premises
  private readonly floors: readonly BarePathfinder[]
  private readonly fixed: Walls
  private readonly lengths = new Map<string, number>()

  constructor(premises: Premises, obstacles: Walls) {
    const { building, closed } = premises
    const doors = closedDoorsOf(building, closed)
    const fixed =
      doors.length === 0 ? building.walls : new WallIndex([...building.walls.walls, ...doors], building.bounds, 1)
    this.premises = premises
    this.fixed = fixed
    this.floors = premises.floors.map(({ plan }) => pathfinderOfPlan(plan, closed))
    this.walls = {
      clearance: (x, y, z) => Math.min(fixed.clearance(x, y, z), obstacles.clearance(x, y, z)),
      isClear: (...walk) => fixed.isClear(...walk) && obstacles.isClear(...walk),
    }
  }

  findWay(from: Coordinates, to: Coordinates, traveller: Traveller): Way {
    const { building } = this.premises
    const { floors, flights, mouths } = building.levels
    const [level, goalLevel] = [from, to].map((place) => building.levelAt(place))
    const flight = flights[level - floors.length]
    if (flight !== undefined && level === goalLevel) return { start: from, bends: [], end: to, reachesGoal: true }
    const [fromFront, byEntering] = this.costsTo(to, goalLevel, traveller)
    if (flight !== undefined) {
      const costOf = (mouth: number): number =>
        this.premises.letsOut(mouth)
          ? Math.min(1e20, fromFront[mouth]) + alongOf(mouths[mouth], from[0], from[2]) * this.premises.rateOf(mouth)
          : Infinity
      const exit = flight.mouth + Number(costOf(flight.mouth + 1) < costOf(flight.mouth))
      return costOf(exit) < Infinity
        ? this.through(from, exit, traveller)
        : { start: from, bends: [], end: from, reachesGoal: false }
    }
    const here: Point = [from[0], from[2]]
    const direct = this.onFloor(level, from, to, traveller)
    let least = level === goalLevel && direct.reachesGoal ? lengthOfWay(direct) : Infinity
    let best: number | undefined
    for (const [mouth, { floor, x, z }] of mouths.entries()) {
      if (floor !== level || byEntering[mouth] + lengthOf(x - here[0], z - here[1]) - WAITING_DEPTH >= least) continue
      const cost = byEntering[mouth] + this.lengthOn(level, here, frontOf(mouths[mouth]), traveller.radius)
      if (cost < least) [best, least] = [mouth, cost]
    }
    if (best === undefined)
      return this.steppingOut(level, from, { ...direct, reachesGoal: least < Infinity }, traveller)
    const [x, z] = frontOf(mouths[best])
    const reach = Math.max(LEAST_REACH, mouths[best].halfWidth)
    const isThere = lengthOf(x - here[0], z - here[1]) <= reach + 0.1 && this.floors[level].sees(from, [x, from[1], z])
    const way = isThere
      ? { ...this.through(from, best ^ 1, traveller), bends: roundJamb(mouths[best], from, 1, traveller) }
      : { ...this.onFloor(level, from, [x, from[1], z], traveller), legReach: reach }
    return this.steppingOut(level, from, way, traveller, best)
  }

  /** Ways on a floor start clear of its mouths, so one who is still in a mouth, and not going in, first rounds its jamb. */
  private steppingOut(floor: number, [x, y, z]: Coordinates, way: Way, traveller: Traveller, entered?: number): Way {
    const mouth = this.premises.building.levels.mouths.find(
      (each, index) =>
        each.floor === floor &&
        index !== entered &&
        Math.abs(alongOf(each, x, z) + traveller.radius / 2) <= traveller.radius / 2 &&
        Math.abs(acrossOf(each, x, z)) < each.halfWidth,
    )
    if (mouth === undefined) return way
    const [first = { x: way.end[0], z: way.end[2] }] = way.bends
    return { ...way, bends: [...roundJamb(mouth, [first.x, y, first.z], -1, traveller), ...way.bends] }
  }

  /** The first leg only. */
  findPath(from: Coordinates, to: Coordinates, radius: number): { points: Coordinates[]; reachesGoal: boolean } {
    const way = this.findWay(from, to, { radius, within: 0, berth: 0 })
    return { points: pointsOf(way), reachesGoal: way.reachesGoal && way.legReach === undefined }
  }

  polygons(): Coordinates[][] {
    const { floors } = this.premises.building.levels
    return this.floors.flatMap((floor, index) =>
      floor.polygons().map((corners) => corners.map(([x, , z]): Coordinates => [x, floors[index].y, z])),
    )
  }

  isBeside(place: Coordinates, goalX: number, goalZ: number): boolean {
    return this.floors[this.premises.building.levelAt(place)]?.isBeside(place, goalX, goalZ) ?? true
  }

  sees(from: Coordinates, to: Coordinates): boolean {
    const { building } = this.premises
    const [fromY, toY] = [from, to].map((place) => floorUnder(building, ...place))
    const [level, other] = [building.levelAt([from[0], fromY, from[2]]), building.levelAt([to[0], toY, to[2]])]
    if (level !== other && Math.max(level, other) < this.floors.length) return false
    return Math.abs(fromY - toY) < 2 * SAME_STOREY && this.fixed.isClear(from[0], fromY, from[2], to[0], toY, to[2], 0)
  }

  nearest(place: Coordinates, radius: number): Coordinates {
    return this.premises.building.nearestStand(place, radius)
  }

  private onFloor(floor: number, from: Coordinates, to: Coordinates, traveller: Traveller): Way {
    const { y } = this.premises.building.levels.floors[floor]
    const { start, bends, end, reachesGoal } = this.floors[floor].findWay(from, to, traveller)
    return {
      start: [start[0], y, start[2]],
      bends: bends.map((bend) => ({ ...bend, y })),
      end: [end[0], y, end[2]],
      reachesGoal,
    }
  }

  /** The leg that comes out of a mouth, keeping to the side that the traveller is on. */
  private through(from: Coordinates, exit: number, { radius }: Traveller): Way {
    const { floors, mouths } = this.premises.building.levels
    const mouth = mouths[exit]
    const room = Math.max(0, mouth.halfWidth - radius - 0.05)
    const [x, z] = pointAt(
      mouth,
      -WAITING_DEPTH / 2,
      Math.min(room, Math.max(-room, acrossOf(mouth, from[0], from[2]))),
    )
    return {
      start: from,
      bends: [],
      end: [x, floors[mouth.floor].y, z],
      reachesGoal: true,
      legReach: WAITING_DEPTH / 2,
    }
  }

  private lengthOn(floor: number, [x, z]: Point, [toX, toZ]: Point, radius: number): number {
    const way = this.floors[floor].findWay([x, 0, z], [toX, 0, toZ], { radius, within: WAITING_DEPTH / 2, berth: 0 })
    return way.reachesGoal ? lengthOfWay(way) : Infinity
  }

  /** By mouth, the least cost to a goal from in front of it, and that of the best way that begins by going in. */
  private costsTo(goal: Coordinates, level: number, traveller: Traveller): [fromFront: number[], byEntering: number[]] {
    const { premises } = this
    const { floors, mouths } = premises.building.levels
    const radius = Math.ceil(traveller.radius / RADIUS_STEP - 1e-4) * RADIUS_STEP
    const fromFront = mouths.map((mouth) => {
      const [x, z] = frontOf(mouth)
      const way = mouth.floor === level ? this.floors[level].findWay([x, 0, z], goal, traveller) : undefined
      return way?.reachesGoal ? lengthOfWay(way) : Infinity
    })
    const byEntering = mouths.map(() => Infinity)
    const enter = (mouth: number, cost: number): void => {
      if (cost >= byEntering[mouth]) return
      byEntering[mouth] = cost
      for (const [other, { floor }] of mouths.entries()) {
        if (floor !== mouths[mouth].floor) continue
        const key = `${radius} ${other} ${mouth}`
        if (!this.lengths.has(key))
          this.lengths.set(key, this.lengthOn(floor, frontOf(mouths[other]), frontOf(mouths[mouth]), radius))
        fromFront[other] = Math.min(fromFront[other], cost + (this.lengths.get(key) as number))
      }
    }
    for (const [index, mouth] of mouths.entries()) {
      if (mouth.flight === level - floors.length && premises.costThrough(index, radius) < Infinity)
        enter(index, alongOf(mouth, goal[0], goal[2]) * premises.rateOf(index))
    }
    for (const waiting = new Set(mouths.keys()); waiting.size > 0; ) {
      const next = [...waiting].reduce((best, mouth) => (fromFront[mouth] < fromFront[best] ? mouth : best))
      waiting.delete(next)
      enter(next ^ 1, fromFront[next] + premises.costThrough(next ^ 1, radius))
    }
    return [fromFront, byEntering]
  }
}

function pointsOf({ start, bends, end }: Way): Coordinates[] {
  return [start, ...bends.map(({ x, y, z }): Coordinates => [x, y, z]), end]
}

function lengthOfWay(way: Way): number {
  const points = pointsOf(way)
  return points.slice(1).reduce((sum, [x, , z], index) => sum + lengthOf(x - points[index][0], z - points[index][2]), 0)
}
