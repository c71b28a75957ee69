import { type Component, type Entity, f64, type Part, Position, u32 } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { type Polygon, Region } from '../geometry/polygon.ts'
import { grainOf, Rows } from '../geometry/rows.ts'
import { Bodies, type Body } from '../placing/bodies.ts'
import { newcomerOf } from '../placing/newcomer.ts'
import { Packing } from '../placing/packing.ts'
import { Room } from '../placing/room.ts'
import { type Debt, station } from './station.ts'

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

/** In one tick, a walker tries this many spots on the floor, and draws at most this many points to find them. */
const TRIES = 12
const DRAWS = 400
/** Allows for rounding in the sum of the rate. */
const ONE = 1 - 1e-9

/** Defines a way in. Spawn an entity with it to start it. A state or leaf that holds it is done at its `limit`. */
export function walkerSource(name: string, options: WalkerSourceOptions): Component<typeof FIELDS> {
  checkName('A source', name)
  const place = `Source "${name}"`
  checkOptions(place, options, ['area', 'walker', 'rate', 'limit', 'delay'])
  const region = new Region(`${place}: "area"`, options.area)
  const newcomer = newcomerOf(`${place}: "walker"`, [options.walker])
  const { parts, radius, uses } = newcomer
  const limit = options.limit ?? Infinity
  if (limit !== Infinity) checkNumber(`${place}: "limit"`, limit, { integer: true, min: 0 })
  const fields = {
    ...FIELDS,
    rate: f64(checkNumber(`${place}: "rate"`, options.rate, { min: 0 })),
    delay: f64(checkNumber(`${place}: "delay"`, options.delay ?? 0, { min: 0 })),
  }
  const rows = new Rows(region.polygon, grainOf(region.polygon))
  const { minX, minZ, maxX, maxZ } = rows.bounds
  const made: Component<typeof fields> = station(
    'source',
    name,
    fields,
    (walking, { rate, delay, count, due }) => {
      const { world } = walking.walkers
      const random = world.random(`source ${name}`)
      const freeSpot = (room: Room, occupants: Bodies): Body | undefined => {
        for (let draws = 0, tries = 0; draws < DRAWS && tries < TRIES; draws++) {
          const [along, across] = [random.range(minX, maxX), random.range(minZ, maxZ)]
          const body = room.bodyAt(rows.x(along, across), rows.z(along, across))
          if (!region.contains(body.x, body.z) || room.misfit(body.x, body.z) > 0) continue
          if (occupants.inTheWay(body.x, body.y, body.z) === undefined) return body
          tries++
        }
        return undefined
      }
      const step = (source: Entity, dt: number): void => {
        const running = Math.max(0, dt - delay[source])
        delay[source] = Math.max(0, delay[source] - dt)
        due[source] = Math.min(due[source] + Math.max(0, rate[source] * running || 0), limit - count[source])
        if (due[source] < ONE) return
        const room = new Room(walking, region, newcomer)
        const occupants = room.occupants()
        const ref = world.ref(source)
        while (world.resolve(ref) !== undefined && due[source] >= ONE) {
          const body = freeSpot(room, occupants)
          if (body === undefined) return
          const { entities } = walking.walkers.kit
          const { lastGeneration } = entities
          try {
            world.spawn(parts, Position({ x: body.x, y: room.y, z: body.z }))
          } finally {
            // A walker whose listener throws has appeared all the same.
            if (entities.lastGeneration !== lastGeneration && world.resolve(ref) !== undefined) {
              count[source]++
              due[source]--
            }
          }
          occupants.add(body.x, body.y, body.z, radius)
        }
      }
      const hasFloor = (): boolean =>
        new Packing(new Room(walking, region, newcomer), new Bodies(radius)).fillRows(1).placed.length > 0
      const debt = (source: Entity): Debt | undefined => {
        const isEndless = limit === Infinity
        const isComing = rate[source] > 0 && delay[source] < Infinity
        const cause = due[source] >= ONE ? 'no room' : isComing ? 'to come' : 'no rate'
        if (count[source] >= limit || (isEndless && cause === 'no rate' && delay[source] === 0)) return undefined
        const owed = isEndless ? Math.floor(due[source] / ONE) : limit - count[source]
        return { name, region, cause, count: owed, isEndless, hasFloor }
      }
      return { step, debt }
    },
    { uses, status: (world, source) => (world.store(made).count[source] >= limit ? 'done' : 'running') },
  )
  return made
}
