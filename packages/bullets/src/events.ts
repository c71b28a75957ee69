import { entity, event, f32 } from '@murmura/ecs-core'

const CONTACT = { bullet: entity(), target: entity(), owner: entity(), damage: f32(), x: f32(), y: f32(), z: f32() }

/** A bullet met a hurtbox. `x`, `y` and `z` are where the bullet was at that moment. */
export const BulletHit = event('BulletHit', CONTACT)

/** A bullet entered the graze zone of a hurtbox, and did not hit it in the same tick. */
export const BulletGraze = event('BulletGraze', CONTACT)

/** A bullet was stopped by a solid, which is the `target`, or by the ground, which is none. The normal points out of it. */
export const BulletImpact = event('BulletImpact', { ...CONTACT, normalX: f32(), normalY: f32(), normalZ: f32() })
