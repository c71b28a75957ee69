import { bool, component, f32, string, type World } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { stage, treeWorld } from './support/stage.ts'

const Health = component('Health', { value: f32(100) })
const Errand = component(
  'Errand',
  { to: f32(), done: bool() },
  { status: (world, e): 'done' | 'running' => (world.get(e, Errand).done ? 'done' : 'running') },
)

describe('a tree on an entity', () => {
  it('calls onInit once, and halts before a despawn while the data is readable', async () => {
    const seen: unknown[] = []
    const walk = bt.action('walk', (world) => ({
      onInit: () => seen.push('init'),
      onTick: () => 'running',
      onHalt: (e) => seen.push(world.get(e, Health).value),
    }))
    const { world, e } = await stage().start(walk)
    world.add(e, Health({ value: 3 }))
    world.step(2)
    world.despawn(e)
    expect(seen).toEqual(['init', 3])
  })

  it('stays finished without restart, until an abort', async () => {
    const { leaf, start, taken } = stage()
    const { run, trees, e } = await start(leaf('A', 'FS'), { restart: false })
    expect(run(2)).toBe('FF')
    trees.abort(e)
    expect([run(), taken()]).toEqual(['S', 'A+ A A. A+ A A.'])
  })

  it('puts off an abort from a hook until the tick ends', async () => {
    const { leaf, start, taken } = stage()
    const quit = bt.action('quit', (world) => (e) => world.use(bt.Trees).abort(e))
    const { run } = await start(bt.sequence(quit, leaf('A', 'R')))
    expect([run(), taken()]).toEqual(['I', 'A+ A A!'])
  })

  it.each([
    ['despawns another', (world: World) => world.despawn(2), [1, 3], [2]],
    ['despawns itself', (world: World) => world.despawn(1), [2, 3], [1]],
    [
      'gives another the tree anew',
      (world: World, tree: any) => [world.remove(2, tree), world.add(2, tree)],
      [1, 3],
      [2],
    ],
  ])('goes on when a leaf %s in the middle of a pass', async (_, act, ticked, halted) => {
    const seen = { ticked: [] as number[], halted: [] as number[] }
    const busy = bt.action('busy', () => ({ onTick: () => 'running', onHalt: (e) => seen.halted.push(e) }))
    const strike = bt.action('strike', (world) => (e) => void (e === 1 && act(world, tree)))
    const after = bt.action('after', () => (e) => void seen.ticked.push(e))
    const { world, tree, trees } = await stage().start(
      bt.parallel(busy, bt.sequence(strike, bt.inverter(bt.inverter(after)))),
    )
    world.spawnMany(2, tree)
    world.step()
    expect(seen).toEqual({ ticked, halted })
    if (world.entityCount === 3) expect(trees.nodes(2).every(({ status }) => status === 'idle')).toBe(true)
  })

  it('finishes the pass for the others when a leaf throws', async () => {
    const risky = bt.action('risky', () => (e) => (e === 2 ? (7 as any) : 'running'))
    const { world, tree, trees } = await stage().start(bt.sequence(risky))
    world.spawnMany(2, tree)
    expect(() => world.step()).toThrow('Tree "Test", node "risky" (in Sequence), entity 2: it returned 7')
    expect([1, 2, 3].map((e) => trees.status(e))).toEqual(['running', 'failure', 'running'])
  })

  it('keeps refusing a tree whose set-up failed', async () => {
    const world = await treeWorld()
    const tree = bt.behaviorTree('Broken', bt.condition('hurt', (() => true) as any))
    for (const _ of [1, 2]) expect(() => world.spawn(tree)).toThrow('(world) => (e) =>')
    expect(world.entityCount).toBe(0)
  })

  it.each([
    ['node', false, 3],
    ['entity', false, 1],
    ['node', true, 1],
  ] as const)('interleaves entities unless told not to (%s order, oneAtATime: %s)', async (order, alone, expected) => {
    let claims = 0
    const claim = bt.sequence(
      bt.condition('free', () => () => claims === 0),
      bt.action('claim', () => () => void claims++),
    )
    const { world, tree } = await stage().start(alone ? bt.oneAtATime(claim) : claim, { order })
    world.spawnMany(2, tree)
    world.step()
    expect(claims).toBe(expected)
  })
})

describe('a leaf that holds a component', () => {
  it('adds it with the entity’s own values, and removes it once it is done', async () => {
    const { run, world, e } = await stage().start(bt.hold(Errand, () => (id) => Errand({ to: id * 5 })))
    expect([run(2), world.get(e, Errand).to]).toEqual(['RR', 5])
    world.set(e, Errand, { done: true })
    expect([run(), world.has(e, Errand)]).toEqual(['S', false])
    run()
    world.remove(e, Errand)
    expect(run()).toBe('F')
  })

  it('leaves it to the branch that took over', async () => {
    const urgent = bt.precondition('urgent', bt.hold(Errand({ to: 1 })))
    const root = bt.reactiveSelector(urgent, bt.hold(Errand({ to: 2 })))
    const { run, world, e, keys, trees } = await stage().start(root, { keys: { urgent: false } })
    run()
    keys.set('urgent', true)
    expect([run(2), world.get(e, Errand).to]).toEqual(['RR', 1])
    trees.abort(e)
    expect(world.has(e, Errand)).toBe(false)
  })

  it('takes a part that is also a function, as a trajectory is', async () => {
    const callable = Object.assign(() => Errand, Errand({ to: 4 }))
    const { run, world, e } = await stage().start(bt.hold(callable))
    expect([run(), world.get(e, Errand).to]).toEqual(['R', 4])
  })

  it('can hold another tree', async () => {
    const inner = bt.behaviorTree('Inner', bt.inverter(bt.wait(1 / 60)))
    const { run } = await stage().start(bt.hold(inner))
    expect(run(6)).toBe('RRFRRF')
  })
})

