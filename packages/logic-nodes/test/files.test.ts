import { inputAction, MurmuraError, Position, prefab } from '@murmura/ecs-core'
import { field, property } from '@murmura/logic-bricks'
import { graph, nodes, nodeType, parseGraph, type SocketOutput, socket, toJson, toMermaid } from '@murmura/logic-nodes'
import { checkGraph } from '@murmura/logic-nodes/internal'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { worldWith } from './rig.ts'

const Coins = property('Coins', 'integer')
const Jump = inputAction('jump', 'Space')
const Puff = prefab('Puff', Position)
const triple = (value: unknown) => Number(value) * 3
const double = nodeType('double', {
  kind: 'parameter',
  inputs: { value: socket('number') },
  outputs: { out: 'number' },
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, inputs.value.at(lane) * 2),
})

const Hop = graph('Hop', (object) => {
  const jumped = nodes.keyDown({ id: 'jumped "<b>"', key: Jump })
  const height = nodes.call({
    callback: triple,
    argument: double({ value: nodes.getProperty({ object, property: Coins }) }),
  })
  nodes.setProperty({ when: jumped, object, property: field(Position, 'y'), value: height })
  nodes.addObject({ when: height.done, prefab: Puff, position: { x: 1 } })
  nodes.setGlobal({ category: 'a', key: 'b', value: [new Map([['from', -Infinity]]), null] })
})
const options = { definitions: [Coins, Jump, Puff, Position], nodeTypes: [double], functions: { triple } }
const file = (...entries: object[]) => JSON.stringify({ graph: 'G', nodes: entries }, null, 1)

test('a graph round-trips through JSON, and behaves the same', async () => {
  const text = toJson(Hop)
  const read = parseGraph(text, options)
  expect(toJson(read)).toBe(text)
  const hashes = []
  for (const each of [Hop, read]) {
    const world = await worldWith()
    const id = world.spawn(Position, Coins({ value: 2 }), each)
    world.step()
    world.input.press(Jump)
    world.step()
    expect(world.get(id, Position).y).toBe(12)
    hashes.push(world.hash())
  }
  expect(hashes[1]).toBe(hashes[0])
})

test('nodes may come in any order, in UTF-16, with comments', () => {
  const text =
    '\ufeff{"graph": "G", // note\r\n"nodes": [{"id": "b", "type": "not", "value": {"from": "a"}}, {"id": "a", "type": "onInit"},]}'
  expect(JSON.parse(toJson(parseGraph(Buffer.from(text, 'utf16le')))).nodes.map(({ id }: any) => id)).toEqual([
    'a',
    'b',
  ])
})

test('a chain as long as the limit is read', () => {
  const chain = Array.from({ length: 2000 }, (_, index) => ({
    id: `n${index}`,
    type: 'not',
    value: index === 1999 || { from: `n${index + 1}` },
  }))
  expect(checkGraph(file(...chain), 'g.json').nodes).toBe(2000)
  expect(() => parseGraph(file(...chain, { id: 'more', type: 'onInit' }))).toThrow(/at most 2000/)
})

test.each<[object[], RegExp]>([
  [
    [
      { id: 'a', type: 'not', value: { from: 'b' } },
      { id: 'b', type: 'not', value: { from: 'a' } },
    ],
    /cycle: node "a", which reads "b", which reads "a"/,
  ],
  [[{ id: 'a', type: 'keyDwon' }], /^g.json:6:\d+: node "a" has the unknown type "keyDwon". Did you mean "keyDown"/],
  [
    [
      { id: 'a', type: 'vectorXY' },
      { id: 'b', type: 'clamp', value: { from: 'a' } },
    ],
    /node "b": "value" is a number socket, but "out" of node "a" is a vector/,
  ],
  [[{ id: 'a', type: 'clamp', value: '3' }], /node "a": "value" takes a number, but got "3"/],
  [[{ id: 'a', type: 'clamp', value: 1, mxa: 2 }], /node "a": there is no option "mxa". Did you mean "max"/],
  [[{ id: 'a', type: 'clamp' }], /node "a": clamp needs "value"/],
  [[{ id: 'a', type: 'clamp', value: { from: 'c' } }], /node "a", "value": there is no node "c"/],
  [
    [
      { id: 'a', type: 'timeData' },
      { id: 'b', type: 'clamp', value: { from: 'a.td' } },
    ],
    /node "a" has no output "td"/,
  ],
  [
    [
      { id: 'a', type: 'onInit' },
      { id: 'a', type: 'onInit' },
    ],
    /the id "a" is taken/,
  ],
  [[{ id: 'a', type: 'keyDown', key: 'w' }], /node "a": "key": there is no button "w". Did you mean "KeyW"/],
  [[{ id: 'a', type: 'formula', formula: 'a + c' }], /node "a": in the formula "a \+ c": there is no name "c"/],
  [
    [{ id: 'a', type: 'addObject', prefab: 'Puf' }],
    /the prefab "Puf" is not among the "definitions".*Did you mean "Puff"/,
  ],
])('a bad file names the node: %j', (entries, message) => {
  expect(() => parseGraph(file(...entries), { file: 'g.json', ...options })).toThrow(message)
})

