/** Draws in world space. Colours are 0xRRGGBB. */
export interface Pen {
  /** A line with an `opacity` below 1 is faint, and in pictures lies under the entities. */
  line(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, color: number, opacity?: number): void
  /** A filled triangle from nine coordinates, which are read at once. `opacity` is from 0 to 1. */
  triangle(corners: ArrayLike<number>, color: number, opacity: number): void
}

/** Something unseen that a package can draw, in the three.js view and in pictures. Drawing never changes a world. */
export interface DebugLayer {
  readonly name: string
  /** Whether it is drawn without being asked for, as walls are. Default: false. */
  readonly shown?: boolean
  /** What its colours mean, for the caption of a picture: `{ exit: 0x00ff00 }`. */
  readonly legend?: Readonly<Record<string, number>>
  draw(pen: Pen): void
}
