import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import type { Queue } from 'bullmq'
import * as v from 'valibot'
import { type Dispatch, failure, type Job, OUTCOME } from '../job.ts'
import { quote } from '../output/command.ts'
import { attend, type Party, sayOnce } from './presence.ts'
import { connect, queueName, type Server } from './server.ts'

/** The most jobs on the server at once. It bounds the server's memory, and the work that an abandoned study leaves. */
const WINDOW = 2000
const POLL_MS = 100
const RESEND_MS = 3000
/** Results wait this long for a study that was interrupted. */
const KEPT = { age: 7 * 24 * 3600 }

function reportWorkers({ address }: Server, target: string, code: string): (workers: Party[]) => void {
  const say = sayOnce()
  let hadWorker = true
  return (workers) => {
    const hasWorker = workers.some((worker) => worker.code === code)
    if (hadWorker && !hasWorker)
      console.error(`Waiting for a worker: murmura worker ${quote(target)} --queue ${address}`)
    hadWorker = hasWorker
    for (const other of workers.filter((worker) => worker.code !== code)) {
      say(`A worker for ${other.name} refuses these runs, since it has other code: ${other.code}, not ${code}.`)
    }
  }
}

async function exchange(queue: Queue, ...[jobs, onOutcome, signal]: Parameters<Dispatch>): Promise<void> {
  const unsent = jobs.entries()
  const open = new Map<string, readonly [key: string, job: Job]>()
  let sentAllAt = performance.now()
  for (let left = jobs.size; left > 0; await sleep(POLL_MS, undefined, { signal })) {
    const added: string[] = []
    while (open.size < Math.min(WINDOW, left)) {
      const entry = unsent.next().value as [string, Job]
      const id = `run-${entry[0]}-${entry[1].timeout}`
      open.set(id, entry)
      added.push(id)
    }
    // The server ignores an id that it has, so this costs little, and makes good whatever a restart has lost.
    const isDue = performance.now() - sentAllAt > RESEND_MS
    if (isDue) sentAllAt = performance.now()
    const sent = (isDue ? [...open.keys()] : added).map((jobId) => ({
      name: 'run',
      data: open.get(jobId)?.[1],
      opts: { jobId },
    }))
    if (sent.length > 0) await queue.addBulk(sent)

    const ended = (await queue.getRanges(['completed', 'failed'], 0, -1)).filter((id) => open.has(id))
    for (const job of await Promise.all(ended.map((id) => queue.getJob(id)))) {
      const entry = job && open.get(job.id as string)
      if (!entry || job.finishedOn === undefined) continue
      const outcome = v.safeParse(OUTCOME, job.returnvalue)
      onOutcome(entry[0], outcome.success ? outcome.output : failure(`No worker could do it: ${job.failedReason}`))
      open.delete(job.id as string)
      left--
    }
    // Only now that they are in the journal.
    await Promise.all(ended.filter((id) => !open.has(id)).map((id) => queue.remove(id)))
  }
}

/** Has workers do the jobs. */
export function queueDispatch(url: string, target: string, code: string): Dispatch {
  return async (jobs, onOutcome, signal) => {
    const server = await connect(url)
    const defaultJobOptions = { attempts: 3, backoff: 1000, removeOnComplete: KEPT, removeOnFail: KEPT }
    const queue = new server.bullmq.Queue(queueName(code), { connection: server.redis, defaultJobOptions })
    queue.on('error', () => {})
    const leave = attend(server.redis, 'study', code, target, reportWorkers(server, target, code))
    try {
      signal?.throwIfAborted()
      await Promise.race([exchange(queue, jobs, onOutcome, signal), ...(signal ? [once(signal, 'abort')] : [])])
      signal?.throwIfAborted()
    } catch (error) {
      if ((error as Error).name !== 'ReplyError') throw error
      throw new MurmuraError(`The queue at ${server.address} refused a request: ${messageOf(error)}`)
    } finally {
      leave()
      server.redis.disconnect()
    }
  }
}
