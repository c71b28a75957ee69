import type { Entity, Events } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import type { Members } from '@murmura/ecs-core/kit'
import type { Guides } from './charts/guides.ts'
import { GoalUnreachable, type Route, Walker, WalkerArrived, WalkerStuck } from './components.ts'
import { Aim, FOLLOW_SLACK, OrderState, Outcome, Prospect, State, Status } from './generated/walk.generated.ts'
import { besideFootprint, gapToSegment } from './geometry/footprint.ts'
import { COORDINATE } from './geometry/polygon.ts'
import { lengthOf } from './geometry/segment.ts'
import { isNavMesh, leastRadiusOf } from './ground/nav-mesh.ts'
import type { Site } from './ground/site.ts'
import type { Changes } from './obstacles/obstacles.ts'
import { type Pathfinder, REACH } from './paths/way.ts'
import { PreMovement } from './people/traits.ts'
import type { FlowField } from './routes/flow-field.ts'
import { MeshPaths } from './routes/mesh-paths.ts'
import { PathFollowing } from './routes/path-following.ts'
import { WaypointFollowing } from './routes/waypoint-following.ts'
import type { Walkers } from './walkers.ts'

type WalkerEvents = Events<typeof WalkerArrived.fields>

/** With more new obstacles than this, every walker looks ahead again. */
const FEW_PLACED = 8
/** A follower that is cut off tries again once its target has moved this far. */
const WORTH_ANOTHER_TRY = 1

/** Carries each `WalkTo` from its start to its end. The kernels do the walking; this tells them where to aim. */
export class Orders {
  /** Whether walkers go straight where they can, and by a path where they cannot. */
  isRough = false
  private readonly guides: Guides
  private readonly following: PathFollowing
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly stuckAfter: number
  private readonly paths: MeshPaths
  private readonly waypoints: WaypointFollowing
  private readonly arrivals: WalkerEvents
  private readonly stalls: WalkerEvents
  private readonly refusals: WalkerEvents
  private readonly hesitating: Members
  private readonly hesitation: Float64Array
  private ground: Pathfinder | undefined = undefined
  /** The ground, if walkers find paths over it to their goals. */
  private mesh: Pathfinder | undefined = undefined

  constructor(walkers: Walkers, site: Site, guides: Guides, stuckAfter: number) {
    this.guides = guides
    this.following = new PathFollowing(walkers)
    this.walkers = walkers
    this.site = site
    this.stuckAfter = stuckAfter
    this.paths = new MeshPaths(walkers, isNavMesh(site.ground) ? leastRadiusOf(site.ground) : 0)
    this.waypoints = new WaypointFollowing(walkers)
    this.hesitating = walkers.kit.members(PreMovement)
    this.hesitation = walkers.world.store(PreMovement).until
    this.arrivals = walkers.world.events(WalkerArrived)
    this.stalls = walkers.world.events(WalkerStuck)
    this.refusals = walkers.world.events(GoalUnreachable)
  }

  beginTick(): void {
    this.ground = this.site.pathfinder()
    this.mesh = isNavMesh(this.site.ground) || this.site.building !== undefined ? this.ground : undefined
    this.isRough = this.mesh === undefined && this.site.isRough
    this.paths.beginTick()
  }

  /** Takes up an order that is new, has been changed, or is to be done again. */
  notice(e: Entity): void {
    const { walker, order, course } = this.walkers
    const stage = course.stage[e]
    const isRepeated =
      stage === OrderState.over
        ? order.status[e] === Status.running
        : stage > OrderState.delayed && order.delay[e] !== 0
    const sameWay = order.route[e] === course.route[e] && order.target[e] === course.orderTarget[e]
    const samePlace =
      order.x[e] === course.orderX[e] && order.y[e] === course.orderY[e] && order.z[e] === course.orderZ[e]
    if (walker.state[e] === State.idle || isRepeated || !sameWay) this.start(e)
    else if (!samePlace || order.within[e] !== course.orderWithin[e]) this.amend(e)
  }

