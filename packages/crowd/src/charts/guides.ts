import { type Entity, MurmuraError, Position, resource } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/base'
import { Footprint, GoalKind, Guide as Record, type Step } from '../generated/walk.generated.ts'
import { isHeightMap } from '../ground/height-map.ts'
import type { Site } from '../ground/site.ts'
import { floorUnder } from '../ground/terrain.ts'
import { type FlowField, givenOptions, USUAL_REFRESH } from '../routes/flow-field.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Walkers } from '../walkers.ts'
import { fieldGoals, type Goals, pointGoals, targetGoals } from './goals.ts'
import { blankSource, countOf, type Recipe, unpack } from './recipe.ts'
import { isOverGround, recipeFor } from './recipe-for.ts'
import { sizeClassOf } from './scale.ts'
import { effortOf, type Search } from './search.ts'
import { Searches } from './searches.ts'

/** The work that all searches together get in a tick, in nodes. */
const EFFORT_PER_TICK = 16_384
/** How many goals the walkers choose from until a first search is done. */
const SAMPLES = 16
/** The ticks between looks for guides that nobody follows. */
const ROLL_CALL_EVERY = 30
/** How many points and targets may have guides at once. */
const MOST_SHARED = 16

/** One goal and one size of body, and the searches that lead there. The goal is a field, else a target, else a point. */
interface Guide {
  readonly field: string
  readonly target: number
  readonly x: number
  readonly y: number
  readonly z: number
  readonly leastRadius: number
  readonly radius: number
  /** The search that walkers go by, and the one that takes its place on the tick `due`. */
  current: Recipe | null
  next: Recipe | null
  due: number
  /** The tick from which it wants a new search. */
  renewAt: number
}

/**
 * By the number that walkers hold. How far a search has got is not state: all that shows is the tick on which it takes
 * effect, and that is fixed when it starts.
 */
export const Guidance = resource('CrowdGuides', { byNumber: new Map<number, Guide>() })

/** Leads walkers by searches over charts: to the goals of a field, or to a point or a target that many have in common. */
export class Guides {
  /** The search that each guide's walkers went by on the last tick. */
  readonly shown = new Map<number, Search>()
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly kernel: WalkKernel
  private readonly step: Step
  private readonly state: typeof Guidance.initial
  private readonly searches: Searches
  private readonly records: Record
  private readonly samples: Footprint
  private readonly found = blankSource()
  /** The goals of areas, which change only with the ground, by the number of their guide. */
  private readonly fixedGoals = new Map<number, Goals>()

  constructor(walkers: Walkers, site: Site, kernel: WalkKernel, step: Step) {
    const { world, kit } = walkers
    this.walkers = walkers
    this.site = site
    this.kernel = kernel
    this.step = step
    this.state = world.resource(Guidance)
    this.searches = new Searches(kit.memory, kernel)
    this.records = new Record(kit.memory)
    this.samples = new Footprint(kit.memory)
    world.onRestore(() => this.fixedGoals.clear())
  }

  /** Whether a field goes by a chart. Otherwise it is exact, which takes ground that stays as it is. */
  serves(field: FlowField): boolean {
    const { ground, obstacles, building } = this.site
    if (building !== undefined) {
      if (field.toward.length === 0) return false
      throw new MurmuraError(
        `Flow field "${field.name}": a building has no fields "toward" entities. Use "goals", or WalkTo({ target }).`,
      )
    }
    // An exact field sees a mesh from above.
    if (field.goals.some(({ y }) => y !== undefined) && (this.site.terrain()?.surface?.storeys ?? 1) > 1) return true
    if (field.toward.length > 0 || ground === undefined || isHeightMap(ground) || obstacles.standing.length > 0)
      return true
    for (const guide of this.state.byNumber.values()) if (guide.field === field.name) return true
    return false
  }

  /** The number of the guide for a walker's order, or 0. */
  find(e: Entity, field: FlowField | undefined): number {
    if (this.state.byNumber.size === 0) return 0
    const { order, walker } = this.walkers
    const name = field?.name ?? ''
    for (const [number, guide] of this.state.byNumber) {
      if (guide.field !== name || walker.radius[e] <= guide.leastRadius || walker.radius[e] > guide.radius) continue
      if (field !== undefined) return number
      const isSamePoint = guide.x === order.x[e] && guide.y === order.y[e] && guide.z === order.z[e]
      if (guide.target === order.target[e] && (guide.target !== 0 || isSamePoint)) return number
    }
    return 0
  }

