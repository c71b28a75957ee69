import { encodePng } from './png.ts'
import { rasterize } from './rasterize.ts'
import { Svg } from './svg.ts'
import type { TextStyle } from './text.ts'

/** Thinner marks would flicker between pixels, so they are drawn this wide and fainter. */
const SMALLEST_RADIUS = 0.6

/** A picture in memory. A shape covers each pixel by its distance from the shape's edge, which smooths the edge. */
export class Raster {
  readonly width: number
  readonly height: number
  /** Red, green and blue of each pixel, from 0 to 255. */
  readonly pixels: Float32Array

  constructor(width: number, height: number) {
    this.width = width
    this.height = height
    this.pixels = new Float32Array(width * height * 3)
  }

  rectangle(left: number, top: number, width: number, height: number, color: number, opacity = 1): void {
    const [right, bottom] = [left + width, top + height]
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(this.height, bottom); y++) {
      const rowCover = Math.min(y + 1, bottom) - Math.max(y, top)
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(this.width, right); x++) {
        this.blend(x, y, color, opacity * rowCover * (Math.min(x + 1, right) - Math.max(x, left)))
      }
    }
  }

  disc(x: number, y: number, radius: number, color: number, opacity = 1): void {
    this.capsule(x, y, x, y, radius, color, opacity)
  }

  /** A line with round ends. */
  capsule(x0: number, y0: number, x1: number, y1: number, radius: number, color: number, opacity = 1): void {
    const reach = Math.max(radius, SMALLEST_RADIUS) + 0.5
    const strength = opacity * Math.min(1, radius / SMALLEST_RADIUS)
    const dx = x1 - x0
    const dy = y1 - y0
    const lengthSquared = dx * dx + dy * dy
    const bottom = Math.min(this.height, Math.max(y0, y1) + reach)
    // On each row, only the pixels near the line are visited.
    const halfSpan = dy === 0 ? Infinity : (reach * Math.sqrt(lengthSquared)) / Math.abs(dy)
    for (let y = Math.max(0, Math.floor(Math.min(y0, y1) - reach)); y < bottom; y++) {
      const down = y + 0.5 - y0
      const crossing = dy === 0 ? x0 : x0 + (down * dx) / dy
      const left = Math.max(0, Math.min(x0, x1) - reach, crossing - halfSpan)
      const right = Math.min(this.width, Math.max(x0, x1) + reach, crossing + halfSpan)
      for (let x = Math.floor(left); x < right; x++) {
        const across = x + 0.5 - x0
        const along = lengthSquared > 0 ? Math.min(1, Math.max(0, (across * dx + down * dy) / lengthSquared)) : 0
        const offX = across - along * dx
        const offY = down - along * dy
        const cover = reach - Math.sqrt(offX * offX + offY * offY)
        if (cover > 0) this.blend(x, y, color, Math.min(1, cover) * strength)
      }
    }
  }

  polyline(points: ArrayLike<number>, width: number, color: number, opacity = 1): void {
    for (let at = 2; at < points.length; at += 2) {
      this.capsule(points[at - 2], points[at - 1], points[at], points[at + 1], width / 2, color, opacity)
    }
  }

  /** Fills a convex polygon whose corners run either way round. */
  polygon(points: readonly number[], color: number, opacity = 1): void {
    const edges: number[] = []
    let [left, top, right, bottom, area] = [Infinity, Infinity, -Infinity, -Infinity, 0]
    for (let at = 0; at < points.length; at += 2) {
      const [x, y] = [points[at], points[at + 1]]
      const dx = points[(at + 2) % points.length] - x
      const dy = points[(at + 3) % points.length] - y
      const length = Math.sqrt(dx * dx + dy * dy)
      if (length > 0) edges.push(-dy / length, dx / length, (dy * x - dx * y) / length)
      area += x * dy - y * dx
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x)
      bottom = Math.max(bottom, y)
    }
    if (!(Math.abs(area) > 1e-6)) return
    // Opaque polygons overlap a little, or the background would show along the edges that they share.
    const bleed = opacity < 1 ? 0.5 : 0.9
    for (let y = Math.max(0, Math.floor(top - 1)); y < Math.min(this.height, bottom + 1); y++) {
      for (let x = Math.max(0, Math.floor(left - 1)); x < Math.min(this.width, right + 1); x++) {
        let cover = 1
        for (let at = 0; at < edges.length && cover > 0; at += 3) {
          const inside = Math.sign(area) * (edges[at] * (x + 0.5) + edges[at + 1] * (y + 0.5) + edges[at + 2])
          cover = Math.min(cover, inside + bleed)
        }
        if (cover > 0) this.blend(x, y, color, cover * opacity)
      }
    }
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    const top = Math.floor(y - style.size)
    const strip = new Svg(this.width, 2 * style.size + 1)
    strip.text(text, x, y - top, style)
    const { pixels, width, height } = rasterize(strip.toString())
    for (let row = Math.max(0, -top); row < Math.min(height, this.height - top); row++) {
      for (let column = 0; column < width; column++) {
        const cover = pixels[4 * (row * width + column) + 3]
        if (cover > 0) this.blend(column, top + row, style.color, cover / 255)
      }
    }
  }

  toPng(): Uint8Array {
    return encodePng(this.width, this.height, new Uint8ClampedArray(this.pixels))
  }

  protected blend(x: number, y: number, color: number, share: number): void {
    const { pixels } = this
    const at = (y * this.width + x) * 3
    pixels[at] += (((color >> 16) & 255) - pixels[at]) * share
    pixels[at + 1] += (((color >> 8) & 255) - pixels[at + 1]) * share
    pixels[at + 2] += ((color & 255) - pixels[at + 2]) * share
  }
}
