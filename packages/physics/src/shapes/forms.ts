import { MurmuraError } from '@murmura/ecs-core'
import { within } from '@murmura/ecs-core/base'
import type { Rapier, RapierShape } from '../rapier.ts'
import { lengthOf } from '../vectors.ts'
import { type Geometry, readGeometry } from './geometry.ts'

/** A shape that is ready for use. */
export interface Form {
  readonly geometry: Geometry
  readonly shape: RapierShape
  /** No point of it is farther than this from its origin. */
  readonly reach: number
}

const MOST_KEPT = 4096

function build(rapier: Rapier, geometry: Geometry): RapierShape {
  switch (geometry.kind) {
    case 'ball':
      return new rapier.Ball(geometry.radius)
    case 'box':
      return new rapier.Cuboid(geometry.width / 2, geometry.height / 2, geometry.depth / 2)
    case 'capsule':
      if (geometry.height === geometry.radius * 2) return new rapier.Ball(geometry.radius)
      return new rapier.Capsule(geometry.height / 2 - geometry.radius, geometry.radius)
    case 'cylinder':
      return new rapier.Cylinder(geometry.height / 2, geometry.radius)
    case 'cone':
      return new rapier.Cone(geometry.height / 2, geometry.radius)
    case 'hull': {
      const shape = new rapier.ConvexPolyhedron(geometry.positions)
      const trial = shape.intoRaw()
      if (!trial) throw new MurmuraError("no solid could be made of the hull's points. Spread them further apart.")
      trial.free()
      return shape
    }
    case 'mesh':
      return new rapier.TriMesh(geometry.positions, geometry.indices, rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED)
    case 'heightfield': {
      const { rows, width, depth } = geometry
      const byColumn = Float32Array.from(rows[0].flatMap((_, column) => rows.map((row) => row[column])))
      const smooth = rapier.HeightFieldFlags.FIX_INTERNAL_EDGES
      return new rapier.Heightfield(rows.length - 1, rows[0].length - 1, byColumn, { x: width, y: 1, z: depth }, smooth)
    }
    case 'compound':
      return new rapier.Compound(
        geometry.pieces.map((piece) => build(rapier, piece.geometry)),
        geometry.pieces.map((piece) => piece.position),
        geometry.pieces.map((piece) => piece.rotation),
      )
  }
}

const farthest = (values: Iterable<number>): number =>
  [...values].reduce((most, each) => Math.max(most, each, -each), 0)

function reachOf(geometry: Geometry): number {
  switch (geometry.kind) {
    case 'box':
      return lengthOf({ x: geometry.width, y: geometry.height, z: geometry.depth }) / 2
    case 'hull':
    case 'mesh':
      return farthest(geometry.positions) * Math.sqrt(3)
    case 'heightfield':
      return lengthOf({ x: geometry.width / 2, y: farthest(geometry.rows.flat()), z: geometry.depth / 2 })
    case 'compound':
      return farthest(geometry.pieces.map((piece) => lengthOf(piece.position) + reachOf(piece.geometry)))
    default:
      return lengthOf({ x: geometry.radius, y: geometry.height / 2, z: 0 })
  }
}

/** Turns shapes into forms, each once. */
export class Forms {
  private readonly known = new Map<string, Form>()
  private readonly rapier: Rapier

  constructor(rapier: Rapier) {
    this.rapier = rapier
  }

  /** `place` starts the error if the shape is bad. */
  of(shape: string, place = 'A shape'): Form {
    return this.known.get(shape) ?? this.make(shape, place)
  }

  private make(shape: string, place: string): Form {
    return within(place, () => {
      const geometry = readGeometry(shape)
      const form = { geometry, shape: build(this.rapier, geometry), reach: reachOf(geometry) }
      if (this.known.size === MOST_KEPT) this.known.clear()
      this.known.set(shape, form)
      return form
    })
  }
}
