import { type Entity, grid, Look, math, Position, Rotation, resource, system, type Vector, type World } from 'murmura'
import { Animated } from 'murmura/animation'
import { BulletHit, BulletImpact, Bullets } from 'murmura/bullets'
import { Crowd, Walker } from 'murmura/crowd'
import { Arrow, Blue, Boulder, Bow, Bursts, Fallen, Flashes, Health, Hero, Red, STRIDE, Sword } from './cast.ts'

export const Tally = resource('Tally', { slain: 0, lost: 0, razed: 0, blasts: 0, waves: 0 })

/** Ticks between one fighter's blows, and between its shots. */
const BLOW_EVERY = 20
const SHOT_EVERY = 60
const REACH = 0.7

function hurt(world: World, e: Entity | undefined, damage: number): void {
  if (e !== undefined && world.has(e, Health)) world.store(Health).value[e] -= damage
}

/** Shows a soldier at work, or else running. */
function act(world: World, e: Entity, work: string | false): void {
  const { clip, stride } = world.store(Animated)
  clip[e] = world.intern(work || 'Run')
  stride[e] = work ? 0 : STRIDE
}

function leaveBody(world: World, e: Entity): void {
  const { shape, color } = world.get(e, Look)
  const dimmed = Look({ shape, color: (color >> 1) & 0x7f7f7f, size: 0.5 })
  world.pool(Fallen).spawn(Position(world.get(e, Position)), Rotation(world.get(e, Rotation)), dimmed)
}

/** Throws everybody near, and hurts the raiders among them. */
export function explode(world: World, { x, y, z }: Vector, radius: number): void {
  for (const e of world.use(Crowd).blast({ x, z }, { radius, speed: 3 * radius }))
    if (world.has(e, Red)) hurt(world, e, 6)
  world.pool(Flashes).spawn(Position({ x, y: y + 1, z }), Look({ size: 2 * radius }))
  world.resource(Tally).blasts++
}

export const strike = system('strike', (world) => {
  const crowd = world.use(Crowd)
  const fighters = world.query(Sword, Walker)
  const { x, z } = world.store(Position)
  return () => {
    for (const e of fighters.inTurns(BLOW_EVERY)) {
      const foe = crowd.goalOf(e)
      const isClose = foe !== undefined && crowd.gapBetween(e, foe) <= REACH
      act(world, e, isClose && 'Attack')
      if (!isClose) continue
      hurt(world, foe, world.store(Sword).damage[e])
      const knock = 2 / (math.hypot(x[foe] - x[e], z[foe] - z[e]) + 0.01)
      if (world.has(foe, Walker)) crowd.push(foe, { x: (x[foe] - x[e]) * knock, z: (z[foe] - z[e]) * knock })
    }
  }
})

export const shoot = system('shoot', (world) => {
  const [crowd, bullets] = [world.use(Crowd), world.use(Bullets)]
  const shooters = world.query(Bow)
  const [blues, reds] = [Blue, Red].map((side) =>
    grid(world, world.query(side, Position), { cellSize: 8, plane: 'xz' }),
  )
  return () => {
    for (const from of shooters.inTurns(SHOT_EVERY)) {
      const [target] = (world.has(from, Red) ? blues : reds).nearest(from, 1, world.store(Bow).range[from])
      if (world.has(from, Walker)) act(world, from, target !== undefined && 'Shoot')
      if (target === undefined) continue
      if (!world.has(from, Walker)) bullets.fire(Boulder, { from, target })
      else if (crowd.canSee(from, target)) bullets.fire(Arrow, { from, target })
    }
  }
})

export const takeHits = system('take hits', (world) => {
  const living = world.query(Health)
  const { value, most } = world.store(Health)
  return ({ dt }) => {
    const tally = world.resource(Tally)
    for (const hit of [...world.events(BulletHit).read(), ...world.events(BulletImpact).read()]) {
      hurt(world, hit.target, hit.damage)
      if (hit.bullet !== undefined && world.has(hit.bullet, Bursts)) explode(world, hit, 4)
    }
    for (const e of living.ids()) {
      if (world.has(e, Hero)) value[e] = Math.min(most[e], Math.max(1, value[e]) + 5 * dt)
      if (value[e] > 0) continue
      tally[world.has(e, Red) ? 'slain' : world.has(e, Walker) ? 'lost' : 'razed']++
      if (world.has(e, Walker)) leaveBody(world, e)
      world.despawn(e)
    }
  }
})
