import type { Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import { advance, combine, type Quaternion, quaternion, rotate } from '../vectors.ts'
import { readGeometry } from './geometry.ts'
import { compound, type Shape } from './shape.ts'

const PREFIX = 'compound '

const piecesOf = (shape: Shape): string => shape.slice(PREFIX.length)

/** A shape as pieces of `host`, at a pose in its axes. Empty if the host is no compound, or the shape is a surface. */
export function piecesFor(host: Shape, shape: Shape, position: Vector, rotation: Quaternion): string {
  if (!host.startsWith(PREFIX) || /^(mesh|heightfield) /.test(shape)) return ''
  const geometry = readGeometry(shape)
  if (geometry.kind !== 'compound') return piecesOf(compound({ shape, position, rotation }))
  const texts = piecesOf(shape).split(';')
  const placed = geometry.pieces.map((piece, index) => ({
    shape: texts[index].split('@')[0] as Shape,
    position: advance(newPoint(), position, rotate(newPoint(), piece.position, rotation), 1),
    rotation: combine(quaternion(), piece.rotation, rotation),
  }))
  return piecesOf(compound(...placed))
}

/** A compound with what `piecesFor` gave. */
export const withPieces = (host: Shape, pieces: string): Shape => `${host};${pieces}` as Shape

/** The compound without them again. A shape that lacks them stays as it is. */
export function withoutPieces(host: Shape, pieces: string): Shape {
  const at = `${host};`.lastIndexOf(`;${pieces};`)
  return at < 0 ? host : ((host.slice(0, at) + host.slice(at + 1 + pieces.length)) as Shape)
}
