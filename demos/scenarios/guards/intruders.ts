import { grid, Look, math, Position, Rotation, resource, type System, system, Velocity, type World } from 'murmura'
import { action, behaviorTree, parallel, randomSelector, repeater, sequence, wait } from 'murmura/behavior-tree'
import { BulletHit, Bullets, Hurtbox } from 'murmura/bullets'
import { Intruder, RUNNING, Sentry, SniperShot } from './components.ts'
import { EYE_HEIGHT } from './guard.ts'

const SPEED = 4
const SNIPING_RANGE = 20

/** The side of the square in which everything happens, and how many intruders have been brought down in it. */
export const Grounds = resource('Grounds', { side: 0, caught: 0 })

const changeCourse = action('change course', (world) => {
  const random = world.random('course')
  const grounds = world.resource(Grounds)
  const { x, z } = world.store(Position)
  const velocity = world.store(Velocity)
  return (e) => {
    const outside = Math.max(Math.abs(x[e]), Math.abs(z[e])) > grounds.side / 2
    const course = outside ? math.atan2(-z[e], -x[e]) : 2 * Math.PI * random.at(e)
    velocity.x[e] = SPEED * math.cos(course)
    velocity.z[e] = SPEED * math.sin(course)
  }
})

const snipe = action(
  'snipe',
  (world) => {
    const guards = grid(world, world.query(Sentry), { cellSize: SNIPING_RANGE, plane: 'xz' })
    const random = world.random('victim')
    const bullets = world.use(Bullets)
    return (e) => {
      const near = guards.within(e, SNIPING_RANGE)
      if (near.length > 0) bullets.fire(SniperShot, { from: e, target: near[Math.floor(random.at(e) * near.length)] })
    }
  },
  { uses: [SniperShot] },
)

export const Prowler = behaviorTree(
  'Prowler',
  parallel(
    repeater(sequence(changeCourse, wait(2, 5))),
    repeater(randomSelector(sequence(wait(0.2), snipe), wait(1, 3))),
  ),
)

export function spawnIntruder(world: World): void {
  const random = world.random('arrival')
  const reach = world.resource(Grounds).side / 2
  world.spawn(
    Position({ x: random.range(-reach, reach), y: EYE_HEIGHT, z: random.range(-reach, reach) }),
    Intruder,
    Hurtbox({ radius: 0.7, team: 'intruders' }),
    Look({ shape: 'sphere', color: 0xff4f6a, size: 2.2 }),
    Rotation,
    RUNNING,
    Prowler,
  )
}

export const faceCourse: System = system(
  'face course',
  (world) => {
    const intruders = world.query(Intruder, Rotation)
    const { x, z } = world.store(Velocity)
    const { y, w } = world.store(Rotation)
    return () => {
      for (const e of intruders.ids()) {
        const heading = math.atan2(-x[e], -z[e])
        y[e] = math.sin(heading / 2)
        w[e] = math.cos(heading / 2)
      }
    }
  },
  { phase: 'late' },
)

/** Wounds intruders, and replaces each one that falls. */
export const woundIntruders: System = system(
  'wound intruders',
  (world) => {
    const hits = world.events(BulletHit)
    const grounds = world.resource(Grounds)
    const { health } = world.store(Intruder)
    return () => {
      for (const row of hits.rows()) {
        const victim = world.resolve(hits.columns.target[row])
        if (victim === undefined || !world.has(victim, Intruder)) continue
        health[victim] -= hits.columns.damage[row]
        if (health[victim] > 0) continue
        world.despawn(victim)
        grounds.caught++
        spawnIntruder(world)
      }
    }
  },
  { phase: 'late' },
)
