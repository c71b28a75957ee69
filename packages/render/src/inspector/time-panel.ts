import type { World } from '@murmura/ecs-core'
import type { FolderApi } from 'tweakpane'
import { addCustomRow, button, element, type Panel } from './dom.ts'
import type { Timeline } from './timeline.ts'

/** Pause, single steps, the time scale and the timeline. `attempt` runs an action and shows what it throws. */
export function timePanel(
  folder: FolderApi,
  world: World,
  timeline: Timeline,
  attempt: (action: () => void) => void,
): Panel {
  const pause = button('Pause', () =>
    attempt(() => {
      world.paused = !world.paused
    }),
  )
  const step = button('Step', () =>
    attempt(() => {
      world.paused = true
      world.step()
    }),
  )
  const slider = Object.assign(element('input', ''), { type: 'range', ariaLabel: 'Timeline' })
  slider.oninput = (): void => attempt(() => timeline.seek(slider.valueAsNumber))
  // Focus would take the arrow keys from the simulation.
  slider.onpointerup = (): void => slider.blur()
  const now = element('span', '')
  const span = element('span', 'murmura-quiet')
  addCustomRow(
    folder,
    element('div', 'murmura-buttons', pause, step),
    slider,
    element('div', 'murmura-line', now, span),
  )
  const pace = { scale: world.timeScale }
  folder.addBinding(pace, 'scale', { label: 'time scale', min: 0, max: 4, step: 0.05 }).on('change', ({ value }) => {
    world.timeScale = value
  })
  return {
    refresh(): void {
      const { firstTick, lastTick } = timeline
      const label = world.paused ? 'Resume' : 'Pause'
      // Replacing the text under a pressed pointer would swallow the click.
      if (pause.textContent !== label) pause.textContent = label
      Object.assign(slider, { min: firstTick, max: lastTick, value: world.tick })
      now.textContent = `tick ${world.tick}`
      span.textContent = `${((lastTick - firstTick) * world.dt).toFixed(1)} s to scrub`
    },
  }
}
