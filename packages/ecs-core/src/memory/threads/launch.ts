import { typeScriptLoader } from '../../base/typescript/index.ts'
import type { JobSource, Reply, Start } from './protocol.ts'

/** A worker, in Node or a browser. */
export interface Thread {
  /** Sends a message and resolves with the answer, or with what stopped the worker. */
  ask(message: Start | JobSource): Promise<Reply>
  /** Lets the process end although the worker lives. */
  detach(): void
  stop(): void
}

const nodeThreads = (): typeof import('node:worker_threads') | undefined =>
  globalThis.process?.getBuiltinModule?.('node:worker_threads')

/** Why workers cannot share memory here, or `undefined` if they can. */
export function obstacleToThreads(): string | undefined {
  const inNode = nodeThreads() !== undefined
  if (!inNode && typeof Worker === 'undefined') return 'this host has no workers'
  if (inNode || globalThis.crossOriginIsolated) {
    return typeof SharedArrayBuffer === 'undefined' ? 'this host has no SharedArrayBuffer' : undefined
  }
  return (
    'the page is not cross-origin isolated; serve it with the headers ' +
    '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp"'
  )
}

const UNLOADED =
  'its script could not be loaded; if your bundler leaves workers out, bundle "murmura/worker" as worker.js'

/** Pairs answers with questions, in order. */
class Replies {
  private readonly waiting: ((reply: Reply) => void)[] = []
  private fatal: Reply | undefined = undefined

  next(): Promise<Reply> {
    return this.fatal === undefined ? new Promise((resolve) => this.waiting.push(resolve)) : Promise.resolve(this.fatal)
  }

  answer(reply: Reply): void {
    this.waiting.shift()?.(reply)
  }

  fail(reason: Reply): void {
    this.fatal ??= reason
    for (const resolve of this.waiting.splice(0)) resolve(this.fatal)
  }
}

function launchInNode(
  { Worker }: typeof import('node:worker_threads'),
  replies: Replies,
): import('node:worker_threads').Worker {
  const file = new URL(import.meta.url.replace(/launch(\.\w+)(\?.*)?$/, 'worker$1'))
  if (!/worker\.\w+$/.test(file.pathname))
    throw new Error('murmura has been bundled without its worker file; keep it external')
  // Run from source, the worker needs a TypeScript loader of its own.
  const modules = file.pathname.endsWith('.ts') ? [typeScriptLoader(), file.href] : [file.href]
  const start = `(async () => { for (const url of ${JSON.stringify(modules)}) await import(url) })()`
  return new Worker(start, { eval: true, execArgv: [] })
    .on('message', (reply: Reply) => replies.answer(reply))
    .on('error', (error: Error) => replies.fail(error.message))
    .on('exit', () => replies.fail('the worker exited'))
}

function launchInBrowser(replies: Replies): Worker {
  // Bundlers find the worker by this exact form.
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }: MessageEvent<Reply>): void => replies.answer(data)
  worker.onmessageerror = (): void => replies.fail('a message from the worker could not be read')
  worker.onerror = ({ message }: ErrorEvent): void => replies.fail(message || UNLOADED)
  return worker
}

/** Starts a worker. */
export function launch(): Thread {
  const replies = new Replies()
  const node = nodeThreads()
  const worker = node === undefined ? launchInBrowser(replies) : launchInNode(node, replies)
  return {
    ask(message) {
      worker.postMessage(message)
      return replies.next()
    },
    detach: () => ('unref' in worker ? worker.unref() : undefined),
    stop: () => void worker.terminate(),
  }
}
