// The page of `murmura run --report`.
import type { CrowdReport, CrowdResults } from '@murmura/crowd'
import type { Params, Scenario, World } from '@murmura/ecs-core'
import { formatNumber } from '../io/format.ts'
import { readManifest } from '../loader/installation.ts'
import { element, page, table } from '../report/page.ts'
import { crowdSections, seconds } from './crowd-sections.ts'

/** A run that has ended. */
export interface EndedRun {
  readonly scenario: Scenario
  readonly params: Params
  readonly world: World
  /** The command that does it again. */
  readonly command: string
  readonly counters: Readonly<Record<string, number>>
  readonly results: CrowdResults | undefined
  /** Why it stopped, if it was meant to end and has not; and who is left. */
  readonly why: string
  readonly left: CrowdReport | undefined
}

function verdictOf({ world, results, why }: EndedRun): string {
  if (why !== '') return why
  if (results?.evacuationTime === undefined) return `The run ended after ${seconds(world.time)} s.`
  const people = results.exits.reduce((sum, exit) => sum + exit.people, 0)
  const jams = results.congestion.filter(({ isSignificant }) => isSignificant).length
  const congestion =
    jams === 0 ? 'no significant congestion' : `significant congestion in ${jams} place${jams === 1 ? '' : 's'}`
  return `Everyone is out after ${seconds(results.evacuationTime)} s: ${formatNumber(people)} in all, with ${congestion}.`
}

function factsOf({ scenario, params, world, command }: EndedRun): string[][] {
  return [
    ['Scenario', scenario.name],
    ...Object.entries(params).flatMap(([name, value]) => (value === '' ? [] : [[`Parameter ${name}`, String(value)]])),
    ['Seed', String(world.seed)],
    ['Ticks', `${world.tick}, at ${formatNumber(1 / world.dt)} a second`],
    ['Hash of the end state', world.hash()],
    ['Murmura', readManifest().version],
    ['Command', command],
  ]
}

export function reportPage(run: EndedRun): string {
  const { scenario, counters, results, left } = run
  const figures = Object.entries(counters).map(([name, value]) => [name, formatNumber(value)])
  const parts = [
    element('h1', scenario.name),
    element('p', scenario.description ?? ''),
    element('p', verdictOf(run), 'verdict'),
    ...(left?.places ?? []).map(({ text }) => element('p', text)),
    ...(results ? crowdSections(results) : []),
    element('h2', 'This run'),
    element(
      'p',
      'This is one run with one seed. The same command gives the same hash; "murmura study" gives the spread over many seeds.',
    ),
    table(
      [['fact', 'value'], ...factsOf(run), ...figures.map(([name, value]) => [`Counter ${name}`, value])],
      ['value'],
    ),
  ]
  return page(`Report on ${scenario.name}`, parts, 'light')
}
