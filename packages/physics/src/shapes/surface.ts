import { math, type Vector } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import type { Rapier } from '../rapier.ts'
import { advance, combine, ORIGIN, type Quaternion, quaternion, rotate, set } from '../vectors.ts'
import type { Geometry } from './geometry.ts'

const SIDES = 16
const ARCS = 4
const BOX_TRIANGLES = [
  0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
]

interface Patch {
  readonly positions: ArrayLike<number>
  readonly indices: ArrayLike<number>
}

/** Joins rows of points into triangles. They face up if rows run along +X and follow each other along +Z. */
function sheet(rows: number[][][]): Patch {
  const width = rows[0].length
  const indices: number[] = []
  for (let row = 0; row + 1 < rows.length; row++) {
    for (let at = row * width; at + 1 < (row + 1) * width; at++) {
      indices.push(at, at + width, at + 1, at + 1, at + width, at + width + 1)
    }
  }
  return { positions: rows.flat(2), indices }
}

/** Spins an outline of radius and height pairs, from the bottom up, about Y. */
function lathe(...outline: number[][]): Patch {
  const angles = Array.from({ length: SIDES + 1 }, (_, side) => (side * 360) / SIDES)
  return sheet(
    outline.map(([radius, y]) => angles.map((at) => [radius * math.cosDegrees(at), y, radius * math.sinDegrees(at)])),
  )
}

function rounded(radius: number, height: number): Patch {
  const top = Array.from({ length: ARCS + 1 }, (_, arc) => [
    radius * math.cosDegrees((arc * 90) / ARCS),
    height / 2 - radius + radius * math.sinDegrees((arc * 90) / ARCS),
  ])
  return lathe(...top.map(([across, y]) => [across, -y]).reverse(), ...top)
}

function wrap(rapier: Rapier, points: Float32Array): Patch {
  const scratch = new rapier.World(ORIGIN)
  const collider = scratch.createCollider(new rapier.ColliderDesc(new rapier.ConvexPolyhedron(points)))
  const patch = { positions: collider.vertices(), indices: collider.indices() ?? [] }
  scratch.free()
  return patch
}

function patchOf(rapier: Rapier, geometry: Exclude<Geometry, { kind: 'compound' }>): Patch {
  switch (geometry.kind) {
    case 'ball':
    case 'capsule':
      return rounded(geometry.radius, geometry.height)
    case 'cylinder':
    case 'cone': {
      const top = geometry.height / 2
      const rim = geometry.kind === 'cone' ? [] : [[geometry.radius, top]]
      return lathe([0, -top], [geometry.radius, -top], ...rim, [0, top])
    }
    case 'box': {
      const sizes = [geometry.width, geometry.height, geometry.depth]
      const corners = Array.from({ length: 8 }, (_, corner) =>
        sizes.map((size, axis) => (((corner >> axis) & 1) - 0.5) * size),
      )
      return { positions: corners.flat(), indices: BOX_TRIANGLES }
    }
    case 'heightfield': {
      const { rows, width, depth } = geometry
      const spread = (index: number, count: number): number => index / (count - 1) - 0.5
      return sheet(
        rows.map((row, z) => row.map((y, x) => [spread(x, row.length) * width, y, spread(z, rows.length) * depth])),
      )
    }
    case 'hull':
      return wrap(rapier, geometry.positions)
    case 'mesh':
      return geometry
  }
}

/** Gathers the surfaces of shapes as triangles that face outward. */
export class Surface {
  readonly positions: number[] = []
  readonly indices: number[] = []
  private readonly rapier: Rapier

  constructor(rapier: Rapier) {
    this.rapier = rapier
  }

  add(geometry: Geometry, position: Vector, rotation: Quaternion): this {
    const point = newPoint()
    if (geometry.kind === 'compound') {
      for (const piece of geometry.pieces) {
        advance(point, position, rotate(point, piece.position, rotation), 1)
        this.add(piece.geometry, point, combine(quaternion(), piece.rotation, rotation))
      }
      return this
    }
    const { positions, indices } = patchOf(this.rapier, geometry)
    const first = this.positions.length / 3
    for (let at = 0; at < positions.length; at += 3) {
      rotate(point, set(point, positions[at], positions[at + 1], positions[at + 2]), rotation)
      this.positions.push(position.x + point.x, position.y + point.y, position.z + point.z)
    }
    for (let at = 0; at < indices.length; at++) this.indices.push(first + indices[at])
    return this
  }
}
