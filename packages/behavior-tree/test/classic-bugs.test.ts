import { describe, expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { stage } from './support/stage.ts'

describe('what other libraries got wrong', () => {
  it('ends a run with exactly one of onHalt and onEnd', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.reactiveSequence(leaf('C', 'SFS'), leaf('W', 'RS')))
    expect([run(3), taken()]).toEqual(['RFS', 'C+ C C. W+ W C+ C C. W! C+ C C. W+ W W.'])
  })

  it('passes a halt through decorators and subtrees, and starts the halted leaf afresh', async () => {
    const { leaf, start, taken } = stage()
    const { run, trees, e } = await start(bt.cooldown(1, bt.subtree(bt.inverter(bt.sequence(leaf('W', 'R'))))))
    run()
    trees.abort(e)
    expect([run(), taken()]).toEqual(['R', 'W+ W W! W+ W'])
  })

  it('resets a selector under a cooldown', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.cooldown(2 / 60, bt.selector(leaf('A', 'F'), leaf('B', 'S'))))
    expect([run(3), taken()]).toEqual(['SFS', 'A+ A A. B+ B B. A+ A A. B+ B B.'])
  })

  it('starts a delayed child once', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.delay(3, leaf('A', 'R')))
    run(180)
    expect([taken(), run(2), taken()]).toEqual(['', 'RR', 'A+ A A'])
  })

  it('runs the clock of a gate that is not ticked, and never starves its running child', async () => {
    const { leaf, start, log } = stage()
    const { run } = await start(bt.sequence(bt.cooldown(2, leaf('A', 'RRS')), bt.wait(5)))
    expect(run(310)).not.toContain('F')
    expect(log.filter((entry) => entry === 'A.')).toHaveLength(2)
  })

  it.each([
    [false, 'F'],
    [true, 'R'],
  ])('opens a gate when an ancestor is halted only with resetOnHalt (%s)', async (resetOnHalt, expected) => {
    const gate = bt.cooldown({ seconds: 2, resetOnHalt }, bt.succeed())
    const { run, trees, e } = await stage().start(bt.sequence(gate, bt.idle()))
    run()
    trees.abort(e)
    expect(run()).toBe(expected)
  })

  it.each([
    [bt.retry(3, bt.fail()), 'RRF'],
    [bt.repeat(3, bt.succeed()), 'RRS'],
  ])('counts from zero after a halt: %#', async (root, expected) => {
    const { run, trees, e } = await stage().start(root)
    run(2)
    trees.abort(e)
    expect(run(3)).toBe(expected)
  })

  it('retries for ever at one attempt a tick', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.retry(-1, leaf('C', 'F')))
    expect([run(2), taken()]).toEqual(['RR', 'C+ C C. C+ C C.'])
  })

  it('lets an earlier child of a reactive sequence run', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.reactiveSequence(leaf('A', 'SR'), leaf('B', 'R')))
    expect([run(2), taken()]).toEqual(['RR', 'A+ A A. B+ B A+ A B!'])
  })

  it.each([
    [bt.sequence, 0],
    [bt.asyncSequence, 2],
    [(...children: bt.TreeNode[]) => bt.sequence({ stepPerTick: true }, ...children), 2],
  ])('halts the guarded child only if the guarding sequence pauses: %#', async (guard, halts) => {
    const { leaf, start, log } = stage()
    const { run } = await start(bt.reactiveSequence(guard(bt.succeed(), bt.succeed()), leaf('W', 'R')))
    run(6)
    expect(log.filter((entry) => entry === 'W!')).toHaveLength(halts)
  })

  it('aliases sibling subtrees to their caller, and autoremaps three levels deep', async () => {
    const bump = bt.script('n += 1; own := n; _private := 1')
    const auto = (child: bt.TreeNode) => bt.subtree({ autoremap: true }, child)
    const calls = ['{a}', '{b}'].map((n) => bt.subtree({ keys: { n } }, bump))
    const { run, keys } = await stage().start(bt.sequence(...calls, auto(auto(auto(bump)))), {
      keys: { a: 1, b: 10, n: 100 },
    })
    run()
    expect(keys.values()).toEqual({ a: 2, b: 11, n: 101, own: 101 })
  })

  it('does not check a finished child of a parallel again, and halts the running ones at the end', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.parallel(leaf('C', 'SF'), leaf('W', 'R'), leaf('X', 'RF')))
    expect([run(2), taken()]).toEqual(['RF', 'C+ C C. W+ W X+ X W X X. W!'])
  })

  it('keeps a timer for each entity, and starts a recycled id clean', async () => {
    const { world, tree, trees, e } = await stage().start(bt.runOnce(bt.wait(1)), { restart: false })
    world.step(30)
    const later = world.spawn(tree)
    world.step(31)
    expect([trees.status(e), trees.status(later)]).toEqual(['success', 'running'])
    world.despawn(e)
    expect(world.spawn(tree)).toBe(e)
    world.step(30)
    expect([trees.status(e), trees.status(later)]).toEqual(['running', 'success'])
  })

  it.each([
    [bt.selectorEvaluator, 'none', 'Attack+ Attack Patrol!'],
    [bt.selector, 'lowerPriority', 'Patrol! Attack+ Attack'],
  ] as const)('switches branches in the documented order: %#', async (root, abort, expected) => {
    const { leaf, start, taken } = stage()
    const attack = bt.sequence({ abort }, bt.scriptCondition('enemy'), leaf('Attack', 'R'))
    const { run, keys } = await start(root(attack, leaf('Patrol', 'R')), { keys: { enemy: false } })
    run()
    taken()
    keys.set('enemy', true)
    run()
    expect(taken()).toBe(expected)
  })

  it('runs onHalted only on running nodes, children first', async () => {
    const note = (name: string) => ({ onHalted: `log = log .. '${name}'` })
    const root = bt.sequence(bt.succeed().with(note('a')), bt.idle().with(note('b')), bt.idle().with(note('c')))
    const { run, keys, trees, e } = await stage().start(root.with(note('d')), { keys: { log: '' } })
    run()
    trees.abort(e)
    expect(keys.get('log')).toBe('bd')
  })
})
