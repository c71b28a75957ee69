import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir, totalmem } from 'node:os'
import { join } from 'node:path'
import { MurmuraError, type Params } from '@murmura/ecs-core'
import { messageOf, typeScriptLoader } from '@murmura/ecs-core/base'
import { Tinypool } from 'tinypool'
import { fromSource } from '../../loader/installation.ts'
import type { Code } from '../code.ts'
import { type Dispatch, failure, type Job, type Outcome } from '../job.ts'
import type { MachineOptions } from '../options.ts'
import type { Description, Reply, RunnerOptions, Task } from './runner.ts'
import type { Note } from './watch.ts'

const RUNNER = new URL('./runner.ts', import.meta.url).href
const MIB = 2 ** 20

function shareOfMemory(jobs: number): number {
  const total = Math.min(totalmem(), process.constrainedMemory() || Infinity)
  return Math.max(512, Math.floor((0.8 * total) / jobs / MIB))
}

/** Processes that run one scenario. A thread would not do: some ways to run out of memory end its whole process. */
export class Pool {
  /** How many runs go at once. */
  readonly jobs: number
  private readonly processes: Tinypool
  private readonly target: string
  private readonly code: Code
  private readonly threads: number
  private readonly notes = join(tmpdir(), `murmura-${randomUUID()}-`)
  private tasks = 0
  private closing: Promise<void> | undefined

  constructor(target: string, code: Code, { threads = 1, ...options }: MachineOptions) {
    this.target = target
    this.code = code
    this.threads = threads
    this.jobs = options.jobs ?? Math.max(1, Math.floor(availableParallelism() / threads))
    const { memory = shareOfMemory(this.jobs) } = options
    const runner: RunnerOptions = { target, threads, parent: process.pid, memory: memory * MIB, notes: this.notes }
    const loader = fromSource ? ['--conditions=murmura-source', '--import', typeScriptLoader()] : []
    this.processes = new Tinypool({
      ...{ runtime: 'child_process', minThreads: 1, maxThreads: this.jobs, idleTimeout: 600_000 },
      env: { ...process.env, MURMURA_RUNNER: JSON.stringify(runner) },
      // The heap's own limit lies above the watchdog's, which can say what happened.
      execArgv: [...loader, '--expose-gc', `--max-old-space-size=${2 * memory}`],
      // A scenario that keeps something from every run must not fail a later one.
      maxMemoryLimitBeforeRecycle: (memory * MIB) / 4,
    })
    // An idle process that dies is replaced.
    this.processes.on('error', () => {})
  }

  /** Has a second process start while the first reads the scenario. */
  warmUp(): void {
    if (this.jobs > 1) this.ask('wake', undefined).catch(() => {})
  }

  async describe(params: Params, load?: string): Promise<Description> {
    const description = await this.ask<Description>('describe', { params, load })
    this.code.checkUnchanged(true)
    return description
  }

  seedsFor(combinations: readonly Params[]): Promise<number[]> {
    return this.ask('seeds', combinations)
  }

  /** Whatever the run does, it has an outcome. This throws only if the code has changed, or the pool is closed. */
  async run(job: Job, triesLeft = 1): Promise<Outcome> {
    const number = ++this.tasks
    const { outcome, didLoad } = await this.send<Reply>('run', { number, input: job }).catch(async (error) => {
      if (this.closing) throw error
      const note = this.noteOf(number)
      if (note) return { outcome: failure(note.cause, note.tick), didLoad: true }
      // It may have been killed from outside, through no fault of its own.
      const again = triesLeft > 0 && (await this.run(job, triesLeft - 1))
      return { outcome: again || failure('Its process crashed, perhaps for lack of memory.'), didLoad: true }
    })
    // A world's threads load their modules anew.
    this.code.checkUnchanged(didLoad || this.threads > 1)
    return outcome
  }

  readonly dispatch: Dispatch = async (jobs, onOutcome, signal) => {
    const waiting = jobs.entries()
    const lane = async (): Promise<void> => {
      for (const [key, job] of waiting) {
        signal?.throwIfAborted()
        onOutcome(key, await this.run(job))
      }
    }
    await Promise.all(Array.from({ length: this.jobs }, lane))
  }

  close(): Promise<void> {
    this.closing ??= this.processes.destroy()
    return this.closing
  }

  private async send<Answer>(name: string, task: Task<unknown>): Promise<Answer> {
    if (this.closing) throw new MurmuraError('The study was stopped.')
    return this.processes.run(task, { name, filename: RUNNER })
  }

  private ask<Answer>(name: string, input: unknown): Promise<Answer> {
    const number = ++this.tasks
    return this.send<Answer>(name, { number, input }).catch((error) => {
      if (error?.name === 'MurmuraError') throw new MurmuraError(error.message)
      throw new MurmuraError(
        `${this.target} cannot be loaded. ${this.noteOf(number)?.cause ?? messageOf(error?.message)}`,
      )
    })
  }

  private noteOf(task: number): Note | undefined {
    const file = this.notes + task
    if (!existsSync(file)) return undefined
    const text = readFileSync(file, 'utf8')
    rmSync(file)
    return text === '' ? undefined : JSON.parse(text)
  }
}
