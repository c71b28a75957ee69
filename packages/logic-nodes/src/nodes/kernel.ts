import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import lanesKernel, { type Exports } from '../generated/lanes.generated.ts'

/**
 * A function of kernels/lanes.kernel.ts with its first four arguments fixed. It covers the first lane to the last, and
 * all those in between.
 */
export function overLanes(
  world: World,
  name: keyof Exports,
  ...operands: readonly (number | ArrayBufferView)[]
): (lanes: Uint16Array, count: number) => boolean {
  const run = kitOf(world).memory.kernel(lanesKernel)[name]
  const [first, second, third, fourth] = operands.map((each) => (typeof each === 'number' ? each : each.byteOffset))
  return (lanes, count) => run(first, second, third, fourth, lanes[0], lanes[count - 1] + 1) === 1
}
