import { createWorld, named, Position } from '@murmura/ecs-core'
import { field, property } from '@murmura/logic-bricks'
import { GraphGlobals, graph, logicNodes, nodes } from '@murmura/logic-nodes'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { beats, near, rig, script, valuesOf, WAITING, worldWith } from './rig.ts'

describe('maths', () => {
  test.each<[string, () => any, unknown]>([
    ['math', () => nodes.math({ a: 6, operator: 'divide', b: 4 }), 1.5],
    ['math, vectors', () => nodes.math({ a: { x: 1, y: 2 }, operator: 'subtract', b: { y: 5 } }), near(1, -3, 0)],
    [
      'math, a vector and a number',
      () => nodes.math({ a: script({ x: 1, y: 2, z: 3 }), operator: 'multiply', b: 2 }),
      near(2, 4, 6),
    ],
    ['math, a number and a vector', () => nodes.math({ a: 2, b: script({ x: 1, y: 0, z: 0 }) }), WAITING],
    ['math, a condition', () => nodes.math({ a: nodes.onUpdate(), b: 2 }), 3],
    ['math, null', () => nodes.math({ a: script(null), b: 1 }), WAITING],
    ['clamp', () => nodes.clamp({ value: 7, max: 5 }), 5],
    ['clamp, downstream of WAITING', () => nodes.clamp({ value: nodes.absolute({ value: script(WAITING) }) }), WAITING],
    ['mapRange', () => nodes.mapRange({ value: 3, fromMax: 2, toMin: 10, toMax: 20 }), 25],
    ['mapRange, clamped', () => nodes.mapRange({ value: 3, fromMax: 2, toMax: 20, clamp: true }), 20],
    ['interpolate', () => nodes.interpolate({ a: 2, b: 6, factor: 0.25 }), 3],
    ['threshold', () => nodes.threshold({ value: 2, threshold: 3 }), 0],
    ['threshold, below', () => nodes.threshold({ value: 2, operator: '<', threshold: 3 }), 2],
    ['absolute', () => nodes.absolute({ value: -2 }), 2],
    ['formula', () => nodes.formula({ formula: '-a + max(b, 2) * cos(pi) % 5', a: 1, b: 3 }), 1],
    ['vectorXY', () => nodes.vectorXY({ x: 1, y: 2 }), near(1, 2, 0)],
    ['vectorXYZ', () => nodes.vectorXYZ({ x: 1, z: 2 }), near(1, 0, 2)],
    ['splitVector', () => nodes.splitVector({ vector: { x: 1, y: 2, z: 3 } }).y, 2],
    ['normalize', () => nodes.vectorMath({ a: { x: 3, y: 4 } }), near(0.6, 0.8, 0)],
    ['negate', () => nodes.vectorMath({ a: { x: 3 }, operator: 'negate' }), near(-3, 0, 0)],
    ['lerp', () => nodes.vectorMath({ a: { x: 4 }, operator: 'lerp', b: { y: 4 }, factor: 0.25 }), near(3, 1, 0)],
    ['dot', () => nodes.vectorMath({ a: { x: 2, y: 1 }, operator: 'dot', b: { x: 3, y: 1 } }), 7],
    ['cross', () => nodes.vectorMath({ a: { x: 1 }, operator: 'cross', b: { y: 1 } }), near(0, 0, 1)],
    ['project', () => nodes.vectorMath({ a: { x: 2, y: 3 }, operator: 'project', b: { y: 5 } }), near(0, 3, 0)],
    ['reflect', () => nodes.vectorMath({ a: { x: 2, y: -3 }, operator: 'reflect', b: { y: 5 } }), near(2, 3, 0)],
    ['vectorLength', () => nodes.vectorLength({ vector: { x: 3, z: 4 } }), 5],
    ['vectorAngle', () => nodes.vectorAngle({ a: { x: 2 }, b: { x: 1, y: 1 } }), expect.closeTo(Math.PI / 4)],
    ['getDistance', () => nodes.getDistance({ a: nodes.getOwner(), b: { x: 3, y: 4 } }), 5],
    [
      'eulerToMatrix',
      () => nodes.eulerToMatrix({ euler: { y: Math.PI / 2 } }),
      [near(0, 0, -1), near(0, 1, 0), near(1, 0, 0)],
    ],
    [
      'matrixToEuler',
      () => nodes.matrixToEuler({ matrix: nodes.eulerToMatrix({ euler: { x: 0.1, y: 0.2, z: 0.3 } }) }),
      near(0.1, 0.2, 0.3),
    ],
  ])('%s', async (_, build, expected) => {
    expect(await valuesOf(build)).toEqual([expected])
  })

  test('random nodes cover their ranges, and repeat for a seed', async () => {
    const Dice = graph('Dice', () => {
      const items = {
        a: nodes.randomInteger({ min: 1, max: 3 }),
        b: nodes.randomFloat({ min: 5, max: 6 }),
        c: nodes.randomVector({ min: { x: 2 }, max: { x: 3, y: 1 } }),
        d: nodes.randomItem({ list: ['p', 'q'] }),
      }
      nodes.appendItem({ list: nodes.getGlobal({ category: 'dice', key: 'rolls' }), value: nodes.listFromItems(items) })
    })
    const roll = async (seed: number) => {
      const world = await createWorld({
        capacity: 100,
        seed,
        plugins: [logicNodes({ globals: { dice: { rolls: [] } } })],
      })
      world.spawnMany(30, Dice)
      world.step(3)
      const rolls = world.use(GraphGlobals).get('dice', 'rolls') as any[][]
      world.dispose()
      return rolls
    }
    const rolls = await roll(1)
    expect(new Set(rolls.map(([whole]) => whole))).toEqual(new Set([1, 2, 3]))
    expect(new Set(rolls.map(([, , , item]) => item))).toEqual(new Set(['p', 'q']))
    expect(new Set(rolls.map(([, float]) => float)).size).toBe(60)
    for (const [, float, { x, y, z }] of rolls) expect([float, x, y, z].map(Math.floor)).toEqual([5, 2, 0, 0])
    expect(await roll(1)).toEqual(rolls)
    expect(await roll(2)).not.toEqual(rolls)
  })

  const [A, B, Result] = ['A', 'B', 'Result'].map((name) => property(name, 'float'))
  const ARITHMETIC = {
    add: (a, b) => a + b,
    subtract: (a, b) => a - b,
    multiply: (a, b) => a * b,
    divide: (a, b) => a / b,
  } satisfies Record<string, (a: number, b: number) => number>
  const COMPARISONS = {
    '==': (a, b) => a === b,
    '!=': (a, b) => a !== b,
    '<': (a, b) => a < b,
    '<=': (a, b) => a <= b,
    '>': (a, b) => a > b,
    '>=': (a, b) => a >= b,
  } satisfies Record<string, (a: number, b: number) => boolean>

  test('columns give what each entity would get alone, whoever lacks a property', async () => {
    const world = await worldWith()
    const operators = fc.tuple(
      fc.constantFrom(...(Object.keys(ARITHMETIC) as 'add'[])),
      fc.constantFrom(...(Object.keys(COMPARISONS) as '<'[])),
    )
    let count = 0
    fc.assert(
      fc.property(
        operators,
        fc.constantFrom(1, 2, 17, 33, 1024, 1301),
        fc.constantFrom(0, 3, 500),
        ([operator, comparison], size, gap) => {
          const Mix = graph(`Mix ${count++}`, (object) => {
            const [a, b] = [A, B].map((each) => nodes.getProperty({ object, property: each }))
            const when = nodes.xor({
              a: nodes.compare({ a, operator: comparison, b }),
              b: nodes.compare({ a, operator: '>', b: 0 }),
            })
            nodes.setProperty({
              object,
              property: Result,
              value: nodes.valueSwitch({ when, a: nodes.math({ a, operator, b }), b: a }),
            })
          })
          world.clear()
          const rows = Array.from({ length: size }, (_, index) => ({
            a: (index % 7) - 3,
            b: index % gap === 1 ? null : (index % 5) - 2,
          }))
          const ids = rows.map(({ a, b }) =>
            world.spawn(Mix, A({ value: a }), b === null ? [] : B({ value: b }), Result({ value: 99 })),
          )
          world.step(2)
          const expected = rows.map(({ a, b }) => {
            const holds = b === null ? comparison === ('!=' as string) : COMPARISONS[comparison](a, b)
            return holds === a > 0 ? a : b === null ? 99 : Math.fround(ARITHMETIC[operator](a, b))
          })
          expect(ids.map((id) => world.store(Result).value[id])).toEqual(expected)
        },
      ),
      { seed: 9, numRuns: 60 },
    )
  })
})

