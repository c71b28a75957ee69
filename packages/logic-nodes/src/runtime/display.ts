import { type DebugLayer, type Pen, service, type Vector } from '@murmura/ecs-core'

const MAX_LINES = 10_000
/** Two points and a colour. */
const LINE_WIDTH = 7

/** What graphs show to people: printed text, and the lines of this tick's visualized rays and paths. It is not state. */
export class Display implements DebugLayer {
  readonly name = 'logic nodes'
  readonly shown = true
  readonly print: (text: string) => void
  private readonly lines: number[] = []

  constructor(print: (text: string) => void) {
    this.print = print
  }

  line(from: Readonly<Vector>, to: Readonly<Vector>, color: number): void {
    if (this.lines.length < MAX_LINES * LINE_WIDTH) this.lines.push(from.x, from.y, from.z, to.x, to.y, to.z, color)
  }

  clear(): void {
    this.lines.length = 0
  }

  draw(pen: Pen): void {
    for (let at = 0; at < this.lines.length; at += LINE_WIDTH) {
      pen.line(...(this.lines.slice(at, at + LINE_WIDTH) as Parameters<Pen['line']>))
    }
  }
}

export const Displays = service<Display>('the display of logic nodes', 'logicNodes()')