  /** Makes a guide for a walker's order, and returns its number. 0 if it is to a point or target, and there are too many. */
  open(e: Entity, field: FlowField | undefined): number {
    const { order, walker } = this.walkers
    const { byNumber } = this.state
    if (field === undefined && [...byNumber.values()].filter((guide) => guide.field === '').length >= MOST_SHARED)
      return 0
    const [leastRadius, radius] = this.sizesFor(walker.radius[e], field)
    let number = 1
    while (byNumber.has(number)) number++
    this.fixedGoals.delete(number)
    byNumber.set(number, {
      ...{ field: field?.name ?? '', target: order.target[e], x: order.x[e], y: order.y[e], z: order.z[e] },
      ...{ leastRadius, radius, current: null, next: null, due: 0, renewAt: -1 },
    })
    return number
  }

  /** Has every guide search again as soon as its turn comes, after the ground has changed. */
  renew(): void {
    this.fixedGoals.clear()
    for (const guide of this.state.byNumber.values()) guide.renewAt = Math.min(guide.renewAt, this.walkers.world.tick)
  }

  /** Closes the guides that nobody follows, and gives back the memory of old searches. */
  tidy(ids: Uint32Array): void {
    const { byNumber } = this.state
    const { course, world } = this.walkers
    this.searches.age()
    this.shown.clear()
    if (byNumber.size === 0 || (ids.length > 0 && world.tick % ROLL_CALL_EVERY !== 0)) return
    const isFollowed = new Uint8Array(Math.max(...byNumber.keys()) + 1)
    for (let index = 0; index < ids.length; index++) isFollowed[course.guide[ids[index]]] = 1
    for (const number of byNumber.keys()) {
      if (isFollowed[number] === 1) continue
      byNumber.delete(number)
      this.fixedGoals.delete(number)
    }
  }

  /** Tells the kernels which guides there are. That is all that `survey` needs. */
  announce(): void {
    const { byNumber } = this.state
    const { records, step } = this
    step.guideCount = byNumber.size === 0 ? 0 : Math.max(...byNumber.keys()) + 1
    step.guides = records.reserve(step.guideCount).address
    for (let number = 0; number < step.guideCount; number++) {
      records.at(number).leastRadius = byNumber.get(number)?.leastRadius ?? 0
      records.mostRadius = byNumber.get(number)?.radius ?? 0
    }
  }

  /** Does this tick's share of the searches, and hands those that are done to the kernels. */
  work(): void {
    const { byNumber } = this.state
    if (byNumber.size === 0) return
    const { records, samples, searches, walkers } = this
    const terrain = this.site.terrain()
    const { tick } = walkers.world
    this.announce()
    samples.reserve(this.step.guideCount * SAMPLES)
    for (const [number, guide] of byNumber) {
      this.sample(number, this.goalsOf(number, guide))
      if (records.sampleCount > 0) continue
      guide.current = guide.next = null
      guide.renewAt = -1
    }
    this.schedule(tick)
    for (const [number, { current }] of byNumber) {
      const search = current === null ? undefined : searches.advance(terrain, current, 1)
      records.at(number).search = search?.records.header.address ?? 0
      if (search !== undefined) this.shown.set(number, search)
    }
    for (const { next, due } of byNumber.values()) if (next !== null) searches.advance(terrain, next, due - tick + 1)
  }

  /** Whether a walker's guide is there, and is for bodies of its size. */
  suits(e: Entity): boolean {
    const { course, walker } = this.walkers
    const guide = this.state.byNumber.get(course.guide[e])
    return guide !== undefined && walker.radius[e] > guide.leastRadius && walker.radius[e] <= guide.radius
  }

  /** The `Prospect` of a walker that has a guide. */
  prospectOf(e: Entity): number {
    return this.kernel.prospectOf(this.step.address, e)
  }

  /** The entity that a field leads a walker to, unless that has ceased to be a goal since the last search. */
  entityFor(e: Entity, field: FlowField): Entity | undefined {
    const { position, kit, world } = this.walkers
    const recipe = this.state.byNumber.get(this.find(e, field))?.current
    if (!recipe) return undefined
    const { address } = this.searches.advance(this.site.terrain(), recipe, 1).records.header
    const index = this.kernel.sourceFrom(address, position.x[e], position.y[e], position.z[e])
    if (index < 0) return undefined
    const { id, generation } = unpack(recipe.sources, index, this.found)
    const isSame = world.alive(id) && kit.entities.generations[id] === generation
    return isSame && kit.query(...field.toward, Position).has(id) ? id : undefined
  }

