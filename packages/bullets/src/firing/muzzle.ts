import { ArgumentTable } from '@murmura/ecs-core/internal'
import type { Field } from '../field.ts'
import launchKernel from '../generated/launch.generated.ts'

/** Where each number of a shot is in a queue. kernels/launch.kernel.ts reads all but the last. */
export const SHOT = { x: 0, y: 1, depth: 2, heading: 3, speed: 4, age: 5, team: 6, owner: 7, target: 8, numbers: 9 }

const SLOTS = 21
const SHOTS_AT_A_TIME = 256

interface LaunchKernel {
  launch(table: number, ids: number, count: number, shots: number, grace: number): void
}

/** Turns new entities into shots in flight. */
export class Muzzle {
  private readonly field: Field
  private readonly kernel: LaunchKernel
  private readonly table: ArgumentTable
  private readonly staged: Float64Array

  constructor(field: Field) {
    const { memory } = field.engine
    const { bullet, trajectory, velocity, launched } = field.tables
    const { fromX, fromY, owner, team, lifetime } = field.bullets
    const { axisX, axisY, originX, originY, time, timeScale } = field.followers.store
    const bitsets = [bullet, trajectory, velocity, launched].map((table) => table.bits)
    const motion = [field.x, field.y, field.depth, field.velocityX, field.velocityY]
    const placement = [axisX, axisY, originX, originY, time, timeScale]
    this.field = field
    this.kernel = memory.kernel<LaunchKernel>(launchKernel)
    this.table = new ArgumentTable(memory, SLOTS)
    const directions = memory.allocate(Float64Array, SHOTS_AT_A_TIME * 2, 'shots')
    this.table.point(0, ...bitsets, ...motion, fromX, fromY, owner, team, lifetime, ...placement, directions)
    this.staged = memory.allocate(Float64Array, SHOTS_AT_A_TIME * SHOT.numbers, 'shots')
  }

  /** Gives each id the next of `shots`, and adds `grace` seconds to its lifetime. */
  launch(ids: Uint32Array, shots: Float64Array, grace: number): void {
    const { field, staged } = this
    const address = field.engine.memory.addressOf(ids)
    field.tables.launched.touch()
    for (let first = 0; first < ids.length; first += SHOTS_AT_A_TIME) {
      const count = Math.min(SHOTS_AT_A_TIME, ids.length - first)
      staged.set(shots.subarray(first * SHOT.numbers, (first + count) * SHOT.numbers))
      this.kernel.launch(this.table.address, address + first * 4, count, staged.byteOffset, grace)
    }
    field.followers.placeMany(ids)
  }
}
