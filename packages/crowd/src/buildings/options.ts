import type { Point, Polygon } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'

/** An area of a storey in which people walk at another speed, or which they would rather go round. */
export interface Zone {
  readonly area: Polygon
  /** A factor for everyone's speed. Routes allow for it. Default: 1. */
  readonly speed?: number
  /** What a metre in it costs a route on top of that. Default: 0. */
  readonly cost?: number
}

/** One storey. Storeys may share a plan. */
export interface StoreyOptions {
  /** Where plans have an `origin`, each is moved to that of the first storey. */
  readonly plan: FloorPlan
  /** Of its floor, in metres. */
  readonly height: number
  /** Where the plan's [0, 0] lies on the map, in place of the plan's own `origin`. */
  readonly origin?: Point
  /** More doors than the plan has, each `[from, to]`. They start open. */
  readonly doors?: Readonly<Record<string, readonly [from: Point, to: Point]>>
  readonly zones?: readonly Zone[]
  /** Lines across passages, each `[from, to]`. Seen from `from` towards `to`, routes cross only from right to left. */
  readonly oneWay?: readonly (readonly [from: Point, to: Point])[]
}

/** What stairs, ramps and escalators have in common. The floor that one takes up is cut out of the storeys that it joins. */
export interface FlightOptions<Storey extends string = string> {
  /** Two or more storeys, upwards. It is repeated between each and the next. */
  readonly between: readonly Storey[]
  /** The middles of its lower and upper ends, seen from above. */
  readonly bottom: Point
  readonly top: Point
  /** Default: 1.2. */
  readonly width?: number
  /** With this, `top` is at a landing half-way up, from which a second flight comes back on this side of the first. */
  readonly turn?: 'left' | 'right'
  /** Routes take it in this direction only. */
  readonly oneWay?: 'up' | 'down'
  /** Metres that routes add for each time that they take it. Default: 0. */
  readonly cost?: number
}

/** An escalator. People stand on it. */
export interface EscalatorOptions<Storey extends string = string>
  extends Omit<FlightOptions<Storey>, 'oneWay' | 'turn'> {
  readonly runs: 'up' | 'down'
  /** Along the slope, in metres per second. Default: 0.5. */
  readonly speed?: number
}

/** A way out of a building. */
export interface BuildingExitOptions<Storey extends string = string> {
  /** Default: the first. */
  readonly storey?: Storey
  readonly area: Polygon
  /** The most that leave in a second. Default: no limit. */
  readonly throughput?: number
}

/** Options of `building`. Everything goes by a name of your choice. */
export interface BuildingOptions<Storey extends string = string, Exit extends string = string> {
  readonly storeys: Readonly<Record<Storey, StoreyOptions>>
  /** People take these at their `StairSpeed`. */
  readonly stairs?: Readonly<Record<string, FlightOptions<NoInfer<Storey>>>>
  /** People keep their own speed on these, along the slope. */
  readonly ramps?: Readonly<Record<string, FlightOptions<NoInfer<Storey>>>>
  readonly escalators?: Readonly<Record<string, EscalatorOptions<NoInfer<Storey>>>>
  readonly exits?: Readonly<Record<Exit, BuildingExitOptions<NoInfer<Storey>>>>
  /** Whether a room with no way out is allowed. Default: false. */
  readonly sealedRooms?: boolean
}
