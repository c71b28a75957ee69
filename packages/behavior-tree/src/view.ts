import type { AnyComponent, BehaviorView, Entity, World } from '@murmura/ecs-core'
import type { NodeStatus } from './engine/monitor.ts'
import { detailOf } from './labels.ts'
import type { Placement } from './plan/placement.ts'
import type { TreePlan } from './plan/plan.ts'
import { Trees } from './trees.ts'

const STATES: Record<NodeStatus['status'], BehaviorView['state']> = {
  idle: 'idle',
  skipped: 'idle',
  running: 'active',
  success: 'success',
  failure: 'failure',
}

/** Watching slows a pass, so it ends once nobody has asked for this many ticks. */
const PATIENCE = 120

interface Watch {
  readonly entity: Entity
  ticksLeft: number
  stop(): void
}

function watch(world: World, entity: Entity, tree: AnyComponent): Watch {
  const stops = [world.use(Trees).watch(entity, tree), world.onTick(() => --made.ticksLeft > 0 || made.stop())]
  const made = {
    entity,
    ticksLeft: PATIENCE,
    stop(): void {
      for (const stop of stops.splice(0)) stop()
    },
  }
  return made
}

/** Makes the function that shows a tree to the inspector. It watches the entity that it was asked about last. */
export function describer(plan: TreePlan): (world: World, entity: Entity, tree: AnyComponent) => BehaviorView {
  const watched = new WeakMap<Trees, Watch>()
  return (world, entity, tree) => {
    const trees = world.use(Trees)
    const last = watched.get(trees)
    if (last?.entity === entity && last.ticksLeft > 0) last.ticksLeft = PATIENCE
    else {
      last?.stop()
      watched.set(trees, watch(world, entity, tree))
    }
    const statuses = trees.nodes(entity, tree)
    const viewOf = ({ node, index, children }: Placement): BehaviorView => ({
      label: node.name,
      state: STATES[statuses[index].status],
      detail: statuses[index].status === 'skipped' ? 'skipped' : detailOf(node) || undefined,
      children: children.map(viewOf),
    })
    const values = Object.entries(trees.blackboard(entity, tree).values())
    const keys = values.map(([label, value]) => ({ label, detail: String(value) }))
    return {
      label: plan.name,
      state: STATES[trees.status(entity, tree)],
      detail: trees.isPaused(entity, tree) ? 'paused' : undefined,
      children: [viewOf(plan.placements[0]), ...(keys.length > 0 ? [{ label: 'Blackboard', children: keys }] : [])],
    }
  }
}
