import type { Vector } from '@murmura/ecs-core'
import {
  checkBoolean,
  checkChoice,
  checkNumber,
  checkOptions,
  checkString,
  type NumberRule,
} from '@murmura/ecs-core/base'
import type { ReadonlyVec3 } from 'gl-matrix'
import { PULSE_OPTIONS } from './brick.ts'
import { type Duration, readDuration } from './duration.ts'
import { AXES, readVector, type SignedAxis } from './operations/vectors.ts'

/** Reads and checks a built-in brick's options. An error names the brick and the option. */
export class Settings<Options extends object> {
  readonly place: string
  private readonly given: Record<string, unknown>

  constructor(brick: string, options: Options, keys: readonly (keyof Options & string)[]) {
    this.place = brick
    checkOptions(brick, options, brick.startsWith('sensor.') ? [...keys, ...PULSE_OPTIONS] : keys)
    this.given = options as Record<string, unknown>
  }

  /** The options that were given, for diagrams. */
  get detail(): string {
    const brief = (value: unknown): string =>
      typeof value !== 'object' && typeof value !== 'function'
        ? String(value)
        : ((value as { name?: string }).name ??
          (value as { field?: string }).field ??
          Object.entries(value as object)
            .map(([key, inner]) => `${key} ${brief(inner)}`)
            .join(' '))
    const own = Object.entries(this.given).filter(([key, value]) => value != null && !PULSE_OPTIONS.includes(key))
    return own.map(([key, value]) => (value === true ? key : `${key} ${brief(value)}`)).join(', ')
  }

  number(key: keyof Options & string, usual: number, rule: NumberRule = { min: 0 }): number {
    return this.given[key] === undefined ? usual : checkNumber(this.at(key), this.given[key], rule)
  }

  flag(key: keyof Options & string, usual = false): boolean {
    return checkBoolean(this.at(key), this.given[key] ?? usual)
  }

  text(key: keyof Options & string): string {
    return checkString(this.at(key), this.given[key] ?? '')
  }

  /** The first choice is the default. */
  choice<const Choice extends string>(key: keyof Options & string, choices: readonly Choice[]): Choice {
    return checkChoice(this.at(key), this.given[key] ?? choices[0], choices)
  }

  /** Reads all of the choices (true), none (false), or a list of them. */
  some<const Choice extends string>(
    key: keyof Options & string,
    choices: readonly Choice[],
    usual: readonly Choice[] = [],
  ): Record<Choice, boolean> {
    const given = this.given[key] ?? usual
    const listed = typeof given === 'boolean' ? [] : [given as Choice].flat()
    for (const each of listed) checkChoice(this.at(key), each, choices)
    const entries = choices.map((choice) => [choice, given === true || listed.some((each) => each === choice)])
    return Object.fromEntries(entries)
  }

  axis(key: keyof Options & string, usual: SignedAxis): ReadonlyVec3 {
    return AXES[checkChoice(this.at(key), this.given[key] ?? usual, Object.keys(AXES) as SignedAxis[])]
  }

  /** A zero vector counts as not given. */
  vector(key: keyof Options & string): Float64Array | undefined {
    const vector = readVector(this.at(key), this.given[key] as Vector)
    return vector.some((part) => part !== 0) ? vector : undefined
  }

  ticks(key: keyof Options & string): (dt: number) => number {
    return readDuration(this.at(key), this.given[key] as Duration)
  }

  /** Where an option is, to start an error. */
  at(key: keyof Options & string): string {
    return `${this.place}: "${key}"`
  }
}
