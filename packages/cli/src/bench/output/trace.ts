import type { Spans, Timeline } from '../recording.ts'
import type { BenchResult } from '../result.ts'
import { describeSettings } from './tables.ts'

/** The timed ticks in Chrome's trace event format, with a track for each run and version. */
export function toTrace({ runs, warmUp }: BenchResult, timelines: readonly (readonly Timeline[])[]): string {
  const microseconds = (milliseconds: number): number => Math.round(milliseconds * 1e6) / 1e3
  const tracks = timelines.flatMap((versions, run) =>
    versions.map((timeline, side) => ({
      timeline,
      origin: versions[0].ticks.starts[0],
      name: `${timeline.name}${side > 0 ? ' (vs)' : ''}: ${describeSettings(runs[run])}`,
    })),
  )
  const traceEvents = tracks.flatMap(({ timeline, origin, name: trackName }, index) => {
    const track = { pid: 1, tid: index + 1 }
    const eventsOf = (name: string, cat: string, { starts, durations }: Spans): object[] =>
      starts.map((start, at) => {
        const time = { ts: microseconds(start - origin), dur: microseconds(durations[at]) }
        return { name, cat, ph: 'X', ...track, ...time, args: cat === 'tick' ? { tick: warmUp + at } : {} }
      })
    return [
      { name: 'thread_name', cat: '__metadata', ph: 'M', ...track, ts: 0, args: { name: trackName } },
      ...eventsOf('tick', 'tick', timeline.ticks),
      ...[...timeline.systems].flatMap(([name, spans]) => eventsOf(name, 'system', spans)),
      ...eventsOf('garbage collection', 'gc', timeline.pauses),
    ]
  })
  return `${JSON.stringify({ traceEvents })}\n`
}
