import { writeFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { messageOf } from '@murmura/ecs-core/base'

const SLOTS = { task: 0, beats: 1, tick: 2, timeout: 3 } as const

/** What a process is told when it starts. */
export interface WatchOptions {
  readonly parent: number
  /** In bytes. */
  readonly memory: number
  /** With a task's number added, the file in which a process that is about to end leaves a `Note`. */
  readonly notes: string
}

export interface WatchData extends WatchOptions {
  readonly pulse: Float64Array
  readonly slots: typeof SLOTS
}

/** Why a process ended in the middle of a task. */
export interface Note {
  readonly cause: string
  readonly tick?: number
}

/** Keeps the watchdog thread told of this process's progress, and leaves a note if a run ends the process. */
export class Watch {
  private readonly pulse = new Float64Array(new SharedArrayBuffer(4 * 8))

  constructor(options: WatchOptions) {
    const { pulse } = this
    const workerData: WatchData = { ...options, pulse, slots: SLOTS }
    new Worker(new URL('./watchdog.js', import.meta.url), { workerData, execArgv: [] }).unref()
    let cause: string | undefined
    process.on('uncaughtExceptionMonitor', (error) => {
      cause = messageOf(error)
    })
    process.on('exit', (code) => {
      const note: Note = { cause: cause ?? `It ended its process, with exit code ${code}.` }
      if (pulse[SLOTS.timeout] > 0) writeFileSync(options.notes + pulse[SLOTS.task], JSON.stringify(note))
    })
  }

  /** Watches some work, which must end or beat within `timeout` seconds. */
  async over<Result>(task: number, timeout: number, work: () => Promise<Result>): Promise<Result> {
    this.beat(-1)
    this.pulse[SLOTS.task] = task
    this.pulse[SLOTS.timeout] = timeout
    try {
      return await work()
    } finally {
      this.pulse[SLOTS.timeout] = 0
    }
  }

  beat(tick: number): void {
    this.pulse[SLOTS.beats]++
    this.pulse[SLOTS.tick] = tick
  }
}
