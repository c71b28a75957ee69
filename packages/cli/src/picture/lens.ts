import { vec3 } from 'gl-matrix'

export type Point = [number, number, number]

/** Where a picture is taken from. The three directions are of unit length. */
export interface Pose {
  readonly eye: Point
  readonly right: Point
  readonly up: Point
  readonly forward: Point
}

/** Projects the world onto a picture. */
export class Lens {
  readonly pose: Pose
  readonly width: number
  readonly height: number
  /** Pixels per metre; in perspective, at a depth of one metre. */
  readonly zoom: number
  /** The least depth that a perspective shows. An orthographic lens has none. */
  readonly near: number | undefined

  constructor(pose: Pose, width: number, height: number, zoom: number, near?: number) {
    this.pose = pose
    this.width = width
    this.height = height
    this.zoom = zoom
    this.near = near
  }

  /** A point in the world as metres to the right of, above and in front of the eye. */
  relative(point: Point): Point {
    const { eye, right, up, forward } = this.pose
    const offset: Point = [point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]]
    return [vec3.dot(offset, right), vec3.dot(offset, up), vec3.dot(offset, forward)]
  }

  zoomAt(depth: number): number {
    return this.near === undefined ? this.zoom : this.zoom / depth
  }

  /** A relative point as a pixel's x and y, and a nearness that changes linearly across the picture. */
  project([across, above, depth]: Point): Point {
    const zoom = this.zoomAt(depth)
    return [
      this.width / 2 + across * zoom,
      this.height / 2 - above * zoom,
      this.near === undefined ? -depth : 1 / depth,
    ]
  }

  /** The part of a polygon or line, in relative points, that is in front of the eye. */
  clip(corners: readonly Point[]): Point[] {
    const { near = -Infinity } = this
    return corners.flatMap((corner, index) => {
      const next = corners[(index + 1) % corners.length]
      const kept = corner[2] >= near ? [corner] : []
      if (corner[2] >= near === next[2] >= near) return kept
      return [...kept, vec3.lerp([0, 0, 0], corner, next, (near - corner[2]) / (next[2] - corner[2])) as Point]
    })
  }
}
