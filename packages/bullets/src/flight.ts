import { not, Rotation } from '@murmura/ecs-core'
import type { Vector2 } from '@murmura/trajectory'
import { Ballistic, FacesTravel, Spent } from './components.ts'
import type { Playfield } from './playfield.ts'

/** Makes the step that applies gravity, just before `motion` moves anything. */
export function falling(playfield: Playfield): (dt: number) => void {
  const { world, position, velocity, depth } = playfield
  const { gravity, fromHeight } = playfield.ballistics
  const flying = world.query(Ballistic, not(Spent))
  return (dt) => {
    const ids = flying.ids()
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]
      fromHeight[id] = depth[id]
      velocity.y[id] -= gravity[id] * dt
      // `motion` goes by the speed at the end of the tick. This makes up the difference, so the arc is exact.
      position.y[id] += (gravity[id] * dt * dt) / 2
    }
  }
}

/** Makes the step that turns bullets along their travel. One that stands still stays as it is. */
export function facing(playfield: Playfield): () => void {
  const { world, velocity, tables, plane } = playfield
  const turning = world.query(FacesTravel, Rotation, not(Spent))
  const { x, y, z, w } = world.store(Rotation)
  const along: Vector2 = [0.5, 0.5]
  const yaw: Vector2 = [0.5, 0.5]
  const pitch: Vector2 = [0.5, 0.5]
  return () => {
    const ids = turning.ids()
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]
      playfield.velocityOf(id, along)
      const level = Math.sqrt(along[0] * along[0] + along[1] * along[1])
      const rise = plane === 'xz' && tables.velocity.has(id) ? velocity.y[id] : 0
      if (!(level + Math.abs(rise) > 0)) continue
      yaw[0] = plane === 'xy' ? along[0] : -along[1]
      yaw[1] = plane === 'xy' ? along[1] : -along[0]
      pitch[0] = level
      pitch[1] = rise
      halve(yaw)
      halve(pitch)
      x[id] = yaw[0] * pitch[1]
      y[id] = plane === 'xy' ? 0 : yaw[1] * pitch[0]
      z[id] = plane === 'xy' ? yaw[1] : -yaw[1] * pitch[1]
      w[id] = yaw[0] * pitch[0]
    }
  }
}

/** Turns a direction into the cosine and sine of half its angle. */
function halve(direction: Vector2): void {
  const length = Math.sqrt(direction[0] * direction[0] + direction[1] * direction[1])
  const cos = length > 0 ? direction[0] / length : 1
  direction[0] = Math.sqrt(Math.max(0, 1 + cos) / 2)
  direction[1] = Math.sqrt(Math.max(0, 1 - cos) / 2) * (direction[1] < 0 ? -1 : 1)
}