describe('globals and callbacks', () => {
  test('a global is its default until it is set, and is seen at once', async () => {
    const read = () => nodes.getGlobal({ category: 'game', key: 'level', default: 'none' })
    expect(
      await valuesOf(() => [read(), nodes.setGlobal({ category: 'game', key: 'level', value: 3 }), read()]),
    ).toEqual(['none', true, 3])
  })

  test('persistent globals, and only those, carry over to another world', async () => {
    const { world, step } = await rig(() => {
      nodes.setGlobal({ category: 'game', key: 'best', value: [Infinity, { x: 1 }], persistent: true })
      nodes.setGlobal({ category: 'game', key: 'now', value: 2 })
    })
    step()
    const globals = (await worldWith()).use(GraphGlobals)
    globals.importPersistent(world.use(GraphGlobals).exportPersistent())
    expect([globals.get('game', 'best'), globals.get('game', 'now')]).toEqual([[Infinity, near(1, 0, 0)], undefined])
    expect(() => globals.importPersistent('{"a":')).toThrow(/persistent globals are damaged/)
  })

  test('print writes values as text', async () => {
    const lines: string[] = []
    const world = await createWorld({ capacity: 5, plugins: [logicNodes({ print: (text) => lines.push(text) })] })
    world.spawn(graph('Talk', () => nodes.print({ value: [1, { y: 2 }, new Map([['k', null]])] })))
    world.step(2)
    world.dispose()
    expect(lines).toEqual(['[1, (0, 2, 0), {k: null}]'])
  })

  test('call passes its argument, or none, and keeps its last result while idle', async () => {
    const { logs, step } = await rig(() => [
      nodes.call({ when: beats('-x-'), callback: (value) => Number(value) * 2, argument: 4 }),
      nodes.call({ callback: (value) => value === undefined }),
    ])
    step(3)
    expect(logs).toEqual([
      [WAITING, 8, 8],
      [true, true, true],
    ])
  })
})

