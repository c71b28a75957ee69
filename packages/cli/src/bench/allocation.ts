import { GCProfiler, getHeapStatistics } from 'node:v8'
import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { median } from './statistics.ts'

const SAMPLES = 9
/** Systems that run on every Nth tick may need more ticks than that. */
const MAX_TICKS = 120

/** Counts the bytes allocated between `start` and `stop`, also those that were collected meanwhile. */
class AllocationMeter {
  private readonly collections = new GCProfiler()
  private heap = 0
  private external = 0

  start(): void {
    this.collections.start()
    const { used_heap_size, external_memory } = getHeapStatistics()
    this.heap = used_heap_size
    this.external = external_memory
  }

  stop(): number {
    const { used_heap_size, external_memory } = getHeapStatistics()
    let bytes = used_heap_size - this.heap + Math.max(0, external_memory - this.external)
    for (const { beforeGC, afterGC } of this.collections.stop().statistics) {
      bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize
    }
    return bytes
  }
}

/** The bytes that each named system allocates in a typical run. Asking is slow, so this takes extra, untimed ticks. */
export function measureAllocation(world: World, names: readonly string[]): Map<string, number> {
  const { profiler } = kitOf(world)
  const meter = new AllocationMeter()
  const ownBytes = median(
    Array.from({ length: SAMPLES }, () => {
      meter.start()
      return meter.stop()
    }),
  )
  const samples = new Map(names.map((name): [string, number[]] => [name, []]))
  // With a clock that makes no numbers, the schedule adds no garbage of its own.
  profiler.now = () => 0
  profiler.onRun = (name) => {
    const bytes = meter.stop()
    samples.get(name)?.push(Math.max(0, bytes - ownBytes))
    meter.start()
  }
  const isEnough = (): boolean => [...samples.values()].every((each) => each.length > 0)
  for (let tick = 0; tick < SAMPLES || (tick < MAX_TICKS && !isEnough()); tick++) {
    meter.start()
    try {
      world.step()
    } finally {
      meter.stop()
    }
  }
  return new Map([...samples].map(([name, each]) => [name, median(each)]))
}
