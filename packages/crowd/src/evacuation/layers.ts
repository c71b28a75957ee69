import type { DebugLayer, Pen } from '@murmura/ecs-core'
import type { Polygon } from '../geometry/polygon.ts'
import { Rows } from '../geometry/rows.ts'

const START_COLOR = 0x6f8cff
const EXIT_COLOR = 0x3ddc84
const LIFT = 0.01

/** Fills a polygon with the trapezoids that lie between the rows through its corners. */
function fill(pen: Pen, polygon: Polygon, color: number, opacity: number): void {
  const rows = new Rows(polygon, [1, 0])
  const levels = [...new Set(polygon.map(([, z]) => z))].sort((left, right) => left - right)
  for (const [index, far] of levels.slice(1).entries()) {
    const near = levels[index]
    const [nearSpans, farSpans] = [near + (far - near) * 1e-6, far - (far - near) * 1e-6].map((z) => rows.spans(z))
    if (nearSpans.length !== farSpans.length) continue
    for (const [at, [left, right]] of nearSpans.entries()) {
      pen.triangle([left, LIFT, near, right, LIFT, near, farSpans[at][1], LIFT, far], color, opacity)
      pen.triangle([left, LIFT, near, farSpans[at][1], LIFT, far, farSpans[at][0], LIFT, far], color, opacity)
    }
  }
}

function areaLayer(name: string, areas: readonly Polygon[], color: number, opacity: number): DebugLayer[] {
  const draw = (pen: Pen): void => {
    for (const area of areas) {
      fill(pen, area, color, opacity)
      for (const [index, [x, z]] of area.entries()) {
        const [toX, toZ] = area[(index + 1) % area.length]
        pen.line(x, LIFT, z, toX, LIFT, toZ, color, Math.min(1, 0.5 + opacity))
      }
    }
  }
  return areas.length > 0 ? [{ name, shown: true, legend: { [name]: color }, draw }] : []
}

export function areaLayers(starts: readonly Polygon[], exits: readonly Polygon[]): DebugLayer[] {
  return [...areaLayer('start areas', starts, START_COLOR, 0.14), ...areaLayer('exits', exits, EXIT_COLOR, 0.55)]
}
