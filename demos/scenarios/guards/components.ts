import { bool, component, entity, f32, Look, Position, Rotation, Velocity } from 'murmura'
import { Animated } from 'murmura/animation'
import { bullet } from 'murmura/bullets'

/** A guard's place and bearing. Headings are radians round +Y, and 0 faces -Z. */
export const Sentry = component(
  'Sentry',
  { homeX: f32(), homeZ: f32(), homeHeading: f32(), heading: f32(), loadedAt: f32(), shotBy: entity() },
  { requires: [Position, Rotation, Velocity] },
)

/** The blackboard of a guard's tree. */
export const Mind = component('Mind', { sniped: bool(), target: entity(), coverX: f32(), coverZ: f32() })

export const Intruder = component('Intruder', { health: f32(12) }, { requires: [Position, Velocity] })

export const RUNNING = Animated({ clip: 'Run', stride: 2.6, rest: 'Idle', stagger: true })

const SHOT = { radius: 0.15, lifetime: 1.2, solids: true }
export const GuardShot = bullet(
  'guard shot',
  { ...SHOT, speed: 16 },
  Look({ shape: 'glow', color: 0xffe066, size: 0.9 }),
)
export const SniperShot = bullet(
  'sniper shot',
  { ...SHOT, speed: 24 },
  Look({ shape: 'glow', color: 0xff4f9a, size: 1 }),
)
