import {
  Camera,
  type DebugLayer,
  type Entity,
  Hidden,
  Look,
  not,
  Position,
  Rotation,
  Scale,
  type World,
} from '@murmura/ecs-core'
import { vec3 } from 'gl-matrix'
import { seriesColor } from '../drawing/colors.ts'
import type { Point } from './lens.ts'
import { CUBE_CORNERS } from './meshes.ts'

/** A line (two corners) or a triangle of a debug layer. */
export interface Mark {
  readonly corners: Point[]
  readonly color: number
  readonly opacity: number
}

/** One entity as it is drawn. */
export interface Body {
  readonly shape: string
  readonly color: number
  readonly centre: Point
  /** Metres along each of its own axes. */
  readonly extent: Point
  readonly rotation: [number, number, number, number] | undefined
}

/** Takes a point of a body's unit cube into the world. */
export function place({ centre, extent, rotation }: Body, point: Point): Point {
  const placed = vec3.multiply([0, 0, 0], point, extent)
  if (rotation) vec3.transformQuat(placed, placed, rotation)
  return vec3.add(placed, placed, centre) as Point
}

/** What there is to draw in a world. Bodies are made on demand, since there may be millions. */
export class Scene {
  /** Those with a Look; or, in a world without any, all that have a position. */
  readonly entities: Uint32Array
  readonly marks: Mark[] = []
  readonly bodyOf: (entity: Entity) => Body

  constructor(world: World, layers: readonly DebugLayer[]) {
    const hasLooks = world.query(Position, Look).count > 0
    this.entities = world.query(Position, hasLooks ? Look : not(Camera), not(Hidden)).ids()
    const [position, look, scale, turn] = [
      world.store(Position),
      world.store(Look),
      world.store(Scale),
      world.store(Rotation),
    ] as const
    this.bodyOf = (id) => {
      const size = hasLooks ? look.size[id] : 0
      return {
        shape: hasLooks ? world.text(look.shape[id]) : 'dot',
        color: hasLooks ? look.color[id] : seriesColor(0),
        centre: [position.x[id], position.y[id], position.z[id]],
        extent: world.has(id, Scale)
          ? [size * scale.x[id], size * scale.y[id], size * scale.z[id]]
          : [size, size, size],
        rotation: world.has(id, Rotation) ? [turn.x[id], turn.y[id], turn.z[id], turn.w[id]] : undefined,
      }
    }
    for (const layer of layers) {
      layer.draw({
        line: (x1, y1, z1, x2, y2, z2, color, opacity = 1) => this.mark([x1, y1, z1, x2, y2, z2], 2, color, opacity),
        triangle: (coordinates, color, opacity) => this.mark(coordinates, 3, color, opacity),
      })
    }
  }

  *centres(): Iterable<Point> {
    for (const entity of this.entities) yield this.bodyOf(entity).centre
    for (const mark of this.marks) yield* mark.corners
  }

  /** Points that enclose everything. In a crowd, the size of one body makes no difference. */
  *outline(): Iterable<Point> {
    yield* this.centres()
    if (this.entities.length > 20_000) return
    for (const entity of this.entities) {
      const body = this.bodyOf(entity)
      for (const corner of CUBE_CORNERS) yield place(body, corner)
    }
  }

  private mark(coordinates: ArrayLike<number>, length: number, color: number, opacity: number): void {
    const corners = Array.from(
      { length },
      (_, at): Point => [coordinates[3 * at], coordinates[3 * at + 1], coordinates[3 * at + 2]],
    )
    this.marks.push({ corners, color, opacity })
  }
}
