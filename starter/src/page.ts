import type { Scenario, World } from 'murmura'

const find = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement

export const page = {
  screen: find('main'),
  panel: find('aside'),
  controls: find('#controls'),
  notes: find('#notes'),
  error: find('#error'),
  restart: find('#restart'),
}

let crashed = false

export function showError(error: unknown): void {
  console.error(error)
  page.error.textContent = error instanceof Error ? error.message : String(error)
}

/** A tick threw, and the stage has paused the world. The next edit sets it going again. */
export function showCrash(error: unknown): void {
  crashed = true
  showError(error)
}

export function clearError(): void {
  crashed = false
  page.error.textContent = ''
}

export function showRunning(world: World, { controls = {} }: Scenario, notes: readonly string[]): void {
  if (crashed) world.paused = false
  clearError()
  page.notes.textContent = notes.join('\n')
  page.controls.textContent = Object.entries(controls)
    .map(([keys, effect]) => `${keys}: ${effect}`)
    .join('\n')
}
