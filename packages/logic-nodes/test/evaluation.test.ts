import { readdirSync, readFileSync } from 'node:fs'
import {
  checkReplay,
  createWorld,
  f32,
  loadWorld,
  named,
  Position,
  Rotation,
  saveWorld,
  scenario,
} from '@murmura/ecs-core'
import { actuator, Bricks, brickSet, LogicSuspended, property, sensor } from '@murmura/logic-bricks'
import { GraphGlobals, graph, graphController, logicNodes, nodes, nodeType, socket } from '@murmura/logic-nodes'
import { describe, expect, test } from 'vitest'
import { beats, rig, worldWith } from './rig.ts'

const Score = property('Score', 'float')
const Count = graph('Count', (object) => nodes.modifyProperty({ object, property: Score }))

test('every node is named after its export, and has a test', () => {
  const folder = new URL('.', import.meta.url)
  const tests = readdirSync(folder)
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join()
  expect(
    Object.entries(nodes)
      .filter(([name, { type }]) => type !== name || !tests.includes(`nodes.${name}(`))
      .map(([name]) => name),
  ).toEqual([])
})

describe('shared state loses no update', () => {
  test.each([1000, 2500])('%d entities that get a global, add 1 and set it', async (count) => {
    const world = await worldWith()
    const key = { category: 'game', key: 'total' }
    world.spawnMany(
      count,
      graph(`Global ${count}`, () =>
        nodes.setGlobal({ ...key, value: nodes.math({ a: nodes.getGlobal({ ...key, default: 0 }), b: 1 }) }),
      ),
    )
    world.step(2)
    expect(world.use(GraphGlobals).get('game', 'total')).toBe(count)
  })

  test.each(['name', 'link'])("1,000 entities that do so to an object's property, by %s", async (how) => {
    const world = await worldWith()
    const board = world.spawn(named('board'), Score)
    world.spawnMany(
      1000,
      graph(`Board by ${how}`, () => {
        const target = { object: how === 'name' ? 'board' : nodes.findObject({ name: 'board' }), property: Score }
        nodes.setProperty({ ...target, value: nodes.math({ a: nodes.getProperty(target), b: 1 }) })
      }),
    )
    world.step(2)
    expect(world.get(board, Score).value).toBe(1000)
  })

  test("1,000 entities that do so to an object's position, and to a shared dictionary", async () => {
    const world = await worldWith()
    const crate = world.spawn(named('crate'), Position)
    world.use(GraphGlobals).set('game', 'stock', new Map([['nails', 0]]))
    world.spawnMany(
      1000,
      graph('Push', () => {
        nodes.setPosition({
          object: 'crate',
          value: nodes.math({ a: nodes.getPosition({ object: 'crate' }), b: { x: 1 } }),
        })
        const entry = { dictionary: nodes.getGlobal({ category: 'game', key: 'stock' }), key: 'nails' }
        nodes.setKey({ ...entry, value: nodes.math({ a: nodes.getKey(entry), b: 1 }) })
      }),
    )
    world.step(2)
    expect([world.get(crate, Position).x, world.use(GraphGlobals).get('game', 'stock')]).toEqual([
      1000,
      new Map([['nails', 1000]]),
    ])
  })
})

describe('as a component', () => {
  const Awake = property('Awake', 'boolean')

  test('it runs from the second tick, once at start-up, or while its condition holds', async () => {
    const world = await worldWith()
    const parts = [
      Count,
      Count({ onlyAtStartup: true, condition: Awake }),
      Count({ condition: Awake }),
      Count({ stopped: true }),
      [Count, LogicSuspended],
    ]
    const ids = parts.map((part) => world.spawn(Score, Awake, part))
    const scores = (ticks: number) => {
      world.step(ticks)
      return ids.map((id) => world.get(id, Score).value)
    }
    expect([scores(1), scores(2)]).toEqual([
      [0, 1, 0, 0, 0],
      [2, 1, 0, 0, 0],
    ])
    world.set(ids[2], Awake, { value: true })
    expect(scores(1)).toEqual([3, 1, 1, 0, 0])
    world.remove(ids[2], Awake)
    expect(() => world.step()).toThrow(/Graph "Count": entity 3 lacks Awake.value/)
  })

  test('an owner that a callback despawns is evaluated no further', async () => {
    const { logs, step } = await rig(() => nodes.call({ callback: (_, world, owner) => world.despawn(owner) }))
    step(2)
    expect(logs).toEqual([[]])
  })

  test('the inspector is shown its memory', async () => {
    const { world, owner, graph: made, step } = await rig(() => void nodes.once({ when: true }))
    step(2)
    expect(made.options.describe!(world, owner)).toMatchObject({
      detail: 'running, evaluated 2 times',
      children: [{ label: 'once', detail: 'spent: true' }],
    })
  })
})

