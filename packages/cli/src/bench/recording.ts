import type { PerformanceEntry } from 'node:perf_hooks'
import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { measureAllocation } from './allocation.ts'
import { componentMemory } from './component-memory.ts'
import type { Workload } from './measure.ts'
import type { Cost, Measurement } from './result.ts'
import { summarize } from './statistics.ts'

/** When something happened, in milliseconds. */
export class Spans {
  readonly starts: number[] = []
  readonly durations: number[] = []

  add(start: number, end: number): void {
    this.starts.push(start)
    this.durations.push(end - start)
  }
}

/** When the timed ticks of one world, its systems and the collector ran. */
export interface Timeline {
  readonly name: string
  readonly ticks: Spans
  readonly systems: ReadonlyMap<string, Spans>
  readonly pauses: Spans
}

/** Steps one world, and notes when each tick and system ran once the warm-up is over. */
export class Recording implements Workload, Timeline {
  readonly name: string
  readonly ticks = new Spans()
  readonly systems = new Map<string, Spans>()
  readonly pauses = new Spans()
  /** The ticks again, on the clock that the collector reports by. */
  private readonly realTicks = new Spans()
  private readonly world: World
  private readonly clock: () => number
  private warmUpLeft: number
  private entityTicks = 0

  constructor(name: string, world: World, warmUp: number, clock: () => number) {
    this.name = name
    this.warmUpLeft = warmUp
    this.clock = clock
    this.world = world
    const { profiler } = kitOf(world)
    for (const { name } of profiler.report().systems) this.systems.set(name, new Spans())
    profiler.now = this.clock
    profiler.onRun = (name, start, end) => {
      if (this.warmUpLeft === 0) this.systems.get(name)?.add(start, end)
    }
  }

  /** Keeps the collector's pauses that began in this world's ticks. They must come in order. */
  claimPauses(entries: readonly PerformanceEntry[]): void {
    const { starts, durations } = this.realTicks
    let tick = 0
    for (const { startTime, duration } of entries) {
      while (starts[tick] + durations[tick] < startTime) tick++
      if (!(starts[tick] <= startTime)) continue
      const start = this.ticks.starts[tick] + startTime - starts[tick]
      this.pauses.add(start, start + duration)
    }
  }

  /** Sums up. It steps the world further. */
  finish(): Measurement {
    const { world } = this
    const hash = world.hash()
    const components = componentMemory(world)
    const entities = Math.round(this.entityTicks / this.ticks.starts.length)
    const ran = [...this.systems].filter(([, spans]) => spans.starts.length > 0)
    const allocated = measureAllocation(
      world,
      ran.map(([name]) => name),
    )
    const costOf = ({ durations }: Spans, allocatedBytes = 0): Cost => {
      const ms = summarize(durations)
      return { ms, nsPerEntity: entities > 0 ? (ms.median * 1e6) / entities : 0, allocatedBytes }
    }
    const allBytes = ran.reduce((sum, [name, spans]) => sum + (allocated.get(name) ?? 0) * spans.starts.length, 0)
    const { mean, max } = summarize(this.pauses.durations)
    const count = this.pauses.starts.length
    return {
      name: this.name,
      entities,
      hash,
      tick: costOf(this.ticks, Math.round(allBytes / this.ticks.starts.length)),
      systems: ran.map(([name, spans]) => ({ name, ...costOf(spans, allocated.get(name)) })),
      pauses: { count, totalMs: mean * count, longestMs: max },
      components,
    }
  }

  step(): void {
    const { world } = this
    const realStart = performance.now()
    const start = this.clock()
    world.step()
    const end = this.clock()
    if (this.warmUpLeft > 0) {
      this.warmUpLeft--
      return
    }
    this.ticks.add(start, end)
    this.realTicks.add(realStart, performance.now())
    this.entityTicks += world.entityCount
  }
}
