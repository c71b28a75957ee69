import type { Polygon } from '../geometry/polygon.ts'
import { grainOf, Rows } from '../geometry/rows.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import type { ParsedFloorPlan, PlanStart } from '../plans/parsed-plan.ts'

/** People who start together. */
export interface Group extends PlanStart {
  readonly count: number
  /** People per square metre, if the count is a guess from that. */
  readonly guessedAt: number | undefined
  readonly floorArea: number
  /** For messages. */
  readonly name: string
}

/** People per square metre, where the file gives no count. */
const IN_A_START_AREA = 1
const OVER_THE_FLOOR = 0.25
/** A guess stays small enough to run in a moment. */
const MOST_GUESSED = 2000
const SAMPLES = 64

/** About how many square metres of an area are floor, and pass a test. */
export function floorAreaIn(
  plan: FloorPlan,
  area: Polygon,
  counts = (_x: number, _z: number): boolean => true,
): number {
  const terrain = terrainOfPlan(plan)
  const rows = new Rows(area, grainOf(area))
  const depth = (rows.bounds.maxZ - rows.bounds.minZ) / SAMPLES
  let total = 0
  for (let row = 0.5; row < SAMPLES; row++) {
    const across = rows.bounds.minZ + row * depth
    for (const [from, to] of rows.spans(across)) {
      const width = (to - from) / SAMPLES
      for (let column = 0.5; column < SAMPLES; column++) {
        const [x, z] = [rows.x(from + column * width, across), rows.z(from + column * width, across)]
        if (terrain.contains(x, z) && counts(x, z)) total += width * depth
      }
    }
  }
  return total
}

/** A group for each start area, or one for the whole floor, with the file's head count or a guess. */
export function groupsOf({ plan, starts }: ParsedFloorPlan): Group[] {
  const areas: readonly PlanStart[] = starts.length > 0 ? starts : [{ area: plan.outline }]
  const floorAreas = areas.map(({ area }) => floorAreaIn(plan, area))
  const uncounted = floorAreas.reduce((sum, each, index) => sum + (areas[index].count === undefined ? each : 0), 0)
  const density = Math.min(starts.length > 0 ? IN_A_START_AREA : OVER_THE_FLOOR, MOST_GUESSED / uncounted)
  return areas.map((start, index) => ({
    ...start,
    count: start.count ?? Math.max(1, Math.round(density * floorAreas[index])),
    guessedAt: start.count === undefined ? density : undefined,
    floorArea: floorAreas[index],
    name: starts.length > 0 ? `start area ${index + 1}` : 'the floor',
  }))
}

export function headCount(groups: readonly { readonly count: number }[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0)
}

/** The same groups with `total` people between them, in the same proportions. */
export function resized<Each extends Pick<Group, 'count' | 'floorArea'>>(
  groups: readonly Each[],
  total: number,
): readonly Each[] {
  const before = headCount(groups)
  if (total === before) return groups
  const weights = groups.map(({ count, floorArea }) => (before > 0 ? count : floorArea || 1))
  const whole = weights.reduce((sum, each) => sum + each)
  let [weighed, given] = [0, 0]
  return groups.map((group, index) => {
    weighed += weights[index]
    const count = Math.round((total * weighed) / whole) - given
    given += count
    return { ...group, count, guessedAt: undefined }
  })
}
