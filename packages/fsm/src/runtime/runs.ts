import type { Entity } from '@murmura/ecs-core'
import { MachineRun } from './machine-run.ts'
import type { Records } from './records.ts'
import type { Run } from './run.ts'
import { SetRun } from './set-run.ts'

/** The runs of one machine that are under way, the outermost first. */
export class Runs {
  private readonly runs: Run[] = []
  private depth = 0
  private readonly records: Records

  constructor(records: Records) {
    this.records = records
  }

  /** A run to work with until the matching `close`. */
  open(entity: Entity): Run {
    const { runs, records } = this
    if (this.depth === runs.length) runs.push(records.chart.set ? new SetRun(records) : new MachineRun(records))
    const run = runs[this.depth++]
    run.begin(entity)
    return run
  }

  /** Throws the first error that the run has met. */
  close(): void {
    this.runs[--this.depth].errors.rethrow()
  }

  /** Whether a callback of this machine is running for the entity. */
  isBusy(entity: Entity): boolean {
    for (let at = 0; at < this.depth; at++) if (this.runs[at].entity === entity && !this.runs[at].stopped) return true
    return false
  }

  /** Stops all work on an entity, and returns the run that was doing it, if any. */
  interrupt(entity: Entity): Run | undefined {
    let interrupted: Run | undefined
    for (let at = 0; at < this.depth; at++) {
      const run = this.runs[at]
      if (run.entity !== entity || run.stopped) continue
      run.stopped = true
      interrupted = run
    }
    return interrupted
  }
}
