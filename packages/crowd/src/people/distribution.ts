import { MurmuraError, type Random } from '@murmura/ecs-core'
import { checkNumber, checkOptions, type NumberRule, show } from '@murmura/ecs-core/base'

type Pair<First, Second> = readonly [First, Second]

/** A number, or a way to draw one. Draws outside `min` and `max` are made again, and none is negative. */
export type Distribution =
  | number
  | ((
      | { readonly uniform: readonly [min: number, max: number] }
      | { readonly normal: readonly [mean: number, deviation: number] }
      | { readonly logNormal: readonly [meanOfLog: number, deviationOfLog: number] }
      | { readonly gamma: readonly [shape: number, scale: number] }
      | { readonly weibull: readonly [shape: number, scale: number] }
    ) & { readonly min?: number; readonly max?: number })

/** A checked distribution. */
export interface Drawer {
  /** No draw is larger. */
  readonly max: number
  draw(random: Random): number
}

const POSITIVE = { above: 0 }
const RULES = {
  uniform: [{ min: 0 }, { min: 0 }],
  normal: [{}, { min: 0 }],
  logNormal: [{}, { min: 0 }],
  gamma: [POSITIVE, POSITIVE],
  weibull: [POSITIVE, POSITIVE],
} satisfies Record<string, Pair<NumberRule, NumberRule>>
const KINDS = Object.keys(RULES) as (keyof typeof RULES)[]
/** Bounds that leave less than about one draw in this many get the nearer bound instead. */
const MOST_TRIES = 1000
/** With `isBounded`, a normal distribution is cut this many deviations from its mean, unless it has bounds of its own. */
const DEVIATIONS = 3

/** Checks a distribution. A quantity that `isBounded`, such as a speed, must stay above 0 and have a largest value. */
export function drawerOf(place: string, given: Distribution, isBounded: boolean): Drawer {
  if (typeof given !== 'object') {
    const value = checkNumber(place, given, isBounded ? POSITIVE : { min: 0 })
    return { max: value, draw: () => value }
  }
  checkOptions(place, given, [...KINDS, 'min', 'max'])
  const [kind, ...others] = KINDS.filter((each) => each in given)
  const pair = (given as Partial<Record<typeof kind, Pair<number, number>>>)[kind]
  if (others.length > 0 || pair?.length !== 2) {
    throw new MurmuraError(
      `${place} must be a number, or one of ${KINDS.join(', ')} with two numbers, as in { normal: [1.3, 0.2] }, but got ${show(given)}.`,
    )
  }
  const [first, second] = pair.map((value, at) => checkNumber(`${place}: "${kind}"[${at}]`, value, RULES[kind][at]))
  const spread = DEVIATIONS * second
  const [least, most] =
    kind === 'uniform'
      ? pair
      : kind === 'normal' && isBounded
        ? [Math.max(first / 10, first - spread), first + spread]
        : [0, Infinity]
  if (isBounded && (given.max ?? most) === Infinity)
    throw new MurmuraError(`${place} has no largest value. Give it a "max".`)
  const min = checkNumber(
    `${place}: the least`,
    given.min ?? least,
    isBounded && kind === 'uniform' ? POSITIVE : { min: 0 },
  )
  const max =
    (given.max ?? most) === Infinity ? Infinity : checkNumber(`${place}: the most`, given.max ?? most, { min })
  if (kind === 'normal') return { max, draw: (random) => random.boundedNormal(first, second, min, max) }
  const method = kind === 'uniform' ? 'range' : kind
  return {
    max,
    draw(random): number {
      let value = random[method](first, second)
      for (let tries = 1; (value < min || value > max) && tries < MOST_TRIES; tries++)
        value = random[method](first, second)
      return Math.min(max, Math.max(min, value))
    },
  }
}
