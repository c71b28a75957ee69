import { math } from '@murmura/ecs-core'

type Curve = (fraction: number) => number

const OVERSHOOT = 1.70158

function bounceOut(fraction: number): number {
  const at = fraction * 2.75
  if (at < 1) return at * at
  const centre = at < 2 ? 1.5 : at < 2.5 ? 2.25 : 2.625
  const floor = at < 2 ? 0.75 : at < 2.5 ? 0.9375 : 0.984375
  return (at - centre) * (at - centre) + floor
}

const EASE_IN = {
  sine: (t) => 1 - math.cosDegrees(t * 90),
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t * t * t * t,
  quint: (t) => t * t * t * t * t,
  expo: (t) => (math.pow(2, 10 * t) - 1) / 1023,
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * (t + OVERSHOOT * (t - 1)),
  elastic: (t) => ((math.pow(2, 10 * t) - 1) / 1023) * math.cosDegrees((t - 1) * 1200),
  bounce: (t) => 1 - bounceOut(1 - t),
} satisfies Record<string, Curve>

/** A curve that starts slowly (`In`), ends slowly (`Out`) or both, such as `quadInOut`. */
export type Easing = `${keyof typeof EASE_IN}${'In' | 'Out' | 'InOut'}`

function variantsOf(family: string, easeIn: Curve): [string, Curve][] {
  return [
    [`${family}In`, easeIn],
    [`${family}Out`, (t) => 1 - easeIn(1 - t)],
    [`${family}InOut`, (t) => (t < 0.5 ? easeIn(2 * t) / 2 : 1 - easeIn(2 - 2 * t) / 2)],
  ]
}

/** Each easing as a function that takes 0 to 0 and 1 to 1. */
export const EASINGS = Object.fromEntries(
  Object.entries(EASE_IN).flatMap(([family, easeIn]) => variantsOf(family, easeIn)),
) as Readonly<Record<Easing, Curve>>
