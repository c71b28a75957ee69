import { component, createWorld, i32, type World } from 'murmura'
import {
  action,
  type BehaviorTree,
  behaviorTree,
  behaviorTrees,
  condition,
  type LeafResult,
  selector,
  sequence,
  type TreeNode,
} from 'murmura/behavior-tree'
import {
  ACTIONS,
  BRANCHES,
  DONE,
  firstSeed,
  HURT,
  NEAR,
  nextSeed,
  rollOf,
  SEEN,
  STEPS,
  TAKEN,
  workOf,
} from '../peers/behavior-tree/guard-work.ts'
import { handWrittenGuards } from '../peers/behavior-tree/hand-written.ts'
import { GUARD_TREE, LARGE_TREE, mistreevousGuards } from '../peers/behavior-tree/mistreevous.ts'
import { type Contender, heapBytes, suite } from '../suite.ts'

const Dice = component('Dice', { seed: i32() })
const Fence = component('Fence', { post: i32() })

function roll(seed: Int32Array, e: number): number {
  seed[e] = nextSeed(seed[e])
  return rollOf(seed[e])
}

/** Makes a tree's root. Its actions count their ticks in `ticks`. */
type Shape = (ticks: Int32Array) => TreeNode

function leaf(define: typeof action, name: string, tick: (seed: Int32Array) => (e: number) => LeafResult): TreeNode {
  return define(name, (world) => tick(world.store(Dice).seed))
}

// Every leaf is a function of its own, as in a real tree, so the engine cannot inline one of them for all.
function actions(ticks: Int32Array): TreeNode[] {
  function act(seed: Int32Array, e: number, index: number): LeafResult {
    ticks[index]++
    return roll(seed, e) < DONE ? 'success' : 'running'
  }
  return [
    leaf(action, 'flee', (seed) => (e) => act(seed, e, 0)),
    leaf(action, 'aim', (seed) => (e) => act(seed, e, 1)),
    leaf(action, 'fire', (seed) => (e) => act(seed, e, 2)),
    leaf(action, 'chase', (seed) => (e) => act(seed, e, 3)),
    leaf(action, 'patrol', (seed) => (e) => act(seed, e, 4)),
  ]
}

function guardBranches(ticks: Int32Array): TreeNode[] {
  const [flee, aim, fire, chase, patrol] = actions(ticks)
  const hurt = leaf(condition, 'hurt', (seed) => (e) => roll(seed, e) < HURT)
  const near = leaf(condition, 'near', (seed) => (e) => roll(seed, e) < NEAR)
  const seen = leaf(condition, 'seen', (seed) => (e) => roll(seed, e) < SEEN)
  return [sequence(hurt, flee), sequence(near, aim, fire), sequence(seen, chase), patrol]
}

function largeBranches(ticks: Int32Array, count: number): TreeNode[] {
  const taken = leaf(condition, 'taken', (seed) => (e) => roll(seed, e) < TAKEN)
  const all = actions(ticks)
  const steps = Array.from({ length: STEPS }, (_, step) => all[step % all.length])
  return Array.from({ length: count }, () => sequence(taken, ...steps))
}

const guard: Shape = (ticks) => selector(...guardBranches(ticks))
const large: Shape = (ticks) => selector(...largeBranches(ticks, BRANCHES))
/** Patrolling never fails, so the 190 nodes behind it are never visited. */
const padded: Shape = (ticks) => selector(...guardBranches(ticks), ...largeBranches(ticks, BRANCHES - 1))

function emptyWorld(capacity: number): Promise<World> {
  return createWorld({ capacity, plugins: [behaviorTrees()] })
}

/** The tree's columns, its query, and the scratch lists of its passes, which all trees of a world share. */
async function bytesPerEntity(tree: BehaviorTree): Promise<number> {
  const count = 200_000
  const world = await emptyWorld(count)
  // A world's memory is handed out in order, so the gap between two columns is all that was allocated in between.
  const first = world.store(Dice).seed
  const heapBefore = heapBytes()
  world.spawnMany(count, Dice, tree)
  world.step(20)
  const heap = Math.max(0, heapBytes() - heapBefore)
  const gap = world.store(Fence).post.byteOffset - first.byteOffset - first.byteLength
  world.dispose()
  return Math.round((gap + heap) / count)
}

async function ourGuards(count: number, shape: Shape): Promise<Contender> {
  const ticks = new Int32Array(ACTIONS.length)
  const tree = behaviorTree('Guard', shape(ticks))
  const world = await emptyWorld(count)
  const { seed } = world.store(Dice)
  const guards = world.spawnMany(count, Dice, tree)
  guards.forEach((e, index) => {
    seed[e] = firstSeed(index)
  })
  return {
    step: () => world.step(),
    work: () =>
      workOf(
        ticks,
        Array.from(guards, (e) => seed[e]),
      ),
    figures: async () => ({ 'bytes per entity': await bytesPerEntity(tree) }),
    dispose: () => world.dispose(),
  }
}

export default suite(
  {
    name: 'guard',
    peer: 'mistreevous',
    target: 50,
    stepsPerRound: 3,
    ours: () => ourGuards(20_000, guard),
    theirs: () => mistreevousGuards(20_000, GUARD_TREE),
  },
  {
    name: 'guard-limit',
    peer: 'a hand-written loop',
    stepsPerRound: 10,
    ours: () => ourGuards(100_000, guard),
    theirs: () => handWrittenGuards(100_000),
  },
  {
    name: '200-nodes',
    peer: 'mistreevous',
    stepsPerRound: 10,
    ours: () => ourGuards(2000, large),
    theirs: () => mistreevousGuards(2000, LARGE_TREE),
  },
  {
    name: 'unvisited-nodes',
    peer: 'our guard without its 190 extra nodes',
    stepsPerRound: 20,
    ours: () => ourGuards(20_000, padded),
    theirs: () => ourGuards(20_000, guard),
  },
  {
    name: 'single-entity',
    peer: 'mistreevous',
    stepsPerRound: 10_000,
    ours: () => ourGuards(1, guard),
    theirs: () => mistreevousGuards(1, GUARD_TREE),
  },
)
