import { MurmuraError, type Vector } from '@murmura/ecs-core'
import { within } from '@murmura/ecs-core/base'
import type { Rapier, RapierShape } from '../rapier.ts'
import { advance, dot, lengthOf, type Quaternion, rotate, set } from '../vectors.ts'
import { type Geometry, readGeometry } from './geometry.ts'

/** A shape that is ready for use. */
export interface Form {
  readonly geometry: Geometry
  readonly shape: RapierShape
  /** No point of it is farther than this from its origin. */
  readonly reach: number
  /** It holds a ball of this radius. */
  readonly thickness: number
}

/** Rapier's casts of a round shape lose precision on a collider that reaches farther than this: 0.2 m on a 1 km floor. */
export const VAST = 75
const MOST_KEPT = 4096
/** A terrain that is edited leaves a large form behind each time. */
const MOST_CHARACTERS_KEPT = 1 << 25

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

function thicknessOf(geometry: Geometry): number {
  if (geometry.kind === 'box') return Math.min(geometry.width, geometry.height, geometry.depth) / 2
  if (geometry.kind === 'ball' || geometry.kind === 'capsule') return geometry.radius
  return geometry.kind === 'cylinder' ? Math.min(geometry.radius, geometry.height / 2) : 0
}

export const isRound = ({ geometry }: Form): boolean => geometry.kind === 'ball' || geometry.kind === 'capsule'

/** The point at which a round form would first meet a face with this normal. */
export function tipOf(form: Form, at: Vector, turn: Quaternion, normal: Vector, out: Vector): Vector {
  const { radius, height } = form.geometry as { radius: number; height: number }
  rotate(out, set(out, 0, height / 2 - radius, 0), turn)
  return advance(out, advance(out, at, out, -Math.sign(dot(out, normal))), normal, -radius)
}

/** Turns shapes into forms, each once. */
export class Forms {
  /** Whether any has ever been `VAST`. */
  hasVast = false
  private readonly known = new Map<string, Form>()
  private characters = 0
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
      const form = {
        geometry,
        shape: build(this.rapier, geometry),
        reach: reachOf(geometry),
        thickness: thicknessOf(geometry),
      }
      if (this.known.size === MOST_KEPT || this.characters > MOST_CHARACTERS_KEPT) {
        this.known.clear()
        this.characters = 0
      }
      this.characters += shape.length
      this.hasVast ||= form.reach > VAST
      this.known.set(shape, form)
      return form
    })
  }
}
