// Random definitions of each kind. Each may hold those that were made before it.
import { type AnyComponent, component, type Entity, f64, type Pool, type World } from 'murmura'
import * as tree from 'murmura/behavior-tree'
import { type Machine, type MachineOptions, machine, type StateSet, stateSet } from 'murmura/fsm'
import {
  type Actuator,
  actuator,
  brickSet,
  type Controller,
  controller,
  linked,
  scriptComponent,
  sensor,
} from 'murmura/logic-bricks'
import { graph, nodes, nodeType, socket } from 'murmura/logic-nodes'
import { type Dice, TICK_RATE } from './dice.ts'
import { Actor, fault, TAGS } from './ledger.ts'
import { EVENTS, type Meddler, MOODS } from './meddler.ts'

type Written = Record<string, unknown>
const flipped =
  <Result>(hook: (world: World, e: Entity) => Result) =>
  (e: Entity, world: World): Result =>
    hook(world, e)

function activity(dice: Dice, meddler: Meddler, name: string): Written {
  const [onEnter, onExit] = meddler.pair(name).map(flipped)
  const holds = dice.some(meddler.holdable, 2)
  return {
    ...(dice.oneIn(5) ? {} : { onEnter, onExit }),
    ...(dice.oneIn(3) && { onUpdate: flipped(meddler.hook(`${name} update`)) }),
    ...(holds.length > 0 && { holds }),
  }
}

export function randomMachine(dice: Dice, meddler: Meddler, name: string): Machine {
  let made = 0
  const action = (site: string): unknown => {
    const hook = meddler.hook(site)
    return (e: Entity, world: World, { raise }: { raise(event: string): void }): void => {
      if (world.random('tests').chance(0.2)) raise('poke')
      hook(world, e)
    }
  }
  const children = (depth: number, hasStack: boolean): Written => {
    const names = dice.times(2 + dice.roll(2), () => `S${made++}`)
    const move = (from: string): Written => ({
      ...(hasStack && !dice.oneIn(3)
        ? dice.pick([
            { push: dice.pick(names) },
            { push: dice.pick(names) },
            { pop: true },
            { reset: dice.pick(names) },
          ])
        : { target: dice.pick(names), reenter: true }),
      ...(dice.oneIn(2) && { guard: flipped(meddler.test(`${from} guard`)) }),
      ...(dice.oneIn(3) && { action: action(`${from} action`) }),
    })
    const state = (own: string): Written => ({
      ...activity(dice, meddler, `${name}.${own}`),
      on: Object.fromEntries(dice.some(['poke', 'prod'], 3).map((event) => [event, move(own)])),
      ...(dice.oneIn(2) && { when: move(own) }),
      ...(dice.oneIn(6) && { minActive: 1 / TICK_RATE }),
      ...(dice.oneIn(2) && { maxActive: dice.moment(), timeout: move(own) }),
      ...(hasStack && {
        onPause: flipped(meddler.hook(`${own} pause`)),
        onResume: flipped(meddler.hook(`${own} resume`)),
      }),
      ...(depth < 2 && dice.oneIn(3) && inside(depth + 1)),
    })
    const states = Object.fromEntries(names.map((own) => [own, state(own)]))
    if (hasStack || !dice.oneIn(3)) return states
    const last = `End${made++}`
    states[names[1]].when = { target: last, guard: flipped(meddler.test(`${last} guard`)) }
    return { ...states, [last]: { ...activity(dice, meddler, `${name}.${last}`), type: 'final' } }
  }
  const inside = (depth: number): Written => {
    if (dice.oneIn(4))
      return {
        type: 'parallel',
        states: Object.fromEntries(dice.times(2, () => [`R${made++}`, { states: children(2, false) }])),
      }
    const hasStack = dice.oneIn(3)
    return { ...(hasStack && { stack: 3 }), states: children(depth, hasStack) }
  }
  const read = (e: Entity, world: World, { payload }: { payload: { to: number } }): void => {
    if (world.resolve(payload.to) !== e) fault(world, `entity ${e} got the mail of an earlier holder of its id`)
  }
  const options = {
    storage: dice.pick(['tags', 'enum']),
    events: EVENTS,
    payloads: { letter: { to: f64() } },
    on: { letter: { action: read } },
    ...inside(0),
  }
  return machine(name, options as unknown as MachineOptions) as Machine
}

export function randomSet(dice: Dice, meddler: Meddler, name: string): StateSet {
  const state = (mood: string): Written => ({
    ...activity(dice, meddler, `${name}.${mood}`),
    ...(dice.oneIn(2) && { maxActive: dice.moment(), fallback: dice.pick(MOODS) }),
    ...(dice.oneIn(3) && { excludes: 'all' }),
    reentrant: dice.oneIn(2),
  })
  const states = Object.fromEntries(MOODS.map((mood) => [mood, state(mood)]))
  return stateSet<string>(name, { storage: dice.pick(['tags', 'enum'] as const), initial: [dice.pick(MOODS)], states })
}

