import { THEME } from '../drawing/colors.ts'
import { textWidth } from '../drawing/text.ts'
import type { DepthRaster } from './depth-raster.ts'
import type { Lens, Point } from './lens.ts'

/** A place to ring and label. */
export interface Callout {
  readonly centre: Point
  /** In metres. */
  readonly radius: number
  readonly label: string
  readonly color: number
}

const TEXT_SIZE = 15
const LABEL_HEIGHT = 24
const SIDES = 72

export function drawCallouts(canvas: DepthRaster, lens: Lens, callouts: readonly Callout[]): void {
  const rings = callouts.flatMap((callout) => {
    const centre = lens.relative(callout.centre)
    if (centre[2] < (lens.near ?? -Infinity)) return []
    const [x, y] = lens.project(centre)
    return Number.isFinite(x + y) ? [{ ...callout, x, y, radius: callout.radius * lens.zoomAt(centre[2]) + 8 }] : []
  })
  for (const { x, y, radius, color } of rings) {
    const angles = Array.from({ length: SIDES + 1 }, (_, side) => (2 * Math.PI * side) / SIDES)
    canvas.polyline(
      angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
      2.5,
      color,
    )
  }
  const labels: { left: number; top: number; width: number }[] = []
  for (const { x, y, radius, label, color } of rings) {
    const width = textWidth(label, TEXT_SIZE) + 16
    const left = Math.max(0, Math.min(lens.width - width, x - width / 2))
    let top = Math.max(0, Math.min(lens.height - LABEL_HEIGHT, y - radius - LABEL_HEIGHT))
    const isTaken = (): boolean =>
      labels.some(
        (other) =>
          Math.abs(other.top - top) < LABEL_HEIGHT && left < other.left + other.width && other.left < left + width,
      )
    while (isTaken()) top += LABEL_HEIGHT + 2
    labels.push({ left, top, width })
    canvas.rectangle(left, top, width, LABEL_HEIGHT, color)
    canvas.text(label, left + 8, top + LABEL_HEIGHT / 2, { size: TEXT_SIZE, color: THEME.background })
  }
}
