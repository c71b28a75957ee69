import { type Params, type Scenario, startScenario, type World } from 'murmura'
import { createInspector, createStage, type Inspector, type Stage } from 'murmura/render'
import type { Looks } from './art.ts'
import { figuresOf } from './figures.ts'
import { byId, complain } from './page.ts'
import { chime } from './sounds.ts'

/** The one demo that is running. */
export class Player {
  world: World | undefined = undefined
  stage: Stage | undefined = undefined
  inspector: Inspector | undefined = undefined
  private inspecting = false

  /** Starts a scenario, unless `isWanted` has turned false by the time its world is ready. */
  async start(
    scenario: Scenario,
    looks: Looks,
    changed: Params,
    threads: number,
    isWanted: () => boolean,
  ): Promise<void> {
    const params = { ...scenario.params, ...looks.params, ...changed }
    const world = await startScenario(scenario, { params, threads, autoplay: false })
    if (!isWanted()) return world.dispose()
    const showFigures = figuresOf(scenario, params)
    const { shapes, bars, closeUp = [Infinity, Infinity] } = looks
    const whole = scenario.view?.(params)
    this.world = world
    const stage: Stage = createStage(world, byId('stage'), {
      shapes,
      bars,
      framing: whole && { ...whole, size: [Math.min(whole.size[0], closeUp[0]), Math.min(whole.size[1], closeUp[1])] },
      autoplay: scenario.autoplay && (() => scenario.autoplay?.(world, params)),
      navigable: scenario.controls === undefined,
      sounds: chime,
      onFrame: () => showFigures(stage),
      onError: complain,
    })
    if (looks.scenery) stage.scene.add(looks.scenery(world))
    this.stage = stage
    this.inspect(this.inspecting)
  }

  /** The inspector keeps snapshots, which cost time, so a hidden one is taken down. */
  inspect(inspecting: boolean): void {
    const { world, stage } = this
    this.inspecting = inspecting
    this.inspector?.dispose()
    this.inspector = inspecting && world && stage ? createInspector(world, byId('inspector'), { stage }) : undefined
    byId('inspector').hidden = !inspecting
  }

  /** Disposing the world takes its stage and inspector with it. */
  stop(): void {
    this.world?.dispose()
    Object.assign(this, { world: undefined, stage: undefined, inspector: undefined })
    for (const id of ['figures', 'controls']) byId(id).replaceChildren()
  }
}
