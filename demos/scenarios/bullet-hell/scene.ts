import type { PathData } from 'murmura/trajectory'
import curl from './paths/curl.json' with { type: 'json' }
import fountain from './paths/fountain.json' with { type: 'json' }
import hook from './paths/hook.json' with { type: 'json' }
import petal from './paths/petal.json' with { type: 'json' }
import ray from './paths/ray.json' with { type: 'json' }
import wave from './paths/wave.json' with { type: 'json' }

/** One kind of bullet, and the guns that fire it in spinning rings. */
export interface Stream {
  readonly name: string
  readonly path: PathData
  readonly color: number
  /** Where the guns are. */
  readonly guns: readonly (readonly [x: number, y: number])[]
  /** Bullets in a ring. */
  readonly arms: number
  /** Degrees per second. */
  readonly spin: number
  /** Speeds vary by this share either way, which feathers each arm. */
  readonly feather: number
}

/** A target that circles a point. */
export interface Orbit {
  readonly x: number
  readonly y: number
  readonly radius: number
  /** Where on the circle it starts, in degrees. */
  readonly angle: number
  readonly angularSpeed: number
}

const CENTRE = [[0, 0]] as const
const WINGS = [
  [-56, 0],
  [56, 0],
] as const
const CORNERS = [
  [-46, -29],
  [46, -29],
  [-46, 29],
  [46, 29],
] as const

export const STREAMS: readonly Stream[] = [
  { name: 'petal', path: petal, color: 0xff4f9a, guns: CENTRE, arms: 12, spin: 7, feather: 0.07 },
  { name: 'wave', path: wave, color: 0x36d6ff, guns: CENTRE, arms: 12, spin: -9, feather: 0.03 },
  { name: 'fountain', path: fountain, color: 0x7a5cff, guns: CENTRE, arms: 18, spin: 16, feather: 0.06 },
  { name: 'hook', path: hook, color: 0xffb238, guns: WINGS, arms: 8, spin: 12, feather: 0.04 },
  { name: 'ray', path: ray, color: 0xff5a3c, guns: WINGS, arms: 8, spin: -42, feather: 0.08 },
  { name: 'curl', path: curl, color: 0x3dffb0, guns: CORNERS, arms: 7, spin: -20, feather: 0.06 },
]

export const FIELD = { width: 160, height: 90 }
/** Bullets are culled this far outside the field. */
export const MARGIN = 4
export const BULLET_RADIUS = 0.08
/** The guns fire the whole count in this time, so that one bullet in 200 is replaced on each tick. */
export const TURNOVER_SECONDS = 200 / 60
export const LIFETIME = 5
export const DRONE = { radius: 0.3, graze: 0.3 }
export const SHIP = { x: 0, y: -38, radius: 0.15, graze: 1, speed: 24 }

function ringOf(count: number, x: number, radius: number, angularSpeed: number): Orbit[] {
  return Array.from({ length: count }, (_, index) => ({ x, y: 0, radius, angle: (360 * index) / count, angularSpeed }))
}

/** With the ship, 64 targets. */
export const ORBITS: readonly Orbit[] = [
  ...ringOf(9, 0, 24, -14),
  ...ringOf(30, 0, 41, 8),
  ...ringOf(12, -56, 21, 16),
  ...ringOf(12, 56, 21, -16),
]

/** How many of `count` bullets belong to a stream. */
export function shareOf(count: number, stream: Stream): number {
  return Math.floor((count + STREAMS.indexOf(stream)) / STREAMS.length)
}

/** Rings per second from each of a stream's guns. */
export function rateOf(count: number, stream: Stream): number {
  return shareOf(count, stream) / TURNOVER_SECONDS / stream.arms / stream.guns.length
}
