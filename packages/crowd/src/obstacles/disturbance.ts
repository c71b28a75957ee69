import type { Entity } from '@murmura/ecs-core'
import { COVERED, type Step } from '../generated/walk.generated.ts'
import { besideFootprint } from '../geometry/footprint.ts'
import type { Site } from '../ground/site.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Walkers } from '../walkers.ts'
import type { Solid } from './obstacle-table.ts'
import { coverOf, IN_WALL, isOnFloor } from './standing-place.ts'

/** What obstacles that are new, or move, do to the walkers near them. */
export class Disturbance {
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly kernel: WalkKernel
  private readonly step: Step
  private listed: Uint32Array = new Uint32Array(0)

  constructor(walkers: Walkers, site: Site, kernel: WalkKernel, step: Step) {
    this.walkers = walkers
    this.site = site
    this.kernel = kernel
    this.step = step
  }

  /** Wakes those walkers. One that is under a new obstacle counts as newly placed, and one that a moving one hits is shoved. */
  spread(ids: Uint32Array, placed: readonly Solid[]): void {
    const { table } = this.site.obstacles
    if (table === undefined || table.movers + placed.length === 0) return
    const { kit, course } = this.walkers
    this.listed = kit.memory.atLeast(this.listed, ids.length, 'the obstacles of a crowd')
    for (const { id } of placed) table.setDisturbing(id, true)
    const count = this.kernel.listDisturbed(
      this.step.address,
      kit.memory.addressOf(ids),
      ids.length,
      this.listed.byteOffset,
    )
    for (const { id } of placed) table.setDisturbing(id, false)
    for (let index = 0; index < count; index++) {
      const e = this.listed[index] & ~COVERED
      course.calm[e] = 0
      if (this.listed[index] & COVERED) this.uncover(e)
    }
  }

  private uncover(e: Entity): void {
    const { position, walker, course } = this.walkers
    const { obstacles } = this.site
    const place: Coordinates = [position.x[e], position.y[e], position.z[e]]
    const [x, y, z] = place
    if (obstacles.clearance(x, y, z) < IN_WALL) course.lastX[e] = Infinity
    const mover = coverOf(obstacles, place, walker.radius[e] * 0.9, false)
    if (mover === undefined || walker.speed[e] === 0) return
    const [toX, toZ] = besideFootprint(mover, x, z, walker.radius[e] * 0.95)
    // One who would be shoved into a wall is run over instead.
    const walls = this.site.pathfinder()?.walls
    const isFree =
      walls === undefined || (walls.isClear(x, y, z, toX, y, toZ, 0) && walls.clearance(toX, y, toZ) >= 2 * IN_WALL)
    if (!isFree || !isOnFloor(this.site.terrain(), toX, y, toZ, 0)) return
    position.x[e] = toX
    position.z[e] = toZ
  }
}
