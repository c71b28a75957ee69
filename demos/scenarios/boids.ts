import { Look, Position, prefab, scenario, Velocity, type World } from 'murmura'
import { crowd, FleeFrom, steering, Walker } from 'murmura/crowd'

const SQUARE_METRES_EACH = 6
const SPEED = 5

const flocking = { separation: 3, alignment: 3, cohesion: 1.2, wander: 0.6, flee: 6, maxForce: 25, range: 4 }

/** Each flock has a model of its own, so its birds follow only each other but keep apart from all. */
const FLOCKS = Object.entries({ Starling: 0x5ec8ff, Finch: 0xffc857, Swift: 0xb48cff }).map(([name, color]) =>
  prefab(name, Walker({ speed: SPEED, model: steering(name, flocking) }), Look({ color, size: 0.6 })),
)

const Hawk = prefab(
  'Hawk',
  Walker({ speed: 8, model: steering('Hawk', { wander: 1 }) }),
  Velocity({ x: 8 }),
  Look({ color: 0xff4d5e, size: 2.5 }),
)

/** Half the height of the sky, which is 1.6 times as wide. */
function halfHeight(count: number): number {
  return Math.max(15, Math.sqrt((count * SQUARE_METRES_EACH) / 1.6) / 2)
}

function counters(world: World): Record<string, number> {
  const { status } = world.store(FleeFrom)
  const birds = world.query(FleeFrom).ids()
  return {
    birds: birds.length,
    fleeing: birds.filter((e) => status[e] === FleeFrom.fields.status.code('running')).length,
  }
}

export default scenario('boids', {
  description: 'Three flocks that keep together, keep apart and scatter before a hawk, in a sky that wraps round.',
  params: { count: 10_000 },
  world({ count }) {
    const half = halfHeight(count)
    return { capacity: count + 1, plugins: [crowd({ wrap: { x: [-1.6 * half, 1.6 * half], z: [-half, half] } })] }
  },
  setup(world, { count }) {
    const half = halfHeight(count)
    const random = world.random('birds')
    const hawk = world.spawn(Hawk)
    for (let bird = 0; bird < count; bird++) {
      world.spawn(
        random.pick(FLOCKS),
        Position({ x: random.range(-1.6 * half, 1.6 * half), z: random.range(-half, half) }),
        Velocity({ x: random.range(-SPEED, SPEED), z: random.range(-SPEED, SPEED) }),
        FleeFrom({ target: hawk, lead: true, distance: 8 }),
      )
    }
  },
  counters,
  view: ({ count }) => ({ plane: 'xz', size: [3.2 * halfHeight(count), 2 * halfHeight(count)] }),
})
