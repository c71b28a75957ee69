import { checkReplay, scenario, system, tag, u8, type World } from '@murmura/ecs-core'
import { mix32 } from '@murmura/ecs-core/base'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { treeWorld } from './support/stage.ts'

type Log = (e: number, what: string) => void
type Maker = (next: () => bt.TreeNode) => bt.TreeNode

const SCALE = Number(process.env.MURMURA_FUZZ_SCALE ?? 1)
const TICK = 1 / 60
const Busy = tag('Busy')
const Chore = tag('Chore', { status: (world, e) => (world.random('chore').at(e) < 0.4 ? 'done' : 'running') })
const roll = (sides: number, ...numbers: number[]) =>
  (numbers.reduce((hash, number) => mix32(hash + number + 1), 7) >>> 0) % sides
const scored = (node: bt.TreeNode, salt: number) =>
  node.with({ score: (world) => (e) => roll(3, e, world.tick >> 1, salt) })

const everyOther = bt.decorator(
  'every other',
  (_world, { memory }) => ({ beforeChild: (e) => (memory.ticks[e]++ % 2 === 0 ? undefined : 'running') }),
  { memory: { ticks: u8() } },
)
const backwards = bt.composite('backwards', (_world, { childCount, isRunning }) => ({
  onTick: (e, current) => (isRunning(e, current) ? current : childCount - 1),
  onChild: (_e, child, status) => (status === 'running' || child === 0 ? status : child - 1),
}))
/** For places where `skipped` is an error. */
const decided = (node: bt.TreeNode) => bt.selector(node, bt.fail())

/** One way to write each node, by the name of its factory. */
const NODES: Record<string, Maker> = {
  sequence: (next) => bt.sequence({ abort: 'both' }, bt.scriptCondition('n & 2'), next(), next()),
  selector: (next) => bt.selector({ abort: 'both' }, bt.scriptCondition('n & 4'), next(), next()),
  randomSequence: (next) => bt.randomSequence({ abort: 'self' }, bt.scriptCondition('n & 6'), next(), next()),
  randomSelector: (next) => bt.randomSelector({ stepPerTick: true }, next(), next(), next()),
  prioritySelector: (next) => bt.prioritySelector(scored(next(), 0), scored(next(), 1)),
  utilitySelector: (next) => bt.utilitySelector(scored(next(), 0), scored(next(), 1)),
  asyncSequence: (next) => bt.asyncSequence(next(), next()),
  asyncSelector: (next) => bt.asyncSelector(next(), next()),
  sequenceWithMemory: (next) => bt.sequenceWithMemory(next(), next()),
  reactiveSequence: (next) => bt.reactiveSequence(next(), next()),
  reactiveSelector: (next) => bt.reactiveSelector(next(), next()),
  selectorEvaluator: (next) => bt.selectorEvaluator(next(), next()),
  parallel: (next) => bt.parallel({ abort: 'self' }, bt.scriptCondition('n & 3'), next(), next()),
  parallelSelector: (next) => bt.parallelSelector(next(), next()),
  parallelComplete: (next) => bt.parallelComplete(next(), next()),
  parallelAll: (next) => bt.parallelAll(next(), next()),
  ifThenElse: (next) => bt.ifThenElse(decided(next()), next(), next()),
  whileDoElse: (next) => bt.whileDoElse(decided(next()), next(), next()),
  tryCatch: (next) => bt.tryCatch({ catchOnHalt: true }, next(), next()),
  switchOn: (next) => bt.switchOn('{item}', [[1, next()]], next()),
  conditionalEvaluator: (next) => bt.conditionalEvaluator({ reevaluate: true }, bt.scriptCondition('n & 3'), next()),
  recovery: (next) => bt.recovery(2, next(), next()),
  pipelineSequence: (next) => bt.pipelineSequence(next(), next()),
  roundRobin: (next) => bt.roundRobin({ wrapAround: true }, next(), next()),
  rateController: (next) => bt.rateController(20, next()),
  inverter: (next) => bt.inverter(next().with({ instant: false })),
  returnSuccess: (next) => bt.returnSuccess(next().with({ while: 'n & 7', onHalted: 'n += 1' })),
  returnFailure: (next) => bt.returnFailure(next().with({ skipIf: 'n & 1', post: 'n += 3' })),
  untilSuccess: (next) => bt.untilSuccess(next()),
  untilFailure: (next) => bt.untilFailure(next()),
  repeater: (next) => bt.repeater({ count: 3 }, next()),
  repeat: (next) => bt.repeat(3, next()),
  retry: (next) => bt.retry(3, next()),
  loop: (next) => bt.loop({ queue: '1;2;1', value: '{item}' }, next()),
  runOnce: (next) => bt.runOnce(next()),
  timeout: (next) => bt.timeout(3 * TICK, next()),
  delay: (next) => bt.delay(2 * TICK, next()),
  cooldown: (next) =>
    bt.cooldown({ seconds: 6 * TICK, resetOnHalt: true }, bt.cooldown({ seconds: TICK, mode: 'hold' }, next())),
  precondition: (next) => bt.precondition('n & 5', next()),
  interrupt: (next) =>
    bt.parallelAll(
      bt.interrupt('stop', bt.selector(next(), bt.performInterruption('stop', 'success'), next())),
      bt.sequence(next(), bt.performInterruption('stop')),
    ),
  taskGuard: (next) => bt.parallel(bt.taskGuard('arm', next()), bt.taskGuard('arm', next())),
  oneAtATime: (next) => bt.oneAtATime(next()),
  subtree: (next) => bt.subtree({ autoremap: true, keys: { item: 1 } }, next()),
  skipUnlessUpdated: (next) => bt.skipUnlessUpdated('n', next()),
  waitValueUpdate: (next) => bt.waitValueUpdate('n', next()),
  wasEntryUpdated: (next) => bt.selector(bt.sequence({ abort: 'lowerPriority' }, bt.wasEntryUpdated('n')), next()),
  script: (next) => bt.sequence(bt.script("text := 'at ' .. n; n += 1"), next(), bt.unsetBlackboard('text')),
  setBlackboard: (next) => bt.sequence(next(), bt.setBlackboard('item', '{n}')),
  wait: (next) => bt.sequence(bt.wait(0, 4 * TICK), next()),
  hold: (next) => bt.parallelComplete(bt.hold(Busy), bt.hold(Chore), next()),
  decorator: (next) => everyOther(next()),
  composite: (next) => backwards(next(), next()),
}
const MAKERS = Object.values(NODES)
const KEYS = { n: 0, item: 0 }

