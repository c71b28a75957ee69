import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from 'murmura'
import {
  action,
  type Binding,
  behaviorTree,
  behaviorTrees,
  composite,
  decorator,
  parseBehaviorTrees,
  Trees,
  type UnknownNode,
} from 'murmura/behavior-tree'
import { conformanceSet } from '../set.ts'

const TICKS = 300
const BUILT_IN_HERE = ['PipelineSequence', 'RateController', 'RecoveryNode', 'RoundRobin']

/** The items of a line such as `Trees: A (3 nodes), B (4 nodes)` in a file's paragraph of CREDITS. */
function credited(credits: string, file: string, label: string): string[] {
  const paragraph = credits.split(/\n\s*\n/).find((text) => text.trim().split('\n')[0].trim() === file)
  const line = paragraph?.match(new RegExp(`^\\s*${label}:(.*)$`, 'm'))
  assert.ok(line, `CREDITS has no "${label}" line for ${file}`)
  return line[1].split(',').flatMap((item) => (/^\s*(none)?\s*$/i.test(item) ? [] : item.trim()))
}

/** Stands in for a node of the robot's own: leaves succeed, and the others run their children in turn. */
function standIn({ id, kind, ports }: UnknownNode, count: () => void): Binding {
  if (kind === 'decorator') return decorator(id, () => ({}), { ports })
  if (kind !== 'composite') return action(id, () => count, { ports })
  return composite(
    id,
    (_world, { childCount }) => ({
      onTick: (_e, current) => current,
      onChild: (_e, child, status) => (status === 'success' && child + 1 < childCount ? child + 1 : status),
    }),
    { ports },
  )
}

async function loadAndTick(folder: string, name: string, credits: string): Promise<void> {
  const path = join(folder, name)
  const file = parseBehaviorTrees(readFileSync(path), { file: path, include: (included) => readFileSync(included) })
  const counts = file.trees.map(({ id, nodes }) => `${id} (${nodes} nodes)`)
  assert.deepEqual(counts.sort(), credited(credits, name, 'Trees').sort())
  const custom = credited(credits, name, 'Custom').filter((id) => !BUILT_IN_HERE.includes(id))
  assert.deepEqual(
    file.unknown.map(({ id }) => id),
    custom.sort(),
  )

  let leafTicks = 0
  const bind = Object.fromEntries(file.unknown.map((node) => [node.id, standIn(node, () => void leafTicks++)]))
  const world = await createWorld({ capacity: file.trees.length + 1, plugins: [behaviorTrees()] })
  try {
    const entities = file.trees.map(({ id }) => {
      const tree = behaviorTree(id, file.build({ tree: id, bind }))
      // The robot would fill its blackboard. Different numbers make some of the comparisons true and others false.
      return world.spawn(tree(Object.fromEntries(tree.keys.map((key, index) => [key, index + 1]))))
    })
    world.step(TICKS)
    for (const entity of entities) assert.notEqual(world.use(Trees).status(entity), 'idle')
    assert.ok(leafTicks > 0 || file.unknown.length === 0, 'no bound leaf was ticked')
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'bt-xml',
  cases(folder) {
    const credits = existsSync(join(folder, 'CREDITS')) ? readFileSync(join(folder, 'CREDITS'), 'utf8') : ''
    const names = readdirSync(folder).filter((name) => /\.(xml|btproj)$/i.test(name))
    return names.sort().map((name) => ({ name, run: () => loadAndTick(folder, name, credits) }))
  },
})
