import { MurmuraError, type Vector } from '@murmura/ecs-core'
import { checkOptions, newPoint, show } from '@murmura/ecs-core/base'
import { ORIGIN, type Quaternion, quaternion, readRotation, readVector, UNTURNED } from '../vectors.ts'

/**
 * The form of a collider or query, centred on its origin. It is plain text underneath, so equal shapes are shared and
 * a save needs no definitions for them. Sizes are checked where it is used, so that an error can name the entity.
 */
export type Shape = string & { readonly isShape: true }

/** A shape with its place in a `compound`. */
export interface PlacedShape {
  readonly shape: Shape
  readonly position?: Partial<Vector>
  readonly rotation?: Quaternion
}

/** Options of `heightfield`. */
export interface HeightfieldOptions {
  /** Metres along X. */
  readonly width: number
  /** Metres along Z. */
  readonly depth: number
}

function numbers(place: string, values: ArrayLike<number>): string {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) {
    throw new MurmuraError(`${place} must be an array of numbers, but got ${show(values)}.`)
  }
  return Array.from(values, (value) => (typeof value === 'number' ? value : Number.NaN)).join(' ')
}

const sized = (kind: string, ...sizes: number[]): Shape => `${kind} ${numbers(kind, sizes)}` as Shape

/** A sphere. */
export const ball = (radius: number): Shape => sized('ball', radius)

/** A box of these full sizes along X, Y and Z. With one size, a cube. */
export const box = (width: number, height = width, depth = width): Shape => sized('box', width, height, depth)

/** A capsule along Y. `height` is from tip to tip. */
export const capsule = (radius: number, height: number): Shape => sized('capsule', radius, height)

/** A cylinder along Y. */
export const cylinder = (radius: number, height: number): Shape => sized('cylinder', radius, height)

/** A cone with its tip at `height / 2` on +Y. */
export const cone = (radius: number, height: number): Shape => sized('cone', radius, height)

/** The smallest convex solid around some points, given as x, y, z, x, y, z and so on. */
export const hull = (points: ArrayLike<number>): Shape => `hull ${numbers('hull: the points', points)}` as Shape

/** A surface of triangles: three coordinates per vertex, three indices per triangle. Not for dynamic bodies. */
export function mesh(positions: ArrayLike<number>, indices: ArrayLike<number>): Shape {
  return `mesh ${numbers('mesh: the positions', positions)}/${numbers('mesh: the indices', indices)}` as Shape
}

/** Terrain: `heights[row][column]`, with rows from -Z to +Z and columns from -X to +X. Not for dynamic bodies. */
export function heightfield(heights: readonly ArrayLike<number>[], options: HeightfieldOptions): Shape {
  checkOptions('heightfield', options, ['width', 'depth'])
  if (!Array.isArray(heights)) throw new MurmuraError(`heightfield takes an array of rows, but got ${show(heights)}.`)
  const rows = heights.map((row, index) => numbers(`heightfield: row ${index}`, row))
  return [sized('heightfield', options.width, options.depth), ...rows].join('/') as Shape
}

/** Several shapes as one, or one shape off centre. They may be anything but meshes, heightfields and compounds. */
export function compound(...parts: (Shape | PlacedShape)[]): Shape {
  const texts = parts.map((part, index) => {
    const place = `compound: part ${index}`
    const placed: PlacedShape = typeof part === 'string' ? { shape: part } : part
    checkOptions(place, placed, ['shape', 'position', 'rotation'])
    const { x, y, z } = readVector(`${place}: position`, placed.position ?? ORIGIN, newPoint())
    const turn = readRotation(`${place}: rotation`, placed.rotation ?? UNTURNED, quaternion())
    return `${placed.shape}@${[x, y, z, turn.x, turn.y, turn.z, turn.w].join(' ')}`
  })
  return `compound ${texts.join(';')}` as Shape
}
