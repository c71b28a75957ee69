import { Position } from '@murmura/ecs-core'
import { ArgumentTable, type Engine } from '@murmura/ecs-core/internal'
import { Trajectory } from './trajectory.ts'

// As kernels/follow-table.ts and kernels/block.ts have them.
export const SLOT = {
  members: 4,
  arrived: 5,
  custom: 6,
  columns: 7,
  programs: 17,
  scratch: 18,
  hasPosition: 19,
  hasArrived: 32,
  hasCustom: 33,
  count: 34,
}
export const WORDS_PER_BLOCK = 4
const SCRATCH_BYTES = 9216

/** The exports of kernels/follow.kernel.ts that are not jobs. */
export interface FollowKernel {
  placeList(table: number, ids: number, count: number): number
}

/** The kernel's arguments, but for its outputs and the programs, which can move. */
export function followTable({ world, memory, tables }: Engine): ArgumentTable {
  const { path, time, timeScale, originX, originY, axisX, axisY } = world.store(Trajectory)
  const { x, y, z } = world.store(Position)
  const table = new ArgumentTable(memory, SLOT.count)
    .point(SLOT.members, tables.of(Trajectory).bits)
    .point(SLOT.hasPosition, tables.of(Position).bits)
    .point(SLOT.columns, path, time, timeScale, originX, originY, axisX, axisY, x, y, z)
  table.words[SLOT.scratch] = memory.reserve(SCRATCH_BYTES * memory.threads, 'the trajectory kernel')
  return table
}
