import { checkNumber, checkOptions, ticksIn } from '@murmura/ecs-core/base'

/** Seconds, or an exact number of ticks: `0.5` or `{ ticks: 30 }`. */
export type Duration = number | { readonly ticks: number }

/** Checks a duration, and returns the function that gives its ticks for a world's step. */
export function readDuration(place: string, duration: Duration = 0): (dt: number) => number {
  if (typeof duration !== 'object') {
    checkNumber(place, duration, { min: 0, max: 1e6 })
    return (dt) => ticksIn(duration, dt)
  }
  checkOptions(place, duration, ['ticks'])
  const ticks = checkNumber(`${place}: "ticks"`, duration.ticks, { integer: true, min: 0, max: 1e9 })
  return () => ticks
}
