import { component, createWorld, u16 } from 'murmura'
import { Machines, machine, type StateStorage, stateMachines } from 'murmura/fsm'
import { createActor, createMachine } from 'xstate'
import { GameEntity, State, StateMachine } from 'yuka'
import { type Case, type Contender, suite } from '../suite.ts'

// Every case is a ring of eight states, each with an entry hook that counts.
const RING = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H']
const ACTORS = 10_000
const POLLED = 200_000
/** Each polled entity moves on once in this many ticks, so 2% do in each. */
const PERIOD = 50

function ring<Options>(state: (next: string) => Options): Record<string, Options> {
  return Object.fromEntries(RING.map((name, index) => [name, state(RING[(index + 1) % RING.length])]))
}

/** Scatters states and turns over the entities, the same way on both sides. */
const firstState = (index: number): string => RING[Math.imul(index, 0x9e3779b1) >>> 29]
const turnOf = (index: number): number => (Math.imul(index, 0x85ebca6b) >>> 8) % PERIOD

function census(entered: number, countIn: (state: string) => number): Record<string, number> {
  return { entered, ...Object.fromEntries(RING.map((state) => [state, countIn(state)])) }
}

async function ourEvents(storage: StateStorage): Promise<Contender> {
  let entered = 0
  const Ring = machine('Ring', {
    storage,
    events: ['next'],
    states: ring((next) => ({ onEnter: () => entered++, on: { next } })),
  })
  const world = await createWorld({ capacity: ACTORS, plugins: [stateMachines()] })
  const rings = world.use(Machines).of(Ring)
  const entities = Array.from({ length: ACTORS }, (_, index) => world.spawn(Ring(firstState(index))))
  return {
    step(): void {
      for (const entity of entities) rings.send(entity, 'next')
      world.step()
    },
    work: () => census(entered, (state) => world.query(Ring.states[state]).count),
  }
}

function xstateEvents(): Contender {
  let entered = 0
  const states = ring((next) => ({ entry: () => void entered++, on: { next } }))
  const machines = Object.fromEntries(RING.map((initial) => [initial, createMachine({ initial, states })]))
  const actors = Array.from({ length: ACTORS }, (_, index) => createActor(machines[firstState(index)]).start())
  const next = { type: 'next' }
  return {
    step(): void {
      for (const actor of actors) actor.send(next)
    },
    work: () => census(entered, (state) => actors.filter((actor) => actor.getSnapshot().value === state).length),
  }
}

async function ourPolling(): Promise<Contender> {
  let entered = 0
  const clock = { turn: 0 }
  const Schedule = component('Schedule', { turn: u16() })
  const Ring = machine('Ring', {
    storage: 'enum',
    context: (world) => world.store(Schedule),
    states: ring((target) => ({
      onEnter: () => entered++,
      when: { target, guard: (entity: number, { turn }: { turn: Uint16Array }) => turn[entity] === clock.turn },
    })),
  })
  const world = await createWorld({ capacity: POLLED, plugins: [stateMachines()] })
  for (let index = 0; index < POLLED; index++) world.spawn(Schedule({ turn: turnOf(index) }), Ring(firstState(index)))
  return {
    step(): void {
      world.step()
      clock.turn = (clock.turn + 1) % PERIOD
    },
    work: () => census(entered, (state) => world.query(Ring.states[state]).count),
  }
}

function yukaPolling(): Contender {
  let entered = 0
  const clock = { turn: 0 }
  class Actor extends GameEntity {
    turn = 0
    readonly brain: StateMachine<Actor> = new StateMachine(this)
  }
  class Link extends State<Actor> {
    next = ''
    override enter(): void {
      entered++
    }
    override execute(actor: Actor): void {
      if (actor.turn === clock.turn) actor.brain.changeTo(this.next)
    }
  }
  const states = Object.entries(ring((next) => Object.assign(new Link(), { next })))
  const brains = Array.from({ length: POLLED }, (_, index) => {
    const actor = new Actor()
    actor.turn = turnOf(index)
    for (const [name, state] of states) actor.brain.add(name, state)
    actor.brain.changeTo(firstState(index))
    return actor.brain
  })
  return {
    step(): void {
      for (const brain of brains) brain.update()
      clock.turn = (clock.turn + 1) % PERIOD
    },
    work: () => census(entered, (state) => brains.filter((brain) => brain.in(state)).length),
  }
}

function eventCase(storage: StateStorage, target: number): Case {
  const ours = (): Promise<Contender> => ourEvents(storage)
  return {
    name: `event-${storage}`,
    peer: 'XState',
    target,
    warmUp: 10,
    rounds: 11,
    stepsPerRound: 3,
    ours,
    theirs: xstateEvents,
  }
}

export default suite(eventCase('enum', 100), eventCase('tags', 6), {
  name: 'polled',
  peer: 'yuka',
  target: 1.5,
  stepsPerRound: 3,
  ours: ourPolling,
  theirs: yukaPolling,
})
