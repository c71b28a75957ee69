import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import type { FolderApi } from 'tweakpane'
import { addCustomRow, element, type Panel } from './dom.ts'

const COLUMNS = 90
const HEIGHT = 128
const LISTED = 6
const COLORS = [
  '#6ee7d0',
  '#ffd166',
  '#ff7a9c',
  '#7aa7ff',
  '#c792ff',
  '#ff9f5a',
  '#a5e075',
  '#5fd0ff',
  '#e8a0c8',
  '#b8c0d8',
]

/** A stacked chart of the time that each system takes per tick, over a list of the costliest. */
export function systemsPanel(folder: FolderApi, world: World): Panel {
  const { profiler } = kitOf(world)
  let names = profiler.names()
  const canvas = Object.assign(element('canvas', ''), { width: COLUMNS * 6, height: HEIGHT })
  const scale = element('span', '')
  const lineOf = (index: number, figure = ''): HTMLElement => {
    const swatch = element('span', '', '■')
    swatch.style.color = COLORS[index % COLORS.length]
    return element('div', 'murmura-line', swatch, element('span', '', names[index]), element('span', '', figure))
  }
  const legend = element('div', '', ...names.slice(0, LISTED).map((_, index) => lineOf(index)))
  addCustomRow(
    folder,
    canvas,
    element('div', 'murmura-line murmura-quiet', element('span', '', 'ms per tick'), scale),
    legend,
  )

  // Browsers round their clocks to 0.1 ms, so single runs say little: each column is a mean over some ticks.
  const history: number[][] = []
  let before = { ticks: profiler.ticks.runs, totals: profiler.totals() }

  const draw = (): void => {
    const pen = canvas.getContext('2d')
    const sums = history
      .map((column) => column.reduce((sum, each) => sum + each, 0))
      .sort((left, right) => left - right)
    const top = Math.max(0.05, sums[Math.floor(sums.length * 0.9)] * 1.25)
    scale.textContent = `top: ${top.toFixed(2)}`
    if (pen === null) return
    pen.clearRect(0, 0, canvas.width, HEIGHT)
    history.forEach((column, at) => {
      let floor = HEIGHT
      column.forEach((milliseconds, index) => {
        const height = (milliseconds / top) * HEIGHT
        floor -= height
        pen.fillStyle = COLORS[index % COLORS.length]
        pen.fillRect((COLUMNS - history.length + at) * 6, floor, 6, height)
      })
    })
  }
  return {
    refresh(): void {
      const now = { ticks: profiler.ticks.runs, totals: profiler.totals() }
      const { ticks, totals } = before
      before = now
      if (String(names) !== String(profiler.names())) {
        names = profiler.names()
        history.length = 0
        return
      }
      // The first tick often fills the world, and would flatten the rest of the chart.
      if (now.ticks <= ticks || ticks === 0) return
      history.push(now.totals.map((total, index) => Math.max(0, total - totals[index]) / (now.ticks - ticks)))
      if (history.length > COLUMNS) history.shift()
      const means = names.map((_, index) => history.reduce((sum, column) => sum + column[index], 0) / history.length)
      const costliest = [...means.keys()].sort((left, right) => means[right] - means[left]).slice(0, LISTED)
      legend.replaceChildren(...costliest.map((index) => lineOf(index, means[index].toFixed(2))))
      draw()
    },
  }
}
