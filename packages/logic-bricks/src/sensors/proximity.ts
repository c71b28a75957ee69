import {
  type AnyComponent,
  type Entity,
  entity,
  grid,
  list,
  math,
  not,
  Position,
  tag,
  type World,
} from '@murmura/ecs-core'
import { newPoint, newQuaternion, newVector, option, readOptions, toPoint } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { ball, Collider, cone, Physics, type Quaternion, type Shape } from '@murmura/physics'
import { Touching } from '@murmura/physics/internal'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'
import { PULSES, type PulseOptions, type Sensor, type SensorHooks, type SensorSite } from '../brick.ts'
import { builtInSensor, notBelow, signedAxis } from '../built-in.ts'
import { posesOf } from '../operations/poses.ts'
import { readFilter } from '../operations/rays.ts'
import { AXES, type SignedAxis } from '../operations/vectors.ts'
import { drawIn } from './drawing.ts'

/** Marks what Near and Radar sensors find when they have no `having`. */
export const Actor = tag('Actor')

interface Filtered extends PulseOptions {
  /** Only entities with this property, tag or other component. */
  readonly having?: AnyComponent
}

const FILTERED = { ...PULSES, having: (place: string, given?: AnyComponent) => readFilter(place, given ?? Actor) }
const FIELDS = { hits: list(entity()) }
const NOBODY: readonly Entity[] = []
type Site = SensorSite<typeof FIELDS>

function hitsOf({ world, store }: Site): (owner: Entity) => Entity[] {
  return (owner) => Array.from(store.hits.view(owner)).flatMap((ref) => world.resolve(ref) ?? [])
}

/** Keeps what is found. Points are those within `reach` of the owner that pass `accepts`. */
type Search = (
  owner: Entity,
  shape: Shape,
  centre: ReadonlyVec3,
  rotation: Quaternion | undefined,
  reach: number,
  accepts?: (owner: Entity, other: Entity) => boolean,
) => boolean

/** Finds the entities in a volume: by their colliders if they have one, and otherwise by their positions. */
function searcher({ world, store }: Site, having: AnyComponent[], cellSize: number): Search {
  const hasPhysics = kitOf(world).hasPlugin('physics')
  const unsolid = world.query(Position, ...having, ...(hasPhysics ? [not(Collider)] : []))
  const nearby = grid(world, unsolid, { cellSize })
  const colliders = hasPhysics ? world.query(Collider, ...having) : undefined
  const filter = { having, triggers: true, ignore: 0, rotation: undefined as Quaternion | undefined }
  const at = newPoint()

  return (owner, shape, centre, rotation, reach, accepts) => {
    filter.ignore = owner
    filter.rotation = rotation
    const solids = colliders?.count ? world.use(Physics).overlap(shape, toPoint(at, centre), filter) : NOBODY
    store.hits.resize(owner, 0)
    for (let index = 0; index < solids.length; index++) store.hits.push(owner, world.ref(solids[index]))
    const points = unsolid.count > 0 ? nearby.within(owner, reach) : NOBODY
    for (let index = 0; index < points.length; index++) {
      const other = points[index]
      if (world.alive(other) && (accepts?.(owner, other) ?? true)) store.hits.push(owner, world.ref(other))
    }
    return store.hits.length(owner) > 0
  }
}

/** Options of `sensor.near`. */
export interface NearOptions extends Filtered {
  /** Default: 1. */
  readonly distance?: number
  /** The radius while it is true. Default: twice `distance`. */
  readonly resetDistance?: number
}

/** True while another entity is in a sphere round the owner. Walls do not block it. It reads as those found. */
export function near(options: NearOptions = {}): Sensor<Entity[]> {
  const { having, distance, resetDistance } = readOptions('sensor.near', options, {
    ...FILTERED,
    distance: option.number(1, { above: 0 }),
    resetDistance: notBelow('distance', (distance) => 2 * distance),
  })
  const radii = [distance, resetDistance]
  const shapes = radii.map((radius) => ball(radius))

  function setup(site: Site): SensorHooks<Entity[]> {
    const { position } = posesOf(site.world)
    const search = searcher(site, having, distance)
    const centre = newVector()
    drawIn('near and radar', site, (sketch, owner) => {
      for (const axis of ['+x', '+y', '+z'] as const)
        sketch.circle(position.read(centre, owner), AXES[axis], radii[+site.wasTrue(owner)])
    })
    return {
      sample: (owner) =>
        search(
          owner,
          shapes[+site.wasTrue(owner)],
          position.read(centre, owner),
          undefined,
          radii[+site.wasTrue(owner)],
        ),
      read: hitsOf(site),
    }
  }
  return builtInSensor(options, { type: 'Near', fields: FIELDS, requires: [Position], levelIsEvent: false, setup })
}

