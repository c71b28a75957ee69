import type { ReadOptions } from '@murmura/formats/files'
import type { Point, Polygon } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'

/** What the coordinates of a plan's file are measured in. `degrees` are longitude and latitude. */
export type PlanUnits = 'm' | 'cm' | 'mm' | 'ft' | 'in' | 'degrees'

export const ROLES = [
  'walkable',
  'obstacles',
  'walls',
  'exits',
  'starts',
  'waypoints',
  'journeys',
  'parameters',
] as const

/** What a figure stands for. */
export type Role = (typeof ROLES)[number]

/** Options of `parseFloorPlan`. */
export interface ParseFloorPlanOptions extends ReadOptions {
  /** The name of the plan, which saves know it by. Default: the file's name without its folder. */
  readonly name?: string
  /** Overrules what the file says or its size suggests. */
  readonly units?: PlanUnits
  /** For a DXF drawing with layer names of its own: the layers that hold each kind of thing. */
  readonly layers?: { readonly [Kind in Role]?: string | readonly string[] }
}

/** An area in which people start, with what the file says about them. */
export interface PlanStart {
  readonly area: Polygon
  readonly count?: number
  /** Of a body, in metres. */
  readonly radius?: number
  /** In metres a second. */
  readonly speed?: number
  /** The index in `exits` of the one that these people take. */
  readonly exit?: number
}

/** What `parseFloorPlan` read. Everything is in metres, and the file's x, y is `[x, z]`. */
export interface ParsedFloorPlan {
  readonly plan: FloorPlan
  readonly exits: readonly Polygon[]
  readonly starts: readonly PlanStart[]
  readonly waypoints: readonly { readonly point: Point; readonly radius: number }[]
  /**
   * Where `[0, 0]` lies in the file's coordinates: in metres, or as longitude and latitude if `units` is `degrees`.
   * It is `[0, 0]` unless the plan is in map coordinates.
   */
  readonly origin: Point
  /** What the file's coordinates were read as. */
  readonly units: PlanUnits
  /** What was doubtful or left out, each with its place and its fix. */
  readonly warnings: readonly string[]
}
