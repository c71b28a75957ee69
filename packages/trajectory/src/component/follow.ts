import { type Entity, Lifetime, type Step, system, type World } from '@murmura/ecs-core'
import { type Kit, kitOf } from '@murmura/ecs-core/kit'
import followKernel, { BLOCK, type Marks } from '../generated/follow.generated.ts'
import type { Vector2 } from '../paths/matrix.ts'
import { END_TOLERANCE } from '../player/run.ts'
import { inParentSpace } from './children.ts'
import { followersOf } from './followers.ts'
import { doneTime, Trajectory, TrajectoryEnded } from './trajectory.ts'

const BLOCKS_WORTH_A_THREAD = 128
/** An end this close to the start closes the loop. */
const CLOSED = 1e-9
const NOBODY = new Uint32Array(0)

const ENDING = Lifetime({ seconds: 0 })

/** Has an entity despawned at the end of this tick, so that its last movement still counts for hits. */
export function despawnAfterTick(world: World, entity: Entity): void {
  world.add(entity, ENDING)
}

/** Makes the function that deals with a follower at the end of its path. */
function arrivals(world: World): (follower: Entity) => void {
  const followers = followersOf(world)
  const { path, time, originX, originY } = followers.store
  const kit = kitOf(world)
  const ended = kit.events(TrajectoryEnded)
  const lap: Vector2 = [0.5, 0.5]

  function startOver(follower: Entity, end: number): void {
    const laps = Math.max(1, Math.floor(time[follower] / end + END_TOLERANCE))
    followers.place(follower)
    followers.offsetAt(follower, end, lap)
    if (Math.abs(lap[0]) > CLOSED) originX[follower] += lap[0] * laps
    if (Math.abs(lap[1]) > CLOSED) originY[follower] += lap[1] * laps
    time[follower] = Math.max(0, time[follower] - laps * end)
    followers.place(follower)
  }

  return (follower) => {
    const definition = followers.definitionOf(follower)
    const end = doneTime(definition?.path)
    const row = ended.extend(1)
    ended.columns.entity[row] = kit.entities.ref(follower)
    ended.columns.path[row] = path[follower]
    if (definition?.atEnd === 'repeat') startOver(follower, end)
    else time[follower] = Math.max(time[follower], end)
    if (definition?.atEnd === 'despawn') despawnAfterTick(world, follower)
  }
}

/** Gives the kernel a bitset to mark, and makes the function that lists and clears its marks. */
function taker(kit: Kit, marks: Marks): () => Uint32Array {
  const bits = kit.bitset('the followers that need attention')
  const list = kit.lister()
  marks.write({ bits })
  return () => {
    if (marks.any === 0) return NOBODY
    const ids = list.listIds(bits)
    marks.any = 0
    kit.memory.bits.fill(bits.byteOffset, 0, kit.words * 4)
    return ids
  }
}

function setUp(world: World): Step {
  const kit = kitOf(world)
  const { memory } = kit
  const followers = followersOf(world)
  const { table } = followers
  const takeArrived = taker(kit, followers.arrived)
  const takeCustom = taker(kit, followers.custom)
  const follow = memory.job(followKernel, 'follow', BLOCKS_WORTH_A_THREAD)
  const arrive = arrivals(world)
  const place = (follower: Entity): void => followers.place(follower)
  const members = kit.members(Trajectory)
  // A custom path may throw, and so may a listener, which may also despawn those that are still to come.
  function forEach(ids: Uint32Array, action: (follower: Entity) => void): void {
    const { entities } = kit
    const { lastGeneration } = entities
    for (const id of ids) {
      try {
        if (members.has(id) && !entities.bornSince(id, lastGeneration)) action(id)
      } catch (error) {
        kit.fail(error)
      }
    }
  }
  const move = inParentSpace(world, () => {
    follow(0, (kit.words * 32) / BLOCK, table.address)
    forEach(takeCustom(), place)
    forEach(takeArrived(), arrive)
  })

  return ({ dt }) => {
    table.dt = dt
    table.programs = followers.programs.table()
    move()
  }
}

export const followTrajectories = system('trajectories', setUp, { phase: 'move' })
