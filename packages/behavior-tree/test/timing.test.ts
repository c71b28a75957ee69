import { describe, expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { stage, treeWorld } from './support/stage.ts'

const waits = (instant = true) => [2, 1, 2, 3].map((seconds) => bt.wait(seconds).with({ instant }))

async function finishingTick(root: bt.TreeNode, options = {}) {
  const { run } = await stage().start(root, { restart: false, ...options })
  const letters = run(500)
  expect(letters).not.toContain('F')
  return letters.indexOf('S')
}

describe('waits of 2, 1, 2 and 3 seconds under one composite', () => {
  it.each([
    ['sequence', 480, 483, 484],
    ['randomSequence', 480, 483, 484],
    ['selector', 120, 120, 121],
    ['prioritySelector', 120, 120, 121],
    ['selectorEvaluator', 120, 120, 121],
    ['utilitySelector', 120, 120, 121],
    ['parallel', 180, 180, 181],
    ['parallelSelector', 60, 60, 61],
    ['parallelComplete', 60, 60, 61],
    ['reactiveSequence', -1, -1, -1],
  ] as const)('%s ends on tick %i, %i with stepPerTick, and %i if they are not instant', async (type, ...ticks) => {
    const make = Reflect.get(bt, type) as typeof bt.sequence
    expect([
      await finishingTick(make(...waits())),
      await finishingTick(make(...waits()), { stepPerTick: true }),
      await finishingTick(make(...waits(false))),
    ]).toEqual(ticks)
  })

  it.each([
    [true, 0],
    [false, 1],
  ])('randomSelector picks each equally often (instant: %s)', async (instant, late) => {
    const world = await treeWorld({ capacity: 4000 })
    const tree = bt.behaviorTree('Pick', bt.randomSelector(...waits(instant)), { restart: false })
    const ids = world.spawnMany(4000, tree)
    const shares = [60, 120, 180].map((tick) => {
      world.step(tick + late - world.tick)
      const done = () => ids.filter((e) => world.use(bt.Trees).status(e) === 'success').length
      const before = done()
      world.step()
      return Math.round((done() - before) / 200) / 20
    })
    expect(shares).toEqual([0.25, 0.5, 0.25])
  })

  it('parallelSelector halts the other waits in order, without ticking the later ones', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(
      bt.parallelSelector(leaf('W1', 'R'), leaf('W2', 'RS'), leaf('W3', 'R'), leaf('W4', 'R')),
    )
    run()
    taken()
    expect([run(), taken()]).toEqual(['S', 'W1 W2 W2. W1! W3! W4!'])
  })
})

describe('time', () => {
  it('shuffles a random sequence uniformly, and tries each child once', async () => {
    const orders: string[] = []
    const note = (name: string) =>
      bt.action(name, () => (e) => {
        orders[e] = (orders[e] ?? '') + name
      })
    const world = await treeWorld({ capacity: 6000 })
    world.spawnMany(6000, bt.behaviorTree('Shuffle', bt.randomSequence(...[...'abc'].map(note))))
    world.step()
    const counts = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'].map((order) => orders.filter((o) => o === order).length)
    expect(counts.reduce((sum, count) => sum + count)).toBe(6000)
    expect(Math.min(...counts)).toBeGreaterThan(900)
  })

  it('draws a wait from its range once for each run', async () => {
    const { run } = await stage().start(bt.wait(0.1, 0.2))
    const lengths = new Set(
      run(1000)
        .split('S')
        .slice(0, -1)
        .map((ticks) => ticks.length),
    )
    expect([...lengths].sort((left, right) => left - right)).toEqual([7, 8, 9, 10, 11, 12])
  })

  it('stands still during a pause, which calls no hook', async () => {
    const { leaf, start, taken } = stage()
    const { run, trees, e } = await start(bt.timeout(3 / 60, leaf('A', 'R')))
    run(2)
    taken()
    trees.pause(e)
    run(10)
    trees.resume(e)
    expect([run(2), taken()]).toEqual(['RF', 'A A!'])
  })

  it('spreads entities evenly over every Nth tick, and keeps durations in simulation time', async () => {
    const ticked: number[] = []
    const count = bt.action('count', (world, { dt }) => {
      expect(dt).toBe(4 / 60)
      return () => {
        ticked[world.tick] = (ticked[world.tick] ?? 0) + 1
        return 'running'
      }
    })
    const world = await treeWorld()
    const tree = bt.behaviorTree('Slow', bt.parallelSelector(count, bt.wait(8 / 60)), { every: 4, restart: false })
    for (let guard = 0; guard < 12; guard++) [tree, []].map((part) => world.spawn(part))
    world.step(20)
    expect(ticked).toEqual(new Array(12).fill(3))
  })
})
