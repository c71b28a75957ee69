/** The chances, out of 256, that the guard's conditions hold and that an action ends in a tick. */
export const HURT = 26
export const NEAR = 64
export const SEEN = 102
export const DONE = 64

/** The guard's actions. Each counts its ticks under its own index, so that the two sides can be compared. */
export const ACTIONS = ['flee', 'aim', 'fire', 'chase', 'patrol'] as const

/** The large tree is a selector of this many sequences, each of a condition and `STEPS` actions: 201 nodes. */
export const BRANCHES = 20
export const STEPS = 8
/** The chance, out of 256, that a branch of the large tree is taken. */
export const TAKEN = 32

/** Each guard has its own dice, so its path does not depend on the order in which guards are ticked. */
export function firstSeed(guard: number): number {
  return Math.imul(guard + 1, 0x9e3779b1) >> 2
}

/** Seeds have 30 bits, which keeps them small integers in objects as well as in columns. */
export function nextSeed(seed: number): number {
  return ((Math.imul(seed, 1_664_525) + 1_013_904_223) << 2) >> 2
}

/** A seed's roll, from 0 to 255. */
export function rollOf(seed: number): number {
  return (seed >> 22) & 255
}

/** What a side has done: the ticks of each action, and a digest of every guard's dice. */
export function workOf(ticks: Int32Array, seeds: Iterable<number>): Record<string, number> {
  let dice = 0
  for (const seed of seeds) dice += seed
  return { ...Object.fromEntries(ACTIONS.map((name, index) => [name, ticks[index]])), dice }
}
