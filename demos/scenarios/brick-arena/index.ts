import { type Entity, Look, math, Position, Rotation, Scale, scenario, type World } from 'murmura'
import { loadScene, logicBricks, scene } from 'murmura/logic-bricks'
import { box, Collider, physics } from 'murmura/physics'
import {
  Back,
  COINS_NEEDED,
  Coin,
  Coins,
  Door,
  Eye,
  Forward,
  Hits,
  Jump,
  Left,
  Patroller,
  Player,
  Right,
  Trophy,
  Turret,
  Won,
} from './cast.ts'

type Triple = readonly [x: number, y: number, z: number]

const WALL = 0x46507a
// biome-ignore format: a table
const BLOCKS: readonly (readonly [centre: Triple, size: Triple, color: number])[] = [
  [[0, -0.25, -2], [25, 0.5, 25], 0x252b45],
  [[-12.25, 0.6, -2], [0.5, 1.2, 25], WALL], [[12.25, 0.6, -2], [0.5, 1.2, 25], WALL],
  [[0, 0.6, 10.25], [24, 1.2, 0.5], WALL], [[0, 0.6, -14.25], [24, 1.2, 0.5], WALL],
  [[-6.75, 1.2, -9], [10.5, 2.4, 0.6], WALL], [[6.75, 1.2, -9], [10.5, 2.4, 0.6], WALL],
  [[8, 0.45, -2], [3, 0.9, 3], 0x5d6bb0], [[-4.5, 0.6, -1], [0.6, 1.2, 3], 0x5d6bb0],
]
// biome-ignore format: a table
const COIN_PLACES: readonly Triple[] = [[-8, 0.8, 7], [8, 0.8, 7], [8, 1.7, -2], [8, 0.8, -7], [-7, 0.8, -7]]
const AFTER_COINS = { pastTurret: [3, 0.8, -7], door: [0, 0.8, -7], trophy: [0, 0.8, -12] } as const

const at = ([x, y, z]: Triple): { x: number; y: number; z: number } => ({ x, y, z })

const Arena = scene('Arena', (world) => {
  for (const [centre, size, color] of BLOCKS)
    world.spawn(Position(at(centre)), Collider({ shape: box(...size) }), Scale(at(size)), Look({ shape: 'box', color }))
  for (const place of COIN_PLACES) world.spawn(Coin, Position(at(place)))
  world.spawn(Player)
  world.spawn(Door, Position({ y: 1.2, z: -9 }))
  world.spawn(Trophy, Position(at(AFTER_COINS.trophy)))
  // Far enough from the start that it lets go of a player who has been sent back there.
  world.spawn(Turret, Position({ y: 0.7, z: -3.5 }))
  world.spawn(Patroller, Position({ x: -6, y: 0.5, z: 3.5 }), Rotation(math.rotation({ forward: { x: 1 } })))
  world.spawn(Patroller, Position({ x: -10, y: 0.5, z: 0 }))
  world.spawn(Eye)
})

/** Walks to the next coin, then through the door, and jumps onto the platform. */
function autoplay(world: World): void {
  const player = world.find('player') as Entity
  const { x, z } = world.get(player, Position)
  const coins = world.get(player, Coins).value
  const stage = z > -5.5 ? 'pastTurret' : Math.abs(x) > 0.5 ? 'door' : 'trophy'
  const [goalX, goalY, goalZ] = COIN_PLACES[coins] ?? AFTER_COINS[stage]
  world.input.hold(Right, goalX > x + 0.2)
  world.input.hold(Left, goalX < x - 0.2)
  world.input.hold(Back, goalZ > z + 0.2)
  world.input.hold(Forward, goalZ < z - 0.2)
  world.input.hold(Jump, goalY > 1 && Math.abs(goalZ - z) < 4.5)
}

export default scenario('brick-arena', {
  description: `A game made of logic bricks alone: gather ${COINS_NEEDED} coins to open the door, and mind the turret and the patrols.`,
  ticks: 1200,
  world: () => ({ capacity: 1000, plugins: [physics(), logicBricks()], definitions: [Arena] }),
  setup: (world) => loadScene(world, Arena),
  autoplay,
  counters(world) {
    const player = world.find('player') as Entity
    return {
      coins: world.get(player, Coins).value,
      hits: world.get(player, Hits).value,
      won: Number(world.has(player, Won)),
    }
  },
  view: () => ({ plane: 'xz', center: [0, -2], size: [26, 26] }),
  controls: { 'W A S D or arrow keys': 'Move', Space: 'Jump', R: 'Start again' },
})
