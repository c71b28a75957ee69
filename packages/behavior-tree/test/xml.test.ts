import { join } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'
import * as bt from '../src/index.ts'
import { stage } from './support/stage.ts'

const tree = (id: string, body: string) => `<BehaviorTree ID="${id}">\n${body}</BehaviorTree>`
const root = (body: string) => `<root BTCPP_format="4">${body}</root>`
const main = (body: string, rest = '') => root(tree('Main', body) + rest)
const parse = (xml: string | Uint8Array, files: Record<string, string> = {}) =>
  bt.parseBehaviorTrees(xml, { file: 'ai/main.xml', include: (path, pkg) => files[pkg ? `${pkg}:${path}` : path] })

const PATROL = `<?xml version="1.0"?>
<!-- <Sequence> in a comment -->
<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <ReactiveSequence name="café" _description="a note" _uid="1">
      <Condition ID="IsAwake"/>
      <Repeat num_cycles="{laps}" _skipIf="laps &lt; 1&#10;|| false"><SubTree ID="Leg" goal="{=}"/></Repeat>
    </ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Leg"><Sequence><MoveTo goal="{goal}" moved="{@moved}" note=""/><Sleep msec="{rest}"/></Sequence></BehaviorTree>
  <TreeNodesModel>
    <Action ID="MoveTo" editable="true">
      <input_port name="goal">Where to</input_port><input_port name="speed" type="double" default="2"/>
      <input_port name="note"/><output_port name="moved"/>
    </Action>
    <SubTree ID="Leg"><input_port name="goal"/><input_port name="rest" default="50"/></SubTree>
  </TreeNodesModel>
</root>`

