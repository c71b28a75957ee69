import { component, f32, inputAxis, Look, motion, Position, scenario, system, tag, Velocity } from 'murmura'

export const Lamp = tag('Lamp')
export const Moth = component('Moth', { pull: f32(6) })

const Across = inputAxis('across', { negative: ['ArrowLeft', 'KeyA'], positive: ['ArrowRight', 'KeyD'] })
const Upward = inputAxis('upward', { negative: ['ArrowDown', 'KeyS'], positive: ['ArrowUp', 'KeyW'] })

const steer = system('steer', (world) => {
  const lamps = world.query(Lamp, Velocity)
  const velocity = world.store(Velocity)
  return () => {
    for (const e of lamps.ids()) {
      velocity.x[e] = 8 * world.input.value(Across)
      velocity.y[e] = 8 * world.input.value(Upward)
    }
  }
})

const attract = system('attract', (world) => {
  // The set-up runs once for each world, and returns the step, which runs on every tick.
  const lamps = world.query(Lamp, Position)
  const moths = world.query(Moth, Position, Velocity)
  const { x, y } = world.store(Position)
  const velocity = world.store(Velocity)
  const { pull } = world.store(Moth)
  return ({ dt }) => {
    const lamp = lamps.first()
    if (lamp === undefined) return
    for (const e of moths.ids()) {
      const dx = x[lamp] - x[e]
      const dy = y[lamp] - y[e]
      const gain = (pull[e] * dt) / Math.sqrt(dx * dx + dy * dy + 1)
      velocity.x[e] += dx * gain
      velocity.y[e] += dy * gain
    }
  }
})

export default scenario('moths', {
  params: { count: 20_000 },
  ticks: 600,
  controls: { 'Arrow keys': 'Move the lamp' },
  view: { plane: 'xy', size: [48, 36] },
  world: ({ count }) => ({ capacity: count + 1000, plugins: [motion()], systems: [steer, attract] }),
  setup(world, { count }) {
    world.spawn(Lamp, Position, Velocity, Look({ shape: 'glow', color: 0xffc857, size: 4 }))
    const random = world.random('moths')
    for (let index = 0; index < count; index++) {
      world.spawn(
        Moth({ pull: random.range(5, 7) }),
        Position({ x: random.range(3, 15) }),
        Velocity({ y: random.range(4, 7) }),
        Look({ shape: 'dot', color: 0x56c2ff, size: 0.1 }),
      )
    }
  },
  counters: (world) => ({ moths: world.query(Moth).count }),
})
