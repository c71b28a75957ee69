import { checkNumber, checkOptions, ticksIn } from '@murmura/ecs-core/internal'
import { Walker } from '../components.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Walkers } from '../walkers.ts'

/** Options of `Crowd.recordTracks`. */
export interface TracksOptions {
  /** Seconds between samples. Default: 0.5. */
  readonly every?: number
}

/** Where every walker has been. It is kept outside the world, and forgets what a restore undoes. */
export interface Tracks {
  /** The samples so far, with the columns `time,walker,x,y,z,speed,state`. Walkers are numbered from 1 as they appear. */
  toCsv(): string
  /** Stops recording. */
  stop(): void
}

interface Sample {
  readonly tick: number
  readonly time: number
  readonly refs: Float64Array
  /** x, y, z, speed and state of each walker. */
  readonly values: Float32Array
}

const VALUES = 5

function csvOf(samples: readonly Sample[]): string {
  const numbers = new Map<number, number>()
  const rounded = (value: number): number => Math.round(value * 1000) / 1000
  const blocks = samples.map(({ time, refs, values }) =>
    Array.from(refs, (ref, index) => {
      if (!numbers.has(ref)) numbers.set(ref, numbers.size + 1)
      const [x, y, z, speed, state] = values.subarray(index * VALUES, (index + 1) * VALUES)
      const measures = [x, y, z, speed].map(rounded)
      return `${rounded(time)},${numbers.get(ref)},${measures},${Walker.fields.state.choices[state]}\n`
    }).join(''),
  )
  return `time,walker,x,y,z,speed,state\n${blocks.join('')}`
}

export function recordTracks({ world, query, position, velocity, walker }: Walkers, options: TracksOptions): Tracks {
  checkOptions('recordTracks', options, ['every'])
  const ticks = Math.max(1, ticksIn(checkNumber('recordTracks: "every"', options.every ?? 0.5, { above: 0 }), world.dt))
  const start = world.tick
  let samples: Sample[] = []
  const sample = (): void => {
    if ((world.tick - start) % ticks !== 0) return
    const ids = query.idsInPlace()
    const values = new Float32Array(ids.length * VALUES)
    for (const [index, e] of ids.entries()) {
      const speed = lengthOf(velocity.x[e], velocity.z[e])
      values.set([position.x[e], position.y[e], position.z[e], speed, walker.state[e]], index * VALUES)
    }
    samples.push({ tick: world.tick, time: world.time, refs: Float64Array.from(ids, (e) => world.ref(e)), values })
  }
  sample()
  const stops = [
    world.onTick(sample),
    world.onRestore(() => {
      samples = samples.filter(({ tick }) => tick <= world.tick)
    }),
  ]
  return {
    toCsv: () => csvOf(samples),
    stop(): void {
      for (const stop of stops) stop()
    },
  }
}
