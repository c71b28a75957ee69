import { escapeMarkup } from '../io/format.ts'
import { cssColor } from './colors.ts'
import type { Surface, TextStyle } from './surface.ts'

function round(value: number): number {
  return Math.round(value * 10) / 10
}

function paint(property: 'fill' | 'stroke', color: number, opacity = 1): string {
  return `${property}="${cssColor(color)}"${opacity < 1 ? ` opacity="${opacity}"` : ''}`
}

/** A surface that collects SVG elements. */
export class Svg implements Surface {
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

  disc(x: number, y: number, radius: number, color: number, opacity?: number): void {
    this.elements.push(`<circle cx="${round(x)}" cy="${round(y)}" r="${radius}" ${paint('fill', color, opacity)}/>`)
  }

  polyline(points: ArrayLike<number>, width: number, color: number, opacity?: number): void {
    const stroke = `fill="none" stroke-width="${width}" ${paint('stroke', color, opacity)}`
    this.elements.push(`<polyline points="${Array.from(points, round).join(' ')}" ${stroke}/>`)
  }

  text(text: string, x: number, y: number, { size, color, align = 'start' }: TextStyle): void {
    const place = `x="${round(x)}" y="${round(y + size * 0.36)}" font-size="${size}" text-anchor="${align}"`
    this.elements.push(`<text ${place} ${paint('fill', color)}>${escapeMarkup(text)}</text>`)
  }

  toString(): string {
    const style = 'font-family="ui-monospace, monospace" stroke-linejoin="round" stroke-linecap="round"'
    const box = `width="${this.width}" height="${this.height}" viewBox="0 0 ${this.width} ${this.height}"`
    return `<svg xmlns="http://www.w3.org/2000/svg" ${box} ${style}>\n${this.elements.join('\n')}\n</svg>\n`
  }
}
