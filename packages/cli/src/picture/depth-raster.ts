import { vec3 } from 'gl-matrix'
import { mix } from '../drawing/colors.ts'
import { Raster } from '../drawing/raster.ts'
import type { Point } from './lens.ts'

/** Toward the light, relative to the eye: from the upper left, behind the viewer. */
const LIGHT: Point = [-0.36, 0.69, -0.63]
const SHADOW = 0x0d1226

/** A colour as a surface that faces `normal` shows it. */
export function lit(color: number, normal: Point): number {
  const facing = vec3.dot(normal, LIGHT)
  return mix(mix(SHADOW, color, 0.6 + 0.4 * facing), 0xffffff, facing > 0 ? 0.3 * facing ** 24 : 0)
}

/** The normal of a flat polygon, twice as long as its area. */
export function normalOf(corners: readonly Point[]): Point {
  const [normal, part]: Point[] = [
    [0, 0, 0],
    [0, 0, 0],
  ]
  corners.forEach((corner, index) => {
    vec3.add(normal, normal, vec3.cross(part, corner, corners[(index + 1) % corners.length]))
  })
  return normal
}

/** A raster on which nearer things hide farther ones. */
export class DepthRaster extends Raster {
  private readonly nearest = new Float32Array(this.width * this.height).fill(-Infinity)
  /** The nearness of what is being drawn: its change along x and y, and its value at the origin. */
  private slope: Point | undefined = undefined

  /** What is drawn next lies at this nearness; or, without one, over everything. */
  standAt(nearness?: number): void {
    this.slope = nearness === undefined ? undefined : [0, 0, nearness]
  }

  isHidden(x: number, y: number, nearness: number): boolean {
    return this.nearest[y * this.width + x] > nearness + Math.abs(nearness) * 1e-5 + 1e-6
  }

  /** Fills a convex polygon of projected points. */
  face(corners: readonly Point[], color: number, opacity = 1): void {
    if (corners.length < 3) return
    const normal = normalOf(corners)
    this.slope = [-normal[0] / normal[2], -normal[1] / normal[2], vec3.dot(normal, corners[0]) / normal[2]]
    this.polygon(
      corners.flatMap((point) => point.slice(0, 2)),
      color,
      opacity,
    )
  }

  ball(x: number, y: number, radius: number, color: number): void {
    this.eachPixelNear(x, y, radius + 0.5, (column, row, distance) => {
      const [across, above] = [(column + 0.5 - x) / radius, (y - row - 0.5) / radius]
      const toward = Math.sqrt(Math.max(0, 1 - across * across - above * above))
      this.blend(column, row, lit(color, [across, above, -toward]), Math.min(1, radius + 0.5 - distance))
    })
  }

  ring(x: number, y: number, radius: number, color: number): void {
    const halfWidth = Math.max(0.6, radius * 0.08)
    this.eachPixelNear(x, y, radius + 0.5, (column, row, distance) => {
      const cover = halfWidth + 0.5 - Math.abs(distance - radius + halfWidth)
      if (cover > 0) this.blend(column, row, color, Math.min(1, cover))
    })
  }

  eachPixelNear(x: number, y: number, reach: number, visit: (x: number, y: number, distance: number) => void): void {
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(this.height, y + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(this.width, x + reach); column++) {
        const distance = Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2)
        if (distance < reach) visit(column, row, distance)
      }
    }
  }

  protected override blend(x: number, y: number, color: number, share: number): void {
    const { slope } = this
    if (slope !== undefined) {
      const nearness = slope[0] * (x + 0.5) + slope[1] * (y + 0.5) + slope[2]
      if (this.isHidden(x, y, nearness)) return
      if (share >= 1) this.nearest[y * this.width + x] = nearness
    }
    super.blend(x, y, color, share)
  }
}
