import { MurmuraError, type World } from '@murmura/ecs-core'
import { type Kit, kitOf } from '@murmura/ecs-core/kit'
import { BuildingPathfinder } from '../buildings/building-pathfinder.ts'
import { type BuildingTerrain, terrainOfBuilding } from '../buildings/building-terrain.ts'
import { type BuildingGround, isBuilding } from '../buildings/levels.ts'
import { Premises } from '../buildings/premises.ts'
import { ChartPathfinder } from '../charts/chart-pathfinder.ts'
import type { Point } from '../geometry/polygon.ts'
import { Meshes } from '../navigation.ts'
import { Obstacle } from '../obstacles/obstacle.ts'
import { Obstacles } from '../obstacles/obstacles.ts'
import { pathfinderOfPlan } from '../paths/plan-pathfinder.ts'
import type { BarePathfinder, Pathfinder } from '../paths/way.ts'
import { Captured } from './bakery.ts'
import { Doors } from './doors.ts'
import type { FloorPlan } from './floor-plan.ts'
import { type HeightMap, isHeightMap } from './height-map.ts'
import { terrainOfMap } from './hill-terrain.ts'
import { isFloorPlan, isNavMesh, leastRadiusOf, type NavMesh } from './nav-mesh.ts'
import { terrainOfPlan } from './plan-terrain.ts'
import type { Terrain } from './terrain.ts'

/** The ground of one world's crowd as it is now. A mesh is baked when it is first asked for. */
export class Site {
  readonly ground: FloorPlan | BuildingGround | NavMesh | HeightMap | undefined
  readonly doors: typeof Doors.initial
  readonly obstacles: Obstacles
  readonly building: BuildingTerrain | undefined
  private readonly world: World
  private readonly kit: Kit
  /** The run of a system in which the obstacles were last looked at. */
  private lookedAt = -1
  private indoors: BuildingPathfinder | undefined = undefined
  private charted: ChartPathfinder | undefined = undefined

  constructor(world: World, ground: FloorPlan | BuildingGround | NavMesh | HeightMap | undefined) {
    this.world = world
    this.kit = kitOf(world)
    this.ground = ground
    this.doors = world.resource(Doors)
    this.obstacles = new Obstacles(world)
    this.building = isBuilding(ground) ? terrainOfBuilding(ground) : undefined
    const forget = (): void => {
      this.lookedAt = -1
    }
    world.onAdd(Obstacle, forget)
    world.onRemove(Obstacle, forget)
  }

  get plan(): FloorPlan | undefined {
    const source = isNavMesh(this.ground) ? this.ground.from : this.ground
    return isFloorPlan(source) ? source : undefined
  }

  /** Where [0, 0] lies on the drawing that the ground came from. */
  get origin(): Point {
    return (isBuilding(this.ground) ? this.ground : this.plan)?.origin ?? [0, 0]
  }

  /** What finds ways through a building, and has its `premises` as they are now. */
  inside(building: BuildingTerrain): BuildingPathfinder {
    const { doors, obstacles, indoors } = this
    if (indoors?.premises.isFor(doors.closed, obstacles.standing)) return indoors
    this.indoors = new BuildingPathfinder(
      new Premises(building, doors.closed, obstacles.standing, indoors?.premises),
      obstacles,
    )
    return this.indoors
  }

  /** Whether the ground is to be made of colliders that have not been taken yet, and may not even be there. */
  get awaitsColliders(): boolean {
    return isNavMesh(this.ground) && this.ground.from === 'colliders' && this.world.resource(Captured).digest === ''
  }

  /** Whether there is something to go round that the ground's own ways, if it has any, do not know of. */
  get isRough(): boolean {
    return isHeightMap(this.ground) || (this.obstacles.standing.length > 0 && this.building === undefined)
  }

  /** The radius that even a smaller body is routed with, on a path or along a field. */
  leastRadius(onPath: boolean): number {
    return Math.max(this.terrain()?.inset ?? 0, onPath && isNavMesh(this.ground) ? leastRadiusOf(this.ground) : 0)
  }

  /** Brings the obstacles up to date for a question, which may come between ticks. */
  look(): this {
    this.obstacles.look(this.terrain())
    return this
  }

  /** The same for a question that a system asks for many walkers: it looks again only when obstacles come or go. */
  glance(): void {
    const { inTick, runs } = this.kit.clock
    if (!inTick || runs !== this.lookedAt) this.look()
    this.lookedAt = inTick ? runs : -1
  }

  /** Throws for a field's goal that is off the ground, unless the ground can change and may only have been built over. */
  refuseGoal({ name }: { readonly name: string }, index: number): void {
    if (isNavMesh(this.ground) && this.ground.from === 'colliders') return
    throw new MurmuraError(`Flow field "${name}": goal ${index} covers no open cell. Put it on the ground.`)
  }

  /** What finds ways over the ground, round the doors that are closed and the obstacles that stand. */
  pathfinder(): Pathfinder | undefined {
    if (!this.isRough) return this.barePathfinder()
    const terrain = this.terrain()
    if (this.charted === undefined || this.charted.terrain !== terrain)
      this.charted = new ChartPathfinder(terrain, this.obstacles)
    return this.charted.over(this.barePathfinder(), this.doors.closed)
  }

  barePathfinder(): BarePathfinder | undefined {
    const { ground, doors } = this
    if (this.building !== undefined) return this.inside(this.building)
    if (isNavMesh(ground)) return this.world.use(Meshes).pathfinder(ground, doors.closed)
    return isFloorPlan(ground) ? pathfinderOfPlan(ground, doors.closed) : undefined
  }

  terrain(): Terrain | undefined {
    const { plan, ground } = this
    if (plan !== undefined) return terrainOfPlan(plan)
    if (this.building !== undefined) return this.building
    if (isHeightMap(ground)) return terrainOfMap(ground)
    return isNavMesh(ground) ? this.world.use(Meshes).baked(ground).terrain : undefined
  }
}
