import type { Profile, Profiler, Timing } from '../api/profiler.ts'
import { quantile } from '../base/statistics.ts'

const WINDOW = 1024
/** In Node the global is a getter, which costs as much as reading the clock. */
const { performance } = globalThis

/** The latest durations of one thing. */
export class Samples {
  runs = 0
  /** The sum of every duration ever added. */
  total = 0
  private readonly ring = new Float64Array(WINDOW)

  add(milliseconds: number): void {
    this.ring[this.runs++ % WINDOW] = milliseconds
    this.total += milliseconds
  }

  summary(): Timing {
    const { runs } = this
    if (runs === 0) return { runs, last: 0, mean: 0, median: 0, p99: 0 }
    const sorted = this.ring.slice(0, Math.min(runs, WINDOW)).sort()
    return {
      runs,
      last: this.ring[(runs - 1) % WINDOW],
      mean: sorted.reduce((sum, each) => sum + each, 0) / sorted.length,
      median: quantile(sorted, 0.5),
      p99: quantile(sorted, 0.99),
    }
  }
}

/** The profiler, with the hooks that the schedule and measuring tools use. */
export class TickProfiler implements Profiler {
  /** Milliseconds. Tools may replace it. */
  now: () => number = () => performance.now()
  /** Told of every run of a system. */
  onRun: ((system: string, start: number, end: number) => void) | undefined = undefined
  readonly ticks = new Samples()
  private systems: { name: string; phase: string; samples: Samples }[] = []

  /** Makes these the systems, and returns their samples. One that was there before keeps its own. */
  watch(systems: readonly { name: string; phase: string }[]): Samples[] {
    const earlier = new Map(this.systems.map(({ name, samples }) => [name, samples]))
    this.systems = systems.map((each) => ({ ...each, samples: earlier.get(each.name) ?? new Samples() }))
    return this.systems.map(({ samples }) => samples)
  }

  names(): string[] {
    return this.systems.map(({ name }) => name)
  }

  /** The milliseconds that each system has taken in all, in running order. */
  totals(): number[] {
    return this.systems.map(({ samples }) => samples.total)
  }

  report(): Profile {
    const systems = this.systems.map(({ name, phase, samples }) => ({ name, phase, ...samples.summary() }))
    return { tick: this.ticks.summary(), systems }
  }

  reset(): void {
    this.ticks.runs = 0
    for (const { samples } of this.systems) samples.runs = 0
  }
}
