import { checkReplay, createWorld, Position, pool, scenario, system, tag, type World } from 'murmura'
import {
  action,
  behaviorTree,
  behaviorTrees,
  hold,
  parallel,
  parallelComplete,
  sequence,
  wait,
} from 'murmura/behavior-tree'
import { Machines, machine, stateMachines, stateSet } from 'murmura/fsm'
import { linear, Trajectory, trajectories, trajectory } from 'murmura/trajectory'
import { describe, expect, it, onTestFinished } from 'vitest'

const plugins = () => [stateMachines(), behaviorTrees(), trajectories()]

async function newWorld() {
  const world = await createWorld({ capacity: 64, tickRate: 10, plugins: plugins() })
  onTestFinished(() => world.dispose())
  return world
}

/** Steps, and gives a digit for each tick: whether the test held after it. */
function record(world: World, ticks: number, test: () => boolean) {
  return Array.from({ length: ticks }, () => {
    world.step()
    return +test()
  }).join('')
}

describe('a state that holds a tree whose leaf holds a trajectory', () => {
  const Dash = trajectory('dash', linear({ speed: 10, distance: 4 }))
  const Errand = behaviorTree('Errand', sequence(hold(Dash), wait(0, 0.2), hold(Dash)))
  const Courier = machine('Courier', {
    events: ['stun'],
    requires: [Position],
    states: {
      Out: { holds: [Errand], done: 'Home', on: { stun: 'Stunned' } },
      Stunned: { maxActive: 0.3, timeout: 'Out' },
      Home: {},
    },
  })

  it('ends when the tree does, and leaves nothing behind', async () => {
    const world = await newWorld()
    const e = world.spawn(Courier)
    world.step(20)
    expect([Courier.states.Home, Errand, Trajectory].map((each) => world.has(e, each))).toEqual([true, false, false])
    expect(world.get(e, Position).x).toBeCloseTo(8)
  })

  it('stops on the spot when the state is left, and starts afresh when it is back', async () => {
    const world = await newWorld()
    const e = world.spawn(Courier)
    world.step(2)
    world.use(Machines).of(Courier).send(e, 'stun')
    world.step(3)
    expect([world.get(e, Position).x, world.has(e, Trajectory)]).toEqual([expect.closeTo(2), false])
    world.step(20)
    expect(world.get(e, Position).x).toBeCloseTo(10)
  })

  it('replays in a pool that recycles its entities', async () => {
    const Couriers = pool('Couriers', [Courier], { size: 6, overflow: 'recycle' })
    const stir = system('stir', (world) => {
      const couriers = world.pool(Couriers)
      const out = world.query(Courier.states.Out)
      return ({ tick }) => {
        if (tick % 11 === 0) world.use(Machines).of(Courier).send(out, 'stun')
        if (tick % 3 !== 0) return
        const e = couriers.spawn() as number
        expect([world.has(e, Errand), world.has(e, Trajectory)]).toEqual([true, false])
      }
    })
    const busy = scenario('couriers', {
      world: () => ({ capacity: 16, tickRate: 10, plugins: plugins(), systems: [stir] }),
    })
    await expect(checkReplay(busy, { ticks: 60 })).resolves.toMatch(/\w/)
  }, 60_000)

  it('runs every exit and halt on a living entity when one of them despawns it', async () => {
    const log: string[] = []
    const note = (name: string) => (e: number) => void log.push(`${name} ${world.alive(e)}`)
    const busy = (onHalt: (e: number) => void) => action('busy', () => ({ onTick: () => 'running', onHalt }))
    const Doomed = behaviorTree(
      'Doomed',
      parallel(
        busy((e) => world.despawn(e)),
        hold(Dash),
        busy(note('halt')),
      ),
    )
    const Owner = machine('Owner', {
      states: { Outer: { onExit: note('exit'), states: { Inner: { holds: [Doomed] } } } },
    })
    const world = await newWorld()
    const e = world.spawn(Position, Owner)
    world.step()
    world.remove(e, Owner)
    expect([log, world.entityCount]).toEqual([['halt true', 'exit true'], 0])
  })
})

describe('a component with two holders stays until the last lets go', () => {
  const Rooted = tag('Rooted')
  const leaf = (seconds: number) => parallelComplete(hold(Rooted), wait(seconds))
  const holders = {
    machine: (name: string, seconds: number) =>
      machine(name, { states: { Held: { holds: [Rooted], maxActive: seconds, timeout: 'Free' }, Free: {} } }),
    set: (name: string, seconds: number) =>
      stateSet(name, { initial: ['Held'], states: { Held: { holds: [Rooted], maxActive: seconds } } }),
    tree: (name: string, seconds: number) => behaviorTree(name, leaf(seconds), { restart: false }),
  }

  it.each([
    ['machine', 'set'],
    ['machine', 'tree'],
    ['tree', 'machine'],
    ['tree', 'tree'],
  ] as const)('a %s, then a %s', async (first, last) => {
    const world = await newWorld()
    const e = world.spawn(holders[first](`Short ${first}`, 0.2), holders[last](`Long ${last}`, 0.4))
    expect(record(world, 6, () => world.has(e, Rooted))).toBe('111100')
  })

  it('two leaves of one tree', async () => {
    const world = await newWorld()
    const e = world.spawn(behaviorTree('Both', parallel(leaf(0.4), leaf(0.2)), { restart: false }))
    expect(record(world, 6, () => world.has(e, Rooted))).toBe('111100')
  })
})
