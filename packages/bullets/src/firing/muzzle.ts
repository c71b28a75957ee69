import launchKernel, { type Exports as LaunchKernel, LaunchTable, Shot } from '../generated/launch.generated.ts'
import type { Playfield } from '../playfield.ts'

const SHOTS_AT_A_TIME = 256

/** Turns new entities into shots in flight. */
export class Muzzle {
  private readonly playfield: Playfield
  private readonly kernel: LaunchKernel
  private readonly table: LaunchTable
  private readonly staged: Float64Array

  constructor(playfield: Playfield) {
    const { memory } = playfield.kit
    const { bullet, trajectory, velocity, launched } = playfield.tables
    const { x, y, depth, velocityX, velocityY } = playfield
    this.playfield = playfield
    this.kernel = memory.kernel(launchKernel)
    this.table = new LaunchTable(memory).write({
      ...playfield.bullets,
      ...playfield.followers.store,
      ...{ x, y, depth, velocityX, velocityY },
      isBullet: bullet.bits,
      hasTrajectory: trajectory.bits,
      hasVelocity: velocity.bits,
      launched: launched.bits,
      directions: memory.allocate(Float64Array, SHOTS_AT_A_TIME * 2, 'shots'),
    })
    this.staged = memory.allocate(Float64Array, SHOTS_AT_A_TIME * Shot.numbers, 'shots')
  }

  /** Gives each id the next of `shots`, and adds `grace` seconds to its lifetime. */
  launch(ids: Uint32Array, shots: Float64Array, grace: number): void {
    const { playfield, staged } = this
    const address = playfield.kit.memory.addressOf(ids)
    playfield.tables.launched.touch()
    for (let first = 0; first < ids.length; first += SHOTS_AT_A_TIME) {
      const count = Math.min(SHOTS_AT_A_TIME, ids.length - first)
      staged.set(shots.subarray(first * Shot.numbers, (first + count) * Shot.numbers))
      this.kernel.launch(this.table.address, address + first * 4, count, staged.byteOffset, grace)
    }
    playfield.followers.placeMany(ids)
  }
}
