import { fingerprintOf } from '@murmura/ecs-core/base'
import type { Footprint } from '../geometry/footprint.ts'
import type { Bounds } from '../geometry/polygon.ts'

/** Something that a search leads to. An `id` of 0 is a fixed place. */
export interface Source extends Footprint {
  readonly generation: number
  /** 1 for an obstacle that stands: the search then starts from its edge. */
  readonly stands: number
  /** 1 if an obstacle stands on it. */
  readonly isBuried: number
}

const MEASURES = ['x', 'y', 'z', 'cos', 'sin', 'halfWidth', 'halfDepth', 'radius'] as const
const NAMES = ['id', 'generation', 'stands', 'isBuried'] as const

/** Sources or obstacles as plain data. */
export interface Packed {
  readonly measures: Float32Array
  readonly names: Uint32Array
}

/** All that a search depends on besides the terrain. This is saved, and the search is worked out again from it. */
export interface Recipe {
  readonly digest: string
  readonly sources: Packed
  readonly obstacles: Packed
  readonly closedDoors: readonly string[]
  readonly bounds: Bounds
  readonly cellSize: number
  readonly radius: number
  readonly wallCost: number
  readonly densityCost: number
  /** With a `densityCost`, the walkers in each square of 2 to the power `countShift` cells. */
  readonly counts: Uint8Array
  readonly countShift: number
}

export function recipeOf(parts: Omit<Recipe, 'digest'>): Recipe {
  return { digest: fingerprintOf(parts), ...parts }
}

export function countOf({ names }: Packed): number {
  return names.length / NAMES.length
}

/** Packs up to `most` footprints. `read` may return the same object each time, or nothing to leave one out. */
export function pack(
  most: number,
  read: (
    index: number,
  ) => (Footprint & Partial<Record<'generation' | 'stands' | 'isBuried', number | boolean>>) | undefined,
): Packed {
  const measures = new Float32Array(most * MEASURES.length)
  const names = new Uint32Array(most * NAMES.length)
  let count = 0
  for (let index = 0; index < most; index++) {
    const shape = read(index)
    if (shape === undefined) continue
    let at = count * MEASURES.length
    measures[at++] = shape.x
    measures[at++] = shape.y
    measures[at++] = shape.z
    measures[at++] = shape.cos
    measures[at++] = shape.sin
    measures[at++] = shape.halfWidth
    measures[at++] = shape.halfDepth
    measures[at++] = shape.radius
    at = count++ * NAMES.length
    names[at++] = shape.id
    names[at++] = shape.generation === undefined ? 0 : Number(shape.generation)
    names[at++] = shape.stands ? 1 : 0
    names[at++] = shape.isBuried ? 1 : 0
  }
  if (count === most) return { measures, names }
  return { measures: measures.slice(0, count * MEASURES.length), names: names.slice(0, count * NAMES.length) }
}

/** Writes one of the packed into an object, or a kernel's record. */
export function unpack<Into extends { -readonly [Name in keyof Source]: number }>(
  { measures, names }: Packed,
  index: number,
  into: Into,
): Into {
  let at = index * MEASURES.length
  into.x = measures[at++]
  into.y = measures[at++]
  into.z = measures[at++]
  into.cos = measures[at++]
  into.sin = measures[at++]
  into.halfWidth = measures[at++]
  into.halfDepth = measures[at++]
  into.radius = measures[at++]
  at = index * NAMES.length
  into.id = names[at++]
  into.generation = names[at++]
  into.stands = names[at++]
  into.isBuried = names[at++]
  return into
}

/** A source at the origin, to write into. */
export function blankSource(): { -readonly [Name in keyof Source]: number } {
  return {
    id: 0,
    x: 0,
    y: 0,
    z: 0,
    cos: 1,
    sin: 0,
    halfWidth: 0,
    halfDepth: 0,
    radius: 0,
    generation: 0,
    stands: 0,
    isBuried: 0,
  }
}
