import { type Entity, MurmuraError, type World } from '@murmura/ecs-core'
import { checkCallback, checkOptions, messageOf, show } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { Pane } from 'tweakpane'
import { DiagramPanel } from './diagram-panel.ts'
import { addCustomRow, element, type Panel, styleSheet } from './dom.ts'
import { EntityPanel } from './entity-panel.ts'
import { filesPanel } from './files-panel.ts'
import { type Picture, scenePanel } from './scene-panel.ts'
import { systemsPanel } from './systems-panel.ts'
import { resumeButton, timePanel } from './time-panel.ts'
import { Timeline } from './timeline.ts'

/** Options of `createInspector`. */
export interface InspectorOptions {
  /** Where the world is drawn, for picking entities and for debug layers: a `Stage`, or the three things that it has. */
  readonly stage?: Picture
  /** Takes a file that is loaded or dropped, in place of the inspector. The page can then start the save's own scenario. */
  readonly onLoad?: (file: File) => void
  /** An element for the pane of diagrams to open in. Default: the pane lies over the bottom of the page. */
  readonly diagrams?: HTMLElement
}

/** A panel that shows and steers a world. It keeps itself up to date. */
export interface Inspector {
  /** The entity that is shown. */
  selected: Entity | undefined
  /** Hidden, it costs nothing, keeps its timeline and its entity, and shows only a way to resume a paused world. */
  hidden: boolean
  /** Pauses the world at the latest moment of the timeline up to this tick. */
  seek(tick: number): void
  /** Removes the panel, and ends a pause that a user began in it. Disposing the world does this too. */
  dispose(): void
}

const REFRESH_MILLISECONDS = 125

/** Mounts an inspector for any world in an element. */
export function createInspector(world: World, container: HTMLElement, options: InspectorOptions = {}): Inspector {
  checkOptions('createInspector', options, ['stage', 'onLoad', 'diagrams'])
  checkCallback('createInspector: "onLoad"', options.onLoad)
  if (kitOf(world).clock.inTick)
    throw new MurmuraError('createInspector cannot run inside a tick. Call it between steps.')
  if (!(container instanceof HTMLElement))
    throw new MurmuraError(`createInspector needs an element to go in, but got ${show(container)}.`)
  const { stage, diagrams: area } = options
  if (area !== undefined && !(area instanceof HTMLElement))
    throw new MurmuraError(`createInspector: "diagrams" must be an element, but got ${show(area)}.`)
  const timeline = new Timeline(world)
  const root = container.appendChild(element('div', 'murmura-inspector', styleSheet()))
  const pane = new Pane({ container: root })
  const resume = root.appendChild(resumeButton(world))
  const problem = Object.assign(element('div', 'murmura-problem'), { role: 'alert' })
  const panels: Panel[] = []
  const refresh = (): void => {
    resume.hidden = !(pane.hidden && world.paused)
    if (!pane.hidden) for (const panel of panels) panel.refresh()
  }
  const attempt = (action: () => void): void => {
    problem.textContent = ''
    try {
      action()
    } catch (error) {
      problem.textContent = messageOf(error)
    }
    refresh()
  }

  const time = pane.addFolder({ title: 'Time' })
  panels.push(timePanel(time, world, timeline, attempt))
  panels.push(filesPanel(time, world, stage ? [root, stage.canvas] : [root], options.onLoad))
  addCustomRow(time, problem)
  panels.push(systemsPanel(pane.addFolder({ title: 'Systems' }), world))
  const layers = stage && pane.addFolder({ title: 'Layers', expanded: false })
  const hint = stage ? 'Alt-click one, or pause and click.' : ''
  const diagrams = new DiagramPanel({ world, timeline, stage, root, area, attempt })
  const entities = new EntityPanel(pane.addFolder({ title: 'Entity' }), world, hint, diagrams, (change) => {
    change()
    timeline.keep()
    refresh()
  })
  panels.push(diagrams, entities)
  if (stage && layers) panels.push(scenePanel(layers, stage, entities))
  // After a click, a button or a slider would keep keys from the simulation.
  root.addEventListener('pointerup', ({ target }) =>
    (target as Element).closest<HTMLElement>('button, .tp-sldv_t')?.blur(),
  )
  refresh()

  const timer = setInterval(refresh, REFRESH_MILLISECONDS)
  const dispose = (): void => {
    if (root.parentNode === null) return
    clearInterval(timer)
    stopWatching()
    for (const panel of panels.splice(0)) panel.dispose?.()
    timeline.dispose()
    pane.dispose()
    root.remove()
  }
  const stopWatching = world.onDispose(dispose)
  return {
    get selected(): Entity | undefined {
      return entities.entity
    },
    set selected(entity: Entity | undefined) {
      entities.select(entity)
    },
    get hidden(): boolean {
      return pane.hidden
    },
    set hidden(hidden: boolean) {
      pane.hidden = hidden
      for (const panel of panels) panel.setHidden?.(hidden)
      refresh()
    },
    seek(tick: number): void {
      timeline.seek(tick)
      refresh()
    },
    dispose,
  }
}
