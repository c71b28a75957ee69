import type { Part, World } from '@murmura/ecs-core'
import { FirstError, MurmuraError } from '@murmura/ecs-core/base'
import { flatten, holdersOf, isCallback, kitOf } from '@murmura/ecs-core/kit'
import type { TreeNode } from '../node.ts'
import type { LeafResult } from '../status.ts'
import { leafNode } from './kinds.ts'

/** Gives the held components values that depend on the entity, each time a run begins. */
export type HoldSetup = (world: World) => (e: number) => Part

/**
 * A leaf that adds components when it starts, and removes them when it ends or is halted. It succeeds when all those
 * that are tasks, such as following a trajectory, are done, and fails when one fails or something else takes one away.
 * If none is a task, it runs until it is halted.
 */
export function hold(...given: Part[] | [...parts: Part[], values: HoldSetup]): TreeNode {
  const last = given.at(-1)
  const setup = isCallback(last) ? (last as HoldSetup) : undefined
  const { entries, children, pairs, uses } = flatten('Hold', (setup ? given.slice(0, -1) : given) as Part[])
  if (entries.length === 0 || children.length + pairs.length > 0) {
    throw new MurmuraError(
      'Hold takes one or more components and no children or pairs, as in hold(Goal, (world) => (e) => ...).',
    )
  }
  const components = entries.map(({ component }) => component)
  const tasks = components.flatMap(({ options }) => options.status ?? [])
  const names = components.map(({ name }) => name)
  const spec = {
    type: `Hold ${names.join(', ')}`,
    uses,
    holds: components,
    shared: names.map((name) => `holder of ${name}`),
  }
  return leafNode(spec, ({ world, index, hasTree, tree, state, kept: claims }) => {
    const valuesOf = setup?.(world)
    const { generations } = kitOf(world).entities
    // A task belongs to the leaf that started it last, which its column names: a reactive parent starts the new branch
    // before it halts the old one. Any other component can be shared, and its column counts the leaves that hold it.
    const me = index + 1
    const sharers = components.map((component, held) => {
      if (component.options.status !== undefined) return undefined
      const holders = holdersOf(world, component)
      holders.add((e) => hasTree(e) && claims[held][e] > 0, tree)
      return holders
    })
    function release(e: number): void {
      const generation = generations[e]
      let failure: FirstError | undefined
      for (let held = 0; held < components.length && generations[e] === generation; held++) {
        const holders = sharers[held]
        if (holders === undefined && claims[held][e] !== me) continue
        claims[held][e] = holders === undefined ? 0 : Math.max(0, claims[held][e] - 1)
        try {
          if (!holders?.any(e)) world.remove(e, components[held])
        } catch (error) {
          failure ??= new FirstError()
          failure.keep(error)
        }
      }
      failure?.rethrow()
    }
    function progress(e: number): LeafResult {
      for (let held = 0; held < components.length; held++) {
        if ((sharers[held] === undefined && claims[held][e] !== me) || !world.has(e, components[held])) return false
      }
      let done = 0
      for (let task = 0; task < tasks.length; task++) {
        const status = tasks[task](world, e)
        if (status === 'failed') return false
        if (status === 'done') done++
      }
      return (done > 0 && done === tasks.length) || 'running'
    }
    return {
      onStart(e) {
        for (let held = 0; held < claims.length; held++) claims[held][e] = sharers[held] ? claims[held][e] + 1 : me
        // A listener or the callback may halt this leaf, by taking the tree away or despawning the entity.
        const values = valuesOf?.(e) ?? []
        if (state[e] !== 0) world.remove(e, ...components)
        if (state[e] !== 0) world.add(e, entries, values)
      },
      onTick: progress,
      onEnd: release,
      onHalt: release,
    }
  })
}
