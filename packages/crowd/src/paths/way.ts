import type { Vector } from '@murmura/ecs-core'
import type { Coordinates } from '../ground/surface.ts'
import type { Walls } from '../ground/walls.ts'

/** Who a way is for. */
export interface Traveller {
  readonly radius: number
  /** How near to a goal that it cannot stand on is near enough. */
  readonly within: number
  /** How much of the spare room at a corner it leaves, from 0 to 1. */
  readonly berth: number
}

/** A corner to go round. */
export interface Bend extends Readonly<Vector> {
  /** How far from it to pass: positive to keep it on the left, where `sideOf` is positive, and negative on the right. */
  readonly room: number
}

/** A string pulled tight round some corners. The start and the end are places where the traveller can stand. */
export interface Way {
  readonly start: Coordinates
  readonly bends: readonly Bend[]
  readonly end: Coordinates
  readonly reachesGoal: boolean
  /** Given for a way that is only a leg: this near to its end, the traveller asks for the next. */
  readonly legReach?: number
}

/** Finds ways over one ground, with its doors as they are. */
export interface Pathfinder {
  /** The walls and the closed doors. */
  readonly walls: Walls
  /** How far those have already been moved in from the real ones. */
  readonly inset: number
  /** How many nodes its searches have looked at, where one search can be long. */
  readonly effort?: number
  findWay(from: Coordinates, to: Coordinates, traveller: Traveller): Way
  /** The start, turns and end of a line that a body of this radius can follow. */
  findPath(from: Coordinates, to: Coordinates, radius: number): { points: Coordinates[]; reachesGoal: boolean }
  /** Whether no wall parts a place from a goal near it. A goal inside something solid is reached from outside. */
  isBeside(place: Coordinates, goalX: number, goalZ: number): boolean
  /** The nearest place where such a body can stand. */
  nearest(place: Coordinates, radius: number): Coordinates
  /** The corners of each polygon of the ground, for drawing. */
  polygons(): readonly (readonly Coordinates[])[]
}

/** The pathfinder of a plan or a mesh, which knows nothing of obstacles. */
export interface BarePathfinder extends Pathfinder {
  /** Whether nothing of the ground itself is between two places. */
  sees(from: Coordinates, to: Coordinates): boolean
}

/** The most that a traveller adds to its radius at a corner, in metres. */
export const WIDEST_BERTH = 1
/** A body has reached a goal this many radii from its centre if it can get no nearer, as in the corner of a room. */
export const REACH = 1.5
