import {
  type Entity,
  LocalPosition,
  MurmuraError,
  math,
  Position,
  type Store,
  service,
  type World,
} from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { type Kit, kitOf } from '@murmura/ecs-core/kit'
import followKernel, {
  type Exports as FollowKernel,
  FollowTable,
  Marks,
  SCRATCH_BYTES,
} from '../generated/follow.generated.ts'
import type { Vector2 } from '../paths/matrix.ts'
import { type Plane, secondAxis } from './plane.ts'
import { Programs } from './programs.ts'
import { Trajectory, type TrajectoryDefinition } from './trajectory.ts'

/** What `world.use(Trajectories)` can do with an entity that follows a trajectory. */
export interface Trajectories {
  /** The plane of trajectories that name none. */
  readonly plane: Plane
  /** Gives the rest of the path a new heading or scale. The entity carries on from where it is. */
  turn(follower: Entity, placement: { readonly heading?: number; readonly scale?: number }): void
  /** From 0 to 1, as `progressAt` of its path. */
  progress(follower: Entity): number
  /** How fast it is moving in its plane, in units per second. */
  velocity(follower: Entity, out?: Vector2): Vector2
}

/** The service of the `trajectories()` plugin. */
export const Trajectories = service<Trajectories>('Trajectories', 'trajectories()')

/** Velocity is measured over this many seconds of the path. */
const INSTANT = 1e-6

/** The 64-bit view of the entities that follow trajectories, for all that the kernel leaves to its caller. */
export class Followers implements Trajectories {
  readonly plane: Plane
  readonly programs: Programs
  readonly store: Store<typeof Trajectory.fields>
  readonly table: FollowTable
  readonly arrived: Marks
  readonly custom: Marks
  private readonly kernel: FollowKernel
  private readonly position: Store<typeof Position.fields>
  private readonly localPosition: Store<typeof Position.fields>
  private readonly kit: Kit
  private readonly point: Vector2 = [0.5, 0.5]

  constructor(world: World, plane: Plane) {
    this.plane = plane
    this.kit = kitOf(world)
    this.programs = new Programs(this.kit, plane)
    this.store = world.store(Trajectory)
    const { kit } = this
    const { memory } = kit
    this.arrived = new Marks(memory)
    this.custom = new Marks(memory)
    this.table = new FollowTable(memory).write({
      ...world.store(Trajectory),
      ...world.store(Position),
      members: kit.members(Trajectory).bits,
      hasPosition: kit.members(Position).bits,
      scratch: memory.reserve(SCRATCH_BYTES * memory.threads, 'the trajectory kernel'),
      arrived: this.arrived.address,
      custom: this.custom.address,
    })
    this.kernel = this.kit.memory.kernel(followKernel)
    this.position = world.store(Position)
    this.localPosition = world.store(LocalPosition)
  }

  turn(follower: Entity, placement: { readonly heading?: number; readonly scale?: number }): void {
    const { store, point } = this
    this.check('turn', follower)
    checkOptions('Trajectories.turn', placement, ['heading', 'scale'])
    const { axisX, axisY } = store
    const presentHeading = (math.atan2(axisY[follower], axisX[follower]) * 180) / Math.PI
    const heading = checkNumber('Trajectories.turn: "heading"', placement.heading ?? presentHeading)
    const scale = checkNumber(
      'Trajectories.turn: "scale"',
      placement.scale ?? math.hypot(axisX[follower], axisY[follower]),
    )
    const [x, y] = this.pointAt(follower, store.time[follower], point)
    axisX[follower] = scale * math.cosDegrees(heading)
    axisY[follower] = scale * math.sinDegrees(heading)
    this.offsetAt(follower, store.time[follower], point)
    store.originX[follower] = x - point[0]
    store.originY[follower] = y - point[1]
  }

  progress(follower: Entity): number {
    this.check('progress', follower)
    return this.definitionOf(follower)?.path.progressAt(this.store.time[follower]) ?? 1
  }

  velocity(follower: Entity, out: Vector2 = [0, 0]): Vector2 {
    this.check('velocity', follower)
    const time = this.store.time[follower]
    const ended = time >= (this.definitionOf(follower)?.path.endTime ?? 0) && this.store.timeScale[follower] >= 0
    return ended ? out.fill(0) : this.velocityAt(follower, time, out)
  }

  definitionOf(follower: Entity): TrajectoryDefinition | undefined {
    return this.programs.definition(this.store.path[follower])
  }

  planeOf(follower: Entity): Plane {
    return this.definitionOf(follower)?.plane ?? this.plane
  }

  /** Whether its path lies in its parent's space. */
  isChild(follower: Entity): boolean {
    return this.kit.hierarchy.parent(follower) !== 0 && this.kit.world.has(follower, LocalPosition)
  }

  /** The displacement at a time, scaled and turned. */
  offsetAt(follower: Entity, time: number, out: Vector2): Vector2 {
    const { axisX, axisY } = this.store
    out[0] = out[1] = 0
    this.definitionOf(follower)?.path.at(time, out)
    const x = out[0]
    const y = out[1]
    out[0] = x * axisX[follower] - y * axisY[follower]
    out[1] = x * axisY[follower] + y * axisX[follower]
    return out
  }

  /** Where the follower is at a time on its path. */
  pointAt(follower: Entity, time: number, out: Vector2): Vector2 {
    const { originX, originY } = this.store
    const here = this.isChild(follower) ? this.localPosition : this.position
    this.offsetAt(follower, time, out)
    out[0] += Number.isNaN(originX[follower]) ? here.x[follower] : originX[follower]
    out[1] += Number.isNaN(originY[follower]) ? secondAxis(here, this.planeOf(follower))[follower] : originY[follower]
    return out
  }

  /** The velocity at a time. From the end on, it is the velocity of arrival. */
  velocityAt(follower: Entity, time: number, out: Vector2): Vector2 {
    const from = Math.max(0, Math.min(time, (this.definitionOf(follower)?.path.endTime ?? 0) - INSTANT))
    const [x, y] = this.offsetAt(follower, from, out)
    const pace = this.store.timeScale[follower] / INSTANT
    this.offsetAt(follower, from + INSTANT, out)
    out[0] = (out[0] - x) * pace
    out[1] = (out[1] - y) * pace
    return out
  }

  /** Does for one follower what the kernel does for most. */
  place(follower: Entity): void {
    const { store, position, point } = this
    const ys = secondAxis(position, this.planeOf(follower))
    if (Number.isNaN(store.originX[follower])) store.originX[follower] = position.x[follower]
    if (Number.isNaN(store.originY[follower])) store.originY[follower] = ys[follower]
    this.pointAt(follower, store.time[follower], point)
    position.x[follower] = point[0]
    ys[follower] = point[1]
  }

  /** Places those of some entities that are followers. Their origins must be set. */
  placeMany(ids: Uint32Array): void {
    const { table, kit } = this
    table.programs = this.programs.table()
    if (this.kernel.placeList(table.address, kit.memory.addressOf(ids), ids.length)) return
    for (const id of ids) if (kit.world.has(id, Trajectory)) this.place(id)
  }

  private check(method: string, follower: Entity): void {
    this.kit.entities.checkAlive(`Trajectories.${method}`, follower)
    if (this.kit.world.has(follower, Trajectory)) return
    throw new MurmuraError(`Trajectories.${method}: ${this.kit.label(follower)} follows no trajectory. Add one first.`)
  }
}

/** A world's followers, for sibling packages. */
export function followersOf(world: World): Followers {
  return world.use(Trajectories) as Followers
}
