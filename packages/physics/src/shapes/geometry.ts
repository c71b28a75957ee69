import { MurmuraError, type Vector } from '@murmura/ecs-core'
import { checkNumber, newPoint, show } from '@murmura/ecs-core/base'
import { advance, dot, lengthOf, type Quaternion, quaternion, readRotation, set } from '../vectors.ts'

/** One part of a compound. */
export interface Piece {
  readonly geometry: Geometry
  readonly position: Vector
  readonly rotation: Quaternion
}

/** A shape, read and checked. */
export type Geometry =
  | { readonly kind: 'ball' | 'capsule' | 'cylinder' | 'cone'; readonly radius: number; readonly height: number }
  | { readonly kind: 'box'; readonly width: number; readonly height: number; readonly depth: number }
  | { readonly kind: 'hull'; readonly positions: Float32Array }
  | { readonly kind: 'mesh'; readonly positions: Float32Array; readonly indices: Uint32Array }
  | { readonly kind: 'heightfield'; readonly width: number; readonly depth: number; readonly rows: number[][] }
  | { readonly kind: 'compound'; readonly pieces: readonly Piece[] }

const LARGEST_SIZE = 1e6
const SIZE = { min: 1e-4, max: LARGEST_SIZE }
/** A hull thinner than this share of its length counts as flat. */
const FLAT = 1e-5

const numbersIn = (text = ''): number[] => (text === '' ? [] : text.split(' ').map(Number))
const size = (what: string, value: number): number => checkNumber(what, value, SIZE)

function checkCoordinates(what: string, values: number[]): number[] {
  const bad = values.findIndex((value) => !(Math.abs(value) <= LARGEST_SIZE))
  if (bad >= 0) checkNumber(`${what}: item ${bad}`, values[bad], { min: -LARGEST_SIZE, max: LARGEST_SIZE })
  return values
}

function readPositions(kind: string, values: number[], least: number): Float32Array {
  if (values.length % 3 === 0 && values.length >= least * 3) {
    return Float32Array.from(checkCoordinates(`the ${kind}'s points`, values))
  }
  throw new MurmuraError(`a ${kind} needs x, y and z for at least ${least} points, but got ${values.length} numbers.`)
}

/** The way from one vertex to another. */
function edge(positions: Float32Array, from: number, to: number): Vector {
  const along = (axis: number): number => positions[to * 3 + axis] - positions[from * 3 + axis]
  return { x: along(0), y: along(1), z: along(2) }
}

/** Takes away the direction of the farthest point three times: a solid has something left each time. */
function hasVolume(positions: Float32Array): boolean {
  const offsets = Array.from({ length: positions.length / 3 }, (_, index) => edge(positions, 0, index))
  let extent = 0
  for (let dimension = 0; dimension < 3; dimension++) {
    const farthest = { ...offsets.reduce((best, each) => (dot(each, each) > dot(best, best) ? each : best)) }
    extent ||= lengthOf(farthest)
    if (lengthOf(farthest) < Math.max(extent * FLAT, SIZE.min)) return false
    for (const each of offsets) advance(each, each, farthest, -dot(each, farthest) / dot(farthest, farthest))
  }
  return true
}

function readHull(values: number[]): Geometry {
  const positions = readPositions('hull', values, 4)
  if (hasVolume(positions)) return { kind: 'hull', positions }
  throw new MurmuraError("the hull's points lie in one plane, so it has no volume. Use a thin box or a mesh.")
}

function readMesh(values: number[], corners: number[]): Geometry {
  const positions = readPositions('mesh', values, 3)
  if (corners.length === 0 || corners.length % 3 !== 0) {
    throw new MurmuraError(`a mesh needs three indices for each triangle, but got ${corners.length}.`)
  }
  const vertices = positions.length / 3
  const bad = corners.findIndex((corner) => corner >>> 0 !== corner || corner >= vertices)
  if (bad >= 0) checkNumber(`the mesh's index ${bad}`, corners[bad], { integer: true, min: 0, max: vertices - 1 })
  // Exported models often hold a few triangles without area. They are harmless to leave out.
  const kept: number[] = []
  for (let at = 0; at < corners.length; at += 3) {
    const first = edge(positions, corners[at], corners[at + 1])
    const second = edge(positions, corners[at], corners[at + 2])
    const parallel = dot(first, second) * dot(first, second) >= dot(first, first) * dot(second, second) * (1 - 1e-12)
    if (!parallel) kept.push(corners[at], corners[at + 1], corners[at + 2])
  }
  if (kept.length === 0) throw new MurmuraError("none of the mesh's triangles has any area. Check its indices.")
  return { kind: 'mesh', positions, indices: Uint32Array.from(kept) }
}

function readHeightfield([width, depth]: number[], rows: number[][]): Geometry {
  if (rows.length < 2 || rows.some((row) => row.length < 2 || row.length !== rows[0].length)) {
    throw new MurmuraError('a heightfield needs at least 2 rows, all of one length of at least 2.')
  }
  return {
    kind: 'heightfield',
    width: size("the heightfield's width", width),
    depth: size("the heightfield's depth", depth),
    rows: rows.map((row, index) => checkCoordinates(`the heightfield's row ${index}`, row)),
  }
}

function readPiece(text: string): Piece {
  if (/^(mesh|heightfield|compound) /.test(text)) {
    throw new MurmuraError(`a compound cannot hold a ${text.split(' ', 1)[0]}. Use hulls, or an entity for each.`)
  }
  const [shape, pose] = text.split('@')
  const geometry = readGeometry(shape)
  const [x, y, z, ...turn] = checkCoordinates("a part's place", numbersIn(pose))
  const rotation = readRotation("a part's rotation", { x: turn[0], y: turn[1], z: turn[2], w: turn[3] }, quaternion())
  return { geometry, position: set(newPoint(), x, y, z), rotation }
}

/** Reads the text of a shape. An error's message continues a sentence that says whose shape it is. */
export function readGeometry(shape: string): Geometry {
  const kind = typeof shape === 'string' ? shape.split(' ', 1)[0] : ''
  const rest = kind === '' ? '' : shape.slice(kind.length + 1)
  if (kind === 'compound') {
    if (rest === '') throw new MurmuraError('a compound needs at least one part.')
    return { kind, pieces: rest.split(';').map(readPiece) }
  }
  const [values, ...more] = rest.split('/').map(numbersIn)
  const [first, second, third] = values
  switch (kind) {
    case 'ball':
      return { kind, radius: size("the ball's radius", first), height: first * 2 }
    case 'box': {
      const width = size("the box's width", first)
      return { kind, width, height: size("the box's height", second), depth: size("the box's depth", third) }
    }
    case 'capsule':
    case 'cylinder':
    case 'cone': {
      const radius = size(`the ${kind}'s radius`, first)
      const least = kind === 'capsule' ? radius * 2 : SIZE.min
      return { kind, radius, height: checkNumber(`the ${kind}'s height`, second, { ...SIZE, min: least }) }
    }
    case 'hull':
      return readHull(values)
    case 'mesh':
      return readMesh(values, more[0] ?? [])
    case 'heightfield':
      return readHeightfield(values, more)
    default:
      throw new MurmuraError(`${show(shape)} is not a shape. Make one with ball(radius), box(size) or the like.`)
  }
}

/** Whether a shape is a surface, which has no inside and so no mass. */
export const isSurface = ({ kind }: Geometry): boolean => kind === 'mesh' || kind === 'heightfield'
