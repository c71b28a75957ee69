import {
  type Component,
  type Entity,
  type EntityRef,
  type Events,
  entity,
  event,
  f32,
  f64,
  resource,
  type Store,
  string,
  u32,
  type World,
} from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import type { Route } from '../components.ts'
import { State, Status } from '../generated/walk.generated.ts'
import { distanceToOutline, type Polygon, Region } from '../geometry/polygon.ts'
import { placementOf } from '../ground/placement.ts'
import { Destination, touchingDistance } from '../routes/destination.ts'
import type { Walkers } from '../walkers.ts'
import { station } from './station.ts'

/** Options of `walkerExit`. */
export interface WalkerExitOptions {
  /** Walkers whose centres come into this area are despawned. Where walls keep a centre out of it, touching will do. */
  readonly area: Polygon
  /** The most that leave in a second. The rest wait in it. Default: no limit. */
  readonly throughput?: number
}

/** How far one who waits at an exit may be pushed from it. */
const JOSTLED = 2

const FIELDS = {
  /** How many have left this way, and the time at which the last did. */
  count: u32(),
  lastTime: f64(),
}

/** A walker has left by an exit. It is gone, so `walker` is the id that it had. */
export const WalkerExited = event('WalkerExited', {
  /** None for the exit of a journey. */
  exit: entity(),
  /** The name of the exit, or of the journey's stage. */
  name: string(),
  walker: u32(),
  x: f32(),
  y: f32(),
  z: f32(),
})

/** When a walker last left by any exit. */
export const Departures = resource('CrowdDepartures', { count: 0, lastTime: 0 })

/** Says whether one more may pass a gate on this tick, and if so takes up the time that they need. */
export function takeTurn(gate: { freeAt: number }, throughput: number, { time, dt }: World): boolean {
  if (throughput === Infinity) return true
  if (gate.freeAt >= time + dt) return false
  gate.freeAt = Math.max(gate.freeAt, time) + 1 / throughput
  return true
}

/** Takes walkers out of the world, and tells of it. */
export class Outflow {
  private readonly walkers: Walkers
  private readonly exits: Events<typeof WalkerExited.fields>
  private readonly departures: typeof Departures.initial

  constructor(walkers: Walkers) {
    this.walkers = walkers
    this.exits = walkers.world.events(WalkerExited)
    this.departures = walkers.world.resource(Departures)
  }

  leave(walker: Entity, exit: EntityRef | 0, name: string, time: number): void {
    const { x, y, z } = this.walkers.position
    this.exits.emit({ exit: exit || undefined, name, walker, x: x[walker], y: y[walker], z: z[walker] })
    this.departures.count++
    this.departures.lastTime = time
    try {
      this.walkers.world.despawn(walker)
    } catch (error) {
      this.walkers.kit.fail(error)
    }
  }
}

/** Defines a way out. Spawn an entity with it to open it. */
export function walkerExit(name: string, options: WalkerExitOptions): Component<typeof FIELDS> {
  checkName('An exit', name)
  const place = `Exit "${name}"`
  checkOptions(place, options, ['area', 'throughput'])
  const region = new Region(`${place}: "area"`, options.area)
  const throughput =
    options.throughput === undefined
      ? Infinity
      : checkNumber(`${place}: "throughput"`, options.throughput, { above: 0 })
  const destination = new Destination(region)
  const { minX, minZ, maxX, maxZ } = region.bounds
  const fields = throughput === Infinity ? FIELDS : { ...FIELDS, freeAt: f64() }
  return station('exit', name, fields, ({ walkers, site, fields: flowFields }, columns) => {
    const { world, query } = walkers
    const { entities } = walkers.kit
    const { x, y, z } = walkers.position
    if (site.building !== undefined) placementOf(site, region)
    const { radius } = walkers.walker
    const { count, lastTime, freeAt } = columns as Store<typeof FIELDS> & { freeAt?: Float64Array }
    const outflow = new Outflow(walkers)
    const gate = { freeAt: 0 }
    /** Those who wait their turn are jostled, and one who is pushed out of the goal must make for it again. */
    const recall = (e: Entity): void => {
      const hasStrayed =
        walkers.walker.state[e] === State.arrived && distanceToOutline(region.polygon, x[e], z[e]) < JOSTLED
      const route = walkers.kit.definitions[walkers.course.route[e]] as Route | undefined
      if (hasStrayed && route?.type === 'flowField' && !flowFields.hasArrived(e))
        walkers.order.status[e] = Status.running
    }
    return (exit, dt) => {
      if (freeAt !== undefined) for (const e of query.ids()) recall(e)
      const exitRef = world.ref(exit)
      const ids = query.ids()
      const { lastGeneration } = entities
      if (ids.length === 0) return
      const { terrain, minY, maxY } = placementOf(site, region)
      gate.freeAt = freeAt?.[exit] ?? 0
      for (let index = 0; index < ids.length; index++) {
        const walker = ids[index]
        if (y[walker] < minY || y[walker] > maxY) continue
        const reach = touchingDistance(radius[walker])
        if (
          x[walker] < minX - reach ||
          x[walker] > maxX + reach ||
          z[walker] < minZ - reach ||
          z[walker] > maxZ + reach
        )
          continue
        if (!query.filter.test(walker) || entities.bornSince(walker, lastGeneration)) continue
        if (!destination.holds(terrain, x[walker], z[walker], radius[walker])) continue
        if (!takeTurn(gate, throughput, world)) return
        if (freeAt !== undefined) freeAt[exit] = gate.freeAt
        count[exit]++
        lastTime[exit] = world.time + dt
        outflow.leave(walker, exitRef, name, world.time + dt)
        if (world.resolve(exitRef) === undefined) return
      }
    }
  })
}
