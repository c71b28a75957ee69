import { LocalPosition, Position, type World } from '@murmura/ecs-core'
import { transformsOf } from '@murmura/ecs-core/kit'
import { followersOf } from './followers.ts'
import { Trajectory } from './trajectory.ts'

type Columns = Readonly<Record<'x' | 'y' | 'z', Float32Array>>

/** Makes the function that runs `move` with each following child's `Position` standing for its `LocalPosition`. */
export function inParentSpace(world: World, move: () => void): () => void {
  const transforms = transformsOf(world)
  const followers = followersOf(world)
  const children = world.query(Trajectory, LocalPosition)
  const position = world.store(Position)
  const local = world.store(LocalPosition)

  function copy(ids: Uint32Array, from: Columns, to: Columns): void {
    for (const id of ids) {
      if (!followers.isChild(id)) continue
      to.x[id] = from.x[id]
      to.y[id] = from.y[id]
      to.z[id] = from.z[id]
    }
  }

  return () => {
    const ids = children.ids()
    copy(ids, local, position)
    move()
    copy(ids, position, local)
    if (ids.length > 0) transforms.placeAll()
  }
}
