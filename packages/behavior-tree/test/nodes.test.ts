import { bool, component, entity, f32, oneOf, u8 } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import * as bt from '../src/index.ts'
import { stage } from './support/stage.ts'

describe('conditional aborts', () => {
  it.each([
    ['none', 'Patrol', 'Attack'],
    ['self', 'Patrol', 'Attack! Patrol+ Patrol'],
    ['lowerPriority', 'Patrol! Attack+ Attack', 'Attack'],
    ['both', 'Patrol! Attack+ Attack', 'Attack! Patrol+ Patrol'],
  ] as const)('%s: when an enemy appears, %s; when it vanishes, %s', async (abort, ...expected) => {
    const seen = []
    for (const enemy of [false, true]) {
      const { leaf, start, taken } = stage()
      const attack = bt.sequence({ abort }, bt.scriptCondition('enemy'), leaf('Attack', 'R'))
      const { run, keys } = await start(bt.selector(attack, leaf('Patrol', 'R')), { keys: { enemy } })
      run()
      taken()
      keys.set('enemy', !enemy)
      run()
      seen.push(taken())
    }
    expect(seen).toEqual(expected)
  })

  it('restart every child of a parallel, and never watch actions', async () => {
    const { leaf, start, taken } = stage()
    const root = bt.parallelSelector({ abort: 'self' }, leaf('A', 'F'), leaf('C', 'FFS', bt.condition), leaf('W', 'R'))
    const { run } = await start(root)
    run()
    taken()
    expect([run(2), taken()]).toEqual(['RS', 'C W C W! A+ A A. C+ C C.'])
  })
})

describe('composites', () => {
  it('switches by text, number or constant, and halts the old branch first', async () => {
    const { leaf, start, taken } = stage()
    const cases = [
      ['walk', leaf('A', 'R')],
      [2, leaf('B', 'R')],
      ['RED', leaf('C', 'S')],
    ] as const
    const { runWith } = await start(bt.switchOn('{mode}', cases, leaf('D', 'F')), { constants: { RED: 7 } })
    const letters = ['walk', '2.0', 7, 'other'].map((mode) => runWith('mode', mode))
    expect([letters.join(''), taken()]).toEqual(['RRSF', 'A+ A A! B+ B B! C+ C C. D+ D D.'])
  })

  it('cleans up on a halt without changing the result of the branch that took over', async () => {
    const { leaf, start, taken } = stage()
    const guarded = bt.tryCatch({ catchOnHalt: true }, leaf('W', 'R'), leaf('C', 'R'))
    const { run } = await start(bt.reactiveSelector(leaf('A', 'FS'), guarded))
    expect([run(2), taken()]).toEqual(['RS', 'A+ A A. W+ W A+ A A. W! C+ C C!'])
  })

  it('scores NaN lowest', async () => {
    const { leaf, start, taken } = stage()
    const scored = (name: string, score: number) => leaf(name, 'F').with({ score: () => () => score })
    const children = [scored('A', Number.NaN), scored('B', -Infinity), scored('C', 0)]
    const { run } = await start(bt.selector(bt.utilitySelector(...children), bt.prioritySelector(...children)))
    run()
    expect(taken().replace(/\S[+.] ?/g, '')).toBe('C B A C B A ')
  })

  it('recovers and retries within a tick', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.recovery(2, leaf('M', 'F'), leaf('X', 'SRS')))
    expect([run(2), taken().replace(/\S[+.] ?/g, '')]).toEqual(['RF', 'M X M X X M '])
  })

  it('keeps ticking the earlier children of a pipeline, at their own rate', async () => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.pipelineSequence(bt.rateController(30, leaf('P', 'RS')), leaf('G', 'RRRS')))
    expect([run(5), taken().replace(/\S[+.] ?/g, '')]).toEqual(['RRRRS', 'P P G G P G G '])
  })

  it.each([
    [false, 'SFSF', 'A B C A B C '],
    [true, 'SSSF', 'A B C A B C A '],
  ])('takes turns in a round robin (wrapAround: %s)', async (wrapAround, letters, order) => {
    const { leaf, start, taken } = stage()
    const { run } = await start(bt.roundRobin({ wrapAround }, leaf('A', 'SSF'), leaf('B', 'F'), leaf('C', 'SF')))
    expect([run(4), taken().replace(/\S[+.] ?/g, '')]).toEqual([letters, order])
  })
})

