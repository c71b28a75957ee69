import { type Entity, MurmuraError, Position, type Vector, type World } from '@murmura/ecs-core'
import { type Kit, kitOf } from '@murmura/ecs-core/kit'
import { distanceToFootprint, gapToSegment } from '../geometry/footprint.ts'
import type { Solid } from '../obstacles/obstacle-table.ts'
import { isHeightMap, reliefOf } from './height-map.ts'
import type { Site } from './site.ts'
import { type Coordinates, checkPlace } from './surface.ts'

const EYE_HEIGHT = 1.5
/** Under another storey, an obstacle with no `height` is taken to end here. */
const HEADROOM = 2.5

/** An obstacle with either end of a line inside it is what looks, or is looked at. */
function hides(solid: Solid, height: number, [ax, ay, az]: Coordinates, [bx, by, bz]: Coordinates): boolean {
  const hasStoreys = solid.storey < Infinity
  const bottom = hasStoreys ? solid.y : -Infinity
  const top = solid.y + (hasStoreys && height === Infinity ? HEADROOM : height)
  if (Math.min(ay, by) > top || Math.max(ay, by) < bottom) return false
  // Only the part of the line between those heights counts.
  const shareAt = (y: number): number => Math.min(1, Math.max(0, (y - ay) / (by - ay)))
  const first = ay === by ? 0 : shareAt(bottom)
  const last = ay === by ? 1 : shareAt(top)
  if (
    gapToSegment(solid, ax + (bx - ax) * first, az + (bz - az) * first, ax + (bx - ax) * last, az + (bz - az) * last) >
    0
  )
    return false
  return distanceToFootprint(solid, ax, az) > 0 && distanceToFootprint(solid, bx, bz) > 0
}

/** Lines of sight over one crowd's ground. */
export class Sight {
  private readonly world: World
  private readonly kit: Kit
  private readonly site: Site

  constructor(world: World, site: Site) {
    this.world = world
    this.kit = kitOf(world)
    this.site = site
  }

  isClear(first: Entity | Readonly<Vector>, second: Entity | Readonly<Vector>): boolean {
    const { site } = this
    const { ground, obstacles } = site
    const from = this.eyeOf('Crowd.canSee: the first place', first)
    const to = this.eyeOf('Crowd.canSee: the second place', second)
    site.glance()
    const isHiding = (solid: Solid): boolean => hides(solid, obstacles.height[solid.id], from, to)
    if (obstacles.table?.someAlong(from[0], from[2], to[0], to[2], isHiding)) return false
    if (isHeightMap(ground)) return reliefOf(ground).cast(from, to) > 1
    return site.barePathfinder()?.sees(from, to) ?? true
  }

  private eyeOf(what: string, place: Entity | Readonly<Vector>): Coordinates {
    if (typeof place !== 'number') return checkPlace(what, place)
    this.kit.entities.checkAlive(what, place)
    if (!this.world.has(place, Position)) throw new MurmuraError(`${what}: ${this.kit.label(place)} has no Position.`)
    const { x, y, z } = this.world.store(Position)
    return checkPlace(what, { x: x[place], y: y[place] + EYE_HEIGHT, z: z[place] })
  }
}
