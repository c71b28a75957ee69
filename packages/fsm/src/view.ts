import type { BehaviorView, Entity } from '@murmura/ecs-core'
import type { State } from './chart/chart.ts'
import type { Records } from './runtime/records.ts'
import { readStack } from './runtime/stacks.ts'

const VIEW_STATES = ['active', 'success', 'failure'] as const

/** An entity's states and recent transitions, for the inspector. */
export function describe(records: Records, entity: Entity): BehaviorView {
  const { chart, configuration, trail, outcomes, world } = records
  const childrenOf = (parent: State): BehaviorView[] => {
    const stacked = parent.stackDepth > 0 ? readStack(records, entity, parent) : []
    return parent.children.map((state) => {
      const branch = { label: state.name, children: childrenOf(state) }
      if (!configuration.isActive(entity, state))
        return stacked.includes(state) ? { ...branch, detail: 'paused' } : branch
      return { ...branch, state: 'active', detail: `${(configuration.age(entity, state) * world.dt).toFixed(2)} s` }
    })
  }
  const recent = trail.read(entity).map(({ tick, from, to, trigger }) => ({
    label: [from, '→', to].filter(Boolean).join(' '),
    detail: `${trigger}, tick ${tick}`,
  }))
  return {
    label: chart.name,
    state: VIEW_STATES[outcomes?.[entity] ?? 0],
    children: [
      ...childrenOf(chart.states[0]),
      ...(recent.length > 0 ? [{ label: 'Recent transitions', children: recent.reverse() }] : []),
    ],
  }
}
