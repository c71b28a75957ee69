/// <reference types="vite/client" />
import { startLive } from 'murmura'
import { createInspector, createStage } from 'murmura/render'
import { clearError, page, showCrash, showError, showRunning } from './page.ts'

// An edit runs this module again, and the world goes on under the new code.
import.meta.hot?.accept()

const live = startLive(() => import('./scenario.ts'), {
  hot: import.meta.hot,
  onWorld(world, scenario, notes) {
    const stage = createStage(world, page.screen, { onError: showCrash, onRecover: clearError })
    createInspector(world, page.panel, { stage })
    showRunning(world, scenario, notes)
  },
  onError: showError,
})

page.restart.onclick = async (): Promise<void> => {
  // A focused button would take the space bar from the simulation.
  page.restart.blur()
  await (await live).restart()
}
