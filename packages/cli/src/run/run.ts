import { MurmuraError, type Params, type Scenario, startScenario, type World } from '@murmura/ecs-core'
import { settleParams } from '@murmura/ecs-core/kit'
import { paramValue } from '../commands/arguments.ts'
import { checkOutputs, writeOutput } from '../io/files.ts'
import { Progress } from '../io/progress.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import { loadScenario } from '../loader/load-scenario.ts'
import type { Annotations } from '../picture/save-picture.ts'
import { savedParams } from '../saves/open-save.ts'
import { checkFileFlags, type FileFlags, withFiles } from '../saves/run-files.ts'
import { commandFor } from '../study/output/command.ts'
import { calloutsOf, crowdOf, describeStop, PATIENCE, runToEnd, unfinished } from './ending.ts'
import { formatRun, listCounters, readCounters, reportRun } from './report.ts'
import { startTracks, type TrackFlags } from './track-file.ts'

export interface RunFlags extends FileFlags, TrackFlags {
  readonly count?: number
  readonly ticks?: number
  readonly patience?: number
  readonly threads?: number
  readonly param?: Readonly<Record<string, string>>
  readonly picture?: string
  readonly layers?: readonly string[]
  readonly report?: string
  readonly json?: boolean
}

function paramsOf(scenario: Scenario, { count, param = {} }: RunFlags, saved?: Params): Params {
  const given = Object.entries(param).map(([name, text]) => [name, paramValue(text, scenario.params[name])])
  return settleParams(scenario, { ...saved, ...Object.fromEntries(given), ...(count === undefined ? {} : { count }) })
}

/** Checks the picture's options now, and returns the function that draws it. */
async function preparePicture(
  world: World,
  scenario: Scenario,
  params: Params,
  flags: RunFlags,
): Promise<(annotations: Annotations) => void> {
  const { picture: file, layers } = flags
  if (file === undefined) return () => {}
  const { checkPicture, saveAnnotatedPicture } = await import('../picture/save-picture.ts')
  const options = { title: scenario.name, view: scenario.view?.(params), layers }
  checkPicture(file, world, options)
  return (annotations) => {
    saveAnnotatedPicture(file, world, options, annotations)
    console.error(`Wrote ${file}`)
  }
}

function checkOutputFlags(
  target: string,
  { tracks, tracksEvery, load, save, record, picture, report }: RunFlags,
): void {
  if (tracks === undefined && tracksEvery !== undefined) {
    throw new MurmuraError('--tracks-every is for tracks. Give --tracks FILE too.')
  }
  const others = { '--record': record, '--picture': picture, '--tracks': tracks, '--report': report }
  checkOutputs({ '--save': save, ...others }, [target])
  // Only a save may replace the one that the run starts from.
  checkOutputs(others, [load])
}

export async function run(target: string, flags: RunFlags): Promise<void> {
  if (flags.layers && !flags.picture) throw new MurmuraError('--layers adds to a picture. Give --picture FILE too.')
  const print = flags.json ? reserveStandardOutput() : console.log
  const opened = checkFileFlags(flags)
  checkOutputFlags(target, flags)
  const scenario = await loadScenario(target, { ...opened?.info.scenario?.params, ...flags.param })
  const params = paramsOf(scenario, flags, opened && savedParams(opened, scenario))
  const seed = opened?.info.seed ?? flags.seed
  const world = await startScenario(scenario, { params, seed, threads: flags.threads })
  try {
    const drawPicture = await preparePicture(world, scenario, params, flags)
    const crowd = await crowdOf(world)
    const limits = { ticks: flags.ticks ?? scenario.ticks, patience: flags.patience ?? PATIENCE }
    const { stop, results } = withFiles(world, opened, flags, () => {
      const writeTracks = startTracks(crowd, flags)
      const recorder = flags.report === undefined ? undefined : crowd?.recordResults()
      const stop = runToEnd(world, scenario, params, crowd, limits, new Progress())
      writeTracks()
      return { stop, results: recorder?.read() }
    })
    const counters = readCounters(scenario, world, params)
    const report = reportRun(world, counters)
    const left = unfinished(scenario, stop, crowd)
    const why = stop !== 'until' && (scenario.until || left) ? describeStop(stop, world, limits) : ''
    if (flags.json) print(JSON.stringify({ ...report, stopped: scenario.until && stop, crowd: left }, null, 2))
    else {
      print(
        [formatRun(scenario.name, report), [why, left?.text].filter(Boolean).join('\n')].filter(Boolean).join('\n\n'),
      )
    }
    drawPicture({
      callouts: left && calloutsOf(left),
      figures: scenario.until && listCounters(counters).join(' · '),
    })
    if (flags.report !== undefined) {
      const { reportPage } = await import('./report-page.ts')
      const given = Object.keys(params).filter((name) => params[name] !== scenario.params[name])
      const { ticks, patience, load } = flags
      const command = commandFor(target, { params, seed: world.seed, ticks, patience, load }, given)
      writeOutput(flags.report, reportPage({ scenario, params, world, command, counters, results, why, left }))
    }
  } finally {
    world.dispose()
  }
}
