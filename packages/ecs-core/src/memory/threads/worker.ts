// The entry point of a worker thread, in Node and in browsers.
import { Control, claim, hasChunks, type JobSource, type Reply, type Run, runChunk, type Start } from './protocol.ts'
import { loadRangeJob } from './range-job.ts'

/** Long enough to span the serial work between the jobs of a tick, since waking takes about as long as a small job. */
const SPIN_MILLISECONDS = 2

const nodePort = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort
const jobs: Run[] = []
let setup: Start
let pages = 0
let messages: Promise<void> = Promise.resolve()

const describe = (error: unknown): string => (error instanceof Error ? error.message : String(error))

function reportFailure(message: string): void {
  const { control, failure } = setup
  const length = Math.min(message.length, failure.length)
  if (Atomics.compareExchange(control, Control.failure, 0, 1 + length) !== 0) return
  for (let index = 0; index < length; index++) failure[index] = message.charCodeAt(index)
}

function finishChunk(): void {
  const { control } = setup
  Atomics.add(control, Control.done, 1)
  Atomics.notify(control, Control.done)
}

function work(chunk: number): void {
  const { control, memory, worker } = setup
  // Growing by nothing makes this thread's kernels learn the memory's present size.
  if (control[Control.pages] !== pages) pages = memory.grow(0)
  try {
    runChunk(control, jobs[control[Control.job]], chunk, worker)
  } catch (error) {
    reportFailure(describe(error))
  }
  finishChunk()
}

/** Works until there is a message to read. */
function serve(): void {
  const { control } = setup
  for (;;) {
    const ticket = Atomics.load(control, Control.ticket)
    if (Atomics.load(control, Control.defined) > jobs.length) return
    if (hasChunks(ticket)) {
      const chunk = claim(control, ticket, false)
      if (chunk >= 0) work(chunk)
      continue
    }
    const sleepAt = performance.now() + SPIN_MILLISECONDS
    while (Atomics.load(control, Control.ticket) === ticket && performance.now() < sleepAt);
    Atomics.wait(control, Control.ticket, ticket)
  }
}

async function load(source: JobSource): Promise<Run> {
  if ('url' in source) return loadRangeJob(source)
  return new WebAssembly.Instance(source.module, { env: { memory: setup.memory } }).exports[source.name] as Run
}

async function receive(message: Start | JobSource): Promise<void> {
  let reply: Reply = ''
  if ('control' in message) setup = message
  else {
    const run = await load(message).catch((error: unknown) => {
      reply = describe(error)
      return (): never => {
        throw error
      }
    })
    jobs.push(run)
  }
  if (nodePort) nodePort.postMessage(reply)
  else postMessage(reply)
  serve()
}

function enqueue(message: Start | JobSource): void {
  messages = messages.then(() => receive(message))
}

if (nodePort) {
  nodePort.on('message', enqueue)
  process.on('exit', (code) => {
    reportFailure(`it exited with code ${code}`)
    finishChunk()
  })
} else addEventListener('message', (event) => enqueue(event.data))
