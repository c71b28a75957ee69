import type { Entity, World } from '@murmura/ecs-core'
import { isPlainObject, MurmuraError } from '@murmura/ecs-core/base'
import { type Located, locate, PropertyAccess } from '../operations/property-access.ts'
import { readVector } from '../operations/vectors.ts'
import type { Address } from '../properties.ts'

const PARTS = ['x', 'y', 'z'] as const

/** A vector in which a part may be a number property of the owner, read each time that the actuator runs. */
export type TunableVector = { readonly [Part in (typeof PARTS)[number]]?: number | Address }

/** The vectors of one actuator, and the properties that set their parts for each owner. */
export class Tuning {
  readonly parts: { readonly vector: Float64Array; readonly axis: number; readonly source: Located }[] = []

  /** Checks a vector. One that is always zero counts as not given. `place` starts any error. */
  readonly vector = (place: string, given: TunableVector | undefined): Float64Array | undefined => {
    const isTuned = (part: unknown): part is Address => typeof part === 'function' || isPlainObject(part)
    const tuned = PARTS.filter((part) => isTuned(given?.[part]))
    const fixed = tuned.length === 0 ? given : { ...given, ...Object.fromEntries(tuned.map((part) => [part, 0])) }
    const vector = readVector(place, fixed as Record<string, number> | undefined)
    for (const part of tuned) {
      const source = locate(`${place}: ${part}`, given?.[part] as Address)
      if (source.type === 'string')
        throw new MurmuraError(`${place}: ${part} needs a number, but ${source.name} is text.`)
      this.parts.push({ vector, axis: PARTS.indexOf(part), source })
    }
    return tuned.length > 0 || vector.some((part) => part !== 0) ? vector : undefined
  }

  /** The function that puts an owner's values into the vectors, if any need it. A property that it lacks is 0. */
  loader(world: World): ((owner: Entity) => void) | undefined {
    const parts = this.parts.map((part) => ({ ...part, access: new PropertyAccess(world, part.source) }))
    if (parts.length === 0) return undefined
    return (owner) => {
      for (const { vector, axis, access } of parts) vector[axis] = access.has(owner) ? access.number(owner) : 0
    }
  }
}
