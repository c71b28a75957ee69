/** How many ticks a duration lasts: it is over on the first tick at or after its end. */
export function ticksIn(seconds: number, dt: number): number {
  return Math.max(0, Math.ceil(seconds / dt - 1e-9))
}
