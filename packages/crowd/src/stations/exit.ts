import { type Component, entity, event, f32, f64, resource, u32 } from '@murmura/ecs-core'
import { checkName, checkOptions } from '@murmura/ecs-core/base'
import { type Polygon, Region } from '../geometry/polygon.ts'
import { Destination, touchingDistance } from '../routes/destination.ts'
import { station } from './station.ts'

/** Options of `walkerExit`. */
export interface WalkerExitOptions {
  /** Walkers whose centres come into this area are despawned. Where walls keep a centre out of it, touching will do. */
  readonly area: Polygon
}

const FIELDS = {
  /** How many have left this way, and the time at which the last did. */
  count: u32(),
  lastTime: f64(),
}

/** A walker has left by an exit. It is gone, so `walker` is the id that it had. */
export const WalkerExited = event('WalkerExited', { exit: entity(), walker: u32(), x: f32(), z: f32() })

/** When a walker last left by any exit. */
export const Departures = resource('CrowdDepartures', { count: 0, lastTime: 0 })

/** Defines a way out. Spawn an entity with it to open it. */
export function walkerExit(name: string, options: WalkerExitOptions): Component<typeof FIELDS> {
  checkName('An exit', name)
  checkOptions(`Exit "${name}"`, options, ['area'])
  const region = new Region(`Exit "${name}": "area"`, options.area)
  const destination = new Destination(region)
  const { minX, minZ, maxX, maxZ } = region.bounds
  return station(
    'exit',
    name,
    FIELDS,
    (
      {
        walkers: {
          world,
          query,
          position,
          walker: { radius },
        },
        site,
      },
      { count, lastTime },
    ) => {
      const exits = world.events(WalkerExited)
      const departures = world.resource(Departures)
      const { x, z } = position
      return (exit, dt) => {
        const exitRef = world.ref(exit)
        const ids = query.ids()
        const terrain = ids.length > 0 ? site.terrain() : undefined
        for (let index = 0; index < ids.length; index++) {
          const walker = ids[index]
          const reach = touchingDistance(radius[walker])
          if (
            x[walker] < minX - reach ||
            x[walker] > maxX + reach ||
            z[walker] < minZ - reach ||
            z[walker] > maxZ + reach
          )
            continue
          if (!world.alive(walker) || !destination.holds(terrain, x[walker], z[walker], radius[walker])) continue
          exits.emit({ exit: exitRef, walker, x: x[walker], z: z[walker] })
          count[exit]++
          departures.count++
          lastTime[exit] = departures.lastTime = world.time + dt
          world.despawn(walker)
        }
      }
    },
  )
}
