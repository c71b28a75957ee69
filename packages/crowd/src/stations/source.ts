import { type Component, f64, type Part, Position, u32 } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions } from '@murmura/ecs-core/internal'
import { type Polygon, Region } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { isRoomAt, walkerPrefab } from '../scatter.ts'
import { station } from './station.ts'

/** Options of `walkerSource`. */
export interface WalkerSourceOptions {
  /** Where walkers appear. One that finds no free spot waits. */
  readonly area: Polygon
  /** What to spawn: usually a prefab with a `Walker` and a `WalkTo`. */
  readonly walker: Part
  /** Walkers per second. */
  readonly rate: number
  /** How many in all. Default: no limit. */
  readonly limit?: number
  /** Seconds before the first. Default: 0. */
  readonly delay?: number
}

const FIELDS = {
  /** Walkers per second. It can be changed. */
  rate: f64(),
  /** Seconds left before it starts. */
  delay: f64(),
  /** How many have appeared, and how many are due but have not. */
  count: u32(),
  due: f64(),
}

/** How many spots a walker tries in one tick. */
const TRIES = 12

/** Defines a way in. Spawn an entity with it to start it. A state or leaf that holds it is done at its `limit`. */
export function walkerSource(name: string, options: WalkerSourceOptions): Component<typeof FIELDS> {
  checkName('A source', name)
  const place = `Source "${name}"`
  checkOptions(place, options, ['area', 'walker', 'rate', 'limit', 'delay'])
  const region = new Region(`${place}: "area"`, options.area)
  const { parts, radius, uses } = walkerPrefab(`${place}: "walker"`, [options.walker])
  const limit = options.limit ?? Infinity
  if (limit !== Infinity) checkNumber(`${place}: "limit"`, limit, { integer: true, min: 0 })
  const fields = {
    ...FIELDS,
    rate: f64(checkNumber(`${place}: "rate"`, options.rate, { min: 0 })),
    delay: f64(checkNumber(`${place}: "delay"`, options.delay ?? 0, { min: 0 })),
  }
  const { minX, minZ, maxX, maxZ } = region.bounds
  const made: Component<typeof fields> = station(
    'source',
    name,
    fields,
    ({ walkers, site }, { rate, delay, count, due }) => {
      const { world, query, position, walker } = walkers
      const random = world.random(`source ${name}`)
      const touches = (e: number, x: number, z: number): boolean =>
        lengthOf(position.x[e] - x, position.z[e] - z) < radius + walker.radius[e]
      const isClose = (e: number): boolean => {
        const reach = radius + walker.radius[e]
        const [x, z] = [position.x[e], position.z[e]]
        return x > minX - reach && x < maxX + reach && z > minZ - reach && z < maxZ + reach
      }
      return (source, dt) => {
        const running = Math.max(0, dt - delay[source])
        delay[source] = Math.max(0, delay[source] - dt)
        due[source] = Math.min(due[source] + Math.max(0, rate[source] * running || 0), limit - count[source])
        if (due[source] < 1 - 1e-9) return
        const close = Array.from(query.ids().filter(isClose))
        for (let misses = 0; due[source] >= 1 - 1e-9 && misses < TRIES; ) {
          const [x, z] = [random.range(minX, maxX), random.range(minZ, maxZ)]
          if (region.contains(x, z) && isRoomAt(site.terrain(), x, z, radius) && !close.some((e) => touches(e, x, z))) {
            close.push(world.spawn(parts, Position({ x, z })))
            count[source]++
            due[source]--
            misses = 0
          } else misses++
        }
      }
    },
    { uses, status: (world, source) => (world.store(made).count[source] >= limit ? 'done' : 'running') },
  )
  return made
}
