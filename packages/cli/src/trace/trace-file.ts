import { basename } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { type Path, parsePath } from '@murmura/trajectory'
import { checkOutputs, readBytes } from '../io/files.ts'
import { formatTable } from '../io/format.ts'
import type { PlotSeries } from '../plot/plot.ts'
import { savePlot } from '../plot/save-plot.ts'
import { describePath, formatDecimal, shownSeconds } from './describe-path.ts'

export interface TraceOptions {
  readonly seconds?: string
  readonly step?: string
  readonly picture?: string
  readonly json?: boolean
}

const DEFAULT_STEPS = 20
const MOST_STEPS = 100_000
const PLOTTED_STEPS = 4000

function duration(flag: string, text: string): number {
  return checkNumber(flag, Number.isNaN(Number(text)) ? text : Number(text), { above: 0 })
}

/** From 0 in equal steps, and always the very end. */
function timesUntil(seconds: number, step: number): number[] {
  const steps = seconds === 0 ? 0 : Math.ceil(seconds / step - 1e-9)
  if (steps > MOST_STEPS)
    throw new MurmuraError(`That makes more than ${MOST_STEPS} rows. Raise --step, or lower --seconds.`)
  return [...Array.from({ length: steps }, (_, index) => index * step), seconds]
}

function seriesOf(path: Path, times: readonly number[], name: string, style: PlotSeries['style']): PlotSeries {
  const points = times.map((time) => path.at(time))
  return { name, style, x: points.map(([x]) => x), y: points.map(([, y]) => y) }
}

export function traceFile(file: string, options: TraceOptions): void {
  const path = parsePath(readBytes(file), { file, onWarning: (message) => console.error(`warning: ${message}`) })
  checkOutputs({ '--picture': options.picture }, [file])
  const seconds = options.seconds === undefined ? shownSeconds(path) : duration('--seconds', options.seconds)
  const step = options.step === undefined ? seconds / DEFAULT_STEPS : duration('--step', options.step)
  const times = timesUntil(seconds, step)
  if (options.picture !== undefined) {
    const series = [
      seriesOf(path, timesUntil(seconds, seconds / PLOTTED_STEPS), `0 to ${formatDecimal(seconds)} s`, 'line'),
      seriesOf(path, times, `every ${formatDecimal(step)} s`, 'points'),
      seriesOf(path, [0], 'start', 'points'),
    ]
    savePlot(options.picture, { title: basename(file), x: { label: 'x' }, y: { label: 'y' }, equalScale: true, series })
  }
  const samples = times.map((t) => ({ t, displacement: path.at(t), progress: path.progressAt(t) }))
  if (options.json) {
    console.log(JSON.stringify({ type: path.type, endTime: path.endTime, samples }))
    return
  }
  const rows = samples.map(({ t, displacement, progress }) => [t, ...displacement, progress].map(formatDecimal))
  console.log(`${file}: ${describePath(path)}\n`)
  console.log(options.picture ? `Wrote ${options.picture}` : formatTable([['time', 'x', 'y', 'progress'], ...rows], 0))
}
