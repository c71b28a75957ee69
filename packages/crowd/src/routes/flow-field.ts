import { type Definition, MurmuraError } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, define } from '@murmura/ecs-core/internal'
import { checkArray, checkPolygon, type Polygon } from '../geometry/polygon.ts'

/** Options of `flowField`. */
export interface FlowFieldOptions {
  /** The areas to reach. Each walker goes to the one that costs it least. */
  readonly goals: readonly Polygon[]
  /** The side of a cell: at most a quarter of the narrowest door. Default: 0.25. */
  readonly cellSize?: number
  /** Cells nearer to a wall than this are blocked. Use the walkers' radius. Default: 0.2. */
  readonly clearance?: number
  /** What a metre along a wall costs on top of 1, falling to nothing a metre out. Default: 0.5. */
  readonly wallCost?: number
  /** What a metre costs on top of 1 for each walker per square metre, to lead round jams. Default: 0. */
  readonly densityCost?: number
  /** With a `densityCost`, the seconds between counts of the walkers. Each settles the field again. Default: 1. */
  readonly refresh?: number
}

/** The way to some goals from everywhere on the crowd's ground. Give it to `WalkTo({ route })`. */
export interface FlowField extends Definition, Required<FlowFieldOptions> {
  readonly kind: 'route'
  readonly type: 'flowField'
}

/** Defines a flow field. Its cost does not grow with the number of walkers that follow it. */
export function flowField(name: string, options: FlowFieldOptions): FlowField {
  checkName('A flow field', name)
  const place = `Flow field "${name}"`
  checkOptions(place, options, ['goals', 'cellSize', 'clearance', 'wallCost', 'densityCost', 'refresh'])
  const { cellSize = 0.25, clearance = 0.2, wallCost = 0.5, densityCost = 0, refresh = 1 } = options
  const goals = checkArray(`${place}: "goals"`, options.goals, 'polygons')
  if (goals.length === 0) throw new MurmuraError(`${place} needs at least one polygon in "goals".`)
  return define({
    kind: 'route',
    type: 'flowField',
    name,
    goals: goals.map((goal, index) => checkPolygon(`${place}: goal ${index}`, goal)),
    cellSize: checkNumber(`${place}: "cellSize"`, cellSize, { min: 0.01, max: 100 }),
    clearance: checkNumber(`${place}: "clearance"`, clearance, { min: 0, max: 100 }),
    wallCost: checkNumber(`${place}: "wallCost"`, wallCost, { min: 0, max: 1000 }),
    densityCost: checkNumber(`${place}: "densityCost"`, densityCost, { min: 0, max: 1000 }),
    refresh: checkNumber(`${place}: "refresh"`, refresh, { above: 0 }),
  })
}
