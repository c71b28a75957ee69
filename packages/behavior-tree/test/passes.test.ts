import { createWorld } from '@murmura/ecs-core'
import { mix32 } from '@murmura/ecs-core/base'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { behaviorTree, behaviorTrees, Trees } from '../src/index.ts'
import { type Host, Model, type Result, type Shape } from './support/interpreter.ts'
import { abortingTree, anyTree, build, TICK_RATE } from './support/random-trees.ts'

const TICKS = 24
const LETTERS = { success: 'S', failure: 'F', running: 'R', skipped: 'K', idle: '' }

const roll = (sides: number, ...numbers: number[]) =>
  (numbers.reduce((hash, number) => mix32(hash + number + 1), 7) >>> 0) % sides

/** An entity's own luck: what its leaves give, and what is done to it from outside. */
class Agent implements Host {
  now = 0
  keys = { skip: 0, go: 1 }
  log: string[] = []
  seed: number
  conditions: Set<number>
  calls = 0

  constructor(seed: number, shape: Shape) {
    this.seed = seed
    const nodes = new Model(shape, this).all
    this.conditions = new Set(nodes.filter((node) => node.shape.type === 'condition').map((node) => node.id))
  }

  leaf(node: number): Result {
    const result = this.conditions.has(node)
      ? 'SF'[roll(2, this.seed, node, (this.now + node) >> 2)]
      : 'SSFRR'[roll(5, this.seed, this.calls++)]
    this.log.push(`${node}${result}`)
    return result as Result
  }

  score(node: number) {
    return roll(3, this.seed, node, this.now >> 1)
  }

  prepare(tick: number) {
    this.keys = { skip: +(roll(3, this.seed, tick, 1) === 0), go: +(roll(4, this.seed, tick, 2) > 0) }
    return { aborts: roll(12, this.seed, tick, 3) === 0, pauses: roll(10, this.seed, tick, 4) === 0 }
  }
}

function interpreted(shape: Shape, seed: number): string {
  const agent = new Agent(seed, shape)
  const root = new Model(shape, agent)
  for (let tick = 0; tick < TICKS; tick++) {
    const { aborts, pauses } = agent.prepare(tick)
    if (aborts) root.halt()
    if (pauses) continue
    const result = root.tickRoot()
    agent.log.push(`=${result}`, `(${root.all.filter((node) => node.running).map((node) => node.id)})`)
    agent.now++
  }
  root.halt()
  return agent.log.join(' ')
}

async function simulated(shape: Shape, seeds: number[], order: 'node' | 'entity' = 'node'): Promise<string[]> {
  const agents = new Map<number, Agent>()
  const root = build(shape, (e) => agents.get(e)!)
  const tree = behaviorTree('Random', root, { keys: { skip: 0, go: 1 }, order })
  const world = await createWorld({ capacity: seeds.length, tickRate: TICK_RATE, plugins: [behaviorTrees()] })
  const trees = world.use(Trees)
  for (const seed of seeds) agents.set(world.spawn(tree), new Agent(seed, shape))
  for (let tick = 0; tick < TICKS; tick++) {
    for (const [e, agent] of agents) {
      const { aborts, pauses } = agent.prepare(tick)
      for (const [key, value] of Object.entries(agent.keys)) trees.blackboard(e).set(key, value)
      if (aborts) trees.abort(e)
      if (pauses) trees.pause(e)
      else trees.resume(e)
    }
    world.step()
    for (const [e, agent] of agents) {
      if (trees.isPaused(e)) continue
      const running = trees.nodes(e).flatMap(({ status }, id) => (status === 'running' ? [id] : []))
      agent.log.push(`=${LETTERS[trees.status(e)]}`, `(${running})`)
      agent.now++
    }
  }
  world.clear()
  world.dispose()
  return [...agents.values()].map((agent) => agent.log.join(' '))
}

describe('many entities in different places of one random tree', () => {
  const scale = Number(process.env.MURMURA_FUZZ_SCALE ?? 1)

  it.each([
    ['of all sorts of nodes', anyTree(3), 12, 150],
    ['with conditional aborts', abortingTree(3), 8, 80],
    ['in lists longer than a block of the kernel', anyTree(3), 150, 8],
  ])('each give the trace that they give alone, and that of the interpreter: %s', async (_, shapes, count, runs) => {
    const property = fc.asyncProperty(shapes, fc.nat(1_000_000), fc.boolean(), async (shape, first, byEntity) => {
      const seeds = Array.from({ length: count }, (_, index) => first + index)
      const together = await simulated(shape, seeds)
      expect(together).toEqual(seeds.map((seed) => interpreted(shape, seed)))
      if (byEntity) expect(await simulated(shape, seeds, 'entity')).toEqual(together)
      else expect(await simulated(shape, seeds.slice(-1))).toEqual(together.slice(-1))
    })
    await fc.assert(property, { seed: 6, numRuns: runs * scale, interruptAfterTimeLimit: 60_000 })
  })
})
