import type { World } from 'murmura'
import { createInspector, createStage, type Inspector, type Stage } from 'murmura/render'
import { figuresOf } from './figures.ts'
import { byId, complain, say } from './page.ts'
import type { Run } from './run.ts'
import { chime } from './sounds.ts'

/** The shape of picture that the demos' cameras and scripted clicks are set for. */
const CAMERA_ASPECT = 16 / 9

/** The one demo that is running. */
export class Player {
  run: Run | undefined = undefined
  world: World | undefined = undefined
  stage: Stage | undefined = undefined
  inspector: Inspector | undefined = undefined
  private inspecting = false
  private readonly pause = byId('pause')
  private readonly onLoad: (file: File) => void

  constructor(onLoad: (file: File) => void) {
    this.onLoad = onLoad
    this.pause.onclick = (): void => {
      if (this.world) this.world.paused = !this.world.paused
    }
  }

  /** Plays a run's world, in place of the one before. */
  play(run: Run, world: World): void {
    this.stop()
    const { scenario, params, looks, save } = run
    const { shapes, bars, closeUp = [Infinity, Infinity] } = looks
    const showFigures = figuresOf(scenario, params)
    const whole = scenario.view?.(params)
    Object.assign(this, { run, world })
    const stage: Stage = createStage(world, byId('stage'), {
      shapes,
      bars,
      framing: whole && { ...whole, size: [Math.min(whole.size[0], closeUp[0]), Math.min(whole.size[1], closeUp[1])] },
      minAspect: CAMERA_ASPECT,
      autoplay: scenario.autoplay && !save ? () => scenario.autoplay?.(world, params) : undefined,
      navigable: scenario.controls === undefined,
      sounds: chime,
      onFrame: () => {
        showFigures(stage)
        const label = world.paused ? 'Resume' : 'Pause'
        if (this.pause.textContent !== label) this.pause.textContent = label
      },
      onError: complain,
      onRecover: say,
    })
    if (looks.scenery) stage.scene.add(looks.scenery(world))
    this.stage = stage
    this.inspect(this.inspecting)
  }

  /** The inspector is made when it is first wanted. While it is hidden, the bar has its Pause button. */
  inspect(inspecting: boolean): void {
    const { world, stage, onLoad } = this
    this.inspecting = inspecting
    byId('inspector').hidden = !inspecting
    this.pause.hidden = inspecting
    if (inspecting && world && stage)
      this.inspector ??= createInspector(world, byId('inspector'), { stage, onLoad, diagrams: byId('diagrams') })
    if (this.inspector) this.inspector.hidden = !inspecting
  }

  /** Disposing the world takes its stage and inspector with it. */
  stop(): void {
    this.world?.dispose()
    Object.assign(this, { run: undefined, world: undefined, stage: undefined, inspector: undefined })
    for (const id of ['figures', 'controls']) byId(id).replaceChildren()
  }
}
