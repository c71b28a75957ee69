import { type Definition, MurmuraError, type Term } from '@murmura/ecs-core'
import { checkArray, checkName, checkNumber, checkOptions, getOrMake, show } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { checkPolygon, type Polygon, Region } from '../geometry/polygon.ts'
import { Destination } from './destination.ts'

/** Options of `flowField`. */
export interface FlowFieldOptions {
  /** The areas to reach. Each walker goes to the one that costs it least. */
  readonly goals: readonly Polygon[]
  /** In place of `goals`, the terms of a query. Each walker goes to the nearest of its entities, wherever they move. */
  readonly toward?: readonly Term[]
  /** The side of a cell. It sets how smooth the ways are, and not what fits. Default: from the ground and the body. */
  readonly cellSize?: number
  /** Ways keep this far from walls, and avoid gaps under twice this. Default: only what each body needs. */
  readonly clearance?: number
  /** What a metre along a wall costs on top of 1, falling to nothing twice as far out, or a metre at most. Default: 0.05. */
  readonly wallCost?: number
  /** What a metre costs on top of 1 for each walker per square metre, to lead round jams. Default: 0. */
  readonly densityCost?: number
  /** The seconds between looks at where the entities of `toward` are (0.5), or with a `densityCost`, the walkers (1). */
  readonly refresh?: number
}

/**
 * The way to some goals from everywhere on the crowd's ground. Give it to `WalkTo({ route })`. A `cellSize` or a
 * `clearance` that was left out reads as what a usual walker gets on a middling floor.
 */
export interface FlowField extends Definition, Required<FlowFieldOptions> {
  readonly kind: 'route'
  readonly type: 'flowField'
}

type GivenOptions = Pick<FlowFieldOptions, 'cellSize' | 'clearance'>

/** The seconds between searches for goals that move. */
export const USUAL_REFRESH = 0.5

const given = new WeakMap<FlowField, GivenOptions>()
const destinations = new WeakMap<FlowField, readonly Destination[]>()

/** Those of a field's measures that are not left to the ground and the bodies. */
export function givenOptions(field: FlowField): GivenOptions {
  return given.get(field) ?? field
}

export function destinationsOf(field: FlowField): readonly Destination[] {
  return getOrMake(destinations, field, ({ name, goals }) =>
    goals.map((goal, index) => new Destination(new Region(`Flow field "${name}": goal ${index}`, goal))),
  )
}

function checkTerms(place: string, terms: unknown): readonly Term[] {
  return checkArray(place, terms, 'components, such as [Hero]').map((term) => {
    const { role, fields } = (term ?? {}) as Record<string, unknown>
    if ((role !== undefined && role !== 'values') || fields !== undefined) return term as Term
    throw new MurmuraError(`${place} takes components, tags, all(), any() and not(), but got ${show(term)}.`)
  })
}

/** Defines a flow field. Its cost does not grow with the number of walkers that follow it. */
export function flowField(name: string, options: Partial<FlowFieldOptions>): FlowField {
  checkName('A flow field', name)
  const place = `Flow field "${name}"`
  checkOptions(place, options, ['goals', 'toward', 'cellSize', 'clearance', 'wallCost', 'densityCost', 'refresh'])
  const { cellSize = 0.25, clearance = 0.2, wallCost = 0.05, densityCost = 0 } = options
  const goals = checkArray(`${place}: "goals"`, options.goals ?? [], 'polygons')
  const toward = checkTerms(`${place}: "toward"`, options.toward ?? [])
  const { refresh = toward.length > 0 ? USUAL_REFRESH : 1 } = options
  if (goals.length + toward.length === 0)
    throw new MurmuraError(`${place} needs at least one polygon in "goals", or a component in "toward".`)
  if (goals.length > 0 && toward.length > 0)
    throw new MurmuraError(`${place} has both "goals" and "toward". Give one, and define a second field for the other.`)
  const field = define<FlowField>({
    kind: 'route',
    type: 'flowField',
    name,
    goals: goals.map((goal, index) => checkPolygon(`${place}: goal ${index}`, goal)),
    toward,
    cellSize: checkNumber(`${place}: "cellSize"`, cellSize, { min: 0.01, max: 100 }),
    clearance: checkNumber(`${place}: "clearance"`, clearance, { min: 0, max: 100 }),
    wallCost: checkNumber(`${place}: "wallCost"`, wallCost, { min: 0, max: 1000 }),
    densityCost: checkNumber(`${place}: "densityCost"`, densityCost, { min: 0, max: 1000 }),
    refresh: checkNumber(`${place}: "refresh"`, refresh, { above: 0 }),
  })
  given.set(field, { cellSize: options.cellSize, clearance: options.clearance })
  return field
}
