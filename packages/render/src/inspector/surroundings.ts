import type { World } from '@murmura/ecs-core'
import type { Picture } from './scene-panel.ts'
import type { Timeline } from './timeline.ts'

/** The parts of the inspector that its diagrams work with. */
export interface Surroundings {
  readonly world: World
  readonly timeline: Timeline
  readonly stage: Picture | undefined
  /** The inspector's element. */
  readonly root: HTMLElement
  /** Where the pane goes. Without it, the pane lies over the page. */
  readonly area: HTMLElement | undefined
  /** Runs an action, shows what it throws, and refreshes the inspector. */
  readonly attempt: (action: () => void) => void
}
