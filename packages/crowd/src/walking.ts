import {
  type Entity,
  type Events,
  MurmuraError,
  type Query,
  Rotation,
  type Service,
  service,
  Teleported,
} from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { LevelTables } from './buildings/level-tables.ts'
import { Guides } from './charts/guides.ts'
import { Walker, WalkerRelocated } from './components.ts'
import { DefinitionTable } from './definition-table.ts'
import { doublingsAt, Foci } from './detail.ts'
import { Fleeing } from './fleeing.ts'
import { Gatherings } from './gatherings.ts'
import { Aim, MOST_SIZE, OrderState, Outcome } from './generated/walk.generated.ts'
import { COORDINATE, FARTHEST } from './geometry/polygon.ts'
import type { Site } from './ground/site.ts'
import type { Coordinates } from './ground/surface.ts'
import { OPEN_GROUND, type Terrain } from './ground/terrain.ts'
import type { WalkingModel } from './models.ts'
import { Disturbance } from './obstacles/disturbance.ts'
import { IN_WALL, isOnFloor, standClear } from './obstacles/standing-place.ts'
import type { CrowdSettings } from './options.ts'
import { Orders } from './orders.ts'
import { StairSpeed } from './people/traits.ts'
import { FlowFields } from './routes/fields.ts'
import { Lookout } from './routes/lookout.ts'
import { GroundTables } from './solver/ground-tables.ts'
import { Solver } from './solver/solver.ts'
import type { Walkers } from './walkers.ts'

/** How the crowd's stations and recorders reach its workings. */
export const Workings: Service<Walking> = service('CrowdWorkings', 'crowd()')

/** One world's crowd, tick by tick. */
export class Walking {
  readonly walkers: Walkers
  readonly site: Site
  readonly solver: Solver
  readonly fields: FlowFields
  readonly guides: Guides
  readonly settings: CrowdSettings
  private readonly orders: Orders
  private readonly lookout: Lookout
  private readonly disturbance: Disturbance
  private readonly fleeing: Fleeing
  private readonly foci: Foci
  private readonly gatherings: Gatherings
  private readonly definitions: DefinitionTable
  private readonly ground: GroundTables
  private readonly levels: LevelTables | undefined
  private readonly relocations: Events<typeof WalkerRelocated.fields>
  private readonly turning: Query
  private terrain: Terrain | undefined = undefined

  constructor(walkers: Walkers, site: Site, settings: CrowdSettings) {
    const { world, kit, position, velocity, walker, order, course } = walkers
    this.walkers = walkers
    this.site = site
    this.settings = settings
    this.solver = new Solver(kit.memory)
    const { kernel, step } = this.solver
    this.fields = new FlowFields(walkers, site, kernel, (field) => this.definitions.forgetField(field))
    this.guides = new Guides(walkers, site, kernel, step)
    this.orders = new Orders(walkers, site, this.guides, settings.stuckAfter)
    this.lookout = new Lookout(walkers, this.orders)
    this.disturbance = new Disturbance(walkers, site, kernel, step)
    this.fleeing = new Fleeing(walkers)
    this.foci = new Foci(walkers)
    this.gatherings = new Gatherings(walkers, (e) => this.orders.report(e, Outcome.reached))
    this.definitions = new DefinitionTable(kit, this.fields, (model) => this.checkModel(model))
    this.ground = new GroundTables(kit.memory)
    this.relocations = world.events(WalkerRelocated)
    this.turning = kit.query(Walker, Rotation)
    const rotation = world.store(Rotation)
    this.solver.step.write({
      ...{ ...position, ...walker, ...course, ...settings.wrap },
      ...{ velocityX: velocity.x, velocityZ: velocity.z, fleeX: this.fleeing.x, fleeZ: this.fleeing.z },
      ...{ goalX: order.x, goalY: order.y, goalZ: order.z, goalWithin: order.within, goalTarget: order.target },
      ...{ goalRoute: order.route, delay: order.delay, status: order.status, hasOrder: walkers.ordered.bits },
      ...{ rotationX: rotation.x, rotationY: rotation.y, rotationZ: rotation.z, rotationW: rotation.w },
      hasRotation: kit.members(Rotation).bits,
      ...{ upSpeed: world.store(StairSpeed).up, downSpeed: world.store(StairSpeed).down },
      hasStairSpeed: kit.members(StairSpeed).bits,
      stuckAfter: settings.stuckAfter,
      periods: kit.memory.allocate(Uint8Array, world.capacity + 1, 'the detail of a crowd'),
      doublings: doublingsAt(kit.clock.tickRate),
      pushKept: Math.max(0, 1 - world.dt / settings.pushFade),
    })
    this.levels = site.building && new LevelTables(kit.memory, step, site.building)
    kit.onRebuild(() => this.definitions.forgetRoutes())
  }

