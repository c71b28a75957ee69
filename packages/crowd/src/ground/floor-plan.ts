import { type Definition, MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkName, checkOptions, show } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { checkLine, checkPolygon, type Point, type Polygon } from '../geometry/polygon.ts'

/** Options of `floorPlan`. */
export interface FloorPlanOptions<Door extends string = string> {
  /** The outer wall. */
  readonly outline: Polygon
  /** Solid areas. They may overlap each other and the outline. */
  readonly holes?: readonly Polygon[]
  /** Thin walls, each a line through two or more points. */
  readonly walls?: readonly (readonly Point[])[]
  /** Thin walls that can open and close, by name. They start open. */
  readonly doors?: Readonly<Record<Door, readonly [Point, Point]>>
  /** Where [0, 0] lies on the drawing or map that the plan came from. Exported tracks and reports add it. */
  readonly origin?: Point
}

/** A flat floor with walls. */
export interface FloorPlan<Door extends string = string>
  extends Definition,
    Required<Omit<FloorPlanOptions<Door>, 'origin'>> {
  readonly kind: 'floor plan'
  readonly origin?: Point
}

export function checkDoors(place: string, doors: unknown): Record<string, readonly [Point, Point]> {
  if (typeof doors !== 'object' || doors === null || Array.isArray(doors)) {
    throw new MurmuraError(`${place}: "doors" must be an object, { name: [from, to] }, but got ${show(doors)}.`)
  }
  const checked = Object.entries(doors).map(([name, ends]): [string, [Point, Point]] => {
    const line = checkLine(`${place}: door "${name}"`, ends, 2)
    if (line.length > 2)
      throw new MurmuraError(`${place}: door "${name}" has ${line.length} points. Give its two ends.`)
    return [name, [line[0], line[1]]]
  })
  return Object.fromEntries(checked)
}

/** Unlike other points, it may be any distance out. */
export function checkOrigin(place: string, origin: unknown): Point {
  if (Array.isArray(origin) && origin.length === 2 && origin.every(Number.isFinite)) return [origin[0], origin[1]]
  throw new MurmuraError(`${place} must be a point, [x, z], but got ${show(origin)}.`)
}

/** A plan that loads do not look for, since it is worked out from others. */
export function unlistedPlan<Door extends string = never>(
  name: string,
  options: FloorPlanOptions<Door>,
): FloorPlan<Door> {
  checkName('A floor plan', name)
  const place = `Floor plan "${name}"`
  checkOptions(place, options, ['outline', 'holes', 'walls', 'doors', 'origin'])
  const { holes = [], walls = [], doors = {} } = options
  return {
    kind: 'floor plan',
    name,
    outline: checkPolygon(`${place}: the outline`, options.outline),
    holes: checkArray(`${place}: "holes"`, holes, 'polygons').map((hole, index) =>
      checkPolygon(`${place}: hole ${index}`, hole),
    ),
    walls: checkArray(`${place}: "walls"`, walls, 'lines').map((line, index) =>
      checkLine(`${place}: wall ${index}`, line, 2),
    ),
    doors: checkDoors(place, doors) as FloorPlan<Door>['doors'],
    ...(options.origin !== undefined && { origin: checkOrigin(`${place}: "origin"`, options.origin) }),
  }
}

/** Defines a floor as a polygon with holes, thin walls and doors. */
export function floorPlan<Door extends string = never>(name: string, options: FloorPlanOptions<Door>): FloorPlan<Door> {
  return define(unlistedPlan(name, options))
}
