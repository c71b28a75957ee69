import type { Entity, Events } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import type { Members } from '@murmura/ecs-core/kit'
import { GoalUnreachable, type Route, Walker, WalkerArrived, WalkerStuck } from './components.ts'
import { Aim, OrderState, Outcome, State, Status } from './generated/walk.generated.ts'
import { COORDINATE } from './geometry/polygon.ts'
import { lengthOf } from './geometry/segment.ts'
import { isNavMesh, leastRadiusOf } from './ground/nav-mesh.ts'
import type { Site } from './ground/site.ts'
import type { Pathfinder } from './paths/way.ts'
import { PreMovement } from './people/traits.ts'
import { MeshPaths } from './routes/mesh-paths.ts'
import { WaypointFollowing } from './routes/waypoint-following.ts'
import type { Walkers } from './walkers.ts'

type WalkerEvents = Events<typeof WalkerArrived.fields>

/** Carries each `WalkTo` from its start to its end. The kernels do the walking; this tells them where to aim. */
export class Orders {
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

  constructor(walkers: Walkers, site: Site, stuckAfter: number) {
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
    this.mesh = isNavMesh(this.site.ground) ? this.ground : undefined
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
    course.next[e] = course.stopsShort[e] = 0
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
    course.route[e] = 0
    walkers.forgetPath(e)
    walkers.walker.state[e] = State.idle
  }

  /** Has a walker think again, after the ground has changed. */
  reconsider(e: Entity): void {
    const { walker, course } = this.walkers
    if (walker.state[e] === State.unreachable) walker.state[e] = State.idle
    course.needsPath[e] = 1
  }

  /** Does this tick's work for an order that the kernels cannot carry on by themselves. */
  guide(e: Entity, dt: number): void {
    const { walkers, mesh } = this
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
      course.aim[e] = Aim.alongField
      course.stage[e] = OrderState.coasting
    } else if (!this.findGoal(e)) {
      this.fail(e)
      return
    } else if (mesh !== undefined) {
      if (!this.paths.guide(e, mesh)) return
    } else {
      walkers.aimAt(e, Aim.goal, sighted.x, sighted.z)
      if (order.target[e] === 0) course.stage[e] = OrderState.coasting
    }
    this.setOff(e)
  }

  /** Finds paths for some of the walkers that asked for one in this tick. */
  planPaths(budget: number): void {
    const { mesh, paths } = this
    if (mesh === undefined) return
    paths.takeTurns(budget, (e) => {
      this.findGoal(e)
      paths.plan(e, mesh)
      this.setOff(e)
    })
  }

  /** Takes up what the kernels have to tell about a walker. */
  report(e: Entity, outcome: number): void {
    const { walker, order, course } = this.walkers
    if (outcome === Outcome.reached && !this.isAtEnd(e))
      this.report(e, course.stalled[e] < this.stuckAfter ? Outcome.freed : Outcome.stalled)
    else if (outcome === Outcome.freed) walker.state[e] = State.moving
    else if (outcome === Outcome.cutOff) this.fail(e)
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

  /** The kernels see only how far a walker is from its aim. This rules out a wall or a storey between, and a stale path. */
  private isAtEnd(e: Entity): boolean {
    const { walkers, ground, mesh } = this
    const { course, order, position } = walkers
    if (ground === undefined || course.aim[e] !== Aim.goal || !this.isWithin(e)) return true
    if (mesh !== undefined && order.route[e] === 0) {
      if (!this.findGoal(e)) return false
      this.paths.plan(e, mesh)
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
    course.within[e] = order.within[e] + (world.has(target, Walker) ? walker.radius[e] + walker.radius[target] : 0)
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
    this.end(e, State.arrived, Status.done)
    this.announce(this.arrivals, e)
  }

  private fail(e: Entity): void {
    this.end(e, State.unreachable, Status.failed)
    this.announce(this.refusals, e)
  }

  private end(e: Entity, state: number, status: number): void {
    const { walkers } = this
    if (walkers.course.aim[e] > Aim.hold) walkers.stay(e)
    walkers.course.stage[e] = OrderState.over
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
