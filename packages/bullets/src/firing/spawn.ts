import type { Entity, Part } from '@murmura/ecs-core'
import type { Engine } from '@murmura/ecs-core/internal'
import type { BulletKind } from './pattern.ts'

const NO_PARTS: readonly Part[] = []

/** Spawns a bullet, unless its pool drops it. `launch` places it before any listener hears of it. */
export function spawnBullet(
  { pools, builder }: Engine,
  kind: BulletKind,
  launch: (bullet: Entity) => void,
): Entity | undefined {
  return kind.pool ? pools.of(kind.pool).spawnFilled(NO_PARTS, launch) : builder.spawn([kind], launch)
}

/** As `spawnBullet`, for a batch. */
export function spawnBullets(
  { pools, builder }: Engine,
  kind: BulletKind,
  count: number,
  launch: (bullets: Uint32Array) => void,
): Uint32Array {
  return kind.pool ? pools.of(kind.pool).spawnManyFilled(count, launch) : builder.spawnMany(count, [kind], launch)
}
