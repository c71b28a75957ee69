import { Camera, type Entity, Look, motion, named, type Part, Position, Rotation, Scale, scenario } from 'murmura'
import { stateMachines } from 'murmura/fsm'
import { box, Collider, physics } from 'murmura/physics'
import { bombard, showGear, strike } from './combat.ts'
import { Combo } from './combo.ts'
import { Gear, Health, Score } from './components.ts'
import { autoplay, control } from './controls.ts'
import { Fighter } from './fighter.ts'

const slab = (x: number, y: number, width: number, height: number): Part => [
  Position({ x, y }),
  Collider({ shape: box(width, height, 3) }),
  Look({ shape: 'box', color: 0x46506b }),
  Scale({ x: width, y: height, z: 3 }),
]

const figure = (x: number, shape: string, color: number): Part => [
  Position({ x, y: 0.95 }),
  Look({ shape, color }),
  Scale({ x: 0.6, y: 1.8, z: 0.6 }),
]

const gear = (owner: Entity, piece: string, color: number, length: number, height: number): Part => [
  Gear({ owner, piece }),
  [Position({ z: 0.35 }), Rotation, Look({ shape: 'box', color }), Scale({ x: length, y: height, z: 0.1 })],
]

export default scenario('fighter', {
  description: 'A character whose movement, guard and three-swing combo are state machines. Its colour is its state.',
  controls: {
    'A, D or arrow keys': 'Walk',
    Shift: 'Run',
    Space: 'Jump',
    J: 'Attack; press again mid-swing for the combo',
    K: 'Block',
  },
  world: () => ({
    capacity: 256,
    plugins: [stateMachines(), motion(), physics()],
    systems: [control, strike, bombard, showGear],
  }),
  setup(world) {
    for (const part of [slab(0, -0.5, 22, 1), slab(-10.5, 2, 1, 4), slab(10.5, 2, 1, 4), slab(-8.5, 0.5, 3, 1)]) {
      world.spawn(part)
    }
    const player = world.spawn(named('Player'), figure(-6, 'capsule', 0x5b8cff), Fighter, Combo)
    world.spawn(gear(player, 'sword', 0x9aa3b5, 1.4, 0.1))
    world.spawn(gear(player, 'shield', 0x8fe3ff, 0.15, 1.5))
    const dummies = [1.2, 4.4, 8].map((x) => world.spawn(figure(x, 'cylinder', 0xc9935a), Health))
    for (const owner of [player, ...dummies]) world.spawn(gear(owner, 'health', 0x6dff8a, 1, 0.1))
    world.spawn(Camera, Position({ y: 2.5, z: 14 }))
  },
  autoplay,
  counters: (world) => ({ ...world.resource(Score) }),
  view: () => ({ plane: 'xy', center: [0, 2], size: [23, 9] }),
})