describe('dictionaries and lists', () => {
  test('a dictionary is shared by reference, and lasts while its node is idle', async () => {
    const { step } = await rig(() => {
      const dictionary = nodes.initDictionaryFromItem({ when: nodes.onInit(), key: 1, value: 10 })
      nodes.setKey({
        dictionary,
        key: 'count',
        value: nodes.math({ a: nodes.getKey({ dictionary, key: 'count', default: 0 }), b: 1 }),
      })
      const removed = nodes.removeKey({ when: beats('-xx'), dictionary, key: '1' })
      return [nodes.getKey({ dictionary, key: 'count' }), nodes.getKeys({ dictionary }), removed.done]
    })
    expect([step(), step(), step()]).toEqual([
      [1, ['1', 'count'], false],
      [2, ['count'], true],
      [3, ['count'], false],
    ])
  })

  test('initDictionary makes a new one each time', async () => {
    const { logs, step } = await rig(() => nodes.initDictionary({ when: beats('x-x') }))
    step(3)
    expect([logs[0][0], logs[0][0] === logs[0][1], logs[0][1] === logs[0][2]]).toEqual([new Map(), true, false])
  })

  test('list nodes', async () => {
    const values = await valuesOf(() => {
      const list = nodes.initList({ items: ['a', 'b', 'c'] })
      nodes.appendItem({ list, value: 'd' })
      nodes.setItem({ list, index: -1, value: 'e' })
      nodes.removeItem({ list, index: 0 })
      nodes.removeItem({ list, value: 'c' })
      return [
        list,
        nodes.listLength({ list }),
        nodes.getItem({ list, index: 1 }),
        nodes.getItem({ list, index: 2 }),
        nodes.setItem({ list, index: 5, value: 0 }).done,
      ]
    })
    expect(values).toEqual([['b', 'e'], 2, 'e', null, false])
  })

  test('a constant list cannot be changed, since all worlds share it', async () => {
    const { step } = await rig(() => nodes.appendItem({ list: [1], value: 2 }))
    expect(step).toThrow(/node "appendItem": a constant list/)
  })

  test('loop runs what is downstream once for each item, also nested', async () => {
    const { logs, step } = await rig(() => {
      const flat = nodes.initList()
      const rows = nodes.loop({ when: beats('x-'), list: [[1, 2], [], [3]] })
      const cells = nodes.loop({ when: rows, list: rows.item })
      nodes.appendItem({ when: cells, list: flat, value: nodes.vectorXY({ x: rows.index, y: cells.item }) })
      return nodes.initList({ items: flat })
    })
    step(2)
    expect(logs[0]).toEqual([[near(0, 1, 0), near(0, 2, 0), near(2, 3, 0)], []])
  })
})

describe('properties', () => {
  const Coins = property('Coins', 'integer', 5)
  const Open = property('Open', 'boolean')
  const Label = property('Label', 'string', 'hi')

  test('a missing property is null, and is not created', async () => {
    const { world, owner, step } = await rig(
      (object) => [
        nodes.getProperty({ object, property: Coins }),
        nodes.setProperty({ object, property: Coins, value: 1 }),
        nodes.hasProperty({ object, property: Coins }),
        nodes.hasProperty({ object, property: Label }),
        nodes.getProperty({ object, property: Label }),
        nodes.getProperty({ object: 'nobody', property: Label }),
        nodes.getProperty({ object: null, property: Label }),
      ],
      { parts: [Label] },
    )
    expect(step()).toEqual([null, false, false, true, 'hi', WAITING, WAITING])
    expect(world.has(owner, Coins)).toBe(false)
  })

  test('set, toggle, modify, copy and evaluate', async () => {
    const { world, owner, step, position } = await rig(
      (object) => {
        nodes.setProperty({ object, property: field(Position, 'y'), value: 2.5 })
        nodes.toggleProperty({ object, property: Open })
        nodes.modifyProperty({ object, property: Coins, operator: 'multiply', value: 1.5, max: 12 })
        nodes.copyProperty({ from: object, to: 'sign', property: Coins, into: Label })
        const rich = nodes.evaluateProperty({ object, property: Coins, operator: '>', value: 7 })
        return [
          rich,
          rich.value,
          nodes.getProperty({ object, property: Open }),
          nodes.getProperty({ object: 'sign', property: Label }),
        ]
      },
      { parts: [Coins, Open], before: (world) => world.spawn(named('sign'), Label) },
    )
    expect([step(), step(), step()]).toEqual([
      [false, 7, true, '7'],
      [true, 10, false, '10'],
      [true, 12, true, '12'],
    ])
    expect([position().y, world.get(owner, Coins).value]).toEqual([2.5, 12])
  })
})
