// The parts of a report page that are about a crowd.
import type { CrowdResults } from '@murmura/crowd'
import { formatNumber } from '../io/format.ts'
import type { Plot, PlotSeries } from '../plot/plot.ts'
import { extentOf } from '../plot/scale.ts'
import { chart, element, PAGE_WIDTH, table } from '../report/page.ts'

type Storey = CrowdResults['storeys'][number]

const MOST_STEPS = 400
/** More curves than this cannot be told apart. */
const MOST_CURVES = 10
const MOST_CONGESTED_ROWS = 30
const COLORS = { wall: 0x3b4252, exit: 0x15803d, congestion: 0x1d4ed8 }
const RULE =
  'IMO calls more than 4 people to the square metre congestion, and significant if it lasts for over a tenth of the whole time. ' +
  'Density is taken twice a second, over the floor in sight within 0.8 m of points half a metre apart.'

export function seconds(time: number | undefined): string {
  return time === undefined ? '–' : time.toFixed(1)
}

function stepsOf(name: string, { times, counts }: CrowdResults['left'], end: number): PlotSeries {
  const stride = Math.ceil(times.length / MOST_STEPS)
  const kept = [...times.keys()].filter((index) => index % stride === 0 || index === times.length - 1)
  const x = kept.flatMap((index, at) => [times[index], times[kept[at + 1]] ?? end])
  return { name, x, y: kept.flatMap((index) => [counts[index], counts[index]]) }
}

function overTime(title: string, series: readonly PlotSeries[]): string {
  const plot: Plot = { title, series, x: { label: 'seconds' }, y: { label: 'people', min: 0 }, theme: 'light' }
  return chart(plot, PAGE_WIDTH / 2, 400)
}

function heatMap({ exits, congestion, storeys }: CrowdResults, { name, density }: Storey, max: number): string {
  const marks = (label: string, color: number, places: readonly { x: number; z: number }[]): PlotSeries[] =>
    places.length === 0
      ? []
      : [{ name: label, color, style: 'points', x: places.map(({ x }) => x), y: places.map(({ z }) => z) }]
  const series: PlotSeries[] = [
    ...density.series.map((walls) => ({ ...walls, color: COLORS.wall })),
    ...marks(
      'exit',
      COLORS.exit,
      exits.flatMap(({ place }) => (place?.storey === name ? [place] : [])),
    ),
    ...marks(
      'significant congestion',
      COLORS.congestion,
      congestion.filter((each) => each.storey === name && each.isSignificant),
    ),
  ]
  const { columns, values } = density.heatMap
  const height = Math.round(
    Math.min(800, (series.some((each) => each.name) ? 195 : 165) + ((PAGE_WIDTH - 120) * values.length) / columns ** 2),
  )
  const title = storeys.length > 1 ? name : undefined
  return chart(
    { ...density, title, series, heatMap: { ...density.heatMap, max }, theme: 'light' },
    PAGE_WIDTH,
    Math.max(240, height),
  )
}

function congestionTable({ congestion }: CrowdResults): string[] {
  if (congestion.length === 0) return [element('p', 'There was none.', 'verdict')]
  const rows = congestion
    .slice(0, MOST_CONGESTED_ROWS)
    .map(({ storey, x, z, area, peakDensity, ...rest }) => [
      storey,
      `(${x.toFixed(1)}, ${z.toFixed(1)})`,
      formatNumber(area),
      peakDensity.toFixed(1),
      seconds(rest.seconds),
      rest.isSignificant ? 'yes' : 'no',
    ])
  const more = congestion.length - rows.length
  return [
    table([['storey', 'worst at', 'area (m²)', 'highest density', 'seconds', 'significant'], ...rows]),
    more > 0 ? element('p', `There are ${formatNumber(more)} more, each shorter than these.`) : '',
  ]
}

function peopleTables({ people }: CrowdResults): string[] {
  return people.flatMap(({ model, count, speed, radius, preMovement }) => {
    const settings = Object.entries(model.settings).map((entry) => entry.join(' '))
    const traits = Object.entries({ 'speed (m/s)': speed, 'radius (m)': radius, 'pre-movement (s)': preMovement })
    return [
      element('p', `${formatNumber(count)} walk by "${model.name}", a ${model.type} with ${settings.join(', ')}.`),
      table([
        ['trait', 'least', 'mean', 'most'],
        ...traits.map(([name, { min, mean, max }]) => [name, ...[min, mean, max].map(formatNumber)]),
      ]),
    ]
  })
}

export function crowdSections(results: CrowdResults): string[] {
  const { left, storeys, exits } = results
  const end = left.times[left.times.length - 1]
  const floors = storeys.length > 1 && storeys.length <= MOST_CURVES ? storeys : []
  const busiest = exits.toSorted((a, b) => b.people - a.people).slice(0, MOST_CURVES)
  const inside = [stepsOf('in all', left, end), ...floors.map((each) => stepsOf(each.name, each.left, end))]
  const out = exits.filter((each) => busiest.includes(each)).map((each) => stepsOf(each.name, each.out, end))
  const flowOf = ({ people, firstAt = 0, clearedAt = 0 }: (typeof exits)[number]): string =>
    clearedAt > firstAt ? ((people - 1) / (clearedAt - firstAt)).toFixed(2) : '–'
  const max = Math.max(0.01, extentOf(storeys.map(({ density }) => density.heatMap.values))[1])
  return [
    element('h2', 'Clearing'),
    overTime('People left', inside) + (out.length > 0 ? overTime('People out, by exit', out) : ''),
    table([
      ['storey', 'height (m)', 'started there', 'clear at (s)', 'they are all out at (s)'],
      ...storeys
        .toReversed()
        .map(({ name, height, people, clearedAt, outAt }) => [
          name,
          formatNumber(height),
          formatNumber(people),
          seconds(clearedAt),
          seconds(outAt),
        ]),
    ]),
    exits.length > 0
      ? table([
          ['exit', 'people', 'first at (s)', 'clear at (s)', 'mean flow (people/s)'],
          ...exits.map((exit) => [
            exit.name,
            formatNumber(exit.people),
            seconds(exit.firstAt),
            seconds(exit.clearedAt),
            flowOf(exit),
          ]),
        ])
      : '',
    element('h2', 'Congestion'),
    element('p', RULE),
    ...congestionTable(results),
    element('h2', storeys[0].density.title),
    storeys.length > 1 ? element('p', 'Each storey is shown with the stairs that rise from it.') : '',
    ...storeys.toReversed().map((storey) => heatMap(results, storey, max)),
    element('h2', 'People and model'),
    ...peopleTables(results),
  ]
}
