import type { DepthRaster } from './depth-raster.ts'
import type { Point } from './lens.ts'

const SMALLEST_REACH = 1.3
/** The mean brightness above which the exposure is turned down, so that a dense swarm keeps its colours. */
const BRIGHTEST_MEAN = 0.3
const HAZE = { radius: 6, strength: 0.35 }
/** How much of an overexposed colour spills into white. */
const SPILL = 0.06

/** Averages each value with its neighbours along one direction. */
function blur(values: Float32Array, stride: number, length: number): Float32Array {
  const blurred = new Float32Array(values.length)
  const { radius } = HAZE
  for (let block = 0; block < values.length; block += stride * length) {
    for (let first = block; first < block + stride; first++) {
      let sum = 0
      for (let step = -radius; step < length; step++) {
        if (step + radius < length) sum += values[first + (step + radius) * stride]
        if (step > radius) sum -= values[first + (step - radius - 1) * stride]
        if (step >= 0) blurred[first + step * stride] = sum / (2 * radius + 1)
      }
    }
  }
  return blurred
}

/** Gathers the light of glowing things, which adds up instead of hiding what is behind it. */
export class Light {
  private readonly canvas: DepthRaster
  private readonly energy: Float32Array
  private total = 0

  constructor(canvas: DepthRaster) {
    this.canvas = canvas
    this.energy = new Float32Array(canvas.pixels.length)
  }

  glow([x, y, nearness]: Point, radius: number, color: number): void {
    const { canvas, energy } = this
    const reach = Math.max(radius, SMALLEST_REACH)
    const [red, green, blue] = [((color >> 16) & 255) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255]
    canvas.eachPixelNear(x, y, reach, (column, row, distance) => {
      if (canvas.isHidden(column, row, nearness)) return
      const strength = 5 * (1 - distance / reach) ** 2
      const at = 3 * (row * canvas.width + column)
      energy[at] += red * strength
      energy[at + 1] += green * strength
      energy[at + 2] += blue * strength
      this.total += (red + green + blue) * strength
    })
  }

  /** Lays the light over the canvas as film would record it. */
  expose(): void {
    if (this.total === 0) return
    const { energy, canvas } = this
    const { pixels, width, height } = canvas
    const exposure = Math.min(1, (BRIGHTEST_MEAN * energy.length) / this.total)
    let haze = energy
    for (let pass = 0; pass < 2; pass++) haze = blur(blur(haze, 3, width), 3 * width, height)
    for (let pixel = 0; pixel < pixels.length; pixel += 3) {
      const white = SPILL * Math.max(0, energy[pixel] + energy[pixel + 1] + energy[pixel + 2] - 2 / exposure)
      for (let at = pixel; at < pixel + 3; at++) {
        pixels[at] += (255 - pixels[at]) * (1 - Math.exp(-exposure * (energy[at] + white + HAZE.strength * haze[at])))
      }
    }
  }
}
