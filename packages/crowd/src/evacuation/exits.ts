import { MurmuraError } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { boundsOf, checkPolygon, type Point, type Polygon, rectangle } from '../geometry/polygon.ts'
import type { ParsedFloorPlan } from '../plans/parsed-plan.ts'
import { type Projection, projectionAgain } from '../plans/projection.ts'
import { floorAreaIn } from './head-counts.ts'

function howToGive({ plan }: ParsedFloorPlan, projection: Projection): string {
  const { minX, minZ, maxX, maxZ } = boundsOf(plan.outline)
  const [[fromX, fromZ], [toX, toZ]] = plan.outline
  const example = [-1, 1].map((side) => projection.describe([(fromX + toX) / 2 + side, (fromZ + toZ) / 2 + side]))
  return (
    'Give each exit as two opposite corners of a rectangle, or the corners of a polygon, with ";" between exits: ' +
    `--param exits="${example.join(' ').replace(/[(),]/g, '')}". ` +
    `The plan runs from ${projection.describe([minX, minZ])} to ${projection.describe([maxX, maxZ])}.`
  )
}

/** The exits that a text gives in the file's own coordinates; or, if it is empty, those of the file. */
export function exitsFor(parsed: ParsedFloorPlan, text: string): readonly Polygon[] {
  const { plan, units, origin } = parsed
  const projection = projectionAgain(units, origin, boundsOf(plan.outline))
  const refuse = (problem: string): never => {
    throw new MurmuraError(`${plan.name}${problem} ${howToGive(parsed, projection)}`)
  }
  const entries = text.split(';').filter((entry) => entry.trim() !== '')
  if (entries.length === 0) return parsed.exits.length > 0 ? parsed.exits : refuse(' has no exits.')
  return entries.map((entry) => {
    const place = `: the exit ${show(entry.trim())}`
    const numbers = (entry.match(/[^\s,()]+/g) ?? []).map(Number)
    if (numbers.length < 4 || numbers.length % 2 !== 0 || !numbers.every(Number.isFinite)) {
      refuse(`${place} is not two or more pairs of numbers, x and y.`)
    }
    const points = Array.from(
      { length: numbers.length / 2 },
      (_, at): Point => projection.toGround([numbers[2 * at], numbers[2 * at + 1]]),
    )
    const box = boundsOf(points)
    const floor = boundsOf(plan.outline)
    const isOff = box.minX > floor.maxX || box.maxX < floor.minX || box.minZ > floor.maxZ || box.maxZ < floor.minZ
    if (isOff) refuse(`${place} is not on the floor.`)
    if (box.minX === box.maxX || box.minZ === box.maxZ) refuse(`${place} is a line, and has no area.`)
    const area = checkPolygon(plan.name + place, points.length === 2 ? rectangle(points[0], points[1]) : points)
    return floorAreaIn(plan, area) > 0 ? area : refuse(`${place} is not on the floor.`)
  })
}