  private start(e: Entity): void {
    const { walkers } = this
    const { order, course, walker } = walkers
    this.check(e)
    course.orderX[e] = order.x[e]
    course.orderY[e] = order.y[e]
    course.orderZ[e] = order.z[e]
    course.orderWithin[e] = course.within[e] = order.within[e]
    course.orderTarget[e] = order.target[e]
    course.route[e] = order.route[e]
    course.stage[e] = OrderState.delayed
    course.next[e] = course.stopsShort[e] = course.guide[e] = course.isBlocked[e] = course.goesAlone[e] = 0
    course.needsPath[e] = 1
    walkers.forgetPath(e)
    order.status[e] = Status.running
    walker.state[e] = State.waiting
    if (course.aim[e] > Aim.hold) walkers.stay(e)
    else course.aim[e] = Aim.hold
  }

  /** Takes up a change to the goal of an order that is under way over the mesh, without stopping for a new path. */
  private amend(e: Entity): void {
    const { order, course, walker, corners } = this.walkers
    const underWay = course.stage[e] === OrderState.guided && corners.length(e) > 0 && walker.state[e] === State.moving
    const { x, z } = order
    const nudged = Math.abs(x[e] - course.orderX[e]) + Math.abs(z[e] - course.orderZ[e]) < 1
    if (!(underWay && nudged && order.y[e] === course.orderY[e])) {
      this.start(e)
      return
    }
    this.check(e)
    course.orderX[e] = x[e]
    course.orderZ[e] = z[e]
    course.orderWithin[e] = course.within[e] = order.within[e]
    course.needsPath[e] = 1
  }

  /** Stops a walker whose order has been removed. */
  cancel(e: Entity): void {
    const { walkers } = this
    const { course } = walkers
    if (course.aim[e] > Aim.hold) walkers.stay(e)
    course.aim[e] = Aim.idle
    course.stage[e] = OrderState.none
    course.route[e] = course.guide[e] = 0
    walkers.forgetPath(e)
    walkers.walker.state[e] = State.idle
  }

  /** Has a walker think again, after the ground has changed. */
  reconsider(e: Entity): void {
    const { walker, course } = this.walkers
    // One with a guide sets off once a new search has found it a way.
    if (walker.state[e] === State.unreachable && course.guide[e] === 0) walker.state[e] = State.idle
    course.needsPath[e] = 1
  }

