import { MurmuraError, type Part, type PoolOptions, pool, prefab, Velocity } from '@murmura/ecs-core'
import { checkBoolean, checkName, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import { type PathLike, type TrajectoryDefinition, trajectory } from '@murmura/trajectory'
import { Ballistic, Bullet, FacesTravel, Homing, StopsAtSolids } from '../components.ts'
import { emitter } from './emitter.ts'
import { type BulletKind, VOLLEY_KEYS, type VolleyOptions } from './pattern.ts'

/** Options of `bullet`. */
export interface BulletOptions {
  /** Flies straight at this many units per second, by its `Velocity`. */
  readonly speed?: number
  /** Or follows this, turned the way it is fired. It vanishes at the end of a path; a trajectory says for itself. */
  readonly path?: PathLike | TrajectoryDefinition
  /** Default: 0.1. */
  readonly radius?: number
  /** Reported with its hits. Default: 1. */
  readonly damage?: number
  /** How many hurtboxes it passes through before one stops it. Default: 0. It may be `Infinity`. */
  readonly pierce?: number
  /** Seconds until it is culled. Default: 10. It may be `Infinity`. */
  readonly lifetime?: number
  /** Its team when whoever fires it has none. */
  readonly team?: string
  /** Makes it fly in three dimensions, and fall by so many metres per second squared, or 0. See `Ballistic`. It needs a `speed`. */
  readonly gravity?: number
  /** With `gravity`: it is fired at a target on the high arc, as from a mortar. */
  readonly lob?: boolean
  /** Keeps it turned along its travel. See `FacesTravel`. */
  readonly faceTravel?: boolean
  /** Steers it. See `Homing`. It needs a `speed`. */
  readonly homing?: { readonly turnRate: number; readonly range?: number }
  /** Replaces it with a volley `after` so many seconds, aimed along its travel unless `aim` says otherwise. */
  readonly split?: VolleyOptions & { readonly after: number }
  /** Has solids stop it. See `StopsAtSolids`. */
  readonly solids?: boolean | { readonly impulse?: number; readonly layers?: readonly string[] }
  /** Sets a run of ids aside for this kind, which bounds its numbers and keeps it on the fastest path. */
  readonly pool?: PoolOptions
}

const KEYS = [
  'speed',
  'path',
  'radius',
  'damage',
  'pierce',
  'lifetime',
  'team',
  'gravity',
  'lob',
  'faceTravel',
  'homing',
  'split',
  'solids',
  'pool',
]
const ENDLESS_PIERCE = 65_535

function bodyOf(place: string, options: BulletOptions): Part {
  const { radius = 0.1, damage = 1, pierce = 0, lifetime = 10, team } = options
  return Bullet({
    radius: checkNumber(`${place}: "radius"`, radius, { min: 0 }),
    damage: checkNumber(`${place}: "damage"`, damage),
    pierce:
      pierce === Infinity
        ? ENDLESS_PIERCE
        : checkNumber(`${place}: "pierce"`, pierce, { integer: true, min: 0, max: ENDLESS_PIERCE }),
    lifetime: lifetime === Infinity ? lifetime : checkNumber(`${place}: "lifetime"`, lifetime, { above: 0 }),
    team,
  })
}

function motionOf(place: string, name: string, { speed, path, homing }: BulletOptions): Part {
  if (speed !== undefined && path !== undefined)
    throw new MurmuraError(`${place} has a "speed" and a "path". Keep one.`)
  if (homing !== undefined && speed === undefined) {
    throw new MurmuraError(`${place}: "homing" steers a velocity, so give it a "speed" and no "path".`)
  }
  if (typeof path === 'function') return path
  if (path !== undefined) return trajectory(name, path, { atEnd: 'despawn' })
  return speed === undefined ? [] : Velocity({ x: checkNumber(`${place}: "speed"`, speed) })
}

function flightOf(place: string, { speed, gravity, lob = false, faceTravel = false }: BulletOptions): Part {
  const facing = checkBoolean(`${place}: "faceTravel"`, faceTravel) ? FacesTravel : []
  if (checkBoolean(`${place}: "lob"`, lob) && !gravity)
    throw new MurmuraError(`${place}: "lob" needs a "gravity" above 0.`)
  if (gravity === undefined) return facing
  if (speed === undefined)
    throw new MurmuraError(`${place}: "gravity" bends a velocity, so give it a "speed" and no "path".`)
  checkNumber(`${place}: "speed"`, speed, { min: 0 })
  return [Ballistic({ gravity: checkNumber(`${place}: "gravity"`, gravity, { min: 0 }), lob }), facing]
}

function homingOf(place: string, { homing }: BulletOptions): Part {
  if (homing === undefined) return []
  checkOptions(`${place}: "homing"`, homing, ['turnRate', 'range'])
  const { turnRate, range = Infinity } = homing
  checkNumber(`${place}: "homing.turnRate"`, turnRate, { min: 0 })
  if (range !== Infinity) checkNumber(`${place}: "homing.range"`, range, { min: 0 })
  return Homing({ turnRate, range })
}

function splitOf(place: string, name: string, { split }: BulletOptions): Part {
  if (split === undefined) return []
  checkOptions(`${place}: "split"`, split, [...VOLLEY_KEYS, 'after'])
  const { after, aim = 'travel', ...volley } = split
  const delay = checkNumber(`${place}: "split.after"`, after, { min: 0 })
  return emitter(`${name} split`, { ...volley, aim, delay, atEnd: 'despawn' })
}

function solidsOf(place: string, { solids = false }: BulletOptions): Part {
  if (typeof solids === 'boolean') return solids ? StopsAtSolids : []
  checkOptions(`${place}: "solids"`, solids, ['impulse', 'layers'])
  const { impulse = 0, layers = [] } = solids
  if (!Array.isArray(layers) || layers.some((layer) => typeof layer !== 'string' || layer.includes(','))) {
    throw new MurmuraError(`${place}: "solids.layers" must be a list of names without commas, but got ${show(layers)}.`)
  }
  return StopsAtSolids({ impulse: checkNumber(`${place}: "solids.impulse"`, impulse), layers: layers.join(',') })
}

/** Defines a kind of bullet. Further parts, such as a `Look`, go on every one. */
export function bullet(name: string, options: BulletOptions, ...parts: Part[]): BulletKind {
  checkName('A bullet', name)
  const place = `Bullet "${name}"`
  checkOptions(place, options, KEYS)
  // Its prefab, pool, trajectory and emitter must not take a name that the user may want for their own.
  const ownName = `${name} bullet`
  const made = prefab(
    ownName,
    bodyOf(place, options),
    motionOf(place, ownName, options),
    flightOf(place, options),
    homingOf(place, options),
    splitOf(place, ownName, options),
    solidsOf(place, options),
    parts,
  )
  const ownPool = options.pool === undefined ? undefined : pool(ownName, made, options.pool)
  return Object.assign(made, { isBullet: true as const, pool: ownPool })
}
