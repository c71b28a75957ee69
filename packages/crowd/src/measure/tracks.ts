import { checkNumber, checkOptions, getOrMake, ticksIn } from '@murmura/ecs-core/base'
import { Walker } from '../components.ts'
import { type Point, type Polygon, Region } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { measuredHeights } from '../ground/placement.ts'
import type { Site } from '../ground/site.ts'
import type { Walkers } from '../walkers.ts'

/** Options of `Crowd.recordTracks`. */
export interface TracksOptions {
  /** Seconds between samples, rounded up to whole ticks. Default: 0.5. */
  readonly every?: number
  /** Only those who are in this area, on its storey, are sampled. PedPy needs a file for each storey. Default: everyone. */
  readonly area?: Polygon
}

/** Where every walker has been. It is kept outside the world, and forgets what a restore undoes. */
export interface Tracks {
  /** The samples so far, with the columns `time,walker,x,y,z,speed,state`. Walkers are numbered from 1 as they appear. */
  toCsv(): string
  /** The samples so far in PedPy's text format, in the floor plan's own coordinates: its `origin` is added. */
  toPedPy(): string
  /** The same text a frame at a time, for tracks that are too long for one string. */
  pedPyFrames(): Iterable<string>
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

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000
}

/** Returns the function that numbers walkers from 1, in the order in which it meets them. */
function numbering(): (ref: number) => number {
  const numbers = new Map<number, number>()
  const next = (): number => numbers.size + 1
  return (ref) => getOrMake(numbers, ref, next)
}

/** PedPy's ground is x, y and its height is z. It takes the rate and the unit from the header. */
function* pedPyOf(samples: readonly Sample[], ticks: number, dt: number, [east, north]: Point): Iterable<string> {
  const numberOf = numbering()
  yield `# framerate: ${Number((1 / (ticks * dt)).toPrecision(12))} fps\n# id frame x/m y/m z/m\n`
  for (const { tick, refs, values } of samples) {
    const frame = (tick - samples[0].tick) / ticks
    yield Array.from(refs, (ref, index) => {
      const [x, y, z] = values.subarray(index * VALUES, index * VALUES + 3)
      return `${numberOf(ref)} ${frame} ${rounded(x + east)} ${rounded(z + north)} ${rounded(y)}\n`
    }).join('')
  }
}

function csvOf(samples: readonly Sample[]): string {
  const numberOf = numbering()
  const blocks = samples.map(({ time, refs, values }) =>
    Array.from(refs, (ref, index) => {
      const [x, y, z, speed, state] = values.subarray(index * VALUES, (index + 1) * VALUES)
      const measures = [x, y, z, speed].map(rounded)
      return `${rounded(time)},${numberOf(ref)},${measures},${Walker.fields.state.choices[state]}\n`
    }).join(''),
  )
  return `time,walker,x,y,z,speed,state\n${blocks.join('')}`
}

export function recordTracks(walkers: Walkers, site: Site, options: TracksOptions): Tracks {
  const { world, query, position, velocity, walker } = walkers
  checkOptions('recordTracks', options, ['every', 'area'])
  const ticks = Math.max(1, ticksIn(checkNumber('recordTracks: "every"', options.every ?? 0.5, { above: 0 }), world.dt))
  const region = options.area && new Region('recordTracks: "area"', options.area)
  const start = world.tick
  let samples: Sample[] = []
  const sample = (): void => {
    if ((world.tick - start) % ticks !== 0) return
    const all = query.idsInPlace()
    const ids = region && all.length > 0 ? region.select(all, position, measuredHeights(site, region)) : all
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
  const pedPyFrames = (): Iterable<string> => pedPyOf(samples, ticks, world.dt, site.origin)
  return {
    toCsv: () => csvOf(samples),
    toPedPy: () => [...pedPyFrames()].join(''),
    pedPyFrames,
    stop(): void {
      for (const stop of stops) stop()
    },
  }
}
