import { array, type Entity, entity, f32, Position, type Ray, type RayHit, type Vector } from '@murmura/ecs-core'
import { newVector, option, pointOf, readOptions } from '@murmura/ecs-core/base'
import { Physics } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { PULSES, type PulseOptions, type Sensor, type SensorHooks, type SensorSite } from '../brick.ts'
import { builtInSensor, signedAxis } from '../built-in.ts'
import { posesOf } from '../operations/poses.ts'
import { RAY_OPTIONS, type RayOptions, RayProbe } from '../operations/rays.ts'
import type { SignedAxis } from '../operations/vectors.ts'
import { drawIn } from './drawing.ts'

/** What a Ray or Mouse Over sensor hit, with the ray that it cast. */
export type Sighting = (RayHit & Pick<Ray, 'origin' | 'direction'>) | undefined

const FIELDS = { hit: entity(), distance: f32(), vectors: array(f32(), 9) }
const LEAST_RANGE = 0.01
type Site = SensorSite<typeof FIELDS>

function put(column: Float32Array, at: number, { x, y, z }: Vector): void {
  column[at] = x
  column[at + 1] = y
  column[at + 2] = z
}

function keep({ world, store }: Site, owner: Entity, { origin, direction }: Ray, hit: RayHit | undefined): boolean {
  store.hit[owner] = hit === undefined ? 0 : world.ref(hit.entity)
  if (hit === undefined) return false
  store.distance[owner] = hit.distance
  put(store.vectors, owner * 9, origin)
  put(store.vectors, owner * 9 + 3, direction)
  put(store.vectors, owner * 9 + 6, hit.normal)
  return true
}

function recall({ world, store }: Site, owner: Entity): Sighting {
  const found = world.resolve(store.hit[owner])
  if (found === undefined) return undefined
  const [origin, direction, normal] = [0, 3, 6].map((start) => pointOf(store.vectors, owner * 9 + start))
  const distance = store.distance[owner]
  const point = {
    x: origin.x + direction.x * distance,
    y: origin.y + direction.y * distance,
    z: origin.z + direction.z * distance,
  }
  return { entity: found, distance, point, normal, origin, direction }
}

/** Options of `sensor.ray`. */
export interface RaySensorOptions extends PulseOptions, RayOptions {
  /** Default: `-z`. */
  readonly axis?: SignedAxis
  /** Default, and the least: 0.01. */
  readonly range?: number
}

/** True while a ray along one of the owner's axes hits an accepted collider. */
export function ray(options: RaySensorOptions = {}): Sensor<Sighting> {
  const table = { ...PULSES, ...RAY_OPTIONS, axis: signedAxis('-z'), range: option.number(0) }
  const { axis, range: given } = readOptions('sensor.ray', options, table)
  const range = Math.max(LEAST_RANGE, given)

  function setup(site: Site): SensorHooks<Sighting> {
    site.world.use(Physics)
    const poses = posesOf(site.world)
    const probe = new RayProbe(site.world, options)
    const ahead = newVector()
    drawIn('ray sensors', site, (sketch, owner) => {
      const from = poses.position.read(newVector(), owner)
      sketch.line(
        from,
        vec3.scaleAndAdd([], from, poses.toWorld(ahead, owner, axis), recall(site, owner)?.distance ?? range),
      )
    })
    return {
      sample: (owner) => keep(site, owner, probe.ray, probe.castFrom(owner, poses.toWorld(ahead, owner, axis), range)),
      read: (owner) => recall(site, owner),
    }
  }
  return builtInSensor(options, { type: 'Ray', fields: FIELDS, requires: [Position], setup })
}

/** Options of `sensor.mouseOver`. */
export interface MouseOverOptions extends PulseOptions, RayOptions {
  /** Any accepted entity counts, and not only the owner. */
  readonly any?: boolean
  /** Makes a change of the entity that is hit an event too. */
  readonly pulse?: boolean
}

/** True while the ray from the active camera through the pointer hits the owner. */
export function mouseOver(options: MouseOverOptions = {}): Sensor<Sighting> {
  const table = { ...PULSES, ...RAY_OPTIONS, any: option.flag(), pulse: option.flag() }
  const { any, pulse } = readOptions('sensor.mouseOver', options, table)

  function setup(site: Site): SensorHooks<Sighting> {
    const { world, store } = site
    world.use(Physics)
    const probe = new RayProbe(world, options)
    let hit: RayHit | undefined
    return {
      begin() {
        hit = probe.castFromScreen(world.input.pointer.x, world.input.pointer.y)
      },
      sample(owner) {
        const before = store.hit[owner]
        const isOver = keep(site, owner, probe.ray, any || hit?.entity === owner ? hit : undefined)
        if (pulse && isOver && store.hit[owner] !== before) site.report(owner)
        return isOver
      },
      read: (owner) => recall(site, owner),
    }
  }
  return builtInSensor(options, { type: any ? 'Mouse Over Any' : 'Mouse Over', fields: FIELDS, setup })
}
