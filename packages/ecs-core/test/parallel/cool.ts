import { threadId } from 'node:worker_threads'
import type { ParallelStep } from '../../src/index.ts'

const step: ParallelStep<any> = ({ heat }: any, start, end, { dt, values }) => {
  const onWorker = threadId !== values[2]
  const [room, mishap] = [values[0], values[1]]
  if (onWorker && mishap === 1) throw new Error('too hot')
  if (onWorker && mishap === 2) process.exit(3)
  for (let id = start; id < end; id++) {
    heat.degrees[id] += (room - heat.degrees[id]) * dt
    heat.onWorker[id] = Number(onWorker)
  }
}
export default step
