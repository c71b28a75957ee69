// A shooter's sprite sheet: a grid of flip books, each painted by a function of the place in its cell.

const CELL = 96
const COLUMNS = 8

/** Red, green, blue and alpha from 0 to 1. */
type Ink = readonly [number, number, number, number]
/** `x` and `y` run from -1 to 1, right and up. `share` is how far through the flip book. Layers go from back to front. */
type Painter = (x: number, y: number, share: number) => Ink[]

const TURN = 2 * Math.PI
const clamp = (value: number): number => Math.min(1, Math.max(0, value))
const ink = (color: number, alpha: number): Ink => [
  (color >> 16) / 255,
  ((color >> 8) & 255) / 255,
  (color & 255) / 255,
  clamp(alpha),
]
/** Paints where a signed distance is below 0. */
const fill = (color: number, distance: number): Ink => ink(color, 0.5 - (distance * CELL) / 2)
const halo = (color: number, distance: number, strength = 0.7): Ink => ink(color, strength * clamp(1 - distance) ** 2)
const oval = (x: number, y: number, wide: number, high: number): number =>
  (Math.hypot(x / wide, y / high) - 1) * Math.min(wide, high)

/** The signed distance from a convex outline that runs anticlockwise. */
function polygon(x: number, y: number, ...corners: (readonly [number, number])[]): number {
  const sides = corners.map(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length]
    return ((x - fromX) * (toY - fromY) - (y - fromY) * (toX - fromX)) / Math.hypot(toX - fromX, toY - fromY)
  })
  return Math.max(...sides)
}

const petal: Painter = (x, y, share) => {
  const shape = oval(x, y, 0.72, (0.4 + 0.04 * Math.sin(TURN * share)) * (1 - 0.35 * x))
  return [halo(0xff4f9a, Math.hypot(x, y * 1.2), 1.2), fill(0xff5fa8, shape), fill(0xffe9f4, shape + 0.17)]
}

const needle =
  (color: number): Painter =>
  (x, y, share) => {
    const shape = polygon(x, y, [0.95, 0], [0.1, 0.3], [-0.9 + 0.1 * Math.sin(TURN * share), 0], [0.1, -0.3])
    return [halo(color, Math.hypot(x, y * 1.5), 1.2), fill(color, shape), fill(0xffffff, shape + 0.15)]
  }

const star =
  (color: number, points: number, depth: number): Painter =>
  (x, y, share) => {
    const radius = Math.hypot(x, y)
    const shape = (radius - 0.8 + depth * Math.abs(Math.sin((points * Math.atan2(y, x) + TURN * share) / 2))) * 0.6
    return [halo(color, radius, 1.2), fill(color, shape), fill(0xffffff, Math.max(shape + 0.1, radius - 0.3))]
  }

const ship: Painter = (across, y, share) => {
  const x = Math.abs(across)
  const flame = oval(x - 0.17, y + 0.6, 0.09, 0.3 + 0.08 * Math.sin(TURN * share))
  const wing = polygon(x, y, [0, -0.45], [0.85, -0.6], [0.8, -0.25], [0, 0.35])
  const hull = polygon(across, y, [0, 0.95], [-0.24, 0], [-0.2, -0.55], [0.2, -0.55], [0.24, 0])
  return [
    fill(0xff9a3c, flame),
    fill(0xfff1c2, flame + 0.05),
    fill(0x2c8f88, wing),
    fill(0x6ee7d0, wing + 0.06),
    fill(0xcfd8ea, oval(x - 0.74, y + 0.2, 0.06, 0.38)),
    fill(0x8792ad, hull),
    fill(0xf4f6fb, hull + 0.05),
    fill(0x1b4f8a, oval(x, y - 0.12, 0.1, 0.24)),
  ]
}

/** In greys, to take the colour of each phase. */
const boss: Painter = (x, y, share) => {
  const radius = Math.hypot(x, y)
  const spokes = (count: number, turns: number): number => Math.cos(count * Math.atan2(y, x) + TURN * turns)
  const blades = (radius - 0.76 - 0.2 * Math.cos(8 * Math.atan2(y, x) + TURN * share + 5 * radius)) * 0.4
  const plates = Math.max(Math.abs(radius - 0.46) - 0.08, (spokes(6, -share) - 0.8) * 0.1)
  return [
    fill(0xffffff, blades),
    fill(0x8a8a8a, blades + 0.025),
    fill(0x2a2a2a, radius - 0.6),
    fill(0xd8d8d8, plates),
    fill(0xffffff, radius - 0.29),
    fill(0x111111, oval(x, y + 0.04, 0.08 + 0.03 * Math.sin(TURN * share), 0.2)),
  ]
}

const burst: Painter = (x, y, share) => {
  const radius = Math.hypot(x, y) * (1 + 0.1 * Math.cos(7 * Math.atan2(y, x)))
  const front = 0.25 + 0.55 * Math.sqrt(share)
  return [
    halo(0xff7a2c, Math.abs(radius - front) / 0.2, 1.2 * (1 - share)),
    halo(0xfff1c2, radius / (front + 0.1), 3 * (1 - share) ** 2),
  ]
}

/** In the order of the sheet, with the frames of each. */
const FLIP_BOOKS: readonly (readonly [Painter, number])[] = [
  [petal, 4],
  [needle(0x3fc0ff), 4],
  [star(0x8fdc55, 6, 0.25), 4],
  [star(0xffa628, 4, 0.5), 4],
  [ship, 4],
  [needle(0x3fe0c0), 4],
  [boss, 8],
  [burst, 8],
]

/** The sheet as RGBA bytes. */
export function paintSheet(): { width: number; height: number; pixels: Uint8ClampedArray } {
  const cells = FLIP_BOOKS.flatMap(([paint, count]) =>
    Array.from({ length: count }, (_, frame) => ({ paint, share: frame / count })),
  )
  const [width, height] = [COLUMNS * CELL, Math.ceil(cells.length / COLUMNS) * CELL]
  const pixels = new Uint8ClampedArray(width * height * 4)
  for (let at = 0; at < width * height; at++) {
    const [column, row] = [at % width, Math.floor(at / width)]
    const { paint, share } = cells[Math.floor(row / CELL) * COLUMNS + Math.floor(column / CELL)]
    const [x, y] = [column, row].map((pixel) => (((pixel % CELL) + 0.5) * 2) / CELL - 1)
    const [[...sum], ...layers] = paint(x, -y, share)
    for (const layer of layers) {
      const alpha = layer[3] + sum[3] * (1 - layer[3])
      for (let channel = 0; channel < 3 && alpha > 0; channel++)
        sum[channel] += ((layer[channel] - sum[channel]) * layer[3]) / alpha
      sum[3] = alpha
    }
    pixels.set(
      sum.map((value) => Math.round(value * 255)),
      at * 4,
    )
  }
  return { width, height, pixels }
}
