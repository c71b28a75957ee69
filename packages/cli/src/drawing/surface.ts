/** How text is placed. Its `y` is the middle of a capital letter. */
export interface TextStyle {
  readonly size: number
  readonly color: number
  readonly align?: 'start' | 'middle' | 'end'
}

/** Something to draw on. Positions are pixels from the top left, colours are 0xRRGGBB, and points are x, y pairs. */
export interface Surface {
  readonly width: number
  readonly height: number
  rectangle(left: number, top: number, width: number, height: number, color: number, opacity?: number): void
  disc(x: number, y: number, radius: number, color: number, opacity?: number): void
  polyline(points: ArrayLike<number>, width: number, color: number, opacity?: number): void
  text(text: string, x: number, y: number, style: TextStyle): void
}
