import type { Crowd, CrowdPlace, CrowdReport } from '@murmura/crowd'
import { MurmuraError, type Params, type Scenario, type World } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { formatNumber } from '../io/format.ts'
import type { Progress } from '../io/progress.ts'
import type { Callout } from '../picture/callouts.ts'
import { listCounters, readCounters } from './report.ts'

/** Why a run stopped: its scenario said that it was over, it ran out of ticks, or its crowd was getting nowhere. */
export type Stop = 'until' | 'ticks' | 'stalled'

/** The bounds of a run. `patience` is in simulated seconds. */
export interface Limits {
  readonly ticks: number
  readonly patience: number
}

/** Simulated seconds without progress after which a run is given up. */
export const PATIENCE = 120

const PASSING: readonly CrowdPlace['cause'][] = ['jam', 'walking', 'waiting', 'to come']
const TROUBLE_COLOR = 0xff6b8b
const PASSING_COLOR = 0xb9c2d8

/** The world's crowd, if it has one. Other worlds are spared the loading of that package. */
export async function crowdOf(world: World): Promise<Crowd | undefined> {
  if (!world.profiler.report().systems.some(({ name }) => name === 'crowd')) return undefined
  return world.tryUse((await import('@murmura/crowd')).Crowd)
}

function isOver(scenario: Scenario, world: World, params: Params): boolean {
  const answer = scenario.until === undefined ? false : scenario.until(world, params)
  if (typeof answer === 'boolean') return answer
  throw new MurmuraError(`Scenario "${scenario.name}": "until" must return true or false, but got ${show(answer)}.`)
}

/** Steps a scenario's world to the end of its run, and shows on `progress` how far it has come. */
export function runToEnd(
  world: World,
  scenario: Scenario,
  params: Params,
  crowd: Crowd | undefined,
  { ticks, patience }: Limits,
  progress?: Progress,
): Stop {
  const watch = scenario.until && crowd?.watchProgress()
  const standing = (): string => {
    const figures = listCounters(readCounters(scenario, world, params))
    return [`${scenario.name}: ${Math.floor(world.time)} s`, ...figures].join(', ')
  }
  try {
    for (let done = 1; !isOver(scenario, world, params); done++) {
      if (done > ticks) return 'ticks'
      if (watch && watch.stalledFor >= patience) return 'stalled'
      world.step()
      if (scenario.until) progress?.show(standing)
      else progress?.update(scenario.name, done, ticks)
    }
    return 'until'
  } finally {
    watch?.stop()
    progress?.end()
  }
}

/** The report on a crowd that was meant to finish and has not. */
export function unfinished(scenario: Scenario, stop: Stop, crowd: Crowd | undefined): CrowdReport | undefined {
  if (stop === 'until' || crowd === undefined) return undefined
  const report = crowd.report()
  if (scenario.until) return report
  // Without `until`, exits show that it was meant to; so does a crowd that has come to a halt short of its goals.
  const causes = report.places.map(({ cause }) => cause)
  const troubles = causes.filter((cause) => !PASSING.includes(cause))
  const hasHalted =
    troubles.length === causes.length && troubles.some((cause) => cause !== 'no exit' && cause !== 'no order')
  return hasHalted || (report.exits > 0 && troubles.length > 0) ? report : undefined
}

export function describeStop(stop: Stop, world: World, { patience }: Limits): string {
  const when = `tick ${world.tick} (${formatNumber(world.time)} s)`
  if (stop === 'ticks') return `The run had not ended by ${when}. --ticks allows more.`
  return `The run cannot end: it was stopped at ${when}, after no progress for ${patience} s. --patience waits longer.`
}

export function calloutsOf({ places }: CrowdReport): Callout[] {
  // These come last, and rings round all who are under way would hide the picture.
  const notable = places.filter(({ cause }) => cause !== 'walking' && cause !== 'waiting' && cause !== 'to come')
  return notable.map(({ x, y, z, radius, cause, count, source }, index) => ({
    centre: [x, y, z],
    radius,
    label: `${index + 1}. ${cause}: ${source ?? count}`,
    color: PASSING.includes(cause) ? PASSING_COLOR : TROUBLE_COLOR,
  }))
}