  /** Has those walkers think again whom a change to the standing obstacles may concern. */
  heed({ placed, opened }: Changes, ids: Uint32Array): void {
    const { walker, course, position } = this.walkers
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (course.guide[e] !== 0) continue
      if (opened && walker.state[e] === State.unreachable) this.reconsider(e)
      if (course.stopsShort[e] !== 0) course.needsPath[e] = 1
      if (course.stage[e] !== OrderState.coasting || placed.length === 0) continue
      if (course.route[e] !== 0) course.stage[e] = OrderState.guided
      else if (placed.length > FEW_PLACED) course.needsPath[e] = 1
      else {
        for (const solid of placed) {
          const gap = gapToSegment(solid, position.x[e], position.z[e], course.aimX[e], course.aimZ[e])
          if (gap < walker.radius[e]) course.needsPath[e] = 1
        }
      }
    }
  }

  /** On rough ground, sees whether a walker can go straight to its goal. */
  lookAhead(e: Entity): void {
    const { walkers } = this
    const { course, walker, order, sighted } = walkers
    const ground = this.ground as Pathfinder
    if (!this.findGoal(e)) return
    const { x, y, z, within } = sighted
    const hasRoom = ground.walls.clearance(x, y, z) >= Math.min(1, walker.radius[e]) - within
    const isBlocked = !(hasRoom && this.following.canWalkTo(e, ground, x, y, z))
    if (isBlocked && course.isBlocked[e] !== 0) return
    course.isBlocked[e] = course.needsPath[e] = Number(isBlocked)
    course.stopsShort[e] = 0
    course.within[e] = within
    walkers.forgetPath(e)
    if (isBlocked) course.stage[e] = OrderState.guided
    // A kernel keeps up with a target for less than it costs here.
    else if (order.target[e] !== 0) this.share(e, false)
  }

  /** Starts an order again if its walker has stopped, and its goal has since moved on or come within reach. */
  resume(e: Entity): void {
    const { walkers } = this
    const { order, course, sighted } = walkers
    const rests = course.stage[e] === OrderState.resting
    let setsOff = false
    if (rests && order.follow[e] === 0) this.end(e, State.arrived, Status.done)
    else if (course.guide[e] !== 0) setsOff = this.guides.prospectOf(e) !== (rests ? Prospect.there : Prospect.cutOff)
    else if (order.follow[e] === 0) return
    else if (!this.findGoal(e)) setsOff = rests
    else if (rests)
      setsOff =
        walkers.distanceTo(e, sighted.x, sighted.z) > sighted.within + FOLLOW_SLACK && this.hasLeft(e, FOLLOW_SLACK)
    else setsOff = this.hasLeft(e, WORTH_ANOTHER_TRY)
    if (!setsOff) return
    // A field's guide would be closed if its last walker left it for a tick.
    const guide = course.route[e] === 0 ? 0 : course.guide[e]
    this.start(e)
    course.guide[e] = guide
  }

  /** Whether a walker or the goal in `walkers.sighted` has moved some way since the walker stopped. */
  private hasLeft(e: Entity, distance: number): boolean {
    const { walkers } = this
    const { course, sighted } = walkers
    const drift = lengthOf(sighted.x - course.plannedX[e], sighted.z - course.plannedZ[e])
    return drift + walkers.distanceTo(e, course.anchorX[e], course.anchorZ[e]) > distance
  }

  /** Does this tick's work for an order that the kernels cannot carry on by themselves. */
  guide(e: Entity, dt: number): void {
    const { walkers, guides, mesh } = this
    const { order, course, sighted } = walkers
    if (course.stage[e] === OrderState.delayed) {
      const waits = order.delay[e] > dt / 2
      order.delay[e] = waits ? Math.max(0, order.delay[e] - dt) : 0
      if (waits || (this.hesitating.has(e) && this.hesitation[e] > walkers.world.time + dt / 2)) return
      course.stage[e] = OrderState.guided
    }
    const route = walkers.kit.definitions[order.route[e]] as Route | undefined
    if (route?.type === 'waypoints') this.waypoints.guide(e, route, this.ground)
    else if (route !== undefined) {
      course.guide[e] = guides.find(e, route) || (guides.serves(route) ? guides.open(e, route) : 0)
      course.aim[e] = Aim.alongField
      course.stage[e] = OrderState.coasting
    } else if (!this.findGoal(e)) {
      this.fail(e)
      return
    } else if (this.goesByPath(e)) {
      if (!this.share(e, false) && !this.paths.guide(e, this.ground as Pathfinder)) {
        if (mesh !== undefined) return
        walkers.aimAt(e, Aim.goal, sighted.x, sighted.z)
      }
    } else {
      if (course.isBlocked[e] !== 0) this.goStraight(e)
      walkers.aimAt(e, Aim.goal, sighted.x, sighted.z)
      if (order.target[e] === 0) course.stage[e] = OrderState.coasting
    }
    this.setOff(e)
  }

  private goesByPath(e: Entity): boolean {
    return this.mesh !== undefined || (this.isRough && this.walkers.course.isBlocked[e] !== 0)
  }

  /** Drops the detour of a walker, now that the last obstacle has gone. */
  private goStraight(e: Entity): void {
    const { course, sighted } = this.walkers
    course.isBlocked[e] = course.stopsShort[e] = 0
    course.needsPath[e] = 1
    course.within[e] = sighted.within
    this.walkers.forgetPath(e)
  }

  /** Puts a walker under the guide to its point or target, if there is one or it `opens` one. */
  private share(e: Entity, opens: boolean): boolean {
    const { walkers, guides } = this
    const { order, course, walker } = walkers
    if (order.lead[e] + course.goesAlone[e] !== 0 || this.site.building !== undefined) return false
    course.guide[e] = guides.find(e, undefined) || (opens ? guides.open(e, undefined) : 0)
    if (course.guide[e] === 0) return false
    const { walls, inset } = this.ground as Pathfinder
    const [x, y, z] = [order.x[e], order.y[e], order.z[e]]
    const radius = walker.radius[e]
    const isTight = walls.clearance(x, y, z) < Math.min(1, Math.max(inset, radius - inset - order.within[e]))
    course.within[e] = Math.max(order.within[e], isTight ? REACH * Math.max(radius, inset) : 0)
    course.stage[e] = OrderState.coasting
    course.stopsShort[e] = 0
    walkers.forgetPath(e)
    walkers.aimAt(e, order.target[e] === 0 ? Aim.goal : Aim.alongField, x, z)
    this.setOff(e)
    return true
  }

  /** Takes a walker from a guide that is gone, or is for bodies of another size, so that it finds another. */
  dismiss(e: Entity): void {
    const { course } = this.walkers
    course.guide[e] = 0
    course.needsPath[e] = 1
    course.stage[e] = OrderState.guided
    this.walkers.stay(e)
  }

  /** Finds paths for some of the walkers that asked for one in this tick. */
  planPaths(budget: number): void {
    const { ground, paths } = this
    if (ground === undefined) return
    paths.findCrowds(budget, (e) => this.share(e, true))
    paths.takeTurns(budget, ground, (e) => {
      this.findGoal(e)
      paths.plan(e, ground)
      this.setOff(e)
    })
  }

  /** Takes up what the kernels have to tell about a walker. */
  report(e: Entity, outcome: number): void {
    const { walker, order, course } = this.walkers
    if (outcome === Outcome.reached && !this.isAtEnd(e))
      this.report(e, course.stalled[e] < this.stuckAfter ? Outcome.freed : Outcome.stalled)
    else if (outcome === Outcome.freed) walker.state[e] = State.moving
    else if (outcome === Outcome.cutOff) this.stopShort(e)
    else if (course.stopsShort[e] !== 0 && course.aim[e] === Aim.goal) this.fail(e)
    else if (outcome === Outcome.reached) this.arrive(e)
    else {
      if (walker.state[e] !== State.stuck) {
        this.announce(this.stalls, e)
        course.needsPath[e] = 1
      }
      walker.state[e] = State.stuck
      if (course.stalled[e] >= order.patience[e]) this.end(e, State.stuck, Status.failed)
    }
  }

  /** A mesh's own paths may pass where its chart shows no way. */
  private stopShort(e: Entity): void {
    const { course } = this.walkers
    if (course.route[e] !== 0 || this.mesh === undefined || this.site.isRough) this.fail(e)
    else {
      this.dismiss(e)
      course.goesAlone[e] = 1
    }
  }

  /** The kernels see only how far a walker is from its aim. This rules out a wall or a storey between, and a stale path. */
  private isAtEnd(e: Entity): boolean {
    const { walkers, ground } = this
    const { course, order, position } = walkers
    if (ground === undefined || course.aim[e] !== Aim.goal || !this.isWithin(e)) return true
    if (this.goesByPath(e) && order.route[e] + course.guide[e] === 0) {
      if (!this.findGoal(e)) return false
      this.paths.plan(e, ground)
      return course.aim[e] === Aim.goal && this.isWithin(e)
    }
    if (ground.isBeside([position.x[e], position.y[e], position.z[e]], course.aimX[e], course.aimZ[e])) return true
    course.needsPath[e] = 1
    return false
  }

  /** Whether a walker was within reach of its aim before its last step. */
  private isWithin(e: Entity): boolean {
    const { course, velocity, world } = this.walkers
    const step = lengthOf(velocity.x[e], velocity.z[e]) * world.dt
    return this.walkers.distanceTo(e, course.aimX[e], course.aimZ[e]) <= course.within[e] + step + 0.01
  }

  /** Puts the goal in `walkers.sighted`. False if it was a target that has gone. */
  private findGoal(e: Entity): boolean {
    const { walkers } = this
    const { order, course, sighted, walker, world } = walkers
    if (order.target[e] === 0) {
      sighted.x = order.x[e]
      sighted.y = order.y[e]
      sighted.z = order.z[e]
      sighted.within = order.within[e]
      return true
    }
    if (!walkers.sight(e, order.target[e], order.lead[e])) return false
    const target = world.resolve(order.target[e]) as Entity
    if (order.lead[e] !== 0 && this.mesh !== undefined) {
      // A target will not go through a wall, however it is heading.
      const { x, y, z } = walkers.position
      const goesOn = this.mesh.walls.isClear(x[target], y[target], z[target], sighted.x, sighted.y, sighted.z, 0)
      if (!goesOn) walkers.sight(e, order.target[e], 0)
    }
    sighted.within = order.within[e] + (world.has(target, Walker) ? walker.radius[e] + walker.radius[target] : 0)
    const solid = this.site.obstacles.table?.get(target)
    if (solid !== undefined) {
      const { x, z } = walkers.position
      const [besideX, besideZ] = besideFootprint(solid, x[e], z[e], walker.radius[e])
      sighted.x += besideX - x[target]
      sighted.z += besideZ - z[target]
      sighted.y = solid.y
      sighted.within = Math.max(0.05, order.within[e])
    }
    course.within[e] = sighted.within
    return true
  }

  private setOff(e: Entity): void {
    const { walkers } = this
    if (walkers.walker.state[e] !== State.waiting) return
    walkers.walker.state[e] = State.moving
    walkers.dropAnchor(e)
  }

  private arrive(e: Entity): void {
    const { walkers } = this
    const { aim, aimX, aimZ } = walkers.course
    // A goal that is under the walker's body is the place that it keeps.
    if (aim[e] === Aim.goal && walkers.distanceTo(e, aimX[e], aimZ[e]) <= walkers.walker.radius[e]) aim[e] = Aim.hold
    const route = walkers.kit.definitions[walkers.order.route[e]] as FlowField | undefined
    const mayMove = route === undefined ? walkers.order.target[e] !== 0 : route.toward?.length > 0
    this.end(e, State.arrived, walkers.order.follow[e] !== 0 && mayMove ? Status.running : Status.done)
    this.announce(this.arrivals, e)
  }

  private fail(e: Entity): void {
    this.end(e, State.unreachable, Status.failed)
    this.announce(this.refusals, e)
  }

  private end(e: Entity, state: number, status: number): void {
    const { walkers } = this
    if (walkers.course.aim[e] > Aim.hold) walkers.stay(e)
    const { course, sighted } = walkers
    course.stage[e] = status === Status.running ? OrderState.resting : OrderState.over
    // A guide can tell those who may set off again when to.
    if (status !== Status.running && state !== State.unreachable) course.guide[e] = 0
    if (walkers.order.follow[e] !== 0 && this.findGoal(e)) {
      course.plannedX[e] = sighted.x
      course.plannedZ[e] = sighted.z
      walkers.dropAnchor(e)
    }
    walkers.forgetPath(e)
    walkers.walker.state[e] = state
    walkers.order.status[e] = status
  }

  private announce(events: WalkerEvents, e: Entity): void {
    events.columns.walker[events.push()] = this.walkers.world.ref(e)
  }

  private check(e: Entity): void {
    const { order, kit } = this.walkers
    const farthest = Math.max(Math.abs(order.x[e]), Math.abs(order.y[e]), Math.abs(order.z[e]))
    if (farthest <= COORDINATE.max && order.within[e] >= 0 && order.within[e] < Infinity && order.delay[e] >= 0) return
    const place = `The WalkTo of ${kit.label(e)}`
    for (const axis of ['x', 'y', 'z'] as const) checkNumber(`${place}: "${axis}"`, order[axis][e], COORDINATE)
    for (const name of ['within', 'delay'] as const) checkNumber(`${place}: "${name}"`, order[name][e], { min: 0 })
  }
}