test('a file can be checked without what it names', () => {
  const text = toJson(Hop).replace('"type":"double"', '"type":"absolute"')
  expect(checkGraph(text, 'hop.json')).toEqual({
    name: 'Hop',
    nodes: 7,
    needs: ['action "jump"', 'component "Coins"', 'function "triple"', 'component "Position"', 'prefab "Puff"'],
  })
})

test('any node with any values gives a graph, or our own error', () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      { from: 'owner' },
      { from: 'a' },
      { from: 'a.done' },
      'Coins',
      { component: 'Position', field: 'w' },
      1,
      { x: 1 },
      [],
    ),
  )
  const node = (id: string) =>
    fc
      .constantFrom(...Object.values(nodes))
      .chain(({ type, spec }) =>
        fc
          .dictionary(fc.constantFrom('__proto__', ...Object.keys({ ...spec.inputs, ...spec.settings })), value)
          .map((given) => ({ id, type, ...given })),
      )
  fc.assert(
    fc.property(node('a'), node('b'), fc.boolean(), (a, b, isAlone) => {
      const text = isAlone ? file(a) : file(b, a)
      for (const read of [() => toMermaid(parseGraph(text, options)), () => checkGraph(text, 'g.json')]) {
        try {
          read()
        } catch (error) {
          expect(error).toBeInstanceOf(MurmuraError)
          expect(String(error)).not.toMatch(/Cannot read|is not a function|is not iterable/)
        }
      }
    }),
    { seed: 4, numRuns: 1500 },
  )
})

test('Mermaid has the nodes, their constants and their links, with text kept as text', () => {
  const diagram = toMermaid(Hop)
  expect(diagram).toContain('n0{{"jumped #34;#60;b#62;#34;<br>keyDown<br>')
  expect(diagram).toContain('n1(["getProperty<br>property = Coins"])')
  expect(diagram).toContain('n3 -- "done to when" --> n5')
})

describe('in code', () => {
  test('a wrong socket fails to build', () => {
    expect(() => graph('Bad', () => nodes.clamp({ value: nodes.vectorXY() }))).toThrow(
      /node "clamp": "value" is a number socket/,
    )
    expect(() =>
      graph('Bad', (object) => nodes.applyMovement({ object, vector: nodes.getProperty({ object, property: Coins }) })),
    ).toThrow(/is a vector socket/)
    expect(() => graph('Bad', () => nodes.getPosition({}))).toThrow(/needs "object"/)
  })

  test('what math gives follows from what it takes', () => {
    const vector = () => nodes.math({ a: nodes.vectorXY(), b: 2 })
    expect(() => graph('Bad', () => nodes.clamp({ value: vector() }))).toThrow(/is a number socket/)
    const number = () => nodes.math({ a: 1, b: nodes.timeData() })
    expect(() => graph('Bad', () => nodes.splitVector({ vector: number() }))).toThrow(/is a vector socket/)
    expect(() => graph('Bad', () => nodes.math({ a: 'one', b: 1 }))).toThrow(/takes numbers and vectors/)
  })

  test('nodes belong to one graph', () => {
    let stray: SocketOutput<'boolean'>
    graph('First', () => {
      stray = nodes.onInit()
    })
    expect(() => graph('Second', () => nodes.not({ value: stray }))).toThrow(/node "onInit" of another graph/)
    expect(() => nodes.onInit()).toThrow(/outside a graph/)
  })

  test('two loops cannot feed one node', () => {
    expect(() => graph('Bad', () => nodes.and({ a: nodes.loop({ list: [] }), b: nodes.loop({ list: [] }) }))).toThrow(
      /loops "loop" and "loop 2" overlap/,
    )
  })

  test('a node type is checked when it is defined', () => {
    expect(() => nodeType('odd', { kind: 'parameter', setup: () => () => {} })).toThrow(/needs an output named "out"/)
    const mute = { kind: 'condition', outputs: { other: 'number' }, setup: () => () => {} } as const
    expect(() => nodeType('mute', mute)).toThrow(/needs an output named "out"/)
  })
})