  tick(dt: number): void {
    const { walkers, site, solver, orders, definitions, guides } = this
    const ids = walkers.query.idsInPlace()
    if (this.fields.expire() || site.doors.moved) definitions.forgetRoutes()
    if (site.doors.moved) this.takeUpNewGround(ids)
    site.doors.moved = false
    this.fields.tidy()
    guides.tidy(ids)
    if (ids.length === 0) return
    const terrain = site.terrain()
    this.terrain = terrain
    definitions.cover()
    this.takeUpObstacles(ids, dt)
    orders.beginTick()
    guides.announce()
    solver.step.dt = dt
    solver.step.seed = walkers.kit.tickKey('crowd')
    solver.step.definitions = definitions.addresses
    solver.step.anyOrders = Number(walkers.orderedQuery.count > 0)
    solver.step.anyRotations = Number(this.turning.count > 0)
    solver.step.tick = walkers.world.tick
    this.foci.writeTo(solver.step)
    const unsettled = solver.survey(ids)
    for (let index = 0; index < unsettled; index++) this.attend(ids[solver.withOutcomes[index]], dt)
    orders.planPaths(this.settings.pathsPerTick)
    guides.work()
    this.lookout.takeTurns(ids)
    this.fleeing.beforeMoving()

    this.loadGround(solver.prepare())
    this.takeOutcomes(solver.move())
    const thinkers = solver.listed
    this.takeOutcomes(solver.slide())
    this.fleeing.afterMoving()
    this.gatherings.admit(ids, terrain)
    this.takeArrivals(thinkers)
  }

  private takeUpObstacles(ids: Uint32Array, dt: number): void {
    const { obstacles } = this.site
    const changes = obstacles.tick(this.terrain, dt)
    this.solver.step.obstacles = obstacles.table?.indices.size ? obstacles.table.address : 0
    this.fields.refresh()
    this.disturbance.spread(ids, changes.placed)
    if (changes.placed.length === 0 && !changes.opened) return
    this.guides.renew()
    this.orders.heed(changes, ids)
  }

  /** Hands the kernels the walls, the heights and the obstacles, in lists that reach as far as any walker looks. */
  private loadGround(reach: number): void {
    const { site, ground, levels } = this
    const { step } = this.solver
    const { table } = site.obstacles
    const terrain = this.terrain ?? (step.obstacles === 0 ? undefined : OPEN_GROUND)
    step.walls = 0
    if (terrain === undefined) return
    if (levels === undefined) ground.update(terrain, site.doors.closed, reach)
    step.walls = levels?.update(site.doors.closed, reach) ?? ground.walls
    step.triangles = ground.triangles
    step.relief = ground.relief
    step.wallInset = terrain.inset
    if (table === undefined || step.obstacles === 0) return
    table.reachAtLeast(reach + terrain.inset)
    step.obstacles = table.address
  }

  private takeOutcomes(count: number): void {
    const { listed, withOutcomes, outcomes } = this.solver
    for (let report = 0; report < count; report++) {
      const index = withOutcomes[report]
      const outcome = outcomes[index]
      const news = outcome & ~(Outcome.wrapped | Outcome.joined)
      if (news !== 0) this.orders.report(listed[index], news)
      if (outcome & Outcome.joined) this.gatherings.add(listed[index])
      if (outcome & Outcome.wrapped) this.walkers.world.add(listed[index], Teleported)
    }
  }

  /** Arrival by a field is judged here, from where the move has left a walker, exactly as an exit will judge it. */
  private takeArrivals(ids: Uint32Array): void {
    const { nearGoal } = this.solver
    for (let index = nearGoal.indexOf(1); index >= 0; index = nearGoal.indexOf(1, index)) {
      nearGoal[index] = 0
      const e = ids[index]
      if (this.walkers.course.stage[e] === OrderState.coasting && this.fields.hasArrived(e))
        this.orders.report(e, Outcome.reached)
    }
  }

  private takeUpNewGround(ids: Uint32Array): void {
    this.guides.renew()
    for (const e of ids) {
      this.orders.reconsider(e)
      this.walkers.course.calm[e] = 0
      // Only a mesh can change under a walker's feet; it then counts as newly placed.
      if (this.site.plan === undefined && this.site.building === undefined) this.walkers.course.lastX[e] = Infinity
    }
  }

