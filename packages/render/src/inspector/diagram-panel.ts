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
  private readonly removeLayer: () => void
  private readonly around: Surroundings

  constructor(around: Surroundings) {
    const { world, timeline, stage } = around
    this.around = around
    this.choice = new Choice(world)
    this.tracing = new Tracing(world, timeline, this.choice, (hit) => this.pane?.stopAt(hit))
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
    this.pane?.dispose()
    this.removeLayer()
  }
}
