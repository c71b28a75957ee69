import { MurmuraError, messageOf } from '../../base/errors.ts'
import { launch, obstacleToThreads, type Thread } from './launch.ts'
import { Control, claim, hasChunks, type JobSource, MAX_CHUNKS, type Run, runChunk } from './protocol.ts'

/** More chunks than threads, so that one slow thread delays the others little. */
const CHUNKS_PER_THREAD = 16
const SPIN_MILLISECONDS = 0.5
/** A worker that takes this much longer over a chunk than the main thread took over all of its own has hung. */
const PATIENCE_MILLISECONDS = 20_000
const PATIENCE_FACTOR = 10
const PAGE = 65_536

/** A job that the workers have been sent. */
export interface SharedJob {
  readonly index: number
  /** What stopped a worker from loading it, or an empty string. */
  readonly loaded: Promise<string>
}

/**
 * The workers of one world. The main thread works too and takes every chunk that nobody else has, so it only ever
 * waits for a chunk that is under way.
 */
export class Crew {
  private readonly control = new Int32Array(new SharedArrayBuffer(Control.length * 4))
  private readonly failure = new Uint16Array(new SharedArrayBuffer(2048))
  private readonly workers: Thread[] = []
  private readonly memory: WebAssembly.Memory
  /** A page's main thread may not sleep. */
  private readonly maySleep = typeof document === 'undefined'
  private serial = 0
  private hung = false

  private constructor(memory: WebAssembly.Memory) {
    this.memory = memory
  }

  /** Starts `threads - 1` workers, or gives the reason why that cannot be done. */
  static async hire(memory: WebAssembly.Memory, threads: number): Promise<Crew | string> {
    const obstacle = obstacleToThreads()
    if (obstacle !== undefined) return obstacle
    const crew = new Crew(memory)
    const problem = await crew.start(threads).catch(messageOf)
    if (problem === '') return crew
    crew.dismiss()
    return `a worker failed to start: ${problem}`
  }

  get threads(): number {
    return this.workers.length + 1
  }

  /** Sends a job to the workers, which join in on it once they have loaded it. */
  share(source: JobSource): SharedJob {
    const replies = Promise.all(this.workers.map((worker) => worker.ask(source)))
    const index = Atomics.add(this.control, Control.defined, 1)
    this.post(0)
    return { index, loaded: replies.then((each) => each.find(Boolean) ?? '') }
  }

  /** Runs a job over a range, on as many threads as have at least `grain` to do. */
  run(job: SharedJob, local: Run, start: number, end: number, table: number, grain: number): void {
    const chunks = Math.min(Math.floor((end - start) / grain), this.threads * CHUNKS_PER_THREAD, MAX_CHUNKS)
    if (this.hung) throw new MurmuraError('A worker thread has hung, so this world cannot go on. Dispose it.')
    if (!(chunks > 1)) {
      local(start, end, table, 0)
      return
    }
    const { control } = this
    control[Control.job] = job.index
    control[Control.start] = start
    control[Control.end] = end
    control[Control.chunks] = chunks
    control[Control.table] = table
    control[Control.pages] = this.memory.buffer.byteLength / PAGE
    control[Control.done] = 0
    const began = performance.now()
    this.post(chunks)
    let thrown: { error: unknown } | undefined
    for (let ticket = control[Control.ticket]; hasChunks(ticket); ticket = Atomics.load(control, Control.ticket)) {
      const chunk = claim(control, ticket, true)
      if (chunk < 0) continue
      try {
        runChunk(control, local, chunk, 0)
      } catch (error) {
        thrown ??= { error }
      }
      Atomics.add(control, Control.done, 1)
    }
    this.awaitChunks(chunks, began)
    const failure = Atomics.exchange(control, Control.failure, 0)
    if (thrown !== undefined) throw thrown.error
    if (failure > 0)
      throw new MurmuraError(`A worker thread failed: ${String.fromCharCode(...this.failure.subarray(0, failure - 1))}`)
  }

  /** Lets the process end while the workers idle. */
  detach(): void {
    for (const worker of this.workers) worker.detach()
  }

  dismiss(): void {
    // Sends sleeping workers back to their event loops, where a browser can stop them at once.
    Atomics.add(this.control, Control.defined, 1)
    this.post(0)
    for (const worker of this.workers.splice(0)) worker.stop()
  }

  private async start(threads: number): Promise<string> {
    const { memory, control, failure, workers } = this
    while (workers.length < threads - 1) workers.push(launch())
    const replies = await Promise.all(
      workers.map((each, index) => each.ask({ memory, control, failure, worker: index + 1 })),
    )
    return replies.find(Boolean) ?? ''
  }

  private post(chunks: number): void {
    this.serial = (this.serial + 1) & 0x3fff
    Atomics.store(this.control, Control.ticket, (this.serial << 16) | chunks)
    Atomics.notify(this.control, Control.ticket)
  }

  private awaitChunks(chunks: number, began: number): void {
    const { control } = this
    const idleSince = performance.now()
    const patience = PATIENCE_MILLISECONDS + PATIENCE_FACTOR * (idleSince - began)
    for (let done = Atomics.load(control, Control.done); done < chunks; done = Atomics.load(control, Control.done)) {
      const waited = performance.now() - idleSince
      if (waited > patience) {
        this.hung = true
        this.dismiss()
        throw new MurmuraError(
          `A worker thread has not answered for ${Math.round(waited / 1000)} s. Look for an endless loop in a parallel system.`,
        )
      }
      if (this.maySleep && waited > SPIN_MILLISECONDS) Atomics.wait(control, Control.done, done, 100)
    }
  }
}
