import { Camera, Look, math, named, Position, Rotation, Scale, scenario, type World } from 'murmura'
import { navigation } from 'murmura/crowd'
import { GraphGlobals, logicNodes } from 'murmura/logic-nodes'
import { physics } from 'murmura/physics'
import { Door, Patrol, Throw, Walk } from './graphs.ts'
import { block, buildYard, figure } from './scene.ts'

const TALLIES = ['arrivals', 'openings', 'bursts']
const TICKS_BETWEEN_CLICKS = 270
/** Places on the screen, on either side of the wall. */
const CLICKS = [
  [0.7, 0.47],
  [0.3, 0.47],
  [0.55, 0.3],
  [0.42, 0.75],
]

function autoplay({ input, tick }: World): void {
  const [x, y] = CLICKS[Math.floor(tick / TICKS_BETWEEN_CLICKS) % CLICKS.length]
  const clicks = tick % TICKS_BETWEEN_CLICKS === 10
  if (clicks) input.movePointer(x, y)
  input.hold('MouseLeft', clicks)
  input.hold('Space', tick % 110 === 20)
}

export default scenario('point-and-click', {
  description: 'Node graphs alone: click to walk over a navmesh, past a patrol and through a door, and lob shells',
  params: { count: 3 },
  controls: { 'Click the ground': 'Walk there', Space: 'Throw along the arc' },
  world: ({ count }) => ({ capacity: count * 3 + 500, plugins: [physics(), navigation(), logicNodes()] }),
  setup(world, { count }) {
    buildYard(world)
    for (const layer of world.debugLayers) if (layer.name === 'navmesh') Object.assign(layer, { shown: true })
    const start = Position({ x: -9, z: 5 })
    world.spawn(named('hero'), start, Rotation, figure(0x4cc9f0), Walk, Throw)
    world.spawn(
      named('marker'),
      start,
      Look({ shape: 'cylinder', color: 0xffe45e }),
      Scale({ x: 0.9, y: 0.15, z: 0.9 }),
    )
    world.spawn(named('door'), Position({ y: 1.1 }), block(0.35, 2.2, 2.9, 0xc2623a), Door)
    for (let index = 0; index < count; index++) {
      world.spawn(Position({ x: 3.2, z: -3 + (10 * index) / count }), Rotation, figure(0xef6f8f), Patrol)
    }
    world.spawn(
      Camera,
      Position({ x: -12, y: 19, z: 18 }),
      Rotation(math.rotation({ forward: { x: 10.5, y: -20, z: -16.5 } })),
    )
  },
  autoplay,
  counters: (world) =>
    Object.fromEntries(TALLIES.map((key) => [key, Number(world.use(GraphGlobals).get('tally', key) ?? 0)])),
})