describe('decorators', () => {
  it.each([
    [false, 'RRR'],
    [true, 'RRF'],
  ])('evaluates a condition again only if asked to (%s)', async (reevaluate, letters) => {
    const { leaf, start, log } = stage()
    const { run } = await start(bt.conditionalEvaluator({ reevaluate }, leaf('C', 'SSF'), leaf('W', 'R')))
    expect([run(3), log.includes('W!')]).toEqual([letters, reevaluate])
  })

  it('interrupts from outside at once, and reports it when next ticked', async () => {
    const { leaf, start, taken } = stage()
    const stop = bt.performInterruption('work', 'success')
    const { run } = await start(
      bt.parallel(stop, bt.interrupt('work', leaf('W', 'R')), bt.sequence(leaf('X', 'RS'), stop)),
    )
    expect([run(3), taken()]).toEqual(['RRS', 'W+ W X+ X W X X. W!'])
  })

  it('interrupts from inside before anything else starts', async () => {
    const { leaf, start, taken } = stage()
    const inner = bt.reactiveSequence(bt.inverter(bt.performInterruption('work')), leaf('Never', 'S'))
    const { run } = await start(bt.interrupt('work', bt.parallel(leaf('W', 'R'), bt.selector(inner, leaf('Nor', 'S')))))
    expect([run(2), taken()]).toEqual(['FF', 'W+ W W! W+ W W!'])
  })

  it('frees a guard’s slot on a finish and on a halt', async () => {
    const { leaf, start, taken } = stage()
    const guarded = (name: string, results: string) => bt.taskGuard('arms', leaf(name, results))
    const impatient = bt.inverter(bt.taskGuard({ group: 'arms', wait: false }, leaf('Never', 'S')))
    const root = bt.parallel(
      bt.returnSuccess(bt.timeout(1 / 60, guarded('A', 'R'))),
      guarded('B', 'RS'),
      guarded('C', 'S'),
      impatient,
    )
    const { run } = await start(root)
    expect([run(3), taken()]).toEqual(['RRS', 'A+ A A! B+ B B B. C+ C C.'])
  })

  it('hands out world-wide slots by ascending id, and takes them back from a despawned entity', async () => {
    const inside = new Set<number>()
    const work = bt.action('work', () => ({
      onStart: (e) => inside.add(e),
      onTick: () => 'running',
      onHalt: (e) => inside.delete(e),
    }))
    const { world, tree, e } = await stage().start(bt.taskGuard({ group: 'door', max: 2, scope: 'world' }, work))
    world.spawnMany(3, tree)
    world.step()
    world.despawn(e)
    world.step()
    expect([...inside]).toEqual([2, 3])
  })

  it('loops over a literal queue in every run, and uses up one on the blackboard', async () => {
    const add = bt.script('log = log .. item')
    const loops = ['1;2', '{todo}'].map((queue) => bt.loop({ queue, value: '{item}' }, add))
    const { run, keys } = await stage().start(bt.sequence(...loops), { keys: { log: '', todo: '8;9' } })
    expect([run(8), keys.get('log')]).toEqual(['RRRRSRRS', '128912'])
  })

  it.each([
    [bt.wasEntryUpdated('x'), 'FSFS'],
    [bt.skipUnlessUpdated('x', bt.succeed()), 'KSKS'],
    [bt.waitValueUpdate('{x}', bt.succeed()), 'RSRS'],
  ])('sees each write of a key once, even of the same value: %#', async (root, letters) => {
    const { run, runWith } = await stage().start(root)
    expect([run(), runWith('x', 1, 2), runWith('x', 1)].join('')).toBe(letters)
  })

  it('tests a precondition only before the child starts, and runs a child once', async () => {
    const { leaf, start } = stage()
    const { runWith } = await start(bt.precondition({ if: 'go', else: 'running' }, bt.runOnce(leaf('A', 'RF'))), {
      keys: { go: 0 },
    })
    expect([0, 1, 0, 1].map((go) => runWith('go', go)).join('')).toBe('RRFK')
  })

  it('runs decorators and composites of your own, with memory for each place', async () => {
    const everyOther = bt.decorator(
      'EveryOther',
      (_, { memory }) => ({ beforeChild: (e) => (memory.runs[e]++ % 2 === 0 ? undefined : 'failure') }),
      { memory: { runs: u8() } },
    )
    const backwards = bt.composite('Backwards', (_, { childCount }) => ({
      onTick: () => childCount - 1,
      onChild: (_e, child) => (child > 0 ? child - 1 : 'success'),
    }))
    const { leaf, start, taken } = stage()
    const { run } = await start(backwards(everyOther(leaf('A', 'S')), everyOther(leaf('B', 'R'))))
    expect([run(2), taken()]).toEqual(['SS', 'B+ B B! A+ A A.'])
  })
})

