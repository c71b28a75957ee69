import type { Params, Scenario } from 'murmura'
import type { Stage } from 'murmura/render'
import { byId, make } from './page.ts'

const REFRESH_MILLISECONDS = 400
const format = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 })
const words = (key: string): string => key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)

function showControls({ controls = {}, autoplay }: Scenario, stage: Stage): void {
  const isPlayable = Object.keys(controls).length > 0
  const explained = isPlayable ? controls : { Drag: 'Move the view', Wheel: 'Zoom' }
  // The line stays once it is taken up: on a phone, the picture would otherwise jump under the player's finger.
  const whoPlays = stage.input.autoplaying ? 'Playing by itself: take over at any time.' : 'You have the controls.'
  const invitation = isPlayable && autoplay ? [make('strong', {}, whoPlays)] : []
  const lines = Object.entries(explained).map(([keys, effect]) => make('span', {}, make('kbd', {}, keys), effect))
  byId('controls').replaceChildren(...invitation, ...lines)
}

/** Returns the function to call on each frame, which now and then rewrites the figures and controls over the picture. */
export function figuresOf(scenario: Scenario, params: Params): (stage: Stage) => void {
  let since = performance.now()
  let frames = 0
  return (stage) => {
    frames++
    const elapsed = performance.now() - since
    if (elapsed < REFRESH_MILLISECONDS) return
    const { world } = stage.view
    const { tick } = world.profiler.report()
    const figures = {
      entities: world.entityCount,
      // Browsers round their clocks, which hides a short tick from the median.
      'ms per tick': tick.median < 1 ? tick.mean : tick.median,
      'frames per second': Math.round((frames * 1000) / elapsed),
      ...scenario.counters?.(world, params),
    }
    byId('figures').replaceChildren(
      ...Object.entries(figures).flatMap(([name, value]) => [
        make('dt', {}, words(name)),
        make('dd', {}, format(value)),
      ]),
    )
    showControls(scenario, stage)
    since = performance.now()
    frames = 0
  }
}
