/** The colours of a plot or a page. `heat` runs from the least value to the greatest. */
export interface Theme {
  readonly background: number
  readonly grid: number
  readonly axis: number
  readonly muted: number
  readonly text: number
  readonly series: readonly number[]
  readonly heat: readonly number[]
}

export const THEMES: Readonly<Record<'dark' | 'light', Theme>> = {
  dark: {
    ...{ background: 0x0b0e17, grid: 0x1c2233, axis: 0x46506b, muted: 0x939db5, text: 0xe8ecf5 },
    series: [0x56c2ff, 0xffa347, 0x6fdc8c, 0xff6b8b, 0xb794ff, 0xf5dd5d, 0x4fdcd0, 0xe58fe0],
    heat: [0x0b0e17, 0x2c2a7a, 0x9c2f8a, 0xee6a4a, 0xfbc455, 0xfffbe0],
  },
  light: {
    ...{ background: 0xffffff, grid: 0xe7eaf0, axis: 0x8d95a8, muted: 0x535c70, text: 0x161a24 },
    series: [0x1672c4, 0xdb6c0a, 0x1d9150, 0xcf2f55, 0x7a4fd1, 0x9c7f00, 0x0c9494, 0xb548ad],
    heat: [0xffffff, 0xfde3a0, 0xf59a52, 0xd1456a, 0x7c2585, 0x22175a],
  },
}

export const THEME: Theme = THEMES.dark

export function seriesColor(index: number, { series }: Theme = THEME): number {
  return series[index % series.length]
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

/** From the background at 0 to what stands out most at 1. */
export function heatColor(share: number, { heat }: Theme): number {
  const position = Math.min(1, Math.max(0, share)) * (heat.length - 1)
  return mix(heat[Math.floor(position)], heat[Math.ceil(position)], position % 1)
}

export function cssColor(color: number): string {
  return `#${(color & 0xffffff).toString(16).padStart(6, '0')}`
}
