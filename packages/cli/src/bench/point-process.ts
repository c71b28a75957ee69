// Measures one point of a sweep for `murmura bench`. Its argument is a `PointRequest` as JSON.
import { describeFailure } from '../io/failure.ts'
import { loadVersions } from './load-versions.ts'
import { type MeasuredPoint, measurePoint, type Point } from './measure-point.ts'

export interface PointRequest {
  readonly targets: readonly string[]
  readonly point: Point
}

export type PointMessage = { done: number } | { measured: MeasuredPoint } | { failure: string }

const PROGRESS_INTERVAL_MS = 200
let toldAt = performance.now()

function tellProgress(done: number): void {
  if (performance.now() - toldAt < PROGRESS_INTERVAL_MS) return
  toldAt = performance.now()
  process.send?.({ done } satisfies PointMessage)
}

const { targets, point }: PointRequest = JSON.parse(process.argv[2])
const outcome: PointMessage = await loadVersions(targets, point.settings.params)
  .then(async (versions) => ({ measured: await measurePoint(versions, point, tellProgress) }))
  .catch((error) => ({ failure: describeFailure(error).replace(/^error: /, '') }))
process.send?.(outcome, () => process.exit())