describe('a blackboard', () => {
  const Mind = component('Mind', { range: f32(10.1), order: string() })

  it('finds an f32 field equal to the literal that it was set from', async () => {
    const test = bt.scriptCondition('range == 10.1 && range <= 10.1 && range != 10.1001 && 16777217 != 16777216')
    expect((await stage().start(test, { blackboard: Mind })).run()).toBe('S')
  })

  it('notices a text field that was changed from outside', async () => {
    const { run, world, e } = await stage().start(bt.wasEntryUpdated('order'), { blackboard: Mind })
    run()
    world.set(e, Mind, { order: 'charge' })
    expect(run(2)).toBe('SF')
  })

  it('does not lose a write to the conditional abort that notices it', async () => {
    const { leaf, start, taken } = stage()
    const obey = bt.sequence({ abort: 'lowerPriority' }, bt.wasEntryUpdated('order'), leaf('Obey', 'R'))
    const { run, runWith } = await start(bt.selector(obey, leaf('Patrol', 'R')))
    run()
    runWith('order', 'charge')
    expect(taken()).toBe('Patrol+ Patrol Patrol! Obey+ Obey')
  })
})

describe('saved state', () => {
  it('goes on with 40 ticks of a 60-tick wait, and repeats no action', async () => {
    const { leaf, start, taken } = stage()
    const { run, world, tree, e } = await start(bt.sequence(leaf('A', 'S'), bt.wait(1)))
    run(20)
    const fresh = await treeWorld({ definitions: [tree] })
    fresh.restore(world.snapshot())
    fresh.step(40)
    expect(fresh.use(bt.Trees).status(e)).toBe('running')
    fresh.step()
    expect([fresh.use(bt.Trees).status(e), taken()]).toEqual(['success', 'A+ A A.'])
  })

  it('replays exactly, in the same world and in a fresh one', async () => {
    const nap = bt.wait(0, 0.1)
    const root = bt.selector(
      bt.sequence({ abort: 'both' }, bt.scriptCondition('(n & 4) == 0'), bt.randomSequence(nap, bt.script('n += 1'))),
      bt.taskGuard(
        { group: 'door', max: 3, scope: 'world' },
        bt.sequence(nap, bt.script("n += 3; text := 'at ' .. n")),
      ),
    )
    const { world, tree } = await stage().start(root, { keys: { n: 0 }, every: 2 })
    world.spawnMany(20, tree)
    world.step(33)
    const snapshot = world.snapshot()
    const hashes = [world, world, await treeWorld({ definitions: [tree] })].map((each, round) => {
      if (round > 0) each.restore(snapshot)
      each.spawn(tree)
      each.step(60)
      return each.hash()
    })
    expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]])
  })

  it('takes bytes by the depth of a tree, and not by its size', async () => {
    const branch = bt.sequence(...new Array(9).fill(bt.wait(1)))
    const { world, tree } = await stage().start(bt.selector(...new Array(20).fill(branch)))
    const columns = Object.values<Uint8Array>(world.store(tree))
    expect(columns.reduce((bytes, column) => bytes + column.BYTES_PER_ELEMENT, 0)).toBe(13)
  })
})

describe('looking at a tree', () => {
  const root = bt.selector(bt.fail().with({ name: '<b>"x"</b>' }), bt.timeout(2, bt.idle()))

  it('gives the running nodes, and the results of a watched entity', async () => {
    const { run, trees, e, tree, world } = await stage().start(root)
    const statuses = () => trees.nodes(e).map(({ status }) => status)
    const stop = trees.watch(e)
    run()
    expect(statuses()).toEqual(['running', 'failure', 'running', 'running'])
    stop()
    expect(statuses()).toEqual(['running', 'idle', 'running', 'running'])
    expect(tree.options.describe!(world, e).children![0].children![1]).toMatchObject({
      label: 'Timeout',
      state: 'active',
    })
  })

  it('draws it in Mermaid, with names kept as text', () => {
    expect(bt.toMermaid(bt.behaviorTree('Drawn', root)).split('\n')).toEqual([
      'flowchart TD',
      '  n0["Selector"]',
      '  n0 --> n1("#60;b#62;#34;x#34;#60;/b#62;<br>AlwaysFailure")',
      '  n0 --> n2{{"Timeout<br>seconds#58; 2"}}',
      '  n2 --> n3("Idle")',
      '',
    ])
  })
})
