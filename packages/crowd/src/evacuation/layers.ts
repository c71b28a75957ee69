import type { DebugLayer, Pen } from '@murmura/ecs-core'
import type { Polygon } from '../geometry/polygon.ts'
import { Rows } from '../geometry/rows.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'

const FLOOR_COLOR = 0x171d2d
const SOLID_COLOR = 0x414a61
const START_COLOR = 0x6f8cff
const EXIT_COLOR = 0x3ddc84
const LIFT = 0.01

/** The nine coordinates of each triangle that fills a polygon: two for each trapezoid between the rows through its corners. */
function trianglesOf(polygon: Polygon): number[][] {
  const rows = new Rows(polygon, [1, 0])
  const levels = [...new Set(polygon.map(([, z]) => z))].sort((left, right) => left - right)
  return levels.slice(1).flatMap((far, index) => {
    const near = levels[index]
    const [nearSpans, farSpans] = [near + (far - near) * 1e-6, far - (far - near) * 1e-6].map((z) => rows.spans(z))
    if (nearSpans.length !== farSpans.length) return []
    return nearSpans.flatMap(([left, right], at) => [
      [left, LIFT, near, right, LIFT, near, farSpans[at][1], LIFT, far],
      [left, LIFT, near, farSpans[at][1], LIFT, far, farSpans[at][0], LIFT, far],
    ])
  })
}

/** Returns the function that fills some areas. They are cut up when they are first drawn. */
function filler(areas: readonly Polygon[], color: number, opacity: number): (pen: Pen) => void {
  let triangles: number[][] | undefined
  return (pen) => {
    triangles ??= areas.flatMap(trianglesOf)
    for (const corners of triangles) pen.triangle(corners, color, opacity)
  }
}

function areaLayer(name: string, areas: readonly Polygon[], color: number, opacity: number): DebugLayer[] {
  const fill = filler(areas, color, opacity)
  const draw = (pen: Pen): void => {
    fill(pen)
    for (const area of areas) {
      for (const [index, [x, z]] of area.entries()) {
        const [toX, toZ] = area[(index + 1) % area.length]
        pen.line(x, LIFT, z, toX, LIFT, toZ, color, Math.min(1, 0.5 + opacity))
      }
    }
  }
  return areas.length > 0 ? [{ name, shown: true, legend: { [name]: color }, draw }] : []
}

/** The floor, the start areas, the obstacles and the exits, from the bottom up. */
export function planLayers(plan: FloorPlan, starts: readonly Polygon[], exits: readonly Polygon[]): DebugLayer[] {
  return [
    { name: 'floor', shown: true, draw: filler([plan.outline], FLOOR_COLOR, 1) },
    ...areaLayer('start areas', starts, START_COLOR, 0.14),
    { name: 'obstacles', shown: true, draw: filler(plan.holes, SOLID_COLOR, 1) },
    ...areaLayer('exits', exits, EXIT_COLOR, 0.55),
  ]
}
