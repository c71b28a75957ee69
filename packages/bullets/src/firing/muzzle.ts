import launchKernel, { LaunchTable, Shot } from '../generated/launch.generated.ts'
import type { Playfield } from '../playfield.ts'

const SHOTS_AT_A_TIME = 256

/** Turns new entities into shots in flight. It gives each id the next of `shots`, and adds `grace` seconds to its lifetime. */
export type Muzzle = (ids: Uint32Array, shots: Float64Array, grace: number) => void

export function muzzleOf(playfield: Playfield): Muzzle {
  const { memory } = playfield.kit
  const { bullet, trajectory, velocity, launched } = playfield.tables
  const { x, y, depth, velocityX, velocityY } = playfield
  const kernel = memory.kernel(launchKernel)
  const table = new LaunchTable(memory).write({
    ...playfield.bullets,
    ...playfield.followers.store,
    ...{ x, y, depth, velocityX, velocityY },
    isBullet: bullet.bits,
    hasTrajectory: trajectory.bits,
    hasVelocity: velocity.bits,
    launched: launched.bits,
    directions: memory.allocate(Float64Array, SHOTS_AT_A_TIME * 2, 'shots'),
  })
  const staged = memory.allocate(Float64Array, SHOTS_AT_A_TIME * Shot.numbers, 'shots')

  return (ids, shots, grace) => {
    const address = memory.addressOf(ids)
    launched.touch()
    for (let first = 0; first < ids.length; first += SHOTS_AT_A_TIME) {
      const count = Math.min(SHOTS_AT_A_TIME, ids.length - first)
      staged.set(shots.subarray(first * Shot.numbers, (first + count) * Shot.numbers))
      kernel.launch(table.address, address + first * 4, count, staged.byteOffset, grace)
    }
    playfield.followers.placeMany(ids)
  }
}
