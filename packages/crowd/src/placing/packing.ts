import { grainOf, Rows } from '../geometry/rows.ts'
import { lengthOf } from '../geometry/segment.ts'
import { type Wall, WallIndex, wallsRound } from '../ground/walls.ts'
import type { Bodies, Body } from './bodies.ts'
import type { Room } from './room.ts'

/** Rows to a radius. With eight, bodies nest to within 1% of a honeycomb. */
const ROWS_PER_RADIUS = 8
const LEAST_STEP = 1 / 32

/** Fills a room greedily, each body as early along a line as it fits. It finds the gaps that a lattice misses. */
export class Packing {
  readonly placed: Body[] = []
  private readonly room: Room
  private readonly bodies: Bodies
  private readonly edges: WallIndex
  /** How far inside the area centres stay: a radius, or less in an area that is thinner than a body. */
  private readonly margin: number

  constructor(room: Room, bodies: Bodies) {
    const { polygon, bounds, area } = room.region
    const edges = wallsRound(polygon)
    const perimeter = edges.reduce((sum, edge) => sum + lengthOf(edge.toX - edge.fromX, edge.toZ - edge.fromZ), 0)
    this.room = room
    this.bodies = bodies
    this.margin = area / perimeter >= room.radius ? room.radius : (0.1 * area) / perimeter
    this.edges = new WallIndex(edges, bounds, this.margin)
  }

  /** Fills row after row, the way that the area lies, until it has at least `enough`. */
  fillRows(enough = Infinity): this {
    const { room, margin } = this
    const rows = new Rows(room.region.polygon, grainOf(room.region.polygon))
    const { minZ, maxZ } = rows.bounds
    const step = Math.min(room.radius, maxZ - minZ) / ROWS_PER_RADIUS
    const ground = room.groundIn(rows)
    const last = Math.min(maxZ, ground.maxZ)
    const first = Math.max(minZ + margin, ground.minZ + room.clearance)
    for (let across = first; across < last && this.placed.length < enough; across += step) {
      for (const [from, to] of room.spans(rows, across)) {
        this.fillLine(rows.x(from, across), rows.z(from, across), rows.alongX, rows.alongZ, to - from)
      }
    }
    return this
  }

  /** Lines the walls, which also fills a passage that is barely wider than a body. */
  fillAlongWalls(): this {
    const { terrain, clearance, region } = this.room
    const { minX, minZ, maxX, maxZ } = region.bounds
    const isNear = ({ fromX, fromZ, toX, toZ }: Wall): boolean =>
      Math.max(fromX, toX) + clearance >= minX &&
      Math.min(fromX, toX) - clearance <= maxX &&
      Math.max(fromZ, toZ) + clearance >= minZ &&
      Math.min(fromZ, toZ) - clearance <= maxZ
    for (const { fromX, fromZ, toX, toZ } of terrain?.walls.walls.filter(isNear) ?? []) {
      const length = lengthOf(toX - fromX, toZ - fromZ)
      const [x, z] = [(toX - fromX) / length, (toZ - fromZ) / length]
      for (const side of [clearance, -clearance]) this.fillLine(fromX - side * z, fromZ + side * x, x, z, length)
    }
    return this
  }

  private fillLine(startX: number, startZ: number, alongX: number, alongZ: number, length: number): void {
    const { room, bodies, margin } = this
    const { radius } = room
    for (let along = 0; along < length; ) {
      const body = room.bodyAt(startX + along * alongX, startZ + along * alongZ)
      const { x, y, z } = body
      const other = bodies.inTheWay(x, y, z)
      if (other !== undefined) {
        const ahead = (other.x - x) * alongX + (other.z - z) * alongZ
        const aside = (other.z - z) * alongX - (other.x - x) * alongZ
        const reach = other.radius + radius
        along += Math.max(0, ahead + Math.sqrt(Math.max(0, reach * reach - aside * aside))) + radius / 1000
        continue
      }
      const inside = this.edges.clearance(x, 0, z)
      const misfit = inside < margin * 0.999 ? margin - inside : room.region.contains(x, z) ? room.misfit(x, z) : radius
      if (misfit > 0) along += Math.max(misfit, radius * LEAST_STEP)
      else {
        bodies.add(x, y, z, radius)
        this.placed.push(body)
      }
    }
  }
}