describe('a tree file', () => {
  it('lists its trees and unknown nodes, and runs once they are bound', async () => {
    const file = parse(PATROL)
    expect(file).toMatchObject({
      main: 'Main',
      warnings: [],
      trees: [
        { id: 'Main', nodes: 4 },
        { id: 'Leg', nodes: 3 },
      ],
    })
    expect(file.unknown).toEqual([
      { id: 'IsAwake', kind: 'condition', ports: [], usedAt: ['ai/main.xml:6'] },
      { id: 'MoveTo', kind: 'action', ports: ['goal', 'speed', 'note', 'moved'], usedAt: ['ai/main.xml:10'] },
    ])
    const MoveTo = bt.action(
      'MoveTo',
      (_, { ports }) =>
        (e) =>
          ports.moved.set(e, ports.goal.number(e) * ports.speed.number(e)),
      {
        ports: ['goal', 'speed', 'note', 'moved'],
      },
    )
    expect(() => file.build({ bind: { MoveTo, IsAwak: bt.succeed() } })).toThrow('ai/main.xml:6: IsAwake is not bound')
    const built = file.build({ bind: { MoveTo, IsAwake: bt.succeed() } })
    const { run, keys } = await stage().start(built, { keys: { laps: 2, goal: 21 } })
    expect([run(7), keys.get('moved')]).toEqual(['RRRRRRS', 42])
  })

  it('reads the same in other encodings', () => {
    const windows = PATROL.replaceAll('\n', '\r\n')
    const draw = (source: string | Uint8Array) =>
      bt.toMermaid(parse(source).build({ bind: { MoveTo: bt.idle(), IsAwake: bt.idle() } }))
    for (const bytes of [Buffer.from(`\ufeff${windows}`, 'utf16le'), Buffer.from(windows, 'latin1')]) {
      expect(draw(bytes)).toBe(draw(PATROL))
    }
  })

  it('follows includes relative to the including file, each once', () => {
    const file = parse(
      root('<include path="parts/a.xml"/><include path="b.xml"/><include ros_pkg="nav" path="t/c.xml"/>'),
      {
        'ai/parts/a.xml': root(`<include path="..\\b.xml"/>${tree('A', '<SubTree ID="C"/>')}`),
        'ai/b.xml': `<root>${tree('B', '<Sequnce><AlwaysSuccess/></Sequnce>')}</root>`,
        'nav:t/c.xml': root(tree('C', '<AlwaysFailure/>')),
      },
    )
    expect(file.trees.map(({ id }) => id)).toEqual(['B', 'A', 'C'])
    expect(file.warnings).toEqual([expect.stringContaining('no BTCPP_format'), expect.stringContaining('"Sequence"?')])
    expect(() => file.build()).toThrow('pass the "tree" option')
    expect(file.build({ tree: 'A' }).name).toBe('C')
  })

  it.each([
    [main('<Sequence>'), 'Missing end tag'],
    [main('<Inverter/>'), 'Inverter takes exactly 1 child, but has 0'],
    [main('<Action ID="Go"><AlwaysSuccess/></Action>'), 'Go takes exactly 0 children'],
    [main('<Sleep msecs="1"/>'), 'Sleep has no port "msecs". Did you mean "msec"?'],
    [main('<Sleep/>'), 'the port "msec" is missing'],
    [main('<Sleep msec="soon"/>'), 'msec must be a whole number, but is "soon"'],
    [main('<RunOnce then_skip="yes"><Go/></RunOnce>'), 'must be true or false'],
    [main('<Go _skipif="a"/>'), 'Did you mean "_skipIf"?'],
    [main('<Go _post="a +"/>'), 'Expected a value'],
    [main('<SubTree ID="Mian"/>'), 'there is no tree "Mian"'],
    [main('<SubTree ID="Main"/>'), 'a tree calls itself: Main > Main'],
    [root('\n<include path="./main.xml"/>'), 'the files include each other'],
    [
      main(
        '<SubTree ID="B"/>',
        `${tree('B', '<Go to="{p}"/>')}<TreeNodesModel><SubTree ID="B"><input_port name="p"/></SubTree></TreeNodesModel>`,
      ),
      'no default',
    ],
  ])('is refused with its file and line: %#', (xml, problem) => {
    expect(() => parse(xml)).toThrow(/^ai\/main\.xml:2:/)
    expect(() => parse(xml)).toThrow(problem)
  })

  it('is refused at once if its subtrees expand without bound', () => {
    const chain = (length: number, body: (call: string) => string) =>
      root(
        Array.from({ length }, (_, n) =>
          tree(`T${n}`, n + 1 < length ? body(`<SubTree ID="T${n + 1}"/>`) : '<Go/>'),
        ).join(''),
      )
    expect(() => parse(chain(40, (call) => `<Sequence>${call}${call}</Sequence>`))).toThrow('at most 20000 nodes')
    expect(() => parse(chain(5000, (call) => call))).toThrow('at most 200 deep')
  })

  it('gives a result or an error of ours, however it is damaged', () => {
    const pieces = PATROL.split(/(?<=[<>" ])/)
    const words = [...pieces, '__proto__"', 'constructor ', 'Switch2 ', 'LoopInt ', '{@}"', '{ }"', '-1"', '1e999"', '']
    const edits = fc.array(fc.tuple(fc.nat(pieces.length - 1), fc.constantFrom(...words)), { maxLength: 2 })
    const property = fc.property(edits, (changes) => {
      try {
        const file = parse(Object.assign([...pieces], Object.fromEntries(changes)).join(''))
        const bind = Object.fromEntries(file.unknown.map(({ id }) => [id, bt.idle]))
        expect(bt.behaviorTree('Damaged', file.build({ bind })).kind).toBe('tree')
      } catch (error) {
        expect(error).toBeInstanceOf(MurmuraError)
      }
    })
    fc.assert(property, { seed: 6, numRuns: 1500 })
  })

  it('is validated by murmura check', async () => {
    const folder = folderWith({
      'my project.btproj': root('<include path="patrol.xml"/>'),
      'patrol.xml': PATROL,
      'bad.xml': main('<Sleep/>'),
    })
    const { stdout, stderr } = await murmura(['check', join(folder, 'my project.btproj'), join(folder, 'bad.xml')])
    expect(stdout).toContain('Main (4 nodes), Leg (3 nodes)\n  to bind: condition IsAwake()')
    expect(stderr).toContain('bad.xml:2: the port "msec" is missing')
  })
})
