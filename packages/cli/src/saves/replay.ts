import {
  type Divergence,
  MurmuraError,
  playRecording,
  type Scenario,
  saveWorld,
  startScenario,
} from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'
import { settleParams } from '@murmura/ecs-core/kit'
import { checkOutputs, writeAtomically } from '../io/files.ts'
import { reserveStandardOutput } from '../io/standard-output.ts'
import { bundledScenarios } from '../loader/bundled.ts'
import { loadScenario } from '../loader/load-scenario.ts'
import { formatRun, readCounters, reportRun } from '../run/report.ts'
import { type OpenSave, openSave, savedParams } from './open-save.ts'

export interface ReplayFlags {
  readonly scenario?: string
  readonly seek?: number
  readonly save?: string
  readonly threads?: number
  readonly json?: boolean
}

/** A file can choose among the bundled scenarios, but never names code to run. */
function scenarioOf({ file, info }: OpenSave, chosen: string | undefined): Promise<Scenario> {
  if (chosen !== undefined) return loadScenario(chosen, info.scenario?.params)
  const name = info.scenario?.name
  const bundled = name === undefined ? undefined : bundledScenarios().get(name)
  if (bundled !== undefined) return loadScenario(bundled)
  const origin = name === undefined ? 'names no scenario' : `is from the scenario ${show(name)}, which is not bundled`
  const source = name?.includes('.') ? 'that file' : 'its module'
  throw new MurmuraError(`${file} ${origin}. Give ${source} with --scenario FILE.`)
}

function describeDivergence({ tick, lastMatch, expected, actual }: Divergence): string {
  const hashes = `the hash is ${actual}, but ${expected} was recorded`
  if (lastMatch === undefined) return `diverges at tick ${tick}: ${hashes}. That is its starting state.`
  if (lastMatch === tick - 1) return `diverges at tick ${tick}: ${hashes}. Tick ${lastMatch} still matched.`
  return (
    `diverges between ticks ${lastMatch + 1} and ${tick}, where ${hashes}. ` +
    'For the exact tick, record with a hash on every tick (--hash-every 1).'
  )
}

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const print = flags.json ? reserveStandardOutput() : console.log
  const opened = openSave(file)
  const { recording, tick: firstTick, seed, version } = opened.info
  if (recording === undefined) throw new MurmuraError(`${file} is a save, not a recording. Use murmura run --load.`)
  if (flags.seek !== undefined) checkNumber('--seek', flags.seek, { min: firstTick, max: recording.lastTick })
  checkOutputs({ '--save': flags.save }, [file, flags.scenario])
  const scenario = await scenarioOf(opened, flags.scenario)
  const params = settleParams(scenario, savedParams(opened, scenario))
  const world = await startScenario(scenario, { params, seed, threads: flags.threads, autoplay: false })
  try {
    const playback = playRecording(world, opened.bytes, { file })
    const divergence = flags.seek === undefined ? playback.verify() : undefined
    if (flags.seek !== undefined) playback.seek(flags.seek)
    const verified = flags.seek === undefined && divergence === undefined
    const report = reportRun(world, readCounters(scenario, world, params))
    if (flags.save !== undefined) writeAtomically(flags.save, saveWorld(world, { version }))
    print(flags.json ? JSON.stringify({ ...report, verified, divergence }, null, 2) : formatRun(scenario.name, report))
    if (divergence !== undefined) throw new MurmuraError(`${file} ${describeDivergence(divergence)}`)
    if (verified && !flags.json) print(`\n${file} replays exactly: all ${recording.hashes} hashes match.`)
    if (verified && playback.failedTicks.at(-1) === playback.lastTick - 1) {
      console.error(`The recorded run crashed at tick ${playback.lastTick - 1}. That tick now runs once more.`)
      playback.seek(playback.lastTick - 1)
      world.step()
    }
  } finally {
    world.dispose()
  }
}
