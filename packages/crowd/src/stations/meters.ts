import { type Component, f64, MurmuraError, u32 } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { boxAt } from '../buildings/levels.ts'
import { atHeight, checkPoint, type Point, type Polygon, Region, samePoint } from '../geometry/polygon.ts'
import { lengthOf, segmentsMeet, sideOf } from '../geometry/segment.ts'
import { measuredHeights } from '../ground/placement.ts'
import { station } from './station.ts'

/** Options of `flowMeter`. Seen from `from` towards `to`, crossing from right to left is forward. */
export interface FlowMeterOptions {
  readonly from: Point
  readonly to: Point
  /** The height of its storey. */
  readonly y?: number
}

const FLOW_FIELDS = {
  /** Crossings each way. */
  forward: u32(),
  backward: u32(),
  /** The times of the first and the last. */
  firstTime: f64(),
  lastTime: f64(),
  /** Walkers per second: one less than the net number of crossings, over the time between the first and the last. */
  flow: f64(),
}

/** Defines a count of the walkers that cross a line. Spawn an entity with it, and read it with `world.get`. */
export function flowMeter(name: string, options: FlowMeterOptions): Component<typeof FLOW_FIELDS> {
  checkName('A flow meter', name)
  const place = `Flow meter "${name}"`
  checkOptions(place, options, ['from', 'to', 'y'])
  const [fromX, fromZ] = checkPoint(`${place}: "from"`, options.from)
  const [toX, toZ] = checkPoint(`${place}: "to"`, options.to)
  if (samePoint(options.from, options.to)) throw new MurmuraError(`${place}: "from" and "to" must be different points.`)
  const [x, z, length] = [toX - fromX, toZ - fromZ, lengthOf(toX - fromX, toZ - fromZ)]
  const strip = boxAt({ x: fromX, z: fromZ, inX: x / length, inZ: z / length }, 0, length, -0.1, 0.1)
  const region = new Region(
    place,
    options.y === undefined ? strip : atHeight(checkNumber(`${place}: "y"`, options.y), strip),
  )
  return station('meter', name, FLOW_FIELDS, ({ walkers, solver, settings, site }, meters) => {
    const { world, query, position } = walkers
    const { forward, backward, firstTime, lastTime, flow } = meters
    const { wrapSizeX, wrapSizeZ } = settings.wrap
    const acrossSeam = (step: number, size: number): number => (size > 0 ? Math.round(step / size) * size : 0)
    /** Counts a move if it crosses the line. */
    const count = (meter: number, oldX: number, oldZ: number, x: number, z: number, dt: number): void => {
      const before = sideOf(fromX, fromZ, toX, toZ, oldX, oldZ)
      const after = sideOf(fromX, fromZ, toX, toZ, x, z)
      if (before > 0 === after > 0 || !segmentsMeet(fromX, fromZ, toX, toZ, oldX, oldZ, x, z)) return
      const time = world.time + (dt * before) / (before - after)
      firstTime[meter] = forward[meter] + backward[meter] === 0 ? time : Math.min(firstTime[meter], time)
      lastTime[meter] = Math.max(lastTime[meter], time)
      ;(before > 0 ? forward : backward)[meter]++
      const seconds = lastTime[meter] - firstTime[meter]
      flow[meter] = seconds > 0 ? Math.max(0, Math.abs(forward[meter] - backward[meter]) - 1) / seconds : 0
    }
    return (meter, dt) => {
      const ids = query.ids()
      if (ids.length === 0) return
      const [minY, maxY] = measuredHeights(site, region)
      for (let index = 0; index < ids.length; index++) {
        if (position.y[ids[index]] < minY || position.y[ids[index]] > maxY) continue
        const oldX = solver.starts[index * 4]
        const oldZ = solver.starts[index * 4 + 1]
        const x = position.x[ids[index]]
        const z = position.z[ids[index]]
        const seamX = acrossSeam(x - oldX, wrapSizeX)
        const seamZ = acrossSeam(z - oldZ, wrapSizeZ)
        count(meter, oldX, oldZ, x - seamX, z - seamZ, dt)
        if (seamX !== 0 || seamZ !== 0) count(meter, oldX + seamX, oldZ + seamZ, x, z, dt)
      }
    }
  })
}

/** Options of `areaMeter`. */
export interface AreaMeterOptions {
  readonly area: Polygon
}

const AREA_FIELDS = {
  /** The walkers in the area now, how many that is per square metre, and their mean speed. */
  count: u32(),
  density: f64(),
  speed: f64(),
  /** The means over time and over walkers since the meter was added, and the highest density. */
  meanDensity: f64(),
  meanSpeed: f64(),
  peakDensity: f64(),
  /** How long it has measured, and the sum of the time that each walker has spent in the area. */
  seconds: f64(),
  walkerSeconds: f64(),
}

/** Defines a measure of the density and speed in an area. Spawn an entity with it, and read it with `world.get`. */
export function areaMeter(name: string, options: AreaMeterOptions): Component<typeof AREA_FIELDS> {
  checkName('An area meter', name)
  checkOptions(`Area meter "${name}"`, options, ['area'])
  const region = new Region(`Area meter "${name}": "area"`, options.area)
  return station('meter', name, AREA_FIELDS, ({ walkers: { query, position, velocity }, site }, meters) => {
    const { count, density, speed, meanDensity, meanSpeed, peakDensity, seconds, walkerSeconds } = meters
    return (meter, dt) => {
      const inside = region.select(query.ids(), position, query.count > 0 ? measuredHeights(site, region) : [0, 0])
      let speeds = 0
      for (const e of inside) speeds += lengthOf(velocity.x[e], velocity.z[e])
      count[meter] = inside.length
      density[meter] = inside.length / region.area
      speed[meter] = inside.length > 0 ? speeds / inside.length : 0
      peakDensity[meter] = Math.max(peakDensity[meter], density[meter])
      seconds[meter] += dt
      walkerSeconds[meter] += inside.length * dt
      meanDensity[meter] = walkerSeconds[meter] / seconds[meter] / region.area
      if (inside.length > 0)
        meanSpeed[meter] += ((speed[meter] - meanSpeed[meter]) * inside.length * dt) / walkerSeconds[meter]
    }
  })
}
