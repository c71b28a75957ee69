import { Look, Position, resource, Scale, scenario, system, tag, type World } from 'murmura'
import { behaviorTrees } from 'murmura/behavior-tree'
import { BulletGraze, BulletHit, Bullets, bullet, bulletPatterns, bullets, emitter } from 'murmura/bullets'
import { stateMachines } from 'murmura/fsm'
import { FIELD } from '../bullet-hell/scene.ts'
import { Player, Ship, steerShip } from '../bullet-hell/ship.ts'
import { Boss, FULL_HEALTH, Health } from './boss.ts'
import { COLORS } from './colors.ts'
import { flipBook, STARS, sprites } from './sprites.ts'

const Score = resource('Boss score', { timesHit: 0, grazes: 0 })
const HealthBar = tag('HealthBar')
const BAR_WIDTH = FIELD.width / 2

const Bolt = bullet('bolt', { speed: 90, lifetime: 2 }, Look({ shape: 'glow', color: COLORS.bolt, size: 1.5 }))
const Cannon = emitter('cannon', { bullet: Bolt, rate: 8, count: 3, arc: 8, direction: 90 })

const takeHits = system(
  'take hits',
  (world) => {
    const score = world.resource(Score)
    const [hits, grazes] = [world.events(BulletHit), world.events(BulletGraze)]
    const health = world.store(Health).value
    return () => {
      score.grazes += grazes.count
      for (const { target, damage } of hits.read()) {
        if (target === undefined || damage === 0) continue
        if (world.has(target, Health)) health[target] = Math.max(0, health[target] - damage)
        else score.timesHit++
      }
      for (const bar of world.query(HealthBar).ids())
        world.set(bar, Scale, { x: (BAR_WIDTH * bossHealth(world)) / FULL_HEALTH })
    }
  },
  { phase: 'late' },
)

function bossHealth(world: World): number {
  return world.store(Health).value[world.query(Health).first() ?? 0]
}

/** Keeps under the boss, swaying. */
function chaseBoss(world: World): void {
  const { x } = world.store(Position)
  const [ship, boss] = [Player, Health].map((each) => world.query(each).first() ?? 0)
  const gap = x[boss] - x[ship] + (world.tick % 240 < 120 ? 5 : -5)
  world.input.hold('KeyD', gap > 2)
  world.input.hold('KeyA', gap < -2)
}

export default scenario('boss', {
  description: 'Phases in a state machine, attacks chosen by behavior trees, BulletML patterns, and trajectories.',
  controls: {
    'Arrow keys or WASD': 'Fly; the cannon fires by itself',
    Shift: 'Fly slowly',
    'Hold the pointer': 'Fly towards it',
  },
  // The gallery has a sprite sheet. Without one, as in the command's pictures, glows look best.
  params: { sprites: false },
  ticks: 900,
  world(params) {
    const [right, top] = [FIELD.width / 2 + 4, FIELD.height / 2 + 4]
    const field = bullets({ bounds: { min: [-right, -top], max: [right, top + 30] } })
    return {
      capacity: 20_000,
      plugins: [stateMachines(), behaviorTrees(), field, bulletPatterns(), ...(params.sprites ? sprites : [])],
      systems: [steerShip, takeHits],
    }
  },
  setup(world, params) {
    if (params.sprites) {
      world.spawn(Boss, flipBook('boss', 17))
      world.spawn(Ship, Cannon, flipBook('ship', 7))
      world.spawn(STARS)
      return
    }
    world.spawn(Boss)
    world.spawn(Ship, Cannon)
    world.spawn(
      HealthBar,
      Position({ y: FIELD.height / 2 - 3 }),
      Scale({ x: BAR_WIDTH, y: 0.7 }),
      Look({ shape: 'box', color: 0xff5d73 }),
    )
  },
  autoplay: chaseBoss,
  counters: (world) => ({ bullets: world.use(Bullets).count, bossHealth: bossHealth(world), ...world.resource(Score) }),
  view: () => ({ plane: 'xy', size: [FIELD.width, FIELD.height] }),
})
