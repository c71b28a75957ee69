import { child, named, type Part, Position, type World } from 'murmura'
import { animation, clip, track } from 'murmura/animation'
import { behaviorTree, behaviorTrees, sequence, wait } from 'murmura/behavior-tree'
import { bullet, bullets, emitter } from 'murmura/bullets'
import { Machines, machine, stateMachines } from 'murmura/fsm'
import {
  Actor,
  actuator,
  brickSet,
  controller,
  linked,
  logicBricks,
  Message,
  property,
  sensor,
} from 'murmura/logic-bricks'
import { graph, logicNodes, nodes } from 'murmura/logic-nodes'
import { linear as straight, trajectory } from 'murmura/trajectory'
import { churn, inNewWorld, on, rewind, step } from './core.ts'
import { type Case, flat, linear, type Open, times, unique } from './sweep.ts'

const Score = property('Score', 'float')
const Spark = bullet('spark', { speed: 1, lifetime: 0.1 })
const count = actuator.property(Score, { add: 1 })
const never = (): boolean => false

/** Each makes a new definition of its kind. */
const KINDS: Record<string, () => Part> = {
  machines: () =>
    machine(unique(), {
      events: ['go'],
      states: { A: { on: { go: 'B' }, when: { target: 'B', guard: never } }, B: { holds: [Score] } },
    }),
  trees: () => behaviorTree(unique(), sequence(wait(0.1), wait(0.1))),
  'brick sets': () => brickSet(unique(), [controller.and(sensor.always({ pulseTrue: true }), count)]),
  graphs: () => [
    Score,
    graph(
      unique(),
      (object) => void nodes.modifyProperty({ when: true, object, property: Score, operator: 'add', value: 1 }),
    ),
  ],
  emitters: () => emitter(unique(), { bullet: Spark, rate: 5 }),
  trajectories: () => trajectory(unique(), straight({ speed: 1 })),
  clips: () => [
    Position,
    clip(
      unique(),
      track(Position, [
        [0, { y: 0 }],
        [1, { y: 1 }],
      ]),
    )({ mode: 'loop' }),
  ],
}

const stage = (_: number, open: Open): Promise<World> =>
  open({
    capacity: 60_000,
    plugins: [stateMachines(), behaviorTrees(), logicBricks(), logicNodes(), bullets(), animation()],
  })

const withParts =
  (parts: (size: number) => Part[]) =>
  async (size: number, open: Open): Promise<World> => {
    const world = await stage(size, open)
    for (const part of parts(size)) world.spawn(part)
    world.step(2)
    return world
  }

function casesOf(kind: string, define: () => Part): Case[] {
  const shared = define()
  const many = withParts((size) => times(size, define))
  const crowd = withParts((size) => times(size, () => shared))
  return [
    linear(
      `a tick of ${kind}, by entities`,
      1000,
      on(crowd, (world) => world.step(12)),
    ),
    flat(
      `spawning and despawning ${kind}, by entities`,
      1000,
      on(crowd, (world) => times(100, () => world.despawn(world.spawn(shared)))),
    ),
    linear(`first use, by ${kind}`, 40, inNewWorld(many)),
    linear(`a tick, by ${kind}`, 40, on(many, step)),
    linear(`snapshot and restore, by ${kind}`, 40, on(many, rewind)),
    flat(`plain spawns and despawns, by ${kind}`, 40, on(many, churn)),
    flat(
      `spawning and despawning one kind, by ${kind}`,
      30,
      on(many, (world) => times(100, () => world.despawn(world.spawn(shared)))),
    ),
    flat(`a tick of 50 ${kind}, by plain entities`, 5000, async (size, open) => {
      const world = await many(50, open)
      world.spawnMany(size, Position)
      return () => world.step(12)
    }),
  ]
}

const Reader = brickSet('Reader', [
  controller.script({ mail: sensor.message('hi') }, {}, ({ sensors }) => void sensors.mail.reading),
])
const Watcher = brickSet('Watcher', [controller.and(sensor.near({ distance: 2 }), count)])
const Keeper = brickSet('Keeper', { controllers: [], actuators: { count } })
const Scorer = brickSet('Scorer', [controller.and(sensor.always({ pulseTrue: true }), linked('keeper', count))])
const Switch = machine('Switch', {
  events: ['flip'],
  states: { Off: { on: { flip: 'On' }, holds: [Score] }, On: { on: { flip: 'Off' } } },
})

/** Each makes one definition with so many parts. */
const LARGE: Record<string, (size: number) => Part> = {
  'states of a machine': (size) =>
    machine(unique(), {
      states: Object.fromEntries(times(size, (at) => [`S${at}`, { maxActive: 0.01, timeout: `S${(at + 1) % size}` }])),
    }),
  'leaves of a tree': (size) => behaviorTree(unique(), sequence(...times(size, () => wait(0.01)))),
  'controllers of a brick set': (size) =>
    brickSet(
      unique(),
      times(size, () => controller.and(sensor.always({ pulseTrue: true }), actuator.property(Score, { add: 1 }))),
    ),
  'nodes of a graph': (size) => [
    Score,
    graph(unique(), (object) => {
      times(size, () => nodes.modifyProperty({ when: true, object, property: Score, operator: 'add', value: 1 }))
    }),
  ],
}

export const BEHAVIOURS: Case[] = [
  ...Object.entries(LARGE).flatMap(([parts, define]) => {
    const large = withParts((size) => [define(size)])
    return [
      linear(`defining and first use, by ${parts}`, 20, inNewWorld(large)),
      linear(`a tick, by ${parts}`, 20, on(large, step)),
    ]
  }),
  ...Object.entries(KINDS).flatMap(([kind, define]) => casesOf(kind, define)),
  linear(
    'sending and reading, by messages',
    300,
    on(
      withParts((size) => times(size, (index) => [Reader, named(`e${index}`)])),
      (world, size) => {
        times(size, (index) => world.events(Message).emit({ to: `e${index}`, subject: 'hi' }))
        world.step()
      },
    ),
  ),
  linear(
    'near sensors, by actors',
    500,
    on(
      withParts((size) => times(size, (index) => [Watcher, Actor, Position({ x: index })])),
      step,
    ),
  ),
  linear(
    'spawning a family whose bricks name a stranger, by children',
    200,
    on(
      withParts(() => [[Keeper, named('keeper')]]),
      (world, size) => world.despawn(world.spawn(times(size, () => child(Scorer)))),
    ),
  ),
  linear(
    'spawning a family whose bricks name its last, by children',
    200,
    on(stage, (world, size) =>
      world.despawn(
        world.spawn(
          times(size, () => child(Scorer)),
          child(Keeper, named('keeper')),
        ),
      ),
    ),
  ),
  flat(
    'linked bricks, by brick sets',
    30,
    on(
      withParts((size) => [
        ...times(size, KINDS['brick sets']),
        [Keeper, named('keeper')],
        ...times(20_000, () => Scorer),
      ]),
      step,
    ),
  ),
  flat(
    'letting go of a component, by the machines that could hold it',
    30,
    on(
      withParts((size) => [...times(size, KINDS.machines), ...times(10_000, () => Switch)]),
      (world) => {
        times(2, () => [world.use(Machines).of(Switch).send(world.query(Switch), 'flip'), world.step()])
      },
    ),
  ),
]
