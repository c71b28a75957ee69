import type { AnyComponent } from '@murmura/ecs-core'
import { Choice } from './choice.ts'
import type { DiagramPane } from './diagrams/pane.ts'
import type { Panel } from './dom.ts'
import { highlightLayer } from './highlight-layer.ts'
import type { Surroundings } from './surroundings.ts'
import { Tracing } from './tracing/tracing.ts'

/** Traces behaviours and highlights entities. The pane and its libraries are loaded when a diagram is first opened. */
export class DiagramPanel implements Panel {
  readonly choice: Choice
  readonly tracing: Tracing
  private pane: DiagramPane | undefined = undefined
  private isDisposed = false
  /** Whether the pane or a breakpoint began the present pause, which must then end with the inspector. */
  private hasPaused = false
  private readonly removeLayer: () => void
  private readonly around: Surroundings

  constructor(around: Surroundings) {
    const { world, timeline, stage } = around
    const attempt = (action: () => void): void => {
      const wasPaused = world.paused
      around.attempt(action)
      this.hasPaused ||= world.paused && !wasPaused
    }
    this.around = { ...around, attempt }
    this.choice = new Choice(world)
    this.tracing = new Tracing(world, timeline, this.choice, (hit) => {
      this.hasPaused ||= !world.paused
      world.paused = true
      this.pane?.stopAt(hit)
    })
    this.tracing.start()
    const layer = stage && highlightLayer(world, stage, this.choice)
    if (layer) world.debugLayers.push(layer)
    this.removeLayer = () => layer && world.debugLayers.splice(world.debugLayers.indexOf(layer), 1)
  }

  open(behaviour: AnyComponent): void {
    const { attempt } = this.around
    import('./diagrams/pane.ts').then(
      ({ DiagramPane }) => {
        if (this.isDisposed) return
        this.pane ??= new DiagramPane(this.around, this.choice, this.tracing)
        attempt(() => this.pane?.open(behaviour))
      },
      (error) =>
        attempt(() => {
          throw error
        }),
    )
  }

  refresh(): void {
    this.hasPaused &&= this.around.world.paused
    this.tracing.update()
    this.pane?.refresh()
  }

  setHidden(hidden: boolean): void {
    this.pane?.setHidden(hidden)
    if (!hidden) this.tracing.start()
    else {
      this.tracing.stop()
      this.choice.highlighted = undefined
    }
  }

  dispose(): void {
    this.isDisposed = true
    this.tracing.stop()
    // A page that keeps its old inspectors must not keep their worlds' memories.
    this.tracing.traces.clear()
    this.pane?.dispose()
    this.pane = undefined
    if (this.hasPaused) this.around.world.paused = false
    this.removeLayer()
  }
}
