import { type Entity, MurmuraError, Position } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import type { Guides } from './charts/guides.ts'
import { type Route, Walker } from './components.ts'
import type { Site } from './ground/site.ts'
import { Obstacle } from './obstacles/obstacle.ts'
import type { Walkers } from './walkers.ts'

const GAP = { min: 0 }

/** What a game asks before a walker strikes: whom it is after, how near it has got, and what is in its way. */
export class Quarries {
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly guides: Guides

  constructor(walkers: Walkers, site: Site, guides: Guides) {
    this.walkers = walkers
    this.site = site
    this.guides = guides
  }

  goalOf(e: Entity): Entity | undefined {
    const { order, ordered, kit, world } = this.walkers
    this.walkers.check('Crowd.goalOf', e)
    if (!ordered.has(e)) return undefined
    const route = kit.definitions[order.route[e]] as Route | undefined
    if (route === undefined) return world.resolve(order.target[e])
    return route.type === 'flowField' && route.toward.length > 0 ? this.guides.entityFor(e, route) : undefined
  }

  gapBetween(e: Entity, other: Entity): number {
    const { walkers } = this
    const { position, walker, kit, world } = walkers
    walkers.check('Crowd.gapBetween', e)
    kit.entities.checkAlive('Crowd.gapBetween', other)
    if (!world.has(other, Position)) throw new MurmuraError(`Crowd.gapBetween: ${kit.label(other)} has no Position.`)
    const isWalker = world.has(other, Walker)
    const toEdge =
      !isWalker && world.has(other, Obstacle)
        ? this.site.obstacles.distanceFrom(other, position.x[e], position.z[e])
        : walkers.distanceTo(e, position.x[other], position.z[other]) - (isWalker ? walker.radius[other] : 0)
    return toEdge - walker.radius[e]
  }

  obstacleNear(e: Entity, gap: number): Entity | undefined {
    const { position, walker } = this.walkers
    this.walkers.check('Crowd.obstacleNear', e)
    const reach = walker.radius[e] + checkNumber('Crowd.obstacleNear: the gap', gap, GAP)
    this.site.glance()
    return this.site.obstacles.nearest(position.x[e], position.y[e], position.z[e], reach)
  }
}
