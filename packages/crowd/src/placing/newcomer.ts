import { type Definition, type Part, Position } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { flatten } from '@murmura/ecs-core/kit'
import { Walker } from '../components.ts'
import { largestRadiusOf } from '../people/population.ts'

/** A walker that is yet to be placed. */
export interface Newcomer {
  /** With a `Walker` among them. */
  readonly parts: readonly Part[]
  readonly uses: readonly Definition[]
  readonly radius: number
  /** Picks the storey for an area that has no height. */
  readonly y: number | undefined
}

export function newcomerOf(place: string, given: readonly Part[]): Newcomer {
  const parts = [Walker, ...given]
  const { entries, uses } = flatten(place, parts)
  const [drawn] = entries.flatMap(({ component }) => largestRadiusOf(component) ?? [])
  const radius = checkNumber(
    `${place}: the radius`,
    drawn ?? entries[0].values.radius ?? Walker.fields.radius.initial,
    {
      above: 0,
    },
  )
  const y = entries.find(({ component }) => component === Position)?.values.y as number | undefined
  return { parts, uses, radius, y }
}