  /** Takes up what has been changed about a walker, and guides it. kernels/survey.ts picks those that may need it. */
  private attend(e: Entity, dt: number): void {
    const { orders, definitions } = this
    const { position, walker, order, course, ordered } = this.walkers
    const radius = walker.radius[e]
    const speed = walker.speed[e]
    if (!(radius > 0 && radius <= MOST_SIZE && speed >= 0 && speed <= MOST_SIZE)) this.refuseBody(e)
    if (definitions.addresses[walker.model[e]] === 0) definitions.readyModel(walker.model[e])
    if (
      position.x[e] !== course.lastX[e] ||
      position.z[e] !== course.lastZ[e] ||
      this.site.building?.spans(course.level[e], position.y[e]) === false
    )
      this.place(e)
    if (!ordered.has(e)) {
      if (course.stage[e] !== OrderState.none) orders.cancel(e)
      return
    }
    orders.notice(e)
    if (course.stage[e] === OrderState.coasting && course.guide[e] !== 0 && !this.guides.suits(e)) orders.dismiss(e)
    if (course.stage[e] < OrderState.coasting) orders.guide(e, dt)
    const route = order.route[e]
    if (route === 0 || course.stage[e] !== OrderState.coasting) return
    if (course.guide[e] === 0) definitions.readyField(route, radius)
    // A search tells only of those who come to the edge of an area.
    else if (this.fields.hasArrived(e)) orders.report(e, Outcome.reached)
  }

  /** Takes in a walker that is new, or that something else has moved. */
  private place(e: Entity): void {
    const { walkers, terrain } = this
    const { position, course, kit, world } = walkers
    const x = position.x[e]
    let y = position.y[e]
    const z = position.z[e]
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= FARTHEST)) {
      for (const axis of ['x', 'y', 'z'] as const) {
        checkNumber(`The Position of the walker ${kit.label(e)}: "${axis}"`, position[axis][e], COORDINATE)
      }
    }
    // A mesh's walls stop only those who stand on it.
    if (!terrain?.isBuried?.(x, y, z)) y = position.y[e] = terrain?.surface?.heightAt(x, y, z) ?? y
    const stand = this.placeToStand(x, y, z, walkers.walker.radius[e])
    if (stand !== undefined) {
      ;[position.x[e], position.y[e], position.z[e]] = stand
      this.relocations.emit({ walker: e, x, z })
      world.add(e, Teleported)
    }
    if (this.site.building !== undefined) {
      course.level[e] = this.site.building.levelAt([position.x[e], position.y[e], position.z[e]])
      course.needsPath[e] = 1
    }
    course.remainderX[e] = course.remainderZ[e] = course.calm[e] = 0
    if (course.aim[e] <= Aim.hold) walkers.stay(e, course.aim[e])
    if (walkers.distanceTo(e, course.lastX[e], course.lastZ[e]) > 1) course.needsPath[e] = 1
  }

  /** Where a body must go that is in a wall, in an obstacle or off the ground. */
  private placeToStand(x: number, y: number, z: number, radius: number): Coordinates | undefined {
    const { terrain } = this
    const { obstacles } = this.site
    const onFloor = isOnFloor(terrain, x, y, z, IN_WALL) ? undefined : terrain?.nearestStand([x, y, z], radius)
    if (onFloor === undefined && obstacles.clearance(x, y, z) >= IN_WALL) return undefined
    const place: Coordinates = onFloor ?? [x, y, z]
    return obstacles.clearance(...place) >= IN_WALL
      ? onFloor
      : (standClear(terrain, obstacles, place, radius) ?? onFloor)
  }

  private refuseBody(e: Entity): void {
    const { walker, kit } = this.walkers
    checkNumber(`The Walker of ${kit.label(e)}: "radius"`, walker.radius[e], { above: 0, max: MOST_SIZE })
    checkNumber(`The Walker of ${kit.label(e)}: "speed"`, walker.speed[e], { min: 0, max: MOST_SIZE })
  }

  private checkModel({ name, settings }: WalkingModel): void {
    const { wrapSizeX, wrapSizeZ } = this.settings.wrap
    const narrowest = Math.min(wrapSizeX || Infinity, wrapSizeZ || Infinity)
    if (narrowest > 2 * (settings.range as number)) return
    throw new MurmuraError(
      `Walking model "${name}" has a range of ${settings.range}, so the crowd's "wrap" must be more than twice that ` +
        `across, but it is ${narrowest}. Widen it, or lower "range".`,
    )
  }
}
