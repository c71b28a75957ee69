import { MurmuraError, type Pool, type Prefab } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import { Ballistic } from '../components.ts'

/** A kind of bullet, for emitters and `Bullets.fire`. It is also a prefab. */
export interface BulletKind extends Prefab {
  readonly isBullet: true
  /** Its pool, if it has one. `world.pool(kind.pool)` counts what was dropped and recycled. */
  readonly pool: Pool | undefined
}

const AIMS = ['fixed', 'target', 'travel', 'facing'] as const

/** What each volley looks like. Angles are degrees in the plane: 0 is +x. */
export interface VolleyOptions {
  /** What it fires. With several, each volley takes the next. */
  readonly bullet: BulletKind | readonly BulletKind[]
  /** Bullets in a volley. Default: 1. */
  readonly count?: number
  /** The angle that they are spread over: a fan from edge to edge, or at 360 (the default) an even ring. */
  readonly arc?: number
  /**
   * What `direction` is counted from: the x axis (`fixed`, the default), the line to the emitter's `target` or else to
   * the nearest hostile hurtbox, its direction of `travel`, or the way its `Rotation` is `facing`.
   */
  readonly aim?: (typeof AIMS)[number]
  /** The middle of the volley. Default: 0. */
  readonly direction?: number
  /** Tilts bullets with `gravity` upwards, from level or from the arc to their target. Default: 0. */
  readonly elevation?: number
  /** Turns each bullet by a random angle within a fan this wide. */
  readonly scatter?: number
  /** Multiplies the bullets' speed: by one number, or for each by a random one from a range. Default: 1. */
  readonly speed?: number | readonly [min: number, max: number]
  /** How far from the emitter the bullets start. Default: 0. */
  readonly offset?: number
}

/** Options of `emitter`. */
export interface EmitterOptions extends VolleyOptions {
  /** Volleys per second. Without it, there is one volley. */
  readonly rate?: number
  /** It is done after this many. Default: never, if it has a rate. */
  readonly volleys?: number
  /** Seconds before the first volley. Default: 0. */
  readonly delay?: number
  /** Rests for `pause` extra seconds after every so many `volleys`. */
  readonly burst?: { readonly volleys: number; readonly pause: number }
  /** Degrees per second that the direction turns by, which makes a spiral. */
  readonly spin?: number
  /** Whether the entity stays (the default) or is despawned when the emitter is done. */
  readonly atEnd?: 'stay' | 'despawn'
}

/** Emitter options, checked and complete. */
export interface Pattern extends Required<Omit<EmitterOptions, 'bullet' | 'speed'>> {
  readonly kinds: readonly BulletKind[]
  readonly slowest: number
  readonly fastest: number
}

export const VOLLEY_KEYS = ['bullet', 'count', 'arc', 'aim', 'direction', 'elevation', 'scatter', 'speed', 'offset']
const EMITTER_KEYS = [...VOLLEY_KEYS, 'rate', 'volleys', 'delay', 'burst', 'spin', 'atEnd']
const MOST_PER_VOLLEY = 1_000_000
const HIGHEST_RATE = 10_000_000

export function checkKind(place: string, kind: BulletKind): BulletKind {
  if (kind?.isBullet === true) return kind
  throw new MurmuraError(`${place} must be made with bullet(name, options), but got ${show(kind)}.`)
}

export function checkElevation(place: string, elevation: number | undefined, kinds: readonly BulletKind[]): number {
  if (elevation === undefined) return 0
  const flat = kinds.find(({ entries }) => !entries.some(({ component }) => component === Ballistic))
  if (flat === undefined) return checkNumber(place, elevation, { min: -90, max: 90 })
  throw new MurmuraError(`${place} is for bullets with "gravity". Give ${show(flat.name)} one, which may be 0.`)
}

export function settlePattern(place: string, options: EmitterOptions): Pattern {
  checkOptions(place, options, EMITTER_KEYS)
  const at = (key: string): string => `${place}: "${key}"`
  const { bullet, rate, speed = 1, burst = { volleys: 1, pause: 0 } } = options
  const kinds = Array.isArray(bullet) && bullet.length > 0 ? bullet : [bullet]
  const [slowest, fastest] = Array.isArray(speed) && speed.length === 2 ? speed : [speed, speed]
  const volleys = options.volleys ?? (rate === undefined ? 1 : Infinity)
  checkOptions(at('burst'), burst, ['volleys', 'pause'])
  if (volleys !== Infinity) checkNumber(at('volleys'), volleys, { integer: true, min: 1 })
  if (rate === undefined && (volleys > 1 || options.burst !== undefined)) {
    throw new MurmuraError(`${place} fires several volleys, so it needs a "rate" in volleys per second.`)
  }
  return {
    kinds: kinds.map((kind) => checkKind(at('bullet'), kind)),
    count: checkNumber(at('count'), options.count ?? 1, { integer: true, min: 1, max: MOST_PER_VOLLEY }),
    arc: checkNumber(at('arc'), options.arc ?? 360, { min: 0, max: 360 }),
    aim: checkChoice(at('aim'), options.aim ?? 'fixed', AIMS),
    direction: checkNumber(at('direction'), options.direction ?? 0),
    elevation: checkElevation(at('elevation'), options.elevation, kinds),
    scatter: checkNumber(at('scatter'), options.scatter ?? 0, { min: 0 }),
    slowest: checkNumber(at('speed'), slowest, { min: 0 }),
    fastest: checkNumber(at('speed'), fastest, { min: slowest }),
    offset: checkNumber(at('offset'), options.offset ?? 0),
    rate: checkNumber(at('rate'), rate ?? 1, { above: 0, max: HIGHEST_RATE }),
    volleys,
    delay: checkNumber(at('delay'), options.delay ?? 0, { min: 0 }),
    burst: {
      volleys: checkNumber(at('burst.volleys'), burst.volleys, { integer: true, min: 1 }),
      pause: checkNumber(at('burst.pause'), burst.pause, { min: 0 }),
    },
    spin: checkNumber(at('spin'), options.spin ?? 0),
    atEnd: checkChoice(at('atEnd'), options.atEnd ?? 'stay', ['stay', 'despawn']),
  }
}

/** When a volley is due on the emitter's clock. Working it out from its number lets no error build up. */
export function volleyTime({ delay, rate, burst }: Pattern, volley: number): number {
  return delay + volley / rate + Math.floor(volley / burst.volleys) * burst.pause
}
