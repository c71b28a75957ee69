import { MurmuraError, type Params, type Scenario, startScenario, type World } from '@murmura/ecs-core'
import { settleParams } from '@murmura/ecs-core/internal'
import { paramValue } from '../commands/arguments.ts'
import { Progress } from '../io/progress.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import { loadScenario } from '../loader/load-scenario.ts'
import { savedParams } from '../saves/open-save.ts'
import { checkFileFlags, type FileFlags, withFiles } from '../saves/run-files.ts'
import { formatRun, reportRun } from './report.ts'

export interface RunFlags extends FileFlags {
  readonly count?: number
  readonly ticks?: number
  readonly threads?: number
  readonly param?: Readonly<Record<string, string>>
  readonly picture?: string
  readonly layers?: readonly string[]
  readonly json?: boolean
}

function paramsOf(scenario: Scenario, { count, param = {} }: RunFlags, saved?: Params): Params {
  const given = Object.entries(param).map(([name, text]) => [name, paramValue(text, scenario.params[name])])
  return settleParams(scenario, { ...saved, ...Object.fromEntries(given), ...(count === undefined ? {} : { count }) })
}

/** Checks the picture's options now, and returns the function that draws it. */
async function preparePicture(world: World, scenario: Scenario, params: Params, flags: RunFlags): Promise<() => void> {
  const { picture: file, layers } = flags
  if (file === undefined) return () => {}
  const { checkPicture, savePicture } = await import('../picture/save-picture.ts')
  const options = { title: scenario.name, view: scenario.view?.(params), layers }
  checkPicture(file, world, options)
  return () => {
    savePicture(file, world, options)
    console.error(`Wrote ${file}`)
  }
}

export function stepWithProgress(world: World, ticks: number, label: string): void {
  const progress = new Progress()
  try {
    for (let done = 1; done <= ticks; done++) {
      world.step()
      progress.update(label, done, ticks)
    }
  } finally {
    progress.end()
  }
}

export async function run(target: string, flags: RunFlags): Promise<void> {
  if (flags.layers && !flags.picture) throw new MurmuraError('--layers adds to a picture. Give --picture FILE too.')
  const print = flags.json ? reserveStandardOutput() : console.log
  const scenario = await loadScenario(target)
  const opened = checkFileFlags(flags)
  const params = paramsOf(scenario, flags, opened && savedParams(opened, scenario))
  const seed = opened?.info.seed ?? flags.seed
  const world = await startScenario(scenario, { params, seed, threads: flags.threads })
  try {
    const drawPicture = await preparePicture(world, scenario, params, flags)
    withFiles(world, opened, flags, () => stepWithProgress(world, flags.ticks ?? scenario.ticks, scenario.name))
    const report = reportRun(world, scenario.counters?.(world, params) ?? {})
    print(flags.json ? JSON.stringify(report, null, 2) : formatRun(scenario.name, report))
    drawPicture()
  } finally {
    world.dispose()
  }
}
