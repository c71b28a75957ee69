// The scene of suite `ecs`. Every entity has Position, Velocity and Health, and a few have one of six tags.
export const ENTITIES = 1_000_000
export const DT = 1 / 60
export const TAGS = 6
export const VELOCITY = { x: 1, y: 2, z: -4 }
export const HEALTH = { value: 50, regen: 3 }

/**
 * A million entities in one library, each in a numbered slot, with 20 queries: the movers, Health
 * without tag 0, and each tag with each of the three components.
 */
export interface Movers {
  /** Position += Velocity * DT. */
  move(): void
  /** Brings all 20 queries up to date, making them the first time, and adds up their sizes. */
  countMatches(): number
  /** x + y - z of each slot's Position. */
  distances(): Float64Array
  dispose?(): void
}

export interface Population extends Movers {
  despawn(slots: Uint32Array): void
  spawn(slots: Uint32Array): void
  /** Health += regen * DT, for those without tag 0. */
  regenerate(): void
  totalHealth(): number
}

/** The tag of a slot's entity, if it is below `TAGS`. */
export function tagOf(slot: number): number {
  return slot % 100
}

/** Returns a function that draws `count` different slots at random. Every such function draws the same ones. */
export function randomPicker(count: number): () => Uint32Array {
  const slots = Uint32Array.from({ length: ENTITIES }, (_, slot) => slot)
  let seed = 1
  return () => {
    for (let index = 0; index < count; index++) {
      seed = (seed * 48271) % 0x7fffffff
      const other = index + (seed % (ENTITIES - index))
      const held = slots[index]
      slots[index] = slots[other]
      slots[other] = held
    }
    return slots.slice(0, count)
  }
}

/** Returns a function that gives the slots of the `count` oldest entities, as when bullets reach the end of their life. */
export function oldestPicker(count: number): () => Uint32Array {
  let next = 0
  return () => Uint32Array.from({ length: count }, () => next++ % ENTITIES)
}
