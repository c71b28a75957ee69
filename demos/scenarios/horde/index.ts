import { type Plugin, Position, plugin, scenario, system } from 'murmura'
import { animation } from 'murmura/animation'
import { bullets } from 'murmura/bullets'
import { Crowd, crowd, Obstacle, rectangle, walkerSource } from 'murmura/crowd'
import { shoot, strike, Tally, takeHits } from './battle.ts'
import { Archer, Blue, Champion, Hunter, Keep, Knight, Raider, Red, Tower, Wall } from './cast.ts'
import { Land, landFor } from './land.ts'
import { autoplay, build, Lens, MOST_BUILDINGS, obey } from './player.ts'

/** A wave comes in over the eastern edge for the first seconds of so many. */
const WAVE = { every: 15, lasts: 4 }

function siege(count: number): Plugin {
  const land = landFor(count)
  const edge = land.width / 2
  const Gate = walkerSource(`Gate ${edge}`, {
    area: rectangle([edge - 12, -edge], [edge, edge]),
    walker: Raider,
    rate: 0,
  })
  const sendWaves = system('send waves', (world) => () => {
    const gate = world.query(Gate).first() ?? world.spawn(Gate)
    const tally = world.resource(Tally)
    tally.waves = Math.floor(world.time / WAVE.every)
    const comes = tally.waves > 0 && world.time % WAVE.every < WAVE.lasts && world.query(Red).count < 0.65 * count
    world.set(gate, Gate, { rate: comes ? count / 50 : 0, ...(comes ? {} : { due: 0 }) })
  })
  return plugin('siege', {
    requires: [crowd({ ground: land }), bullets({ plane: 'xz' }), animation()],
    definitions: [Gate],
    systems: [obey, sendWaves, strike, shoot, takeHits],
    setup: (world) => world.provide(Land, land),
  })
}

export default scenario('horde', {
  description: 'Two armies meet on hills, with arrows, boulders, waves of raiders, and walls that you build',
  params: { count: 20_000 },
  ticks: 450,
  controls: {
    'WASD or arrows': 'Lead the hero',
    Space: 'Blast',
    Click: 'Build a wall',
    T: 'Build a tower at the pointer',
  },
  world: ({ count }) => ({
    capacity: Math.ceil(1.1 * count) + 2 * MOST_BUILDINGS + 5100,
    tickRate: 30,
    plugins: [siege(count)],
  }),
  setup(world, { count }) {
    const half = 0.4 * world.use(Land).width * Math.min(1, Math.sqrt(count / 5000))
    const muster = (soldier: typeof Raider, share: number, west: number, east: number): unknown =>
      world.use(Crowd).scatter(rectangle([west, -half - 1], [east, half + 1]), Math.round(share * count), soldier)
    build(world, Keep, -24, 0, 0.3)
    for (const side of [-1, 1]) {
      build(world, Tower, -14, 14 * side)
      build(world, Wall, -10, 7 * side, Math.PI / 2 - 0.3 * side)
    }
    world.spawn(Champion, Position({ x: -3 }))
    world.spawn(Lens)
    muster(Knight, 0.32, -8 - 0.6 * half, -5)
    muster(Archer, 0.05, -12 - 0.1 * half, -10)
    muster(Raider, 0.58, 7, 10 + half)
    muster(Hunter, 0.05, 12, 15 + half)
  },
  autoplay,
  counters: (world) => ({
    blue: world.query(Blue).count,
    red: world.query(Red).count,
    buildings: world.query(Obstacle).count,
    ...world.resource(Tally),
  }),
})
