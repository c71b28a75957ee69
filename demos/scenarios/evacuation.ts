import { Look, prefab, Rotation, scenario, system, Velocity } from 'murmura'
import { compiledSystem } from 'murmura/compile'
import {
  Crowd,
  crowd,
  type FloorPlan,
  floorPlan,
  flowField,
  type Point,
  type Polygon,
  rectangle,
  speedModel,
  Walker,
  WalkTo,
  walkerExit,
} from 'murmura/crowd'

const RADIUS = 0.17
/** When smoke closes the north-east door. */
const DOOR_SHUTS_AT = 12
const Hurrying = speedModel('Hurrying', { range: 1.5, timeGap: 0.65 })

/** Half the width and depth of a hall that holds the crowd at 1.2 people per square metre. */
function halfSize(count: number): Point {
  const scale = Math.max(1, Math.sqrt(count / 1200))
  return [Math.round(20 * scale), Math.round(12.5 * scale)]
}

/** A hall with pillars and a stage, and two doors in each long wall that lead out to a yard. */
function venue(count: number): { plan: FloorPlan; hall: Polygon; yards: Polygon[] } {
  const [x, z] = halfSize(count)
  const half = x / 25
  // The yards grow with the hall, as the cells of its flow field do.
  const [yardStart, yardEnd] = [z + (x * 3) / 20, z + x / 5]
  const [west, east] = [-x / 2, x / 2]
  const longWall = (at: number): Point[][] =>
    [
      [-x, west - half],
      [west + half, east - half],
      [east + half, x],
    ].map((ends) => ends.map((end): Point => [end, at]))
  const pillars = [-0.6, -0.2, 0.2, 0.6].flatMap((along) =>
    [-0.45, 0.45].map((across) => rectangle([along * x - 0.5, across * z - 0.5], [along * x + 0.5, across * z + 0.5])),
  )
  const plan = floorPlan('Venue', {
    outline: rectangle([-x, -yardEnd], [x, yardEnd]),
    holes: [...pillars, rectangle([-x, -z * 0.3], [-x * 0.8, z * 0.3])],
    walls: [...longWall(-z), ...longWall(z)],
    doors: {
      northEast: [
        [east - half, -z],
        [east + half, -z],
      ],
    },
  })
  const yards = [-1, 1].map((side) => rectangle([-x, side * yardStart], [x, side * yardEnd]))
  return { plan, hall: rectangle([-x, -z], [x, z]), yards }
}

const smoke = system('smoke', (world) => ({ time }) => {
  if (time >= DOOR_SHUTS_AT) world.use(Crowd).closeDoor('northEast')
})

const COLORS = { waiting: 0x7d8799, queuing: 0xff5a4f, slowed: 0xffc857, free: 0x5ee6a8 }

const colourBySpeed = compiledSystem(
  'colour by speed',
  { stores: { v: Velocity, walk: WalkTo, look: Look }, values: () => COLORS, phase: 'late', every: 5 },
  ({ v, walk, look }, { values: { waiting, queuing, slowed, free } }) => {
    const speed = Math.sqrt(v.x * v.x + v.z * v.z)
    look.color = walk.delay > 0 ? waiting : speed < 0.3 ? queuing : speed < 0.9 ? slowed : free
  },
)

const Person = prefab(
  'Person',
  Walker({ radius: RADIUS, model: Hurrying }),
  Rotation,
  Look({ shape: 'cylinder', size: 2 * RADIUS }),
)

export default scenario('evacuation', {
  description: 'A hall empties through four doors. One shuts, and the flow field leads people round the queues.',
  params: { count: 1200 },
  ticks: 600,
  world: ({ count }) => ({
    capacity: count + 2,
    tickRate: 30,
    plugins: [crowd({ ground: venue(count).plan })],
    systems: [smoke, colourBySpeed],
  }),
  setup(world, { count }) {
    const { hall, yards } = venue(count)
    const cellSize = halfSize(count)[0] / 80
    const route = flowField('Way out', {
      goals: yards,
      cellSize,
      clearance: RADIUS,
      wallCost: 0.5,
      densityCost: 0.6,
      refresh: 2,
    })
    for (const [index, area] of yards.entries()) world.spawn(walkerExit(`Yard ${index}`, { area }))
    const random = world.random('people')
    for (const e of world.use(Crowd).scatter(hall, count, Person)) {
      world.add(e, Walker({ speed: random.range(1.1, 1.6) }), WalkTo({ route, delay: random.range(0, 8) }))
    }
  },
  counters(world, { count }) {
    const { evacuationTime } = world.use(Crowd)
    const inside = world.query(Walker).count
    return { inside, out: count - inside, ...(evacuationTime !== undefined && { evacuationTime }) }
  },
  view: ({ count }) => ({ plane: 'xz', size: [2 * halfSize(count)[0] + 4, 2.8 * halfSize(count)[1]] }),
})
