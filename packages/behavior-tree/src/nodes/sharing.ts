import { resource } from '@murmura/ecs-core'
import { checkBoolean, checkChoice, checkName, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { Runner } from '../engine/runner.ts'
import type { Site } from '../engine/site.ts'
import { checkChildren, Node, type TreeNode } from '../node.ts'
import { decoratorNode } from './kinds.ts'

/** Options of `taskGuard`. */
export interface TaskGuardOptions {
  /** Guards of one group share their slots. */
  readonly group: string
  /** How many children of the group may run at once. Default: 1. */
  readonly max?: number
  /** Whether to keep running until a slot is free. If not, the guard fails. Default: true. */
  readonly wait?: boolean
  /** Whether each entity has its own slots (the default), or all trees of the world share them. */
  readonly scope?: 'entity' | 'world'
}

const WorldSlots = resource('TaskGuardSlots', { taken: new Map<string, number>() })

interface Slots {
  taken(e: number): number
  add(e: number, change: number): void
}

function worldSlots({ world }: Site, group: string): Slots {
  const slots = world.resource(WorldSlots)
  const taken = (): number => slots.taken.get(group) ?? 0
  return { taken, add: (_e, change) => void slots.taken.set(group, taken() + change) }
}

function entitySlots({ kept: [taken] }: Site): Slots {
  return {
    taken: (e) => taken[e],
    add(e, change) {
      taken[e] += change
    },
  }
}

/** Takes one of a group's slots before starting its child, and gives it back when the child finishes or is halted. */
export function taskGuard(group: string | TaskGuardOptions, ...child: [child: TreeNode]): TreeNode {
  const type = 'TaskGuard'
  const options = typeof group === 'object' ? group : { group }
  checkOptions(type, options, ['group', 'max', 'wait', 'scope'])
  checkName('A task guard', options.group)
  const max = checkNumber(`${type}: "max"`, options.max ?? 1, { integer: true, min: 1 })
  const refusal = checkBoolean(`${type}: "wait"`, options.wait ?? true) ? 'running' : 'failure'
  const scope = checkChoice(`${type}: "scope"`, options.scope ?? 'entity', ['entity', 'world'])
  const sharing = scope === 'world' ? { claims: true, uses: [WorldSlots] } : { shared: [`guard ${options.group}`] }
  return decoratorNode({ type, ports: { group: options.group, max, scope }, bytes: 1, ...sharing }, child, (site) => {
    const [holding] = site.bytes
    const slots = scope === 'world' ? worldSlots(site, options.group) : entitySlots(site)
    function release(e: number): undefined {
      if (holding[e] === 1) slots.add(e, -1)
    }
    return {
      onStart(e) {
        holding[e] = 0
      },
      beforeChild(e) {
        if (holding[e] === 1) return undefined
        if (slots.taken(e) >= max) return refusal
        slots.add(e, 1)
        holding[e] = 1
        return undefined
      },
      afterChild: release,
      onHalt: release,
    }
  })
}

class OneAtATimeRunner extends Runner {
  protected run(ids: Int32Array, count: number): void {
    const { result, scratch } = this.pass
    const { batch } = scratch.borrow()
    for (let index = 0; index < count; index++) {
      batch[0] = ids[index]
      this.state[batch[0]] = 1
      this.children[0].tick(batch, 1)
      this.settle(batch[0], result[batch[0]])
    }
    scratch.giveBack()
  }
}

/** Ticks a branch entity by entity, so that its leaves can check something shared and then claim it. */
export function oneAtATime(...child: [child: TreeNode]): TreeNode {
  const children = checkChildren('OneAtATime', child, 1, 1)
  return new Node({ type: 'OneAtATime', kind: 'decorator', children, runner: (site) => new OneAtATimeRunner(site) })
}
