import { createWorld, type World, type WorldOptions } from 'murmura'

/** Makes a world that is disposed of when its case is over. */
export type Open = (options?: WorldOptions) => Promise<World>
/** Builds a scene of some size, and returns the operation to time. That must leave the scene fit to run it again. */
type Build = (size: number, open: Open) => Promise<() => unknown>

/** One operation, to be timed at a size and at ten times that. */
export interface Case {
  readonly name: string
  readonly size: number
  /** How many times as much work the job itself is at ten times the size. */
  readonly growth: 1 | 10
  readonly build: Build
}

/** An operation whose cost should not depend on the size. */
export const flat = (name: string, size: number, build: Build): Case => ({ name, size, growth: 1, build })
/** An operation whose cost should be in proportion to the size. */
export const linear = (name: string, size: number, build: Build): Case => ({ name, size, growth: 10, build })

/** Room for caches and logarithms. A cost of the next higher order is ten times the job's. */
const ALLOWED_EXCESS = 4
const ROUND_MS = 10
const ROUNDS = 3
/** A case that looks too slow gets this many more rounds, since the collector and the compiler count as CPU time too. */
const RETRIES = 6

let definitions = 0
/** A name that no other definition has. */
export const unique = (): string => `d${definitions++}`
export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index))

async function cpuMsOf(operation: () => unknown): Promise<number> {
  const start = process.cpuUsage()
  for (let runs = 1; ; runs++) {
    await operation()
    const { user, system } = process.cpuUsage(start)
    if (user + system >= ROUND_MS * 1000) return (user + system) / 1000 / runs
  }
}

/** Times a case, prints a line, and returns whether its cost grew no faster than its job. */
export async function sweepCase({ name, size, growth, build }: Case): Promise<boolean> {
  const worlds: World[] = []
  const open: Open = async (options) => worlds[worlds.push(await createWorld(options)) - 1]
  const operations = [await build(size, open), await build(size * 10, open)]
  const least = [Infinity, Infinity]
  const passes = (): boolean => least[1] <= least[0] * growth * ALLOWED_EXCESS
  let before = Infinity
  // While the small side is still warming up, it would hide any growth.
  const isSettled = (): boolean => passes() && least[0] > before * 0.8
  for (let round = 0; round < ROUNDS || (round < ROUNDS + RETRIES && !isSettled()); round++) {
    before = least[0]
    for (const side of [1, 0]) least[side] = Math.min(least[side], await cpuMsOf(operations[side]))
  }
  for (const world of worlds) world.dispose()
  const figures = `${least[0].toFixed(3)} ms at ${size}, ${(least[1] / least[0]).toFixed(1)} times that at ${size * 10}`
  console.log(`${passes() ? 'ok' : 'FAIL'} scaling: ${name}: ${figures}, for ${growth} times the work`)
  return passes()
}
