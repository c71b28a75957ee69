import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'
import { readBehaviorTrees } from '../../cli/src/index.ts'
import * as bt from '../src/index.ts'
import { stage } from './support/stage.ts'

const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`
const unmarked = (body, rest = '') => `<root main_tree_to_execute="Main">${tree('Main', body)}${rest}</root>`
const marked = (body, rest = '') => unmarked(body, rest).replace('<root', '<root BTCPP_format="4"')
const library = (...trees) => `<root BTCPP_format="4">${trees.join('')}</root>`
const model = (entries) => `<TreeNodesModel>${entries}</TreeNodesModel>`

/** Runs a file in which `<Say text>` notes its port, and `<Tell text>` writes "told" to it. */
async function play(xml, { ticks = 1, keys = {}, bind = {}, ...options } = {}) {
  const said = []
  const Say = bt.action(
    'Say',
    (_, { ports }) =>
      (e) =>
        void said.push(ports.text.get(e)),
    { ports: ['text'] },
  )
  const Tell = bt.action(
    'Tell',
    (_, { ports }) =>
      (e) =>
        ports.text.set(e, 'told'),
    { ports: ['text'] },
  )
  const file = bt.parseBehaviorTrees(xml, options)
  const started = await stage().start(file.build({ bind: { Say, Tell, ...bind } }), { keys })
  return { ...started, said, statuses: started.run(ticks), warnings: file.warnings.join('\n'), file }
}

describe('version 3', () => {
  const VISIT = tree('Visit', '<Say text="{place}"/>')
  const keys = { room: 'kitchen', place: 'hall' }

  it.each([
    ['<SequenceStar><SubTree ID="Visit" place="room"/></SequenceStar>', 'kitchen'],
    ['<Control ID="SequenceStar"><Visit place="room"/></Control>', 'kitchen'],
    ['<SubTree ID="Visit" __shared_blackboard="false" place="room"/>', 'kitchen'],
    ['<SubTree ID="Visit" __shared_blackboard="true" place=""/>', 'hall'],
    ['<SubTree ID="Visit"><remap internal="place" external="room"/></SubTree>', 'kitchen'],
    ['<SubTreePlus ID="Visit" place="room"/>', 'room'],
    ['<SubTreePlus ID="Visit" place="{room}"/>', 'kitchen'],
    ['<SubTreePlus ID="Visit" __autoremap="1"/>', 'hall'],
    ['<RetryUntilSuccesful num_attempts="2"><SubTree ID="Visit" place="="/></RetryUntilSuccesful>', 'hall'],
    [`<Say text="$${'{room}'}"/>`, 'kitchen'],
  ])('%s says %s', async (body, wanted) => {
    expect((await play(unmarked(body, VISIT), { keys })).said).toEqual([wanted])
  })

  it('is told from the model of Groot 1, or from the including file', async () => {
    const call = '<SubTree ID="Visit" place="room"/>'
    const groot = model(
      '<SubTree ID="Visit"><input_port default="false" name="__shared_blackboard"/><input_port name="p"/></SubTree>',
    )
    expect((await play(unmarked(call, VISIT + groot), { keys })).said).toEqual(['kitchen'])
    const include = () => `<root>${tree('Part', call)}${VISIT}</root>`
    const main = unmarked('<SubTreePlus ID="Part" __autoremap="true"/>', '<include path="part.xml"/>')
    expect((await play(main, { keys, include })).said).toEqual(['kitchen'])
  })

  it('is not assumed where nothing tells: the port is named, and an option decides', async () => {
    const body = '<SubTree ID="Visit" place="room"/>'
    const xml = unmarked(body, VISIT)
    expect(await play(xml, { keys })).toMatchObject({ said: ['room'], warnings: expect.stringContaining('"place"') })
    expect(await play(xml, { keys, version: 3 })).toMatchObject({ said: ['kitchen'], warnings: '' })
    expect(await play(xml, { keys, version: 4 })).toMatchObject({ said: ['room'], warnings: '' })
    expect(await play(marked(body, VISIT), { keys, version: 3 })).toMatchObject({ said: ['room'], warnings: '' })
    const mixed = unmarked(`<SequenceStar _skipIf="false">${body}</SequenceStar>`, VISIT)
    expect(await play(mixed, { keys })).toMatchObject({ said: ['room'], warnings: expect.stringContaining('"place"') })
  })

  it('writes to an output port that has no braces, and not to an empty one', async () => {
    const xml = unmarked(
      '<Sequence><Tell text="room"/><Tell text=""/></Sequence>',
      model('<Action ID="Tell"><output_port name="text"/></Action>'),
    )
    const played = await play(xml, { keys })
    expect([played.statuses, played.keys.get('room')]).toEqual(['S', 'told'])
  })

  it.each([
    ['success_threshold="1"', 'F'],
    ['success_threshold="1" failure_threshold="2"', 'S'],
    ['threshold="1"', 'S'],
    ['threshold="2"', 'F'],
  ])('Parallel with %s gives %s', async (ports, wanted) => {
    expect((await play(unmarked(`<Parallel ${ports}><AlwaysFailure/><AlwaysSuccess/></Parallel>`))).statuses).toBe(
      wanted,
    )
  })

  it.each([
    ['Int', '3', '3', 'S'],
    ['Int', 'three', '3', 'F'],
    ['Int', undefined, '0', 'F'],
    ['Double', 0.5 + 2 ** -24, '0.5', 'S'],
    ['Double', 0.5 + 2 ** -22, '0.5', 'F'],
    ['String', '1.0', '1', 'F'],
    ['String', 1, '1', 'S'],
    ['Bool', 'True', 'true', 'S'],
    ['Bool', 0, 'true', 'F'],
  ])('BlackboardCheck%s of %s and %s gives %s', async (type, a, b, wanted) => {
    const xml = unmarked(
      `<Decorator ID="BlackboardCheck${type}" value_A="{a}" value_B="${b}"><AlwaysSuccess/></Decorator>`,
    )
    expect((await play(xml, { keys: a === undefined ? {} : { a } })).statuses).toBe(wanted)
  })

  it('a BlackboardCheck halts its child on a mismatch, even to give RUNNING', async () => {
    const { leaf, taken } = stage()
    const xml = unmarked(
      '<BlackboardCheckInt value_A="{a}" value_B="1" return_on_mismatch="RUNNING"><Go/></BlackboardCheckInt>',
    )
    const { runWith } = await play(xml, { keys: { a: 1 }, bind: { Go: leaf('A', 'R') } })
    expect([runWith('a', 2, 2) + runWith('a', 1), taken()]).toEqual(['RRR', 'A+ A A! A+ A'])
  })

  it('names left in a file of version 4 get a hint', async () => {
    const xml = marked('<SequenceStar><SubTree ID="Visit" __shared_blackboard="true" place="x"/></SequenceStar>', VISIT)
    const { said, warnings } = await play(xml)
    expect(said).toEqual(['x'])
    expect(warnings).toMatch(/Version 4 has "SequenceWithMemory".*"__shared_blackboard" has no effect/s)
  })
})

it('raw operators read as if escaped, and lines stay right', async () => {
  const xml = marked(`<Sequence><ScriptCondition code="1<2 && 2>1"/><Say text='a&b &amp; <"c"> &lt &x;'/></Sequence>`)
  expect((await play(xml)).said).toEqual(['a&b & <"c"> &lt &x;'])
  expect(() => bt.parseBehaviorTrees(marked('<Go a="<&"/>\n<Go a="1/>\n<Go b="2"/>'))).toThrow('<input>:3:1:')
})

it.each([
  ['<Say text="hi"/>', '<Action ID="Say"/>', 'Say has no port "text"'],
  ['<Say text="hi"/>', '<Action ID="Say"><input_port name="text" type="int"/></Action>', 'text must be a whole'],
  ['<Say text="hi"/>', '<Decorator ID="Say"><input_port name="text"/></Decorator>', 'declared as <Decorator>'],
  ['<SubTree ID="B"/>', '<SubTree ID="B"><input_port name="gone"/></SubTree>', '"gone"'],
  ['<Say text="hi"/>', '<Undefined ID="Say"/>', '<Undefined> is ignored'],
])('an out-of-date model is a warning: %#', async (body, entries, warning) => {
  const played = await play(marked(body, tree('B', '<Say text="hi"/>') + model(entries)))
  expect(played).toMatchObject({ said: ['hi'], warnings: expect.stringContaining(warning) })
})

it.each([
  ['Sleep', '<Action ID="Sleep" seconds="2"/>', ''],
  ['Sleep', '<Sleep seconds="2"/>', ''],
  ['Sleep', '<Sleep/>', model('<Action ID="Sleep"/>')],
  ['Delay', '<Action ID="Delay" delay_msec="2"/>', ''],
])("a node of the user's may have the name %s: %s", async (id, body, rest) => {
  const { file, statuses } = await play(marked(body, rest), { bind: { [id]: bt.fail() } })
  expect([statuses, file.unknown]).toMatchObject(['F', [{ id, kind: 'action' }]])
  expect(() => file.build()).toThrow(`${id} is not bound. It does not fit the built-in`)
})

describe('RateController', () => {
  const PLAN = '<RateController hz="1"><Plan/></RateController>'
  it.each([
    [`<PipelineSequence>${PLAN}<Follow/></PipelineSequence>`, 'R', [0, 60]],
    [`<PipelineSequence>${PLAN}<Follow/></PipelineSequence>`, 'RRSR', [0, 3, 63]],
    [
      `<RecoveryNode><PipelineSequence>${PLAN}<Follow/></PipelineSequence><AlwaysSuccess/></RecoveryNode>`,
      'RFR',
      [0, 1, 61],
    ],
    [`<Sequence>${PLAN}<Follow/></Sequence>`, 'RSR', [0, 2]],
    [`<Sequence><Repeat num_cycles="2">${PLAN}</Repeat><Follow/></Sequence>`, 'R', [0, 1]],
  ])('starts afresh when its parent resets it: %#', async (body, results, wanted) => {
    const plans = []
    const Plan = bt.action('Plan', (world) => () => void plans.push(world.tick))
    await play(marked(body), { ticks: 70, bind: { Plan, Follow: stage().leaf('F', results) } })
    expect(plans).toEqual(wanted)
  })

  it('built in code, limits a child that is repeated', async () => {
    const { run } = await stage().start(bt.rateController(20, bt.succeed()))
    expect(run(7)).toBe('SRRSRRS')
  })
})

describe('a set of files', () => {
  const FILES = {
    'ai/main.xml': library(tree('Main', '<Sequence><SubTree ID="Rest"/><SubTree ID="Eat"/></Sequence>')),
    'ai/rest.xml': library(tree('Rest', '<Say text="near"/>')),
    'ai/parts/eat.xml': library(tree('Eat', '<Say text="eat"/>')),
  }
  const other = { 'other/rest.xml': library(tree('Rest', '<Say text="far"/>')) }

  it('has trees that call each other, and runs the one that nobody calls', async () => {
    const project = library('<include path="main.xml"/><include path="./rest.xml"/>')
    const { said, file } = await play({ './ai/all.btproj': project, ...FILES })
    expect([said, file.main, file.trees.length]).toEqual([['near', 'eat'], 'Main', 3])
    expect(file.unknown).toMatchObject([{ id: 'Say', usedAt: ['ai/rest.xml:1', 'ai/parts/eat.xml:1'] }])
  })

  it('takes the nearest of two trees with one ID, and never guesses', () => {
    const file = bt.parseBehaviorTrees({ ...other, ...FILES })
    const bind = { Say: bt.action('Say', () => () => true, { ports: ['text'] }) }
    expect(bt.toMermaid(file.build({ tree: 'Main', bind }))).toContain('near')
    expect(bt.toMermaid(file.build({ file: 'other/rest.xml', bind }))).toContain('far')
    expect(() => file.build({ tree: 'Rest', bind })).toThrow('other/rest.xml:1 and ai/rest.xml:1')
    const caller = library(tree('Nap', '<SubTree ID="Rest"/>'))
    expect(() => bt.parseBehaviorTrees({ ...other, ...FILES, 'nap.xml': caller })).toThrow(/^nap.xml:1: .*Rename one/)
  })

  it('is read from a folder, in code and by murmura check, which still reports on each file', async () => {
    const old = unmarked('<SubTree ID="Rest" place="room"/>')
    const folder = folderWith({
      ...FILES,
      'ai/package.xml': '<package/>',
      'old.xml': old,
      'bad.xml': marked('<Sleep/>'),
    })
    expect(readBehaviorTrees(join(folder, 'ai')).trees.map(({ id }) => id)).toEqual(['Main', 'Eat', 'Rest'])
    const { stdout, stderr } = await murmura(['check', '.', '--tree-version', '3'], folder)
    expect(stdout.match(/^\S+(?=: ok)|warning/gm)).toEqual([
      'ai/main.xml',
      'ai/parts/eat.xml',
      'ai/rest.xml',
      'old.xml',
    ])
    expect(stderr).toBe('error: bad.xml:1: the port "msec" is missing.\n')
  })
})
