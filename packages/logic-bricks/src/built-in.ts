// What the built-in bricks share: readers of their options, and the options as words.
import type { Schema, Vector } from '@murmura/ecs-core'
import { checkChoice, type OptionReader, option } from '@murmura/ecs-core/base'
import type { ReadonlyVec3 } from 'gl-matrix'
import { customSensor, PULSES, type PulseOptions, type Sensor, type SensorSpec } from './brick.ts'
import { AXES, readVector, type SignedAxis } from './operations/vectors.ts'

function brief(value: unknown): string {
  if (typeof value !== 'object' && typeof value !== 'function') return String(value)
  const { name, field } = value as { name?: string; field?: string }
  const entries = Object.entries(value as object)
  return name ?? field ?? entries.map(([key, inner]) => `${key} ${brief(inner)}`).join(' ')
}

/** The options that were given, for diagrams. */
export function detailOf(options: object): string {
  const own = Object.entries(options).filter(([key, value]) => value != null && !(key in PULSES))
  return own.map(([key, value]) => (value === true ? key : `${key} ${brief(value)}`)).join(', ')
}

/** A sensor whose detail is its options, unless it has another. */
export function builtInSensor<Fields extends Schema, Reading = undefined>(
  options: PulseOptions,
  spec: SensorSpec<Fields, Reading>,
): Sensor<Reading> {
  return customSensor({ ...spec, detail: spec.detail ?? detailOf(options) }, options)
}

export function signedAxis(usual: SignedAxis): (place: string, given: unknown) => ReadonlyVec3 {
  return (place, given) => AXES[checkChoice(place, given ?? usual, Object.keys(AXES) as SignedAxis[])]
}

/** A zero vector counts as not given. */
export function nonZeroVector(place: string, given: Partial<Vector> | undefined): Float64Array | undefined {
  const vector = readVector(place, given)
  return vector.some((part) => part !== 0) ? vector : undefined
}

/** The top of a range that begins at the option `least`. */
export function notBelow(least: string, usual = (_: number): number => Infinity): OptionReader<number> {
  return (place, given, earlier) => option.number(usual(earlier[least]), { min: earlier[least] })(place, given, earlier)
}

/** All of the choices (true), none (false), or a list of them. */
export function someOf<Choice extends string>(
  choices: readonly Choice[],
  usual: readonly Choice[] = [],
): OptionReader<Record<Choice, boolean>> {
  return (place, given) => {
    const listed = given === true ? choices : given === false ? [] : [given ?? usual].flat()
    const chosen = listed.map((each) => checkChoice(place, each, choices))
    return Object.fromEntries(choices.map((choice) => [choice, chosen.includes(choice)])) as Record<Choice, boolean>
  }
}
