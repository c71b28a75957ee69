import { fork } from 'node:child_process'
import { once } from 'node:events'
import { MurmuraError } from '@murmura/ecs-core'
import { paramValue } from '../commands/arguments.ts'
import { Progress } from '../io/progress.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import { runSweep } from './bench.ts'
import { loadVersions } from './load-versions.ts'
import type { MeasuredPoint } from './measure-point.ts'
import { type BenchOptions, checkBenchOptions } from './options.ts'
import { describeRegressions } from './output/tables.ts'
import { formatBench } from './output/text.ts'
import type { PointMessage, PointRequest } from './point-process.ts'

export interface BenchFlags extends Omit<BenchOptions, 'vs'> {
  readonly vs?: string
  readonly param?: Readonly<Record<string, string>>
  readonly json?: boolean
}

/** V8 compiles a system best for the first world that uses it, so in one process later points would look slower. */
async function measureInOwnProcess(request: PointRequest, onRound: (done: number) => void): Promise<MeasuredPoint> {
  const child = fork(new URL('./point-process.ts', import.meta.url), [JSON.stringify(request)], {
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    serialization: 'advanced',
  })
  let outcome: PointMessage | undefined
  child.on('message', (message: PointMessage) => {
    if ('done' in message) onRound(message.done)
    else outcome = message
  })
  const [code, signal] = await once(child, 'close')
  if (outcome && 'measured' in outcome) return outcome.measured
  const crash = `The process that measured ${request.targets[0]} ended early, with ${signal ?? `exit code ${code}`}.`
  throw new MurmuraError(outcome && 'failure' in outcome ? outcome.failure : crash)
}

export async function benchFiles(target: string, { vs, param = {}, json, ...options }: BenchFlags): Promise<void> {
  checkBenchOptions(options)
  const print = json ? reserveStandardOutput() : console.log
  const targets = vs === undefined ? [target] : [target, vs]
  const firstValues = Object.entries(param).map(([name, list]) => [name, list.split(',')[0]])
  const versions = await loadVersions(targets, Object.fromEntries(firstValues))
  const [subject] = versions
  const params = Object.fromEntries(
    Object.entries(param).map(([name, list]) => [
      name,
      list.split(',').map((text) => paramValue(text, subject.params[name])),
    ]),
  )
  const progress = new Progress()
  const onProgress = (done: number, total: number): void => progress.update(subject.name, done, total)
  const result = await runSweep(
    versions,
    { ...options, params, onProgress },
    (point, onRound) => measureInOwnProcess({ targets, point }, onRound),
    targets,
  ).finally(() => progress.end())
  print(json ? JSON.stringify(result, null, 2) : formatBench(result))
  for (const file of [options.csv, options.html, options.trace]) if (file) console.error(`Wrote ${file}`)
  if (json) for (const line of describeRegressions(result)) console.error(line)
  if (result.regressions?.length) process.exitCode = 1
}
