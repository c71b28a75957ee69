import {
  component,
  type Entity,
  Look,
  Position,
  plugin,
  prefab,
  Rotation,
  Scale,
  scenario,
  service,
  system,
  u8,
  u32,
  type World,
} from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { Crowd, crowd, orca, type Polygon, Walker, WalkerArrived, WalkerStuck, WalkTo } from 'murmura/crowd'
import { Machines, machine, stateMachines } from 'murmura/fsm'
import { BLOCK_WIDTH, type City, cityFor } from './city.ts'

const TheCity = service<City>('TheCity')

/** The quarter that a citizen is bound for, and how many it has visited. */
const Errand = component('Errand', { quarter: u8(), visits: u32() })

const BROWSING_COLOR = 0xf4f6fb

function turn(world: World, citizen: Entity, quarterTurns: number): void {
  const { quarter } = world.store(Errand)
  quarter[citizen] = (quarter[citizen] + quarterTurns) % 4
}

const Day = machine('Day', {
  events: ['arrived', 'stuck'],
  states: {
    travelling: {
      holds: [
        WalkTo,
        (e, world) => {
          const { route, color } = world.use(TheCity).quarters[world.store(Errand).quarter[e]]
          world.store(Look).color[e] = color
          return WalkTo({ route })
        },
      ],
      on: { arrived: 'browsing', stuck: 'turning' },
      maxActive: 45,
      timeout: 'turning',
    },
    turning: {
      onEnter: (e, world) => turn(world, e, world.random('errands').at(e) < 0.5 ? 1 : 3),
      always: 'travelling',
    },
    browsing: {
      onEnter(e, world) {
        world.store(Errand).visits[e]++
        world.store(Look).color[e] = BROWSING_COLOR
        turn(world, e, 2)
      },
      maxActive: 3,
      timeout: 'travelling',
    },
  },
})

// `done: 'browsing'` would do the same, but it asks every citizen in every tick. Events cost only when they happen.
const tellCitizens = system('tell citizens', (world) => {
  const days = world.use(Machines).of(Day)
  const arrivals = world.events(WalkerArrived)
  const stalls = world.events(WalkerStuck)
  return () => {
    for (const { walker } of arrivals.read()) if (walker !== undefined) days.send(walker, 'arrived')
    for (const { walker } of stalls.read()) if (walker !== undefined) days.send(walker, 'stuck')
  }
})

const Citizen = prefab(
  'Citizen',
  Walker({ model: orca('Strolling', { range: 2 }) }),
  Errand,
  Rotation,
  Look({ shape: 'cylinder', size: 0.5 }),
  Animated({ clip: 'Walk', stride: 1.5, rest: 'Idle', stagger: true }),
)

/** Only for the eye: the walkers know the blocks from the floor plan. */
function raiseBuilding(world: World, block: Polygon, height: number): void {
  const [x, z] = [0, 1].map((axis) => block.reduce((sum, corner) => sum + corner[axis], 0) / block.length)
  const size = Scale({ x: BLOCK_WIDTH, y: height, z: BLOCK_WIDTH })
  world.spawn(Position({ x, y: height / 2, z }), size, Look({ shape: 'box', color: 0x485270 }))
}

function counters(world: World): Record<string, number> {
  const { state } = world.store(Walker)
  const { visits } = world.store(Errand)
  const ids = world.query(Walker, Errand).ids()
  const stuck = Walker.fields.state.code('stuck')
  return {
    walkers: ids.length,
    stuck: ids.filter((e) => state[e] === stuck).length,
    visits: ids.reduce((sum, e) => sum + visits[e], 0),
  }
}

export default scenario('crowd', {
  description: 'Citizens cross a city between its four quarters, each with a state machine, by flow fields and ORCA.',
  params: { count: 20_000 },
  ticks: 600,
  world({ count }) {
    const city = cityFor(count)
    const definitions = city.quarters.map(({ route }) => route)
    const town = plugin('city', {
      definitions,
      systems: [tellCitizens],
      setup: (world) => world.provide(TheCity, city),
    })
    return {
      capacity: count + city.blocks.length,
      tickRate: 30,
      plugins: [town, stateMachines(), crowd({ ground: city.plan }), animation()],
    }
  },
  setup(world, { count }) {
    const { outline, blocks, quarters } = world.use(TheCity)
    const random = world.random('citizens')
    for (const e of world.use(Crowd).scatter(outline, count, Citizen)) {
      world.add(
        e,
        Walker({ speed: random.range(1.1, 1.7) }),
        Errand({ quarter: random.int(0, quarters.length - 1) }),
        Day,
      )
    }
    for (const block of blocks) raiseBuilding(world, block, random.range(2, 4.5))
  },
  counters,
  view: ({ count }) => ({ plane: 'xz', size: cityFor(count).size }),
})
