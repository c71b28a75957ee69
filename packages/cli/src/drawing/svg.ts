import { escapeMarkup } from '../io/format.ts'
import { cssColor } from './colors.ts'
import type { TextStyle } from './text.ts'

/** Past this many, marks share elements, or the file would be slow to open and too long for the rasteriser. */
const MOST_ELEMENTS = 5000

function round(value: number): number {
  return Math.round(value * 10) / 10
}

function paint(property: 'fill' | 'stroke', color: number, opacity = 1): string {
  return `${property}="${cssColor(color)}"${opacity < 1 ? ` ${property}-opacity="${opacity}"` : ''}`
}

/** Collects SVG elements. Positions are pixels from the top left, colours are 0xRRGGBB, and points are x, y pairs. */
export class Svg {
  readonly width: number
  readonly height: number
  private readonly elements: string[] = []

  constructor(width: number, height: number) {
    this.width = width
    this.height = height
  }

  rectangle(left: number, top: number, width: number, height: number, color: number, opacity?: number): void {
    const box = `x="${round(left)}" y="${round(top)}" width="${round(width)}" height="${round(height)}"`
    this.elements.push(`<rect ${box} ${paint('fill', color, opacity)} shape-rendering="crispEdges"/>`)
  }

  /** Many rectangles of one colour, each as its left, top, right and bottom. */
  boxes(boxes: readonly (readonly number[])[], color: number): void {
    const path = boxes.map(([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}Z`).join('')
    this.elements.push(`<path d="${path}" ${paint('fill', color)} shape-rendering="crispEdges"/>`)
  }

  discs(points: readonly number[], radius: number, color: number, opacity?: number): void {
    const shared = Math.ceil(points.length / 2 / MOST_ELEMENTS)
    for (let at = 0; at < points.length; at += 2 * shared) {
      const own = points.slice(at, at + 2 * shared).map(round)
      const dots = own.map((value, index) => (index % 2 === 0 ? `M${value} ` : `${value}h0`)).join('')
      this.elements.push(
        shared === 1
          ? `<circle cx="${own[0]}" cy="${own[1]}" r="${radius}" ${paint('fill', color, opacity)}/>`
          : `<path d="${dots}" stroke-width="${2 * radius}" ${paint('stroke', color, opacity)}/>`,
      )
    }
  }

  polyline(points: readonly number[], width: number, color: number): void {
    const stroke = `fill="none" stroke-width="${width}" ${paint('stroke', color)}`
    this.elements.push(`<polyline points="${points.map(round).join(' ')}" ${stroke}/>`)
  }

  polygon(points: readonly number[], color: number, opacity?: number): void {
    this.elements.push(`<polygon points="${points.map(round).join(' ')}" ${paint('fill', color, opacity)}/>`)
  }

  text(text: string, x: number, y: number, { size, color, align = 'start' }: TextStyle): void {
    const place = `x="${round(x)}" y="${round(y + size * 0.36)}" font-size="${size}" text-anchor="${align}"`
    this.elements.push(`<text ${place} ${paint('fill', color)}>${escapeMarkup(String(text))}</text>`)
  }

  toString(): string {
    const style = 'font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round" stroke-linecap="round"'
    const box = `width="${this.width}" height="${this.height}" viewBox="0 0 ${this.width} ${this.height}"`
    return `<svg xmlns="http://www.w3.org/2000/svg" ${box} ${style}>\n${this.elements.join('\n')}\n</svg>\n`
  }
}
