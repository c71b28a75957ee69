import type { Memory } from '@murmura/ecs-core/internal'
import source from '../generated/instances.generated.ts'

/** The exports of kernels/instances.kernel.ts. */
export interface InstancesKernel {
  dropNewborn(bits: number, words: number, generations: number, mark: number, births: number): void
  copyRows(bits: number, words: number, from: number, to: number): void
  classify(words: number, table: number): number
  gather(slot: number, first: number, last: number, table: number, out: number): void
}

/** The kernel on a world's memory. */
export function instancesKernel(memory: Memory): InstancesKernel {
  return memory.kernel<InstancesKernel>(source)
}
