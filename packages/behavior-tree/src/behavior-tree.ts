import type { AnyComponent, BehaviorStatus, Part, Schema, Values } from '@murmura/ecs-core'
import { checkName, checkOptions, fingerprintOf } from '@murmura/ecs-core/base'
import { callableComponent, withValues } from '@murmura/ecs-core/kit'
import type { Ports } from './blackboard/port.ts'
import type { KeySlot } from './blackboard/scope.ts'
import { toValue } from './blackboard/value.ts'
import { diagramOf, probeOf } from './diagram.ts'
import { asNode, type TreeNode } from './node.ts'
import { type KeyPlan, looseValues } from './plan/keys.ts'
import { planTree, type TreeOptions, type TreePlan } from './plan/plan.ts'
import type { Status } from './status.ts'
import { forestOf } from './trees.ts'
import { describer } from './view.ts'

/** A behavior tree. It is a component: add it to run it, and remove it to halt it. */
export interface BehaviorTree<Keys = Ports> extends AnyComponent<Record<never, never>> {
  /** The tree with starting values for some of its keys: `world.spawn(Guard({ alert: true }))`. */
  (values?: Keys): Part
  readonly root: TreeNode
  /** The keys of its root scope. */
  readonly keys: readonly string[]
}

const HELD_STATUSES: Record<Status | 'idle', BehaviorStatus> = {
  idle: 'running',
  running: 'running',
  success: 'done',
  skipped: 'done',
  failure: 'failed',
}

/** Saved state fits another tree only if its nodes stand in the same places and use the same columns. */
function fingerprintOfPlan({ placements, fields, every }: TreePlan): string {
  const shape = placements.map(({ spec, children }) => [spec.type, children.length, spec.abort ?? 'none'])
  return fingerprintOf([shape, Object.keys(fields), every])
}

function startingParts(tree: AnyComponent, plan: TreePlan, values: Ports): Part {
  const { name, blackboard, rootScope, keys } = plan
  const typed = blackboard?.fields ?? {}
  checkOptions(`The keys of tree "${name}"`, values, [...new Set([...Object.keys(typed), ...rootScope.own.keys()])])
  const given = Object.entries(values).filter(([, value]) => value !== undefined)
  const loose = given.flatMap(([key, value]) => {
    if (Object.hasOwn(typed, key)) return []
    const { prefix } = keys.get(rootScope.own.get(key) as KeySlot) as KeyPlan
    return Object.entries(looseValues(prefix, toValue(`Tree "${name}": the key "${key}"`, value)))
  })
  const fields = Object.fromEntries(given.filter(([key]) => Object.hasOwn(typed, key)))
  return [blackboard ? withValues(blackboard, fields) : [], withValues(tree, Object.fromEntries(loose))]
}

/** Defines a behavior tree. Worlds that use it need the `behaviorTrees()` plugin. */
export function behaviorTree<Blackboard extends Schema = never>(
  name: string,
  root: TreeNode,
  options: TreeOptions<Blackboard> = {},
): BehaviorTree<[Blackboard] extends [never] ? Ports : Partial<Values<Blackboard>>> {
  checkName('A behavior tree', name)
  const plan = planTree(name, asNode(`Tree "${name}"`, root), options)
  const describe = describer(plan)
  const tree: AnyComponent & ((values?: unknown) => Part) = callableComponent(
    name,
    plan.fields,
    {
      kind: 'tree',
      plugin: 'behaviorTrees',
      fingerprint: fingerprintOfPlan(plan),
      requires: plan.blackboard ? [plan.blackboard] : [],
      uses: [...new Set(plan.placements.flatMap(({ spec }) => spec.uses ?? []))],
      holds: plan.placements.flatMap(({ spec }) => spec.holds ?? []),
      setup: (world) => forestOf(world).plant(tree, plan),
      status: (world, entity) => HELD_STATUSES[forestOf(world).status(entity, tree)],
      describe: (world, entity) => describe(world, entity, tree),
      diagram: () => diagramOf(name, plan.placements[0].node),
      probe: (world) => probeOf(forestOf(world), forestOf(world).runtimeOf(tree)),
    },
    (values: unknown = {}) => startingParts(tree, plan, values as Ports),
  )
  return Object.assign(tree, { root, keys: [...plan.rootScope.own.keys()] })
}