  /**
   * By the search that such bodies go by or, if none do or the ground has changed since, by one that is made now. With no
   * radius, by the slimmest's.
   */
  travelCost(field: FlowField, x: number, z: number, radius: number | undefined): number {
    const { walkers, site } = this
    const [, size] = this.sizesFor(radius ?? Math.min(0.2, field.clearance), field)
    const followed = [...this.state.byNumber.values()]
      .filter(
        (guide) =>
          guide.field === field.name && guide.current !== null && (radius === undefined || guide.radius === size),
      )
      .sort((left, right) => left.radius - right.radius)
    let recipe = followed[0]?.current
    if (!recipe || !isOverGround(recipe, site)) {
      const body = recipe?.radius ?? size
      const goals = fieldGoals(walkers, site, field, body)
      if (!Array.from({ length: goals.count }).some((_, index) => goals.at(index) !== undefined)) return Infinity
      recipe = recipeFor(walkers, site, goals, body, field)
      Searches.nodesOf(`Flow field "${field.name}"`, site.terrain(), recipe)
    }
    const { address } = this.searches.advance(site.terrain(), recipe, 1).records.header
    return this.kernel.travelFrom(address, x, floorUnder(site.terrain(), x, 0, z), z)
  }

  private sizesFor(radius: number, field: FlowField | undefined): [least: number, most: number] {
    const floor = Math.max(this.site.leastRadius(field === undefined), (field && givenOptions(field).clearance) ?? 0)
    const [least, most] = sizeClassOf(Math.max(radius, floor))
    return [Math.fround(floor) > least ? 0 : least, most]
  }

  private fieldOf({ field }: Guide): FlowField | undefined {
    return field === '' ? undefined : (this.walkers.kit.findDefinition('route', field) as FlowField | undefined)
  }

  private goalsOf(number: number, guide: Guide): Goals {
    const { walkers, site } = this
    const field = this.fieldOf(guide)
    if (field === undefined)
      return guide.target !== 0 ? targetGoals(walkers, site, guide.target) : pointGoals(site, guide.x, guide.y, guide.z)
    const goals = this.fixedGoals.get(number) ?? fieldGoals(walkers, site, field, guide.radius)
    if (goals.kind === GoalKind.areas) this.fixedGoals.set(number, goals)
    return goals
  }

  /** Fills in a guide's record, but for its search, and leaves it selected. */
  private sample(number: number, goals: Goals): void {
    const { records, samples } = this
    const wanted = Math.min(SAMPLES, goals.count)
    let count = 0
    for (let index = 0; index < wanted; index++) {
      const goal = goals.at(Math.floor((index * goals.count) / wanted))
      if (goal === undefined) continue
      samples.at(number * SAMPLES + count++).x = goal.x
      samples.z = goal.z
    }
    records.at(number).kind = goals.kind
    records.members = goals.members
    records.generations = this.walkers.kit.entities.generations
    records.samples = samples.at(number * SAMPLES).address
    records.sampleCount = count
  }

  /** One search is under way at a time. Small ones take effect on the tick on which they start, while the effort lasts. */
  private schedule(tick: number): void {
    const { walkers, site } = this
    const { byNumber } = this.state
    for (const guide of byNumber.values()) {
      if (guide.next === null) continue
      if (tick >= guide.due) [guide.current, guide.next] = [guide.next, null]
      return
    }
    const waiting = [...byNumber]
      .filter(([number, { renewAt }]) => renewAt <= tick && this.records.at(number).sampleCount > 0)
      .sort(([, left], [, right]) => left.renewAt - right.renewAt)
    let left = EFFORT_PER_TICK
    for (const [number, guide] of waiting) {
      const field = this.fieldOf(guide)
      const goals = this.goalsOf(number, guide)
      const recipe = recipeFor(walkers, site, goals, guide.radius, field)
      const nodes = Searches.nodesOf(`Flow field "${guide.field}"`, site.terrain(), recipe)
      const moves = goals.kind === GoalKind.entities || recipe.densityCost > 0
      guide.renewAt = moves ? tick + Math.max(1, ticksIn(field?.refresh ?? USUAL_REFRESH, walkers.world.dt)) : Infinity
      const isSame = recipe.digest === guide.current?.digest
      left -= isSame ? countOf(recipe.sources) + countOf(recipe.obstacles) : effortOf(nodes, recipe)
      if (!isSame && left >= 0) guide.current = recipe
      else if (!isSame) [guide.next, guide.due] = [recipe, tick + Math.ceil(-left / EFFORT_PER_TICK)]
      if (left <= 0) return
    }
  }
}
