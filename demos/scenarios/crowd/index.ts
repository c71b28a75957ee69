import { component, Look, plugin, prefab, scenario, service, u8, u32, type World } from 'murmura'
import { Crowd, crowd, orca, Walker, WalkTo } from 'murmura/crowd'
import { machine, stateMachines } from 'murmura/fsm'
import { type City, cityFor } from './city.ts'

const TheCity = service<City>('TheCity')

/** The square that a citizen is bound for, and how many it has visited. */
const Errand = component('Errand', { square: u8(), visits: u32() })

const BROWSING_COLOR = 0xf4f6fb

const Day = machine('Day', {
  states: {
    travelling: {
      holds: [
        WalkTo({ patience: 20 }),
        (e, world) => {
          const { squares } = world.use(TheCity)
          const { square } = world.store(Errand)
          square[e] =
            (square[e] + 1 + Math.floor(world.random('errands').at(e) * (squares.length - 1))) % squares.length
          world.store(Look).color[e] = squares[square[e]].color
          return WalkTo({ route: squares[square[e]].route })
        },
      ],
      done: 'browsing',
      failed: { target: 'travelling', reenter: true },
    },
    browsing: {
      onEnter(e, world) {
        world.store(Errand).visits[e]++
        world.store(Look).color[e] = BROWSING_COLOR
      },
      maxActive: 3,
      timeout: 'travelling',
    },
  },
})

const Citizen = prefab(
  'Citizen',
  Walker({ model: orca('Strolling', { range: 2 }) }),
  Errand,
  Look({ shape: 'cylinder', size: 0.5 }),
)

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
  description: 'Citizens cross a city between five squares, each with a state machine, by flow fields and ORCA.',
  params: { count: 20_000 },
  ticks: 600,
  world({ count }) {
    const city = cityFor(count)
    const definitions = city.squares.map(({ route }) => route)
    const town = plugin('city', { definitions, setup: (world) => world.provide(TheCity, city) })
    return { capacity: count + 1, tickRate: 30, plugins: [town, stateMachines(), crowd({ ground: city.plan })] }
  },
  setup(world, { count }) {
    const { outline, squares } = world.use(TheCity)
    const random = world.random('citizens')
    for (const e of world.use(Crowd).scatter(outline, count, Citizen)) {
      world.add(
        e,
        Walker({ speed: random.range(1.1, 1.7) }),
        Errand({ square: random.int(0, squares.length - 1) }),
        Day,
      )
    }
  },
  counters,
  view: ({ count }) => ({ plane: 'xz', size: cityFor(count).size }),
})
