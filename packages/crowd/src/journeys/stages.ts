// The stages of a journey as users write them, and their checked form.
import { MurmuraError } from '@murmura/ecs-core'
import { checkBoolean, checkChoice, checkNumber, checkOptions, isPlainObject, show } from '@murmura/ecs-core/base'
import {
  atHeight,
  COORDINATE,
  checkLine,
  checkPoint,
  checkPolygon,
  type Point,
  type Polygon,
} from '../geometry/polygon.ts'
import { type Distribution, type Drawer, drawerOf } from '../people/distribution.ts'
import { type FlowField, flowField } from '../routes/flow-field.ts'

/**
 * Where people go from a stage: to one other; to several in turn, as many to each as its weight; to one drawn by those weights;
 * or to the one that the fewest are at or heading for, the first if there is a tie. That last rule passes over a stage that is cut off.
 */
export type NextStage<Name extends string> =
  | Name
  | { readonly weighted: Readonly<Partial<Record<Name, number>>> }
  | { readonly random: Readonly<Partial<Record<Name, number>>> }
  | { readonly leastCrowded: readonly Name[] }

interface Onward<Name extends string> {
  /** Without it, the journey is done here. */
  readonly next?: NextStage<Name>
  /** The height of its points, which picks the storey. An area has its own. */
  readonly y?: number
}

/** One stage of a journey. */
export type JourneyStage<Name extends string = string> =
  | (Onward<Name> & {
      /** A point to come `within` (1) metres of, or an area to step into. */
      readonly waypoint: Point | Polygon
      readonly within?: number
      /** Seconds to stay. Default: 0. */
      readonly wait?: Distribution
    })
  | (Onward<Name> & {
      /** The places in line, from the head. People join at the last, and any overflow waits round it. */
      readonly queue: readonly Point[]
      /** Seconds for which each is served at the head. Default: until `Crowd.release`. */
      readonly service?: Distribution
    })
  | (Onward<Name> & {
      /** Places that are filled in order. It holds everyone until `Crowd.setOpen`. */
      readonly waitingArea: readonly Point[]
      readonly open?: boolean
    })
  | {
      /** An area in which people leave the world, at most `throughput` of them a second. */
      readonly exit: Polygon
      readonly throughput?: number
    }

/** A checked `NextStage`. */
export interface Choice {
  readonly rule: 'weighted' | 'random' | 'leastCrowded'
  readonly stages: readonly number[]
  readonly weights: readonly number[]
}

/** A checked stage. */
export interface Stop {
  readonly name: string
  readonly kind: keyof typeof KEYS
  readonly route: FlowField
  readonly places: readonly Point[]
  /** That of its points, if it was given. */
  readonly y: number | undefined
  /** The stay at a waypoint, or the service at a queue's head. */
  readonly seconds: Drawer | undefined
  readonly open: boolean
  readonly throughput: number
  readonly next: Choice | undefined
}

const KEYS = {
  waypoint: ['next', 'y', 'within', 'wait'],
  queue: ['next', 'y', 'service'],
  waitingArea: ['next', 'y', 'open'],
  exit: ['throughput'],
}
const KINDS = Object.keys(KEYS) as (keyof typeof KEYS)[]
const RULES = ['weighted', 'random', 'leastCrowded'] as const
/** How near to a queue or a waiting area the field leads. */
const APPROACH = 0.5

/** A twelve-sided figure in a circle. */
function disc([x, z]: Point, radius: number): Polygon {
  const cosines = [1, Math.sqrt(0.75), 0.5, 0, -0.5, -Math.sqrt(0.75)].flatMap((cosine) => [cosine, -cosine])
  const cosineAt = (twelfths: number): number => cosines[2 * (twelfths % 6) + (twelfths % 12 < 6 ? 0 : 1)]
  return cosines.map((_, corner): Point => [x + radius * cosineAt(corner), z + radius * cosineAt(corner + 9)])
}

export function readChoice(place: string, next: NextStage<string>, names: readonly string[]): Choice {
  const indexOf = (name: string): number => names.indexOf(checkChoice(place, name, names))
  if (typeof next !== 'object') return { rule: 'weighted', stages: [indexOf(next)], weights: [1] }
  checkOptions(place, next, RULES)
  const [[rule, given] = [], ...others] = Object.entries(next) as [Choice['rule'], unknown][]
  const isList = rule === 'leastCrowded'
  const entries: [string, unknown][] =
    isList && Array.isArray(given)
      ? given.map((name) => [name, 1])
      : !isList && isPlainObject(given)
        ? Object.entries(given)
        : []
  const weights = entries.map(([name, weight]) =>
    checkNumber(`${place}: the weight of "${name}"`, weight, { min: 0, integer: rule === 'weighted' }),
  )
  if (rule === undefined || others.length > 0 || !weights.some((weight) => weight > 0)) {
    throw new MurmuraError(
      `${place} must be a stage's name, { weighted: { a: 2, b: 1 } }, { random: { a: 2, b: 1 } } or { leastCrowded: ['a', 'b'] }, but got ${show(next)}.`,
    )
  }
  return { rule, stages: entries.map(([name]) => indexOf(name)), weights }
}

export function readStage(journey: string, name: string, stage: JourneyStage, names: readonly string[]): Stop {
  const place = `Journey "${journey}", stage "${name}"`
  const kind = KINDS.find((each) => isPlainObject(stage) && each in stage)
  if (kind === undefined) throw new MurmuraError(`${place} needs one of: ${KINDS.join(', ')}. It is ${show(stage)}.`)
  checkOptions(place, stage, [kind, ...KEYS[kind]])
  const given = stage as Onward<string> &
    Partial<Record<'wait' | 'service', Distribution> & Record<'within' | 'throughput', number>>
  const where = (stage as unknown as Record<string, unknown[]>)[kind]
  const y = given.y === undefined ? undefined : checkNumber(`${place}: "y"`, given.y, COORDINATE)
  const places = kind === 'queue' || kind === 'waitingArea' ? checkLine(`${place}: "${kind}"`, where, 1) : []
  const goals =
    places.length > 0
      ? places.slice(kind === 'queue' ? -1 : 0).map((point) => disc(point, APPROACH))
      : kind === 'waypoint' && typeof where?.[0] === 'number'
        ? [
            disc(
              checkPoint(`${place}: "waypoint"`, where),
              checkNumber(`${place}: "within"`, given.within ?? 1, { min: 0.1 }),
            ),
          ]
        : [checkPolygon(`${place}: "${kind}"`, where)]
  const time = kind === 'queue' ? 'service' : 'wait'
  return {
    name,
    kind,
    route: flowField(`${journey}: ${name}`, {
      goals: y === undefined ? goals : goals.map((goal) => atHeight(y, goal)),
    }),
    places,
    y,
    seconds: given[time] === undefined ? undefined : drawerOf(`${place}: "${time}"`, given[time], false),
    open: checkBoolean(`${place}: "open"`, (stage as { open?: boolean }).open ?? false),
    throughput:
      given.throughput === undefined ? Infinity : checkNumber(`${place}: "throughput"`, given.throughput, { above: 0 }),
    next: given.next === undefined ? undefined : readChoice(`${place}: "next"`, given.next, names),
  }
}