describe('scripts', () => {
  it.each([
    ['1 + 2 * 3 - -4 / 8', 7.5],
    ['1 < 2 < 3 && !(3 < 2 < 5)', 1],
    ['6 & 3 | 8 ^ 1', 11],
    ['~0x0f', -16],
    ["1..2 .. 'a;b' + 'c'", '12a;bc'],
    ['false ? 1 : true ? LIMIT : 3', 40],
    ["'abc' < 'abd' == 'abd'", 1],
    ['0.1 + 0.2 == 0.3', 1],
    ['y := 2; y *= 5; y -= 1; y /= 3; x := y += 1', 4],
  ])('%s is %s', async (code, value) => {
    const { run, keys } = await stage().start(bt.script(`x := ${code}`), { constants: { LIMIT: 40 } })
    run()
    expect(keys.get('x')).toBe(value)
  })

  it.each([
    [bt.script('y := x').with({ name: 'copy' }), 'node "copy" (the root), entity 1: the key "x" has no value'],
    [bt.script('x = 1'), 'Create it with ":="'],
    [bt.script("x := 'a' * 2"), 'a number is needed'],
    [bt.sequence(bt.setBlackboard('x', 1), bt.unsetBlackboard('x'), bt.wait('{x}')), '"x" has no value'],
    [bt.sequence(bt.setBlackboard('x', -3), bt.wait('{x}')), 'the value of {x} must be a finite number, at least 0'],
    [bt.ifThenElse(bt.succeed().with({ skipIf: 'true' }), bt.succeed()), 'its condition was skipped'],
  ])('names the node and the cause of a fault: %#', async (root, message) => {
    const { run } = await stage().start(root)
    expect(run).toThrow(message)
  })

  it('reads and writes the fields of a typed blackboard', async () => {
    const Mind = component('Mind', { alert: bool(), speed: f32(0.1), mood: oneOf(['calm', 'cross']), foe: entity() })
    const code = "alert = speed == 0.1 && !foe; mood = 'cross'; speed *= 20"
    const { run, world, tree, e, keys } = await stage().start(bt.script(code), { blackboard: Mind })
    const other = world.spawn(tree({ foe: e }))
    run()
    expect(world.get(e, Mind)).toEqual({ alert: true, speed: 2, mood: 'cross', foe: undefined })
    expect(world.get(other, Mind).alert).toBe(false)
    expect(() => keys.set('mood', 'kalm')).toThrow('Did you mean "calm"?')
    expect(() => bt.behaviorTree('T', bt.script('alrt = 1'), { blackboard: Mind })).toThrow('Did you mean "alert"?')
  })
})

describe('a wrong definition', () => {
  const leaf = bt.succeed()
  it.each([
    [() => bt.sequence(), 'Sequence takes at least 1 child'],
    [() => bt.sequence(bt.idle as any), 'is not a node. Call a node factory'],
    [() => bt.selector({ abrt: 'self' } as any, leaf), 'Did you mean "abort"?'],
    [() => bt.parallel({ successCount: 2 }, leaf), 'at most 1'],
    [() => bt.wait(-1), 'at least 0'],
    [() => leaf.with({ skipIf: 'a +' }), 'Expected a value but found the end'],
    [() => bt.script('1 := 2'), 'Expected a key before ":="'],
    [() => leaf.with({ ports: { x: 1 } }), 'has no port "x"'],
    [() => bt.behaviorTree('T', bt.selector(leaf.with({ score: 1 }))), 'can have a score'],
    [() => bt.behaviorTree('T', bt.performInterruption('work')), 'no interrupt named "work"'],
    [() => bt.behaviorTree('T', bt.script('A := 1'), { constants: { A: 1 } }), '"A" is a constant'],
  ])('is refused when it is built: %#', (define, message) => {
    expect(define).toThrow(message)
  })
})
