// A building as walkers meet it: flat floors, and the links between them. Each floor and each flight is a level.
import type { Definition } from '@murmura/ecs-core'
import type { Point, Polygon, Region } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'

/** A storey, or a landing between two. */
export interface Floor {
  readonly name: string
  readonly isStorey: boolean
  readonly y: number
  /** As routes see it: flights are holes, and the ways into them and one-way lines are walls. */
  readonly plan: FloorPlan
  readonly zones: readonly { readonly region: Region; readonly speed: number; readonly cost: number }[]
}

/** One end of a flight, or one side of a one-way line. */
export interface Mouth {
  /** As errors name it. */
  readonly name: string
  readonly floor: number
  /** Its middle, and the direction from the floor into it. */
  readonly x: number
  readonly z: number
  readonly inX: number
  readonly inZ: number
  readonly halfWidth: number
  /** What it costs a route to go in here and come out at the other end. Infinite against a one-way. */
  readonly cost: number
  /** The flight that it leads into, if any. */
  readonly flight: number | undefined
}

/** A straight run from one floor up to another. */
export interface Flight {
  readonly name: string
  readonly kind: 'stair' | 'ramp' | 'escalator'
  /** Its lower mouth. */
  readonly mouth: number
  /** Seen from above. */
  readonly length: number
  readonly lowY: number
  readonly highY: number
  /** That of an escalator. */
  readonly speed: number
}

/** Mouths come in pairs: the other end of mouth `m` is `m ^ 1`. Levels are numbered floors first, then flights. */
export interface Levels {
  readonly floors: readonly Floor[]
  readonly flights: readonly Flight[]
  readonly mouths: readonly Mouth[]
}

/** A building, as far as the crowd needs to know it. */
export interface BuildingGround extends Definition {
  readonly kind: 'building'
  /** That of its first storey's plan. */
  readonly origin: Point | undefined
}

export const levelsByBuilding = new WeakMap<BuildingGround, Levels>()

export function isBuilding(candidate: unknown): candidate is BuildingGround {
  return levelsByBuilding.has(candidate as BuildingGround)
}

type Frame = Pick<Mouth, 'x' | 'z' | 'inX' | 'inZ'>

/** A point by how far it is into a mouth, and to the right of its middle. */
export function pointAt({ x, z, inX, inZ }: Frame, along: number, across: number): Point {
  return [x + along * inX - across * inZ, z + along * inZ + across * inX]
}

export function alongOf(mouth: Frame, x: number, z: number): number {
  return (x - mouth.x) * mouth.inX + (z - mouth.z) * mouth.inZ
}

export function acrossOf(mouth: Frame, x: number, z: number): number {
  return (z - mouth.z) * mouth.inX - (x - mouth.x) * mouth.inZ
}

/** The rectangle between two depths into a mouth, and two offsets across it. */
export function boxAt(mouth: Frame, from: number, to: number, left: number, right: number): Polygon {
  return [pointAt(mouth, from, left), pointAt(mouth, to, left), pointAt(mouth, to, right), pointAt(mouth, from, right)]
}

/** How far a mouth may be from the edge of its floor. */
export const MOUTH_TOLERANCE = 0.05
/** A wall within this distance of a mouth is cut away there, and one further off must leave it room. */
export const MOUTH_REACH = MOUTH_TOLERANCE * 1.1
/** The clear floor that a mouth needs in front of it. */
export const WAITING_DEPTH = 0.7
/** Heights that differ by less are taken for the same storey. */
export const SAME_STOREY = 0.9

/** Where someone stands who is about to go into a mouth. */
export const frontOf = (mouth: Mouth): Point => pointAt(mouth, -WAITING_DEPTH / 2, 0)
