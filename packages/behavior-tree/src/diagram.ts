import type { Diagram, Entity } from '@murmura/ecs-core'
import type { DiagramEvent, DiagramNode, DiagramProbe, Tracer } from '@murmura/ecs-core/kit'
import type { EntityHook, ListHook, Runner } from './engine/runner.ts'
import type { TreeRuntime } from './engine/tree-runtime.ts'
import { detailOf } from './labels.ts'
import type { Node } from './node.ts'
import { SUCCESS, statusOf } from './status.ts'
import type { Trees } from './trees.ts'

const ENDINGS: readonly DiagramEvent[] = ['success', 'failure', 'halted']

/** A tree as a diagram. Its nodes are in depth-first order, like the placements. */
export function diagramOf(name: string, root: Node): Diagram {
  const nodes: DiagramNode[] = []
  function visit(node: Node, parent?: number): void {
    const { kind, type, holds } = node.spec
    const breaks = node.canSkip ? [...ENDINGS, 'skipped' as const] : ENDINGS
    // What it holds is listed below its label.
    const label = holds && node.name === type ? 'Hold' : node.name
    const shownType = holds ? 'Hold' : type
    const index = nodes.push({ role: kind, label, type: shownType, detail: detailOf(node), parent, holds, breaks }) - 1
    for (const child of node.children) visit(child, index)
  }
  visit(root)
  const edges = nodes.flatMap(({ parent }, to) => (parent === undefined ? [] : { from: parent, to }))
  return { name, kind: 'tree', nodes, edges }
}

/** By placement: the entities for which it is running. */
function census({ plan, runners: { inner, outer } }: TreeRuntime, members: Uint32Array): Uint32Array[] {
  const running = [members.filter((e) => outer[0].state[e] !== 0)]
  for (const { index, spec, children } of plan.placements) {
    for (const [position, child] of children.entries()) {
      const { state } = outer[child.index]
      running[child.index] = running[index].filter(
        (e) => state[e] !== 0 && (spec.kind === 'subtree' || inner[index].isChildRunning(e, position)),
      )
    }
  }
  return running
}

function traceRunner({ table }: TreeRuntime, runner: Runner, index: number, tracer: Tracer): () => void {
  const { result, gone } = runner.pass
  const tell = (e: Entity): void => {
    // An entity that has lost the tree fails all that it still passes. Only a leaf's success is its own doing.
    if (gone[e] === 0 || (result[e] === SUCCESS && runner.children.length === 0))
      tracer.event(e, index, statusOf(result[e]))
  }
  const ticked: ListHook = (ids, count) => {
    const { only } = tracer
    if (only === undefined) for (let at = 0; at < count; at++) tell(ids[at])
    else if ((table.has(only) || gone[only] !== 0) && ids.lastIndexOf(only, count - 1) >= 0) tell(only)
  }
  const halted: EntityHook = (e) => {
    if ((tracer.only ?? e) === e) tracer.event(e, index, 'halted')
  }
  const stopObserving = runner.observe(ticked)
  runner.haltListeners.push(halted)
  return () => {
    stopObserving()
    runner.haltListeners.splice(runner.haltListeners.indexOf(halted), 1)
  }
}

export function probeOf(trees: Trees, runtime: TreeRuntime): DiagramProbe {
  const { component } = runtime.table
  return {
    read(entity) {
      const keys = Object.entries(trees.blackboard(entity, component).values())
      return {
        states: runtime.monitor.statuses(entity).map(({ status }) => (status === 'running' ? 'active' : 'idle')),
        notes: trees.isPaused(entity, component) ? ['paused'] : [],
        values: keys.map(([key, value]) => [key, String(value)]),
      }
    },
    census: () => census(runtime, runtime.members.ids()),
    trace(tracer) {
      const stops = runtime.runners.outer.map((runner, index) => traceRunner(runtime, runner, index, tracer))
      return () => {
        for (const stop of stops.splice(0)) stop()
      }
    },
  }
}
