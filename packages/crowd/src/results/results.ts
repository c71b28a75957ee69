// What an evacuation came to, as users read it.
import type { DensityPlot } from '../measure/density.ts'
import type { WalkingModel } from '../models.ts'

/** A count over time. Each value holds from its time, in seconds, until the next. */
export interface CountOverTime {
  readonly times: readonly number[]
  readonly counts: readonly number[]
}

/** One storey. Ground that is not a building is one storey, called `floor`. */
export interface StoreyResult {
  readonly name: string
  readonly height: number
  /** How many started on it. */
  readonly people: number
  /** When the last person stepped off it, wherever they came from; `undefined` while anyone is on it, or if nobody was. */
  readonly clearedAt: number | undefined
  /** When the last of those who started on it left by an exit; `undefined` until all have. */
  readonly outAt: number | undefined
  /** Those on it, without those on its stairs. */
  readonly left: CountOverTime
  /** The mean density on it and on the stairs that rise from it, for `savePlot`. */
  readonly density: DensityPlot
}

/** One exit, or the exit stages of journeys that share a name. */
export interface ExitResult {
  readonly name: string
  readonly people: number
  /** When the first and the latest left by it. */
  readonly firstAt: number | undefined
  readonly clearedAt: number | undefined
  /** Where the first did. */
  readonly place: { readonly x: number; readonly z: number; readonly storey: string } | undefined
  readonly out: CountOverTime
}

/** A patch of floor on which there were over 4 people to the square metre. Its point is where that lasted longest. */
export interface Congestion {
  readonly storey: string
  readonly x: number
  readonly y: number
  readonly z: number
  /** In square metres. */
  readonly area: number
  readonly seconds: number
  readonly peakDensity: number
  /** By IMO's rule: it lasted for over a tenth of the whole time. */
  readonly isSignificant: boolean
}

/** The least, the mean and the most of some values. */
export interface Spread {
  readonly min: number
  readonly mean: number
  readonly max: number
}

/** The people of one walking model, as they were when they appeared. */
export interface PeopleResult {
  readonly model: WalkingModel
  readonly count: number
  readonly speed: Spread
  readonly radius: Spread
  /** The seconds that they were to wait before setting off. */
  readonly preMovement: Spread
}

/** What a crowd has done since `Crowd.recordResults`. */
export interface CrowdResults {
  /** As `Crowd.evacuationTime`. */
  readonly evacuationTime: number | undefined
  readonly people: readonly PeopleResult[]
  /** Everyone who is still inside. */
  readonly left: CountOverTime
  readonly storeys: readonly StoreyResult[]
  readonly exits: readonly ExitResult[]
  /** The longest first. */
  readonly congestion: readonly Congestion[]
}

/** It is kept outside the world. All but the heat maps forget what a restore undoes. */
export interface ResultsRecorder {
  /** The results so far. */
  read(): CrowdResults
  /** Stops recording. */
  stop(): void
}
