import type { World } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import type { FolderApi } from 'tweakpane'
import { addCustomRow, button, element, type Panel } from './dom.ts'
import type { Timeline } from './timeline.ts'

/** How many kept moments each key moves the timeline by. */
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
}

/** All that a hidden inspector shows of a paused world. */
export function resumeButton(world: World): HTMLElement {
  const resume = button('Resume', () => {
    world.paused = false
  })
  return element('div', 'murmura-row', element('div', 'murmura-buttons', resume))
}

/** Pause, single steps, the time scale and the timeline. `attempt` runs an action and shows what it throws. */
export function timePanel(
  folder: FolderApi,
  world: World,
  timeline: Timeline,
  attempt: (action: () => void) => void,
): Panel {
  let hasPaused = false
  const steer = (action: () => void): void => {
    const wasPaused = world.paused
    attempt(action)
    hasPaused ||= world.paused && !wasPaused
  }
  const pause = button('Pause', () =>
    steer(() => {
      world.paused = !world.paused
    }),
  )
  const failure = Object.assign(element('div', 'murmura-problem'), { role: 'alert' })
  const stops = [world.onTick(() => failure.firstChild?.remove()), world.onRestore(() => failure.firstChild?.remove())]
  const step = button('Step', () =>
    steer(() => {
      world.paused = true
      try {
        world.step()
      } catch (error) {
        failure.textContent = messageOf(error)
      }
    }),
  )
  const slider = Object.assign(element('input', ''), { type: 'range', ariaLabel: 'Timeline' })
  slider.oninput = (): void => steer(() => timeline.seek(slider.valueAsNumber))
  // The slider's own step is one tick, which between two kept moments would fall back on the earlier.
  slider.onkeydown = (event): void => {
    const steps = KEY_STEPS[event.key]
    if (steps === undefined || event.altKey || event.metaKey) return
    event.preventDefault()
    steer(() => timeline.seek(timeline.neighbour(steps)))
  }
  const now = element('span', '')
  const span = element('span', 'murmura-quiet')
  addCustomRow(
    folder,
    element('div', 'murmura-buttons', pause, step),
    slider,
    element('div', 'murmura-line', now, span),
    failure,
  )
  const pace = { scale: world.timeScale }
  folder.addBinding(pace, 'scale', { label: 'time scale', min: 0, max: 4, step: 0.05 }).on('change', ({ value }) => {
    world.timeScale = value
  })
  return {
    refresh(): void {
      const { firstTick, lastTick } = timeline
      const label = world.paused ? 'Resume' : 'Pause'
      hasPaused &&= world.paused
      // Replacing the text under a pressed pointer would swallow the click.
      if (pause.textContent !== label) pause.textContent = label
      Object.assign(slider, { min: firstTick, max: lastTick, value: world.tick })
      now.textContent = `tick ${world.tick}`
      span.textContent = `${((lastTick - firstTick) * world.dt).toFixed(1)} s to scrub`
    },
    setHidden: (hidden) => timeline.rest(hidden),
    dispose(): void {
      for (const stop of stops) stop()
      if (hasPaused) world.paused = false
    },
  }
}
