import assert from 'node:assert/strict'
import { createWorld, u32 } from 'murmura'
import { action, behaviorTree, behaviorTrees, parseBehaviorTrees, type TreeNode, Trees } from 'murmura/behavior-tree'
import { conformanceSet, readJson } from '../set.ts'

interface Step {
  readonly op: 'tick' | 'halt'
  readonly set?: Record<string, number>
  readonly status: string
  readonly ticked: readonly string[]
  readonly halted: readonly string[]
  readonly log: string
  readonly blackboard?: Record<string, number>
}

interface Trace {
  readonly name: string
  readonly xml: string
  readonly blackboard?: Record<string, number>
  readonly steps: readonly Step[]
}

const RESULTS: Record<string, 'success' | 'failure' | 'running'> = { S: 'success', F: 'failure', R: 'running' }

/** The leaf that gives the letters of its `results` port in turn, and writes what happens to it into `log`. */
function scriptedLeaf(log: string[]): TreeNode {
  return action(
    'Scripted',
    (_world, { name, ports, memory }) => {
      let mark = ':'
      return {
        onStart() {
          mark = '+'
        },
        onTick(e) {
          const letters = String(ports.results.get(e))
          const letter = letters[memory.position[e]++ % letters.length]
          log.push(name + mark + letter)
          mark = ':'
          return RESULTS[letter]
        },
        onHalt: () => void log.push(`${name}!`),
      }
    },
    { ports: ['results'], memory: { position: u32() } },
  )
}

async function replay({ name, xml, blackboard: keys, steps }: Trace): Promise<void> {
  const log: string[] = []
  const root = parseBehaviorTrees(xml, { file: name }).build({ tree: 'Main', bind: { Scripted: scriptedLeaf(log) } })
  const world = await createWorld({ capacity: 1, plugins: [behaviorTrees()] })
  try {
    const trees = world.use(Trees)
    const entity = world.spawn(behaviorTree(name, root, { keys }))
    const blackboard = trees.blackboard(entity)
    const namesIn = (pattern: RegExp): string[] => log.flatMap((entry) => pattern.exec(entry)?.[1] ?? [])
    steps.forEach(({ op, set = {}, ...expected }, index) => {
      log.length = 0
      for (const [key, value] of Object.entries(set)) blackboard.set(key, value)
      if (op === 'tick') world.step()
      else trees.abort(entity)
      const actual = {
        status: trees.status(entity).toUpperCase(),
        ticked: namesIn(/^(.*)[+:][SFR]$/),
        halted: namesIn(/^(.*)!$/),
        log: log.join(' '),
        ...(expected.blackboard && { blackboard: blackboard.values() }),
      }
      assert.deepEqual(
        actual,
        expected,
        `step ${index}: got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`,
      )
    })
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'behavior-trees.json',
  cases: (path) =>
    readJson<{ cases: Trace[] }>(path).cases.map((trace) => ({ name: trace.name, run: () => replay(trace) })),
})