/** Makes leaves whose results depend only on the entity, the leaf and the tick. */
function leaves(log: Log): () => bt.TreeNode {
  let count = 0
  return () => {
    const id = count++
    return bt.action(`leaf ${id}`, (world) => ({
      onStart: (e) => log(e, `${id}+`),
      onTick(e) {
        log(e, `${id}`)
        return (['success', 'success', 'failure', 'running', 'running'] as const)[roll(5, e, id, world.tick)]
      },
      onEnd: (e, outcome) => log(e, `${id} ${outcome}`),
      onHalt: (e) => log(e, `${id}!`),
    }))
  }
}

/** What is done to an entity from outside before a tick. */
function disturb(world: World, tree: bt.BehaviorTree, e: number) {
  const trees = world.use(bt.Trees)
  const dice = (sides: number) => roll(sides, e, world.tick, sides) === 0
  if (dice(4)) trees.blackboard(e, tree).set('n', roll(8, e, world.tick))
  if (dice(17)) trees.abort(e, tree)
  if (dice(9)) trees.pause(e, tree)
  else trees.resume(e, tree)
}

describe('trees made of every node', () => {
  const Doorway = bt.behaviorTree('Doorway', bt.taskGuard({ group: 'door', max: 5, scope: 'world' }, bt.hold(Busy)))
  let built = 0

  it.each(Object.keys(NODES))('give each entity in a crowd the trace that it has alone: %s', async (name) => {
    const world = await treeWorld()
    const property = fc.property(fc.nat(1e6), (seed) => {
      const logs = new Map<number, string[]>()
      const leaf = leaves((e, what) => logs.get(e)?.push(what))
      let rolls = 0
      const any = (next: () => bt.TreeNode) => MAKERS[roll(MAKERS.length, seed, rolls++)](next)
      const root = any(() => NODES[name](() => (roll(2, seed, rolls++) === 0 ? leaf() : any(leaf))))
      const tree = bt.behaviorTree(`Random ${built++}`, root, { keys: KEYS })
      const crowd = [...world.spawnMany(9)]
      const start = world.snapshot()
      const traces = (members: number[]) => {
        for (const e of members) {
          logs.set(e, [])
          world.add(e, tree)
        }
        for (let tick = 0; tick < 30; tick++) {
          for (const e of members) disturb(world, tree, e)
          world.step()
          for (const e of members) logs.get(e)?.push(`${world.use(bt.Trees).status(e)} ${world.has(e, Busy)}`)
        }
        for (const e of members) world.remove(e, tree)
        expect([world.query(Busy).count, world.query(Chore).count]).toEqual([0, 0])
        world.restore(start)
        return members.map((e) => logs.get(e) as string[])
      }
      const together = traces(crowd)
      expect(crowd.slice(-3).flatMap((e) => traces([e]))).toEqual(together.slice(-3))
      for (const trace of together) {
        const runs = (ending: RegExp) => trace.flatMap((what) => (ending.test(what) ? Number.parseInt(what, 10) : []))
        expect(runs(/^\d+(!| \w+)$/).sort()).toEqual(runs(/\+$/).sort())
      }
      world.clear()
    })
    fc.assert(property, { seed: name.length, numRuns: 4 * SCALE })
  })

  it('end every run once when hooks despawn entities, and remove, add and abort trees', async () => {
    const world = await treeWorld()
    const property = fc.property(fc.nat(1e6), (seed) => {
      const running = new Set<string>()
      const faults: string[] = []
      let rolls = 0
      let meddling = true
      const dice = (sides: number) => roll(sides, seed, rolls++)
      const leaf = leaves((e, what) => {
        const run = `${e}: ${Number.parseInt(what, 10)}`
        const starts = what.endsWith('+')
        if (!world.has(e, tree) || running.has(run) === starts) faults.push(`${e}: ${what}`)
        if (starts) running.add(run)
        else if (/\D/.test(what)) running.delete(run)
        const victim = crowd[dice(crowd.length)]
        const deed = meddling && world.has(victim, tree) ? dice(60) : -1
        if (deed === 0) world.despawn(victim)
        if (deed === 1) world.use(bt.Trees).abort(victim)
        if (deed === 2 || deed === 3) world.remove(victim, tree)
        if (deed === 3 && world.alive(victim)) world.add(victim, tree)
      })
      const grow = (depth: number): bt.TreeNode =>
        depth === 0 ? leaf() : MAKERS[dice(MAKERS.length)](() => grow(depth - 1))
      const root = bt.taskGuard({ group: 'door', max: 5, scope: 'world' }, grow(3))
      const tree = bt.behaviorTree(`Meddled ${built++}`, root, { keys: KEYS, order: dice(4) ? 'node' : 'entity' })
      const crowd = [...world.spawnMany(5, tree)]
      for (let tick = 0; tick < 25; tick++) {
        while (world.entityCount < crowd.length) world.spawn()
        for (const e of crowd) {
          world.add(e, tree)
          if (world.has(e, tree) && dice(3) === 0) world.use(bt.Trees).blackboard(e).set('n', dice(8))
        }
        world.step()
      }
      meddling = false
      for (const e of crowd) world.remove(e, tree)
      expect([faults, [...running], world.query(Busy).count, world.query(Chore).count]).toEqual([[], [], 0, 0])
      world.clear()
      const entrants = world.spawnMany(6, Doorway)
      world.step()
      expect([...entrants].filter((e) => world.has(e, Busy)).length).toBe(5)
      world.clear()
    })
    fc.assert(property, { seed: 2, numRuns: 150 * SCALE, endOnFailure: true })
  }, 60_000)

  it('replay exactly, through restores and save files', async () => {
    const leaf = leaves(() => {})
    const shared = bt.taskGuard({ group: 'door', max: 2, scope: 'world' }, leaf())
    const branches = () => [...MAKERS.map((make) => make(leaf)), shared].map((node) => bt.repeater(node))
    const all = [
      bt.behaviorTree('Side by side', bt.parallelAll(...branches()), { keys: KEYS, order: 'node' }),
      bt.behaviorTree('In turn', bt.randomSelector(...branches().map((node) => bt.timeout(8 * TICK, node))), {
        keys: KEYS,
        every: 2,
      }),
    ]
    const stir = system('stir', (world) => ({ tick }) => {
      if (tick % 7 === 0) world.despawn(1 + roll(8, tick))
      if (world.entityCount < 8) world.spawn(all[roll(2, tick)])
      for (const tree of all) for (const e of world.query(tree).ids()) if (world.alive(e)) disturb(world, tree, e)
    })
    const everything = scenario('every node', {
      world: () => ({ capacity: 16, plugins: [bt.behaviorTrees()], systems: [stir] }),
    })
    await expect(checkReplay(everything, { ticks: 70, restores: 5 })).resolves.toMatch(/\w/)
  }, 60_000)
})
