import { MurmuraError } from '@murmura/ecs-core'
import type { Point } from '../geometry/polygon.ts'
import { type PlanUnits, ROLES, type Role } from './parsed-plan.ts'

/** What a file says about the people of a start area. */
export interface People {
  count?: number
  radius?: number
  speed?: number
}

/** One thing in a file. */
export interface Figure {
  /** A `threshold` is a line that stands for the strip along it. */
  readonly kind: 'area' | 'line' | 'threshold' | 'point'
  readonly points: readonly Point[]
  readonly holes?: readonly (readonly Point[])[]
  /** Starts a message about it, as in `plan.dxf: the circle at (2, 3) on layer "jps-exits"`. */
  readonly place: () => string
  /** It is a curve cut into many short lines, of which fewer may do. */
  readonly curved?: boolean
  /** Of a point, in metres. */
  readonly radius?: number
  /** The figures of one feature share this object, and its count. */
  readonly people?: People
  /** The name of an exit, or of the exit that a start is tied to. */
  readonly exitName?: string
}

export type Figures = Record<Role, Figure[]>

/** What every format is read into: figures as drawn, in the file's own coordinates. */
export interface Drawing {
  readonly figures: Figures
  /** What the file or its format says that the units are. `map` is degrees if the numbers could be, and else metres. */
  readonly units?: PlanUnits | 'map'
  /** The program that wrote the file may have stated its own default, whatever was drawn. */
  readonly unitsUnreliable?: boolean
}

const MOST_POINTS = 200_000
const MOST_WARNINGS = 50

export function noFigures(): Figures {
  return Object.fromEntries(ROLES.map((role) => [role, [] as Figure[]])) as Figures
}

/** A number to the digits that a message needs. */
export function rounded(value: number): number {
  return Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(2))
}

/** The reading of one file: its name, its warnings, and how much of it there has been. */
export class Reading {
  readonly file: string
  readonly maxDepth: number
  readonly warnings: string[] = []
  private points = 0

  constructor(file: string, maxDepth: number) {
    this.file = file
    this.maxDepth = maxDepth
  }

  error(problem: string): MurmuraError {
    return new MurmuraError(`${this.file}: ${problem}`)
  }

  warn(message: string): void {
    if (this.warnings.length < MOST_WARNINGS) this.warnings.push(message)
    else this.warnings[MOST_WARNINGS] = `${this.file}: there are more warnings than these ${MOST_WARNINGS}.`
  }

  /** One warning for any number of things with the same problem. */
  warnOfAll(things: readonly Pick<Figure, 'place'>[], problem: string): void {
    if (things.length === 0) return
    this.warn(`${things[0].place()}${things.length > 1 ? ` (and ${things.length - 1} more)` : ''} ${problem}`)
  }

  count(points: number): void {
    this.points += points
    if (this.points <= MOST_POINTS) return
    throw this.error(`the plan has over ${MOST_POINTS} points, which is the limit. Simplify it, or split it up.`)
  }
}
