import type { Entity } from './definition.ts'

/** A named stream of seeded random numbers. Streams never affect each other, and are saved with the world. */
export interface Random {
  /** The next number from 0 up to, but not including, 1. */
  next(): number
  /** The next number from `min` up to, but not including, `max`. */
  range(min: number, max: number): number
  /** The next whole number from `min` to `max`, both included. */
  int(min: number, max: number): number
  /** True with the given probability. */
  chance(probability: number): boolean
  /** The next number of a normal distribution. Defaults: mean 0, deviation 1. */
  normal(mean?: number, deviation?: number): number
  /** The same, cut to the numbers from `min` to `max`. Either may be infinite. */
  boundedNormal(mean: number, deviation: number, min: number, max: number): number
  /** A number whose logarithm is normal, with this mean and deviation. */
  logNormal(meanOfLog: number, deviationOfLog: number): number
  /** A number of a gamma distribution, whose mean is `shape * scale`. Default scale: 1. */
  gamma(shape: number, scale?: number): number
  /** A number of a Weibull distribution. Default scale: 1. */
  weibull(shape: number, scale?: number): number
  /** One of the items. */
  pick<Item>(items: ArrayLike<Item>): Item
  /** Puts an array or a typed array in a random order, in place, and returns it. Copy a query's ids first, with `slice()`. */
  shuffle<Items extends { readonly length: number; [index: number]: unknown }>(items: Items): Items
  /**
   * A number from 0 up to 1 that depends only on the seed, the stream, the tick, the entity and `draw` (default 0),
   * and not on the order in which entities ask. It does not advance the stream.
   */
  at(entity: Entity, draw?: number): number
}
