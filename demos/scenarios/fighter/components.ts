import { component, entity, f32, i8, list, resource, string, u32 } from 'murmura'

/** `speed` is how fast the player wants to go, and `facing` is 1 or -1 along X. */
export const Stance = component('Stance', { speed: f32(), facing: i8(1) })

/** Hit points. */
export const Health = component('Health', { value: f32(5), full: f32(5) })

/** Held during a swing: its damage, and who has taken it already. */
export const Swinging = component('Swinging', { damage: f32(1), color: u32(), struck: list(entity()) })

/** A visible piece of its owner: `sword`, `shield` or `health`. */
export const Gear = component('Gear', { owner: entity(), piece: string() })

/** What has happened so far. */
export const Score = resource('Score', {
  damage: 0,
  knockouts: 0,
  combos: 0,
  jumps: 0,
  blocked: 0,
  wounds: 0,
  deaths: 0,
})
