import { type Definition, MurmuraError, math, type Ray, type Vector } from '@murmura/ecs-core'
import { checkArray, checkName, checkNumber, checkOptions, pointOf, show } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { COORDINATE, FARTHEST } from '../geometry/polygon.ts'
import { Relief } from './relief.ts'
import { type Coordinates, checkPlace } from './surface.ts'

const MOST_HEIGHTS = 4097 * 4097

/** Options of `heightMap`. */
export interface HeightMapOptions {
  /** `heights[row][column]`, with rows from -Z to +Z and columns from -X to +X, as for a physics `heightfield`. */
  readonly heights: readonly ArrayLike<number>[]
  /** Its size along X and along Z. It is centred on the origin. */
  readonly width: number
  readonly depth: number
  /** The steepest slope that can be walked on, in radians. Default: just over 45 degrees. */
  readonly slope?: number
}

/** Hilly ground, which needs no baking. Give it to `crowd` as the ground. */
export interface HeightMap extends Definition, Required<HeightMapOptions> {
  readonly kind: 'height map'
  /** The height of the ground at a point, or at the nearest point of its edge. */
  heightAt(x: number, z: number): number
  /** Where a ray, such as that of `screenRay`, first meets the ground within its `distance`. */
  cast(ray: Readonly<Ray>): Vector | undefined
}

const reliefs = new WeakMap<HeightMap, Relief>()

export function reliefOf(map: HeightMap): Relief {
  return reliefs.get(map) as Relief
}

export function isHeightMap(candidate: unknown): candidate is HeightMap {
  return (candidate as Definition | undefined)?.kind === 'height map'
}

function checkHeights(place: string, given: unknown): [heights: Float32Array, columns: number] {
  const rows = checkArray(`${place}: "heights"`, given, 'rows of numbers') as readonly ArrayLike<number>[]
  const columns = rows[0]?.length
  if (!(rows.length >= 2 && columns >= 2))
    throw new MurmuraError(
      `${place}: "heights" needs at least two rows of at least two numbers, but got ${show(given)}.`,
    )
  if (rows.length * columns > MOST_HEIGHTS)
    throw new MurmuraError(`${place} has ${rows.length} by ${columns} heights, and the limit is 4097 by 4097.`)
  const heights = new Float32Array(rows.length * columns)
  for (const [index, row] of rows.entries()) {
    if (row?.length !== columns)
      throw new MurmuraError(`${place}: row ${index} must have ${columns} numbers like row 0, but is ${show(row)}.`)
    for (let column = 0; column < columns; column++) {
      const height = row[column]
      if (typeof height !== 'number' || !(Math.abs(height) <= FARTHEST))
        checkNumber(`${place}: row ${index}, column ${column}`, height, COORDINATE)
      heights[index * columns + column] = height
    }
  }
  return [heights, columns]
}

function castRay(place: string, relief: Relief, ray: Readonly<Ray>): Vector | undefined {
  const from = checkPlace(`${place}: "origin"`, ray?.origin)
  const direction = checkPlace(`${place}: "direction"`, ray.direction)
  const distance =
    ray.distance === Infinity ? 4 * FARTHEST : checkNumber(`${place}: "distance"`, ray.distance, { min: 0 })
  const scale = distance / (math.hypot(...direction) || 1)
  const along = (share: number): Coordinates => [
    from[0] + direction[0] * scale * share,
    from[1] + direction[1] * scale * share,
    from[2] + direction[2] * scale * share,
  ]
  const share = relief.cast(from, along(1))
  return share <= 1 ? pointOf(along(share)) : undefined
}

/** Defines ground by a grid of heights. What is steeper than `slope` is a cliff, and walkers go round it. */
export function heightMap(name: string, options: HeightMapOptions): HeightMap {
  checkName('A height map', name)
  const place = `Height map "${name}"`
  checkOptions(place, options, ['heights', 'width', 'depth', 'slope'])
  const width = checkNumber(`${place}: "width"`, options.width, { above: 0, max: FARTHEST })
  const depth = checkNumber(`${place}: "depth"`, options.depth, { above: 0, max: FARTHEST })
  const slope = checkNumber(`${place}: "slope" (in radians)`, options.slope ?? 0.8, { above: 0, max: Math.PI / 2 })
  const [heights, columns] = checkHeights(place, options.heights)
  const relief = new Relief(heights, columns, width, depth)
  const map = define<HeightMap>({
    ...{ kind: 'height map', name, width, depth, slope },
    heights: Array.from({ length: relief.rows }, (_, row) => heights.subarray(row * columns, (row + 1) * columns)),
    heightAt: (x, z) => relief.heightAt(x, 0, z),
    cast: (ray) => castRay(`${place}: cast`, relief, ray),
  })
  reliefs.set(map, relief)
  return map
}
