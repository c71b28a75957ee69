import type { Placement } from '../plan/placement.ts'
import { RUNNING, type Status, statusOf } from '../status.ts'
import type { Runners } from './runners.ts'

/** One node of a tree, as it stands for one entity. */
export interface NodeStatus {
  readonly name: string
  /** The kind of node, such as `Sequence`. */
  readonly type: string
  /** 0 for the root. */
  readonly depth: number
  /** `running` or `idle`. For a watched entity, a node that finished in its last tick has that result instead. */
  readonly status: Status | 'idle'
}

interface Recording {
  readonly e: number
  /** By placement. `RUNNING` stands for no result. */
  readonly results: Uint8Array
}

/** Tells where entities are in a tree. Results are not state, so they are recorded only for those being watched. */
export class Monitor {
  private readonly placements: readonly Placement[]
  private readonly runners: Runners
  private recordings: Recording[] = []

  constructor(placements: readonly Placement[], runners: Runners) {
    this.placements = placements
    this.runners = runners
  }

  /** Records an entity's results until the returned function is called. */
  watch(e: number): () => void {
    const recording = { e, results: new Uint8Array(this.placements.length).fill(RUNNING) }
    const stops = this.runners.outer.map((runner, index) =>
      runner.observe((ids, count) => {
        if (ids.lastIndexOf(e, count - 1) >= 0) recording.results[index] = runner.pass.result[e]
      }),
    )
    this.recordings.push(recording)
    return () => {
      this.recordings = this.recordings.filter((each) => each !== recording)
      for (const stop of stops.splice(0)) stop()
    }
  }

  /** Drops the recorded results of one entity, or of all. */
  forget(e?: number): void {
    for (const recording of this.recordings) if (e === undefined || recording.e === e) recording.results.fill(RUNNING)
  }

  /** Drops the results of the entities that are about to be ticked. */
  beforePass(ids: Int32Array, count: number): void {
    for (let index = 0; index < this.recordings.length; index++) {
      const { e, results } = this.recordings[index]
      if (ids.lastIndexOf(e, count - 1) >= 0) results.fill(RUNNING)
    }
  }

  statuses(e: number): NodeStatus[] {
    const { inner, outer } = this.runners
    const results = this.recordings.find((recording) => recording.e === e)?.results
    const statuses: NodeStatus[] = []
    const visit = ({ node, spec, index, children }: Placement, depth: number, reached: boolean): void => {
      const running = reached && outer[index].state[e] !== 0
      const result = results?.[index] ?? RUNNING
      const status = running ? 'running' : result >= RUNNING ? 'idle' : statusOf(result)
      statuses.push({ name: node.name, type: spec.type, depth, status })
      children.forEach((child, position) => {
        visit(child, depth + 1, running && (spec.kind === 'subtree' || inner[index].isChildRunning(e, position)))
      })
    }
    visit(this.placements[0], 0, true)
    return statuses
  }
}
