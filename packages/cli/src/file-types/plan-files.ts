import { evacuationScenario, type ParsedFloorPlan, type PlanUnits, type Polygon, parseFloorPlan } from '@murmura/crowd'
import { counted } from '../io/format.ts'
import type { FileHandler } from './file-type.ts'

function areaOf(polygon: Polygon): number {
  const crossed = polygon.map(([x, z], index) => {
    const [nextX, nextZ] = polygon[(index + 1) % polygon.length]
    return x * nextZ - nextX * z
  })
  return Math.abs(crossed.reduce((sum, each) => sum + each)) / 2
}

function describePlan({ plan, exits, starts, waypoints, origin, units }: ParsedFloorPlan): string[] {
  const [width, depth] = [0, 1].map((axis) => {
    const values = plan.outline.map((corner) => corner[axis])
    return (Math.max(...values) - Math.min(...values)).toFixed(1)
  })
  const floor = plan.holes.reduce((left, hole) => left - areaOf(hole), areaOf(plan.outline))
  const people = starts.reduce((sum, { count = 0 }) => sum + count, 0)
  const some = ({ length }: readonly unknown[], noun: string): string =>
    length > 0 ? counted(length, noun) : `no ${noun}s`
  const parts = [
    `${width} x ${depth} m`,
    `${floor.toFixed(1)} m² of floor`,
    some(plan.holes, 'hole'),
    plan.walls.length > 0 && counted(plan.walls.length, 'thin wall'),
    some(exits, 'exit'),
    some(starts, 'start area') + (people > 0 ? ` with ${counted(people, 'person', 'people')}` : ''),
    waypoints.length > 0 && counted(waypoints.length, 'waypoint'),
  ]
  return [
    parts.filter(Boolean).join(', '),
    ...(units === 'm' ? [] : [`  units: ${units}`]),
    ...(origin.some(Boolean) ? [`  origin: (${origin.join(', ')})`] : []),
  ]
}

export const planFiles: FileHandler = {
  async check(bytes, file) {
    const parsed = await parseFloorPlan(bytes, { file })
    return [...describePlan(parsed), ...parsed.warnings.map((warning) => `  warning: ${warning}`)].join('\n')
  },
  /** The units decide how the file is read, so the scenario is made for those that it will be started with. */
  async preview(bytes, file, { units = '' }) {
    const parsed = await parseFloorPlan(bytes, { file, units: (units || undefined) as PlanUnits | undefined })
    for (const warning of parsed.warnings) console.error(`warning: ${warning}`)
    const evacuation = evacuationScenario(parsed)
    return { ...evacuation, params: { ...evacuation.params, units } }
  },
}
