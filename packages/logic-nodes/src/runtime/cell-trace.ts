import { kitOf, type Tracer } from '@murmura/ecs-core/kit'
import type { Plan } from '../authoring/plan.ts'
import type { GraphNode } from '../authoring/spec.ts'
import { wiresOf } from '../labels.ts'
import { isObject, textOf } from '../values/value.ts'
import type { Wire } from '../values/wires.ts'
import type { Block } from './block.ts'

/** Tells tracers what the cells of a graph have just done. Wires last only until the next block, so it cannot wait. */
class CellTrace {
  private readonly block: Block
  private readonly indices: ReadonlyMap<GraphNode, number>
  /** By node: the wires that leave it, with the numbers of their edges. */
  private readonly leaving: { readonly edge: number; readonly wire: Wire }[][]
  private readonly outs: readonly (Wire | undefined)[]

  constructor(block: Block, { nodes }: Plan) {
    this.block = block
    this.indices = new Map(nodes.map((node, index) => [node, index]))
    this.outs = nodes.map(({ id }) => block.wires.get(`${id}.out`))
    this.leaving = nodes.map(() => [])
    for (const [edge, { from, link }] of wiresOf(nodes).entries())
      this.leaving[from].push({ edge, wire: block.wires.get(`${link.node}.${link.output}`) as Wire })
  }

  /** A cell has been offered the lanes from `start` to `end`, and has run for the first `count` of `lanes`. */
  after(node: GraphNode, start: number, end: number, lanes: Uint16Array, count: number): void {
    const index = this.indices.get(node) as number
    const owners = this.block.owners.values
    for (const tracer of this.block.tracers.all) {
      if (tracer.only === undefined) {
        for (let at = 0; at < count; at++) this.tellEvent(tracer, node, index, lanes[at])
        for (let lane = start; lane < end; lane++) this.tellValues(tracer, index, lane)
        continue
      }
      const lane = start + owners.subarray(start, end).indexOf(tracer.only)
      if (lane < start) continue
      if (lanes.subarray(0, count).includes(lane)) this.tellEvent(tracer, node, index, lane)
      this.tellValues(tracer, index, lane)
    }
  }

  private tellEvent(tracer: Tracer, { spec: { kind } }: GraphNode, index: number, lane: number): void {
    const { owners } = this.block
    if (kind === 'parameter' || (kind === 'condition' && this.outs[index]?.value(lane) !== true)) return
    const wasWanted = tracer.wantsValues(owners.values[lane])
    tracer.event(owners.values[lane], index, kind === 'action' ? 'ran' : 'positive')
    // A breakpoint has made it the one to show.
    if (!wasWanted && tracer.wantsValues(owners.values[lane]))
      for (let earlier = 0; earlier < index; earlier++) this.tellValues(tracer, earlier, lane)
  }

  private tellValues(tracer: Tracer, node: number, lane: number): void {
    const { world, owners } = this.block
    if (!tracer.wantsValues(owners.values[lane])) return
    for (const { edge, wire } of this.leaving[node]) {
      const value = wire.value(lane)
      const entity = isObject(value) ? world.resolve(value.ref) : undefined
      const text = entity === undefined ? textOf(value) : kitOf(world).label(entity)
      tracer.value(owners.values[lane], edge, wire.waits(lane) ? undefined : text)
    }
  }
}

const traces = new WeakMap<Block, CellTrace>()

/** The trace of a block, which is made when somebody first looks. */
export function traceOf(block: Block, plan: Plan): CellTrace {
  if (!traces.has(block)) traces.set(block, new CellTrace(block, plan))
  return traces.get(block) as CellTrace
}