describe('sub-trees', () => {
  const logging = (name: string, log: string[]) =>
    graph(name, () =>
      nodes.call({ argument: nodes.onInit(), callback: (isFirst) => log.push(isFirst ? `${name}!` : name) }),
    )

  test('they run after their parent in the same tick, as installed, and keep their memory while stopped', async () => {
    const log: string[] = []
    const [Zulu, Alpha] = [logging('Zulu', log), logging('Alpha', log)]
    const { step } = await rig((object) => {
      nodes.executeTree({ when: beats('x-x'), object, tree: Zulu })
      nodes.executeTree({ object, tree: Alpha })
      nodes.call({ callback: () => log.push('parent') })
    })
    step(3)
    expect(log.join(' ')).toBe('parent Zulu! Alpha! parent Alpha parent Zulu Alpha')
  })

  test('add, start, stop and status, on another object', async () => {
    const { world, picture } = await rig(
      () => {
        const target = { object: 'other', tree: Count }
        nodes.addTree({ when: beats('-x'), ...target })
        nodes.startTree({ when: beats('x-x-'), ...target })
        nodes.stopTree({ when: beats('----x'), ...target })
        const status = nodes.treeStatus(target)
        return [status, status.stopped]
      },
      { before: (world) => world.spawn(named('other'), Score) },
    )
    expect([picture(6), picture(0, 1), world.get(world.find('other')!, Score).value]).toEqual(['--xx--', '-x--xx', 2])
    world.despawn(world.find('other')!)
    expect(picture(1)).toBe('--xx--?')
  })
})

describe('behind a controller', () => {
  test('it runs from the first tick, only in the state of that controller', async () => {
    const Duty = brickSet('Duty', {
      states: { on: [graphController(sensor.always({ pulseTrue: true }), [], Count)], off: [] },
    })
    const world = await worldWith()
    const id = world.spawn(Score, Duty)
    world.step(3)
    world.use(Bricks).setStates(id, Duty, ['off'])
    world.step(3)
    expect(world.get(id, Score).value).toBe(3)
  })

  test("it sets an actuator's value for one entity, through a property", async () => {
    const [Pace, Turn] = [property('Pace', 'float'), property('Turn', 'float')]
    const Throttle = graph('Throttle', (object) => {
      nodes.copyProperty({ from: object, to: object, property: Score, into: Pace })
      nodes.runActuator({ object, actuator: 'slide' })
    })
    const slide = actuator.motion({ location: { x: Pace, y: 1 }, rotation: { y: Turn }, local: false })
    const Throttled = brickSet('Throttled', [graphController(sensor.always({ pulseTrue: true }), { slide }, Throttle)])
    const world = await worldWith()
    const ids = [2, -3].map((value) => world.spawn(Score({ value }), Throttled, Turn({ value })))
    world.step(2)
    expect(ids.map((id) => world.get(id, Position))).toEqual([
      { x: 4, y: 2, z: 0 },
      { x: -6, y: 2, z: 0 },
    ])
    expect(ids.map((id) => world.get(id, Rotation).w)).toEqual([2, -3].map((half) => expect.closeTo(Math.cos(half), 4)))
    expect(() => actuator.motion({ force: { x: property('Label', 'string') } })).toThrow(/"force": x needs a number/)
  })

  test('it reads sensors and runs actuators by name', async () => {
    const Relay = graph('Relay', (object) => {
      const click = nodes.getSensor({ object, sensor: 'click' })
      nodes.runActuator({ when: click, object, actuator: 'slide' })
      nodes.setProperty({ object, property: Score, value: nodes.getKey({ dictionary: click.value, key: 'x' }) })
    })
    const world = await worldWith()
    const id = world.spawn(
      Position,
      Score,
      brickSet('Relayed', [
        graphController({ click: sensor.mouse('left') }, { slide: actuator.motion({ location: { x: 1 } }) }, Relay),
      ]),
    )
    for (const mark of '-xxx--') {
      world.input.hold('MouseLeft', mark === 'x')
      world.step()
    }
    expect([world.get(id, Position).x, world.get(id, Score).value]).toEqual([3, 0.5])
  })
})

