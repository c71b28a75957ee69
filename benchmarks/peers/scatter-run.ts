// A run of about 20 ms, for the suite `study`.
import { motion, Position, scenario, system, Velocity } from 'murmura'

const jostle = system('jostle', (world) => {
  const [moving, random] = [world.query(Velocity), world.random()]
  const { x } = world.store(Velocity)
  return () => {
    for (const e of moving.ids()) x[e] += random.range(-1, 1)
  }
})

export default scenario('scatter', {
  ticks: 1200,
  world: { capacity: 2000, plugins: [motion()], systems: [jostle] },
  setup: (world) => void world.spawnMany(2000, Position, Velocity),
  counters: (world) => ({ lead: world.store(Position).x[1] }),
})