/** Options of `sensor.radar`. */
export interface RadarOptions extends Filtered {
  /** Default: `+x`. */
  readonly axis?: SignedAxis
  /** The cone's full opening, in radians. */
  readonly angle: number
  /** The cone's height. */
  readonly distance: number
}

/** True while another entity is in a cone with its apex at the owner. It reads as those found. */
export function radar(options: RadarOptions): Sensor<Entity[]> {
  const { having, axis, angle, distance } = readOptions('sensor.radar', options, {
    ...FILTERED,
    axis: signedAxis('+x'),
    distance: option.number(undefined, { above: 0 }),
    angle: option.number(undefined, { above: 0, max: 3.14 }),
  })
  const spread = math.tan(angle / 2)
  const shape = cone(distance * spread, distance)

  function setup(site: Site): SensorHooks<Entity[]> {
    const poses = posesOf(site.world)
    const search = searcher(site, having, distance)
    const [ahead, place, turn] = [newVector(), newVector(), newQuaternion()]
    const rotation = { x: 0, y: 0, z: 0, w: 1 }
    const along = (owner: Entity, metres: number): ReadonlyVec3 =>
      vec3.scaleAndAdd(place, poses.position.read(place, owner), poses.toWorld(ahead, owner, axis), metres)
    function isInside(owner: Entity, other: Entity): boolean {
      const depth = vec3.dot(poses.offset(place, owner, other), ahead)
      return depth >= 0 && depth <= distance && vec3.dot(place, place) <= depth * depth * (1 + spread * spread)
    }
    drawIn('near and radar', site, (sketch, owner) =>
      sketch.circle(along(owner, distance), ahead, distance * spread, poses.position.read(newVector(), owner)),
    )
    return {
      sample(owner) {
        const centre = along(owner, distance / 2)
        toPoint(rotation, math.quatBetween(turn, AXES['-y'], ahead))
        rotation.w = turn[3]
        return search(owner, shape, centre, rotation, distance * Math.sqrt(1 + spread * spread), isInside)
      },
      read: hitsOf(site),
    }
  }
  return builtInSensor(options, { type: 'Radar', fields: FIELDS, requires: [Position], levelIsEvent: false, setup })
}

/** Options of `sensor.collision`. */
export interface CollisionOptions extends Filtered {
  /** Makes a change in who touches an event too. */
  readonly pulse?: boolean
}

/** True if the last physics step left the owner touching an accepted entity. It reads as those entities. */
export function collision(options: CollisionOptions = {}): Sensor<Entity[]> {
  const read = readOptions('sensor.collision', options, { ...PULSES, having: readFilter, pulse: option.flag() })
  const [having] = read.having

  function setup(site: Site): SensorHooks<Entity[]> {
    const world: World = site.world
    const { hits } = site.store
    const listTouching = world.use(Touching)
    const touching: Entity[] = []
    return {
      wake: (owner) => hits.resize(owner, 0),
      sample(owner) {
        let count = 0
        let differs = false
        for (let index = 0, total = listTouching(owner, touching); index < total; index++) {
          const other = touching[index]
          if (!world.alive(other) || (having !== undefined && !world.has(other, having))) continue
          if (count === hits.length(owner)) hits.push(owner, 0)
          differs ||= hits.at(owner, count) !== world.ref(other)
          hits.put(owner, count++, world.ref(other))
        }
        if (read.pulse && (differs || count !== hits.length(owner))) site.report(owner)
        hits.resize(owner, count)
        return count > 0
      },
      read: hitsOf(site),
    }
  }
  return builtInSensor(options, { type: 'Collision', fields: FIELDS, setup })
}
