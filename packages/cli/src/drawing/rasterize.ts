import { createRequire } from 'node:module'
import type { RenderedImage } from '@resvg/resvg-js'

const require = createRequire(import.meta.url)
/** Text beyond the font that comes with Murmura. Without any, a picture is the same on every machine. */
const OTHER_SCRIPTS = /[\u0700-\u1cff\u2c00-\u{10ffff}]/u

/** Draws an SVG into pixels. The rasteriser is loaded at the first call. */
export function rasterize(svg: string): RenderedImage {
  const { Resvg }: typeof import('@resvg/resvg-js') = require('@resvg/resvg-js')
  const fontFiles = [require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')]
  return new Resvg(svg, { font: { fontFiles, loadSystemFonts: OTHER_SCRIPTS.test(svg) }, logLevel: 'off' }).render()
}
