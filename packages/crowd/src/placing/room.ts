import { lowestId } from '@murmura/ecs-core/base'
import { Walker } from '../components.ts'
import { type Bounds, boundsOf, FARTHEST, type Region } from '../geometry/polygon.ts'
import { crossingOf, type Rows, type Span } from '../geometry/rows.ts'
import { distanceToSegment } from '../geometry/segment.ts'
import { placementOf } from '../ground/placement.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Wall } from '../ground/walls.ts'
import type { Walking } from '../walking.ts'
import { Bodies, type Body } from './bodies.ts'
import type { Newcomer } from './newcomer.ts'

/** Shorter spans are cheaper to try point by point than to cut at the walls. */
const LONG_SPAN = 16

/** Where in an area one kind of newcomer can stand, with the ground, the doors and the walkers as they are now. */
export class Room {
  readonly region: Region
  readonly radius: number
  /** The height at which newcomers are put, and from which a mesh picks their storey. */
  readonly y: number
  readonly terrain: Terrain | undefined
  /** How far a centre must be from the walls. */
  readonly clearance: number
  private readonly walking: Walking
  private readonly closedDoors: readonly Wall[]
  private readonly allows: ((x: number, z: number) => boolean) | undefined

  /** `allows` rules out more places. */
  constructor(
    walking: Walking,
    region: Region,
    { radius, y: given }: Newcomer,
    allows?: (x: number, z: number) => boolean,
  ) {
    const { site } = walking
    const { terrain, y = given ?? 0 } = placementOf(site.look(), region, given)
    this.walking = walking
    this.region = region
    this.radius = radius
    this.y = y
    this.terrain = terrain
    this.allows = allows
    this.clearance = Math.max(0.02, radius - (terrain?.inset ?? 0))
    this.closedDoors = walking.site.doors.closed.flatMap((name) => terrain?.doors.get(name) ?? [])
  }

  /** The height of a newcomer's feet. Flat ground has one storey, whatever the heights on it. */
  heightAt(x: number, z: number, y = this.y): number {
    const surface = this.terrain?.surface
    if (this.walking.site.building !== undefined) return y
    return surface === undefined ? 0 : (surface.heightAt(x, y, z) ?? y)
  }

  /** 0 where a body fits on the ground; elsewhere, the least that it would have to move. */
  misfit(x: number, z: number): number {
    const { terrain, clearance, radius } = this
    const { wrapSizeX, wrapSizeZ } = this.walking.settings.wrap
    const { minX, minZ } = this.region.bounds
    // An area that goes all the way round meets its own start.
    if (wrapSizeX > 0 && x + radius > minX + wrapSizeX + 1e-6) return radius
    if (wrapSizeZ > 0 && z + radius > minZ + wrapSizeZ + 1e-6) return radius
    if (terrain !== undefined) {
      const gap = this.gapToWalls(terrain, x, z)
      if (gap < clearance * 0.999) return clearance - gap
      if (!terrain.contains(x, z)) return gap
      if (terrain.isBuried?.(x, this.y, z)) return radius
    }
    const beside =
      this.walking.site.obstacles.table && this.walking.site.obstacles.clearance(x, this.heightAt(x, z), z, false)
    if (beside !== undefined && beside < Math.min(1, radius) * 0.999) return radius - beside
    return this.allows?.(x, z) === false ? radius : 0
  }

  /** The box round the ground, as some rows measure it. */
  groundIn(rows: Rows): Bounds {
    if (this.terrain === undefined) return { minX: -Infinity, minZ: -Infinity, maxX: Infinity, maxZ: Infinity }
    const { minX, minZ, maxX, maxZ } = this.terrain.bounds
    return boundsOf([minX, maxX].flatMap((x) => [rows.turn(x, minZ), rows.turn(x, maxZ)]))
  }

  /** The parts of a row that are in the area, less any long stretch without ground. */
  spans(rows: Rows, across: number): Span[] {
    const { terrain } = this
    return rows.spans(across).flatMap((span): Span[] => {
      const [from, to] = span
      if (terrain === undefined || to - from < LONG_SPAN) return [span]
      const cuts = new Set(span)
      const [fromX, fromZ, toX, toZ] = span.flatMap((along) => [rows.x(along, across), rows.z(along, across)])
      terrain.walls.visitNear(fromX, fromZ, toX, toZ, 0, (wall) => {
        const cut = crossingOf(rows.turn(wall.fromX, wall.fromZ), rows.turn(wall.toX, wall.toZ), across)
        if (cut !== undefined && cut > from && cut < to) cuts.add(cut)
      })
      const ends = [...cuts].sort((left, right) => left - right)
      const hasGround = ([start, end]: Span): boolean =>
        terrain.contains(rows.x((start + end) / 2, across), rows.z((start + end) / 2, across))
      return ends
        .slice(1)
        .map((end, index): Span => [ends[index], end])
        .filter(hasGround)
    })
  }

  /** The walkers that reach into the area, also across a seam. */
  occupants(): Bodies {
    const { wrapSizeX, wrapSizeZ } = this.walking.settings.wrap
    const shifts = (size: number): number[] => (size > 0 ? [0, -size, size] : [0])
    const found = new Bodies(this.radius)
    for (const shiftX of shifts(wrapSizeX)) for (const shiftZ of shifts(wrapSizeZ)) this.collect(found, shiftX, shiftZ)
    return found
  }

  /** A newcomer at a place, rounded as its `Position` will be. */
  bodyAt(x: number, z: number): Body {
    return { x: Math.fround(x), y: this.heightAt(x, z), z: Math.fround(z), radius: this.radius }
  }

  private collect(found: Bodies, shiftX: number, shiftZ: number): void {
    const { kit, position, walker } = this.walking.walkers
    const { x: xs, y: ys, z: zs } = position
    const radii = walker.radius
    const own = this.radius
    const { minX, minZ, maxX, maxZ } = this.region.bounds
    // A query would not show those that the running system has spawned.
    const { bits } = kit.members(Walker)
    const { words } = kit
    for (let word = 0; word < words; word++) {
      for (let left = bits[word]; left !== 0; left &= left - 1) {
        const e = lowestId(word, left)
        const x = xs[e] + shiftX
        const z = zs[e] + shiftZ
        const reach = radii[e] + own
        if (!(x > minX - reach && x < maxX + reach && z > minZ - reach && z < maxZ + reach)) continue
        if (radii[e] > 0 && radii[e] < FARTHEST) found.add(x, this.heightAt(x, z, ys[e]), z, radii[e])
      }
    }
  }

  private gapToWalls({ walls }: Terrain, x: number, z: number): number {
    const { clearance } = this
    const y = this.heightAt(x, z)
    let gap = walls.clearance(x, y, z)
    if (gap === walls.reach && gap < clearance) {
      gap = clearance
      walls.visitNear(x, z, x, z, clearance, (wall) => {
        gap = Math.min(gap, gapTo(wall, x, y, z))
      })
    }
    for (const door of this.closedDoors) gap = Math.min(gap, gapTo(door, x, y, z))
    return gap
  }
}

function gapTo({ fromX, fromZ, toX, toZ, minY, maxY }: Wall, x: number, y: number, z: number): number {
  return y >= minY && y <= maxY ? distanceToSegment(fromX, fromZ, toX, toZ, x, z) : Infinity
}