describe('saves', () => {
  const sum = nodeType('sum', {
    kind: 'parameter',
    inputs: { value: socket('number') },
    outputs: { out: 'number' },
    memory: { total: f32() },
    setup:
      ({ inputs, outputs, memory: { total } }) =>
      (lane, owner) => {
        total[owner] += inputs.value.at(lane)
        outputs.out.set(lane, total[owner])
      },
  })
  const Diary = graph('Diary', (object) => {
    const dictionary = nodes.initDictionary({ when: nodes.onInit() })
    nodes.setGlobal({ when: dictionary.done, category: 'diary', key: 'last', value: dictionary })
    nodes.setKey({ when: dictionary.done, dictionary, key: 'itself', value: dictionary })
    const beat = nodes.delay({ when: nodes.pulsify({ gap: 0.3 }), seconds: 0.5 })
    nodes.setKey({ when: beat, dictionary, key: 'total', value: sum({ value: nodes.randomFloat() }) })
    nodes.sendEvent({ when: beat, subject: 'beat', content: dictionary })
    nodes.onValueChanged({ value: nodes.valueSwitch({ when: beat, a: 'on', b: object }) })
    nodes.executeTree({ when: nodes.receiveEvent({ subject: 'beat' }), object, tree: Count })
  })

  test('memory, dictionaries and globals come back, and what was shared still is', async () => {
    const first = await worldWith()
    const [, last] = first.spawnMany(2, Score, Diary)
    first.step(9)
    const second = await worldWith()
    loadWorld(second, saveWorld(first))
    const diaryIn = (world: typeof first) => world.use(GraphGlobals).get('diary', 'last') as Map<string, any>
    const total = diaryIn(second).get('total')
    expect(total).toBe(diaryIn(first).get('total'))
    expect(diaryIn(second).get('itself')).toBe(diaryIn(second))
    for (const world of [first, second]) world.step(10)
    expect(diaryIn(second).get('total')).toBeGreaterThan(total)
    expect([second.hash(), second.get(last, Score).value]).toEqual([first.hash(), 4])
  })

  test('a despawned owner leaves nothing in the save', async () => {
    const world = await worldWith()
    const id = world.spawn(
      graph('Hoard', () =>
        nodes.listLength({
          list: nodes.initList({ when: nodes.onInit(), items: Array.from({ length: 3000 }, (_, index) => index / 7) }),
        }),
      ),
    )
    world.step(2)
    const full = saveWorld(world).length
    world.despawn(id)
    expect(saveWorld(world).length).toBeLessThan(full / 4)
  })

  test('it replays through restores and files', async () => {
    const diaries = scenario('diaries', {
      ticks: 40,
      world: () => ({ capacity: 50, tickRate: 10, plugins: [logicNodes()] }),
      setup: (world) => void world.spawnMany(20, Score, Diary),
    })
    expect(await checkReplay(diaries, { restores: 8 })).toMatch(/^[\da-f]{16}$/)
  })
})

test('a graph whose set-up fails is refused every time', async () => {
  const world = await worldWith()
  const Broken = graph('Broken', () => nodeType('empty', { kind: 'action', setup: () => ({}) })())
  for (const _ of [1, 2])
    expect(() => world.spawn(Broken)).toThrow(/Graph "Broken", node "empty": its "setup" must return/)
})

test('a world without the plugin says so', async () => {
  const world = await createWorld({ capacity: 5 })
  expect(() => world.spawn(Count)).toThrow(/Add logicNodes\(\)/)
  world.dispose()
})
