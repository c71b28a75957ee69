import { MurmuraError } from '@murmura/ecs-core'
import * as v from 'valibot'
import { counted } from '../../io/format.ts'
import { fileOf, isModule } from '../../loader/load-scenario.ts'
import { Code } from '../code.ts'
import { JOB, type Outcome } from '../job.ts'
import { Pool } from '../local/pool.ts'
import { checkStudyOptions, type MachineOptions } from '../options.ts'
import { describeParams } from '../output/tables.ts'
import { attend, sayOnce } from './presence.ts'
import { connect, queueName } from './server.ts'

export interface WorkerFlags extends MachineOptions {
  readonly queue: string
  /** The seconds after which the runs of a worker that has gone silent are given to another. */
  readonly lock?: number
}

/** How many workers may be lost over one run before it counts as failed. */
const MOST_STALLS = 5

/** Does the runs of any study of the same code, until the process is ended or the code changes. */
export async function work(target: string, { queue, lock = 20, ...machine }: WorkerFlags): Promise<void> {
  checkStudyOptions(machine)
  const code = await Code.of(target)
  const { bullmq, redis, address } = await connect(queue)
  const pool = new Pool(target, code, machine)
  // A data file may need the parameters of a run to be read.
  if (isModule(fileOf(target))) await pool.describe({})
  const say = sayOnce()
  attend(redis, 'worker', code.digest, target, (studies) => {
    for (const other of studies.filter((study) => study.code !== code.digest)) {
      say(`Refusing a study of ${other.name}, which has other code: ${other.code}, not ${code.digest}.`)
    }
  })

  await new Promise((_, stop) => {
    // The runs are in other processes, so this one is always free to renew their locks.
    const perform = async ({ data }: { data: unknown }): Promise<Outcome> => {
      const { success, output: job } = v.safeParse(JOB, data)
      if (!success) throw new MurmuraError('this is not a run of a study.')
      if (job.code !== code.digestFor(job)) {
        say('Refusing runs that name a file which is missing or different here.')
        throw new MurmuraError("a file that it names is missing or different on the worker's machine.")
      }
      // Left unanswered, the job goes to another worker once this one has ended.
      const outcome = await pool.run(job).catch((error) => new Promise<never>(() => stop(error)))
      console.log(
        [`${outcome.status}: seed ${job.seed}`, describeParams(job.params, Object.keys(job.params))]
          .filter(Boolean)
          .join(', '),
      )
      return outcome
    }
    const lockDuration = Math.ceil(lock * 1000)
    const timing = {
      lockDuration,
      stalledInterval: Math.ceil(lockDuration / 2),
      maxStalledCount: MOST_STALLS,
      runRetryDelay: 1000,
    }
    new bullmq.Worker(queueName(code.digest), perform, { connection: redis, concurrency: pool.jobs, ...timing }).on(
      'error',
      (error) => error.name === 'ReplyError' && say(`The queue refused a request: ${error.message}`),
    )
    console.error(`Ready for ${counted(pool.jobs, 'run')} at a time from ${address}, with code ${code.digest}.`)
  })
}