export function randomTree(dice: Dice, meddler: Meddler, name: string): AnyComponent {
  let made = 0
  const leaf = (): tree.TreeNode => {
    const own = `${name} leaf ${made++}`
    const [[begin, end], test, init] = [meddler.pair(own), meddler.test(own), meddler.hook(`${own} init`)]
    return tree.action(own, (world) => ({
      onInit: (e) => init(world, e),
      onStart: (e) => begin(world, e),
      onTick: (e) => (test(world, e) ? world.random('tests').chance(0.7) : 'running'),
      onEnd: (e) => end(world, e),
      onHalt: (e) => end(world, e),
    }))
  }
  const watched = (): tree.TreeNode => {
    const test = meddler.test(`${name} condition`)
    return tree.condition(`${name} condition ${made++}`, (world) => (e) => test(world, e))
  }
  const node = (depth: number): tree.TreeNode => {
    const some = (): tree.TreeNode[] => dice.times(2 + dice.roll(2), () => node(depth + 1))
    const leaves = [
      leaf,
      leaf,
      () => tree.wait(dice.moment()),
      () => tree.timeout(dice.moment(), tree.hold(dice.pick(meddler.holdable), ...dice.some(TAGS, 1))),
    ]
    const branches = [
      () => tree.sequence(...some()),
      () => tree.selector(...some()),
      () => tree.parallel(...some()),
      () => tree.reactiveSequence(...some()),
      () => tree.selector({ abort: 'both' }, watched(), ...some()),
      () =>
        tree.interrupt(
          `cut${++made}`,
          tree.parallel(tree.sequence(tree.wait(dice.moment()), tree.performInterruption(`cut${made}`)), ...some()),
        ),
      () => tree.cooldown(dice.moment(), node(depth + 1)),
      () => tree.randomSelector(...some()),
      () => tree.taskGuard({ group: 'turns', max: 3, scope: dice.pick(['entity', 'world'] as const) }, node(depth + 1)),
    ]
    return dice.pick(depth === 0 || (depth < 3 && dice.oneIn(2)) ? branches : leaves)()
  }
  return tree.behaviorTree(name, node(0), { every: dice.pick([1, 1, 2]), order: dice.oneIn(3) ? 'entity' : undefined })
}

const anyActor = (world: World, owner: Entity): Entity | undefined =>
  world.has(owner + 1, Actor) ? owner + 1 : undefined

export function randomBricks(dice: Dice, meddler: Meddler, name: string, pool: Pool): AnyComponent {
  const wire = (index: number): Controller<never> => {
    const own = `${name} brick ${index}`
    const [[start, stop], test, run] = [meddler.pair(own), meddler.test(`${own} sample`), meddler.hook(`${own} run`)]
    const sensors = [
      sensor.custom({ type: 'Whim', setup: ({ world }) => ({ sample: (e) => test(world, e) }) }, { pulseTrue: true }),
      sensor.delay({ delay: dice.moment(), duration: dice.moment(), repeat: true }),
      sensor.keyboard('KeyA'),
      sensor.message('ping'),
    ]
    const actuators: Actuator<never, unknown>[] = [
      actuator.endObject(),
      actuator.addObject(pool, { lifetime: dice.moment() }),
      actuator.message('ping'),
      actuator.visibility(dice.oneIn(2), { children: true }),
      actuator.motion({ location: { x: 0.1 } }),
      actuator.parent(dice.pick([undefined, anyActor])),
    ]
    const custom = actuator.custom({
      type: 'Meddle',
      continuous: true,
      setup: ({ world }) => ({ start: (e) => start(world, e), run: (e) => run(world, e), stop: (e) => stop(world, e) }),
    })
    const links = dice.some([linked(dice.pick(['..', anyActor]), custom)], 1)
    const heard = dice.pick([sensors[0], linked(anyActor, sensors[0]), ...sensors])
    return controller.or([heard, ...dice.some(sensors, 1)], [custom, ...links, ...dice.some(actuators, 1)])
  }
  return brickSet(name, dice.times(1 + dice.roll(3), wire))
}

export function randomScript(meddler: Meddler, name: string): AnyComponent {
  const update = meddler.hook(`${name} update`)
  const [start, dispose] = meddler.pair(name)
  // A script whose start throws is never disposed of, so this one's has to keep quiet.
  const quietly = (world: World, e: Entity): void => {
    try {
      start(world, e)
    } catch {}
  }
  return scriptComponent(name, {
    start: ({ world, owner }) => quietly(world, owner),
    update: ({ world, owner }) => update(world, owner),
    dispose: ({ world, owner }) => dispose(world, owner),
  })
}

export function randomGraph(dice: Dice, meddler: Meddler, name: string, pool: Pool): AnyComponent {
  const meddling = dice.times(2, (index) => {
    const hook = meddler.hook(`${name} node ${index}`)
    return nodeType(`meddle${name}${index}`, {
      kind: 'action',
      inputs: { object: socket('object') },
      setup:
        ({ world, inputs }) =>
        (lane) =>
          hook(world, inputs.object.at(lane)),
    })
  })
  const inner = graph(`${name} inner`, (owner) => void meddling[0]({ object: owner }))
  return graph(name, (owner) => {
    const beat = nodes.pulsify({ gap: dice.moment() })
    const { out } = nodes.spawnFromPool({ when: beat, pool, at: owner })
    meddling[0]({ object: owner })
    meddling[1]({ object: dice.pick([owner, out]) })
    nodes.setVisibility({ object: owner, visible: beat, recursive: true })
    if (dice.oneIn(2)) nodes.executeTree({ object: dice.pick([owner, out]), tree: inner })
    if (dice.oneIn(3)) nodes.removeObject({ when: nodes.delay({ when: beat, seconds: dice.moment() }), object: owner })
  })
}

/** A user's behaviour, whose set-up listens to itself and to a tag. */
export function randomBuff(dice: Dice, meddler: Meddler, name: string): AnyComponent {
  const [[added, removed], heard, watched] = [meddler.pair(name), meddler.hook(`${name} hears`), dice.pick(TAGS)]
  const buff: AnyComponent = component(
    name,
    {},
    {
      kind: 'buff',
      setup(world) {
        world.onAdd(buff, (e) => added(world, e))
        world.onRemove(buff, (e) => removed(world, e))
        for (const on of ['onAdd', 'onRemove'] as const)
          world[on](watched, (e) => world.has(e, buff) && heard(world, e))
      },
    },
  )
  return buff
}
