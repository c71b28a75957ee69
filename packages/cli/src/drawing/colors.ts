export const THEME = { background: 0x0b0e17, grid: 0x1c2233, axis: 0x46506b, muted: 0x939db5, text: 0xe8ecf5 } as const

const SERIES = [0x56c2ff, 0xffa347, 0x6fdc8c, 0xff6b8b, 0xb794ff, 0xf5dd5d, 0x4fdcd0, 0xe58fe0]
const HEAT = [THEME.background, 0x2c2a7a, 0x9c2f8a, 0xee6a4a, 0xfbc455, 0xfffbe0]

export function seriesColor(index: number): number {
  return SERIES[index % SERIES.length]
}

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: number, to: number, share: number): number {
  let color = 0
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255
    color |= Math.round(start + (((to >> shift) & 255) - start) * share) << shift
  }
  return color
}

/** From dark at 0 to bright at 1. */
export function heatColor(share: number): number {
  const position = Math.min(1, Math.max(0, share)) * (HEAT.length - 1)
  return mix(HEAT[Math.floor(position)], HEAT[Math.ceil(position)], position % 1)
}

export function cssColor(color: number): string {
  return `#${(color & 0xffffff).toString(16).padStart(6, '0')}`
}
