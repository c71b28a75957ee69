import { type Entity, Lifetime, type Step, system, type World } from '@murmura/ecs-core'
import { engineOf, IdList } from '@murmura/ecs-core/internal'
import followKernel from '../generated/follow.generated.ts'
import type { Vector2 } from '../paths/matrix.ts'
import { END_TOLERANCE } from '../player/run.ts'
import { inParentSpace } from './children.ts'
import { SLOT, WORDS_PER_BLOCK } from './follow-table.ts'
import { followersOf } from './followers.ts'
import { doneTime, TrajectoryEnded } from './trajectory.ts'

const BLOCKS_WORTH_A_THREAD = 128
/** An end this close to the start closes the loop. */
const CLOSED = 1e-9

/** Has an entity despawned at the end of this tick, so that its last movement still counts for hits. */
export function despawnAfterTick(world: World, entity: Entity): void {
  world.add(entity, Lifetime)
  world.store(Lifetime).seconds[entity] = 0
}

/** Makes the function that deals with a follower at the end of its path. */
function arrivals(world: World): (follower: Entity) => void {
  const followers = followersOf(world)
  const { path, time, originX, originY } = followers.store
  const engine = engineOf(world)
  const ended = engine.channel(TrajectoryEnded)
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
    if (!engine.entities.isAlive(follower)) return
    const definition = followers.definitionOf(follower)
    const end = doneTime(definition?.path)
    const row = ended.extend(1)
    ended.columns.entity[row] = engine.entities.ref(follower)
    ended.columns.path[row] = path[follower]
    if (definition?.atEnd === 'repeat') startOver(follower, end)
    else time[follower] = Math.max(time[follower], end)
    if (definition?.atEnd === 'despawn') despawnAfterTick(world, follower)
  }
}

function setUp(world: World): Step {
  const { memory, frame } = engineOf(world)
  const followers = followersOf(world)
  const arrived = frame.bitset('the ends of trajectories')
  const custom = frame.bitset('custom trajectories')
  const list = new IdList(frame)
  const table = followers.table.point(SLOT.arrived, arrived, custom)
  const follow = memory.job(followKernel, 'follow', BLOCKS_WORTH_A_THREAD)
  const arrive = arrivals(world)
  const move = inParentSpace(world, () => {
    follow(0, frame.words / WORDS_PER_BLOCK, table.address)
    for (const follower of list.listIds(custom)) followers.place(follower)
    for (const follower of list.listIds(arrived)) arrive(follower)
  })

  return ({ dt }) => {
    table.doubles[0] = dt
    table.words[SLOT.programs] = followers.programs.table().byteOffset
    move()
  }
}

export const followTrajectories = system('trajectories', setUp, { phase: 'move' })
