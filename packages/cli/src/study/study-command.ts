import { formatNumber } from '../io/format.ts'
import { Progress } from '../io/progress.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import type { StudyOptions } from './options.ts'
import { describeTroubles, formatStudy } from './output/text.ts'
import { runStudy } from './study.ts'
import { readSweeps } from './sweep-text.ts'

export interface StudyFlags extends StudyOptions {
  readonly param?: Readonly<Record<string, string>>
  readonly json?: boolean
}

function formatDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60)
  if (seconds < 100) return `${Math.ceil(seconds)} s`
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

export async function studyCommand(target: string, { param = {}, json, ...options }: StudyFlags): Promise<void> {
  const print = json ? reserveStandardOutput() : console.log
  const progress = new Progress()
  let start: { done: number; time: number } | undefined
  let kept = 0
  const onProgress = (done: number, total: number, failed: number): void => {
    const tally = `${formatNumber(done)} of ${formatNumber(total)} runs`
    kept = done - failed
    if (start === undefined) {
      start = { done, time: performance.now() }
      if (done > 0) console.error(`${tally} are kept from before. --fresh runs them again.`)
      // The first runs may be long.
      setTimeout(() => kept === done && progress.show(() => tally), 2000).unref()
      return
    }
    const secondsLeft = ((performance.now() - start.time) / 1000) * ((total - done) / (done - start.done))
    progress.show(() => `${tally}${failed > 0 ? `, ${failed} failed` : ''}, about ${formatDuration(secondsLeft)} left`)
  }
  process.once('SIGINT', () => {
    progress.end()
    console.error(`Interrupted. ${formatNumber(kept)} runs are kept, and the same command goes on from there.`)
    process.exit(130)
  })
  const result = await runStudy(target, { ...options, onProgress }, (defaults) => readSweeps(param, defaults)).finally(
    () => progress.end(),
  )
  print(json ? JSON.stringify(result, null, 2) : formatStudy(result))
  if (json) for (const line of describeTroubles(result)) console.error(line)
  for (const file of [options.csv, options.series, options.html]) if (file) console.error(`Wrote ${file}`)
  if (result.runs.some(({ status }) => status === 'failed')) process.exitCode = 1
}
