import type { Footprint } from '../geometry/footprint.ts'
import type { Bounds } from '../geometry/polygon.ts'

/** Bodies are rounded up to one of these radii, times a power of ten. */
const RADII = [0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9]
const SIZES = [1, 10, 100, 1000, 10_000].flatMap((scale) => RADII.map((radius) => Math.fround(radius * scale)))
/** Cells are as fine as keeps them under the first number, but no wider than half a metre while under the second. */
const USUAL_CELLS = 512 * 512
const MANY_CELLS = 1024 * 1024
const MOST_ALONG_A_SIDE = 20_000
/** A chart of open ground reaches this far past all that is on it, and its edges are multiples of it. */
const OPEN_MARGIN = 16

/** The radii that share charts with a body: above the first, and up to the second. */
export function sizeClassOf(radius: number): [least: number, most: number] {
  const index = SIZES.findIndex((size) => size >= Math.fround(radius))
  return [SIZES[index - 1] ?? 0, SIZES[index]]
}

/** A mesh's passages are narrower than the real ones by twice its `inset`, and so need finer cells. */
export function cellSizeFor({ minX, minZ, maxX, maxZ }: Bounds, inset: number): number {
  const area = (maxX - minX) * (maxZ - minZ)
  const affordable = Math.max(Math.sqrt(area / MANY_CELLS), Math.max(maxX - minX, maxZ - minZ) / MOST_ALONG_A_SIDE)
  return Math.max(inset > 0 ? 0.125 : 0.25, Math.min(0.5, Math.sqrt(area / USUAL_CELLS)), affordable)
}

/** A box that can be grown. */
export class Extent implements Bounds {
  minX = Infinity
  minZ = Infinity
  maxX = -Infinity
  maxZ = -Infinity

  static of(shapes: readonly Footprint[]): Extent {
    const extent = new Extent()
    for (const { x, z, halfWidth, halfDepth, radius } of shapes) extent.add(x, z, halfWidth + halfDepth + radius)
    return extent
  }

  add(x: number, z: number, reach: number): void {
    this.minX = Math.min(this.minX, x - reach)
    this.minZ = Math.min(this.minZ, z - reach)
    this.maxX = Math.max(this.maxX, x + reach)
    this.maxZ = Math.max(this.maxZ, z + reach)
  }

  /** The bounds for a chart of open ground. They seldom change as things move. */
  rounded(): Bounds {
    const below = (value: number): number => (Math.floor(value / OPEN_MARGIN) - 1) * OPEN_MARGIN
    const above = (value: number): number => (Math.ceil(value / OPEN_MARGIN) + 1) * OPEN_MARGIN
    return { minX: below(this.minX), minZ: below(this.minZ), maxX: above(this.maxX), maxZ: above(this.maxZ) }
  }
}
