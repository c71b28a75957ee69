import { type Entity, Position } from '@murmura/ecs-core'
import { Walker } from '../components.ts'
import { GoalKind } from '../generated/walk.generated.ts'
import { FARTHEST } from '../geometry/polygon.ts'
import type { Site } from '../ground/site.ts'
import { floorUnder, OPEN_GROUND } from '../ground/terrain.ts'
import { STAND_OFF } from '../routes/destination.ts'
import { destinationsOf, type FlowField } from '../routes/flow-field.ts'
import { thinOut } from '../routes/posts.ts'
import type { Walkers } from '../walkers.ts'
import { blankSource, type Source } from './recipe.ts'

/** What a search leads to, as it is now. */
export interface Goals {
  readonly kind: number
  readonly count: number
  /** The address of the bitset of those entities that are goals, or 0. */
  readonly members: number
  /** One of them, in an object that the next call reuses. Nothing if it is nowhere. */
  at(index: number): Source | undefined
}

const source = blankSource()
const BLANK = blankSource()

function placeAt(site: Site, x: number, y: number, z: number): Source {
  Object.assign(source, BLANK)
  source.x = x
  source.y = floorUnder(site.terrain(), x, y, z)
  source.z = z
  source.isBuried = Number(site.obstacles.clearance(x, source.y, z) < 0)
  return source
}

function entityGoals({ position, walker, kit }: Walkers, site: Site, ids: ArrayLike<Entity>, members: number): Goals {
  const terrain = site.terrain()
  const walkers = kit.members(Walker)
  const { table } = site.obstacles
  return {
    kind: GoalKind.entities,
    count: ids.length,
    members,
    at(index): Source | undefined {
      const e = ids[index]
      source.x = position.x[e]
      source.z = position.z[e]
      if (!(Math.abs(source.x) <= FARTHEST && Math.abs(source.z) <= FARTHEST)) return undefined
      const isWalker = walkers.has(e)
      const solid = isWalker ? undefined : table?.get(e)
      source.id = e
      source.generation = kit.entities.generations[e]
      source.y = (terrain?.surface?.storeys ?? 1) > 1 ? floorUnder(terrain, source.x, position.y[e], source.z) : 0
      source.cos = solid?.cos ?? 1
      source.sin = solid?.sin ?? 0
      source.halfWidth = solid?.halfWidth ?? 0
      source.halfDepth = solid?.halfDepth ?? 0
      source.radius = isWalker ? walker.radius[e] : (solid?.radius ?? 0)
      source.stands = solid?.stands ? 1 : 0
      source.isBuried = Number(solid === undefined && site.obstacles.clearance(source.x, source.y, source.z) < 0)
      return source
    },
  }
}

/** Places all round a field's areas where a body can stand, or else where it comes nearest. */
function spotsOf(field: FlowField, site: Site, radius: number): readonly { x: number; y: number; z: number }[] {
  const terrain = site.terrain() ?? OPEN_GROUND
  const wanted = Math.max(0, radius - terrain.inset) + STAND_OFF
  return destinationsOf(field).flatMap((destination, index) => {
    const { spots, room } = destination.survey(terrain, wanted)
    if (spots.length === 0) site.refuseGoal(field, index)
    const roomy = spots.filter(({ clearance }) => clearance >= Math.min(wanted, room * 0.98))
    const { y = 0 } = destination.region.polygon
    const free = roomy.filter(({ x, z }) => site.obstacles.clearance(x, y, z) >= Math.min(1, radius))
    // An area that is built over is still kept, for those with nowhere else to go to come as near as they can.
    const covered = free.length > 0 ? [] : roomy.filter(({ x, z }) => site.obstacles.clearance(x, y, z) < 0)
    return thinOut([...free, ...covered], 0.25).map(({ x, z }) => ({ x, y, z }))
  })
}

export function fieldGoals(walkers: Walkers, site: Site, field: FlowField, radius: number): Goals {
  if (field.toward.length > 0) {
    const query = walkers.kit.query(...field.toward, Position)
    return entityGoals(walkers, site, query.idsInPlace(), query.bits().byteOffset)
  }
  const spots = spotsOf(field, site, radius)
  return {
    kind: GoalKind.areas,
    count: spots.length,
    members: 0,
    at: (index) => placeAt(site, spots[index].x, spots[index].y, spots[index].z),
  }
}

export function targetGoals(walkers: Walkers, site: Site, targetRef: number): Goals {
  const target = walkers.world.resolve(targetRef)
  return entityGoals(walkers, site, target !== undefined && walkers.world.has(target, Position) ? [target] : [], 0)
}

export function pointGoals(site: Site, x: number, y: number, z: number): Goals {
  return { kind: GoalKind.point, count: 1, members: 0, at: () => placeAt(site, x, y, z) }
}
