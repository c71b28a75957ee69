import { type Entity, type Grid, grid, MurmuraError, type Vector } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { STOREY } from './generated/walk.generated.ts'
import { COORDINATE } from './geometry/polygon.ts'
import { lengthOf } from './geometry/segment.ts'
import type { Site } from './ground/site.ts'
import type { Walkers } from './walkers.ts'

/** The fastest that a walker is thrown, in metres per second. */
const FASTEST = 200
const SPEED = { min: -1e9, max: 1e9 }

/** Options of `Crowd.blast`. */
export interface BlastOptions {
  /** How far it reaches, in metres. */
  readonly radius: number
  /** The push at its centre, in metres per second. It falls to nothing at the rim. A negative one pulls. */
  readonly speed: number
}

/** Throws walkers. The kernels carry them on from there. */
export class Pushes {
  private readonly walkers: Walkers
  private readonly site: Site
  private nearby: Grid | undefined = undefined

  constructor(walkers: Walkers, site: Site) {
    this.walkers = walkers
    this.site = site
  }

  push(e: Entity, velocity: Readonly<Partial<Vector>>): void {
    this.walkers.check('Crowd.push', e)
    const { x = 0, z = 0 } = velocity ?? {}
    if (velocity?.x === undefined && velocity?.z === undefined)
      throw new MurmuraError('Crowd.push takes a walker and a velocity, such as { x: 5, z: 0 }.')
    this.add(e, checkNumber('Crowd.push: "x"', x, SPEED), checkNumber('Crowd.push: "z"', z, SPEED))
  }

  blast(centre: Readonly<Partial<Vector>>, options: BlastOptions): Entity[] {
    const { world, query, position } = this.walkers
    checkOptions('Crowd.blast: the centre', centre, ['x', 'y', 'z'])
    checkOptions('Crowd.blast', options, ['radius', 'speed'])
    const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
      checkNumber(`Crowd.blast: "${axis}"`, centre[axis] ?? 0, COORDINATE),
    )
    const radius = checkNumber('Crowd.blast: "radius"', options.radius, { above: 0, max: COORDINATE.max })
    const speed = checkNumber('Crowd.blast: "speed"', options.speed, SPEED)
    const terrain = this.site.terrain()
    const isReached = (e: Entity): boolean =>
      world.alive(e) &&
      (centre.y === undefined || Math.abs(position.y[e] - y) < Math.max(radius, STOREY)) &&
      (terrain?.walls.isClear(position.x[e], position.y[e], position.z[e], x, centre.y ?? position.y[e], z, 0) ?? true)
    this.nearby ??= grid(world, query, { cellSize: 4, plane: 'xz' })
    const reached = Array.from(this.nearby.within({ x, z }, radius)).filter(isReached)
    for (const e of reached) {
      const distance = this.walkers.distanceTo(e, x, z)
      const strength = speed * (1 - distance / radius)
      if (distance === 0) this.add(e, strength, 0)
      else this.add(e, ((position.x[e] - x) / distance) * strength, ((position.z[e] - z) / distance) * strength)
    }
    return reached
  }

  private add(e: Entity, x: number, z: number): void {
    const { walker, course } = this.walkers
    if (walker.speed[e] === 0) return
    const sumX = course.pushX[e] + x
    const sumZ = course.pushZ[e] + z
    const clip = Math.min(1, FASTEST / lengthOf(sumX, sumZ))
    course.pushX[e] = sumX * clip
    course.pushZ[e] = sumZ * clip
    course.calm[e] = 0
  }
}
