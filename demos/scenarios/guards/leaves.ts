import { grid, math, Position, Raycaster, type World } from 'murmura'
import { action, condition, type LeafHooks, type LeafResult } from 'murmura/behavior-tree'
import { Bullets } from 'murmura/bullets'
import { GuardShot, Intruder, Mind, Sentry } from './components.ts'
import { DEGREE, movesIn, wrapped } from './moves.ts'
import { CLEARANCE, pillarsIn } from './pillars.ts'

const SIGHT = { range: 5, angle: 45 * DEGREE }
const COVER_DISTANCE = 2
const RELOAD_SECONDS = 1
const GIVE_UP_DISTANCE = 15
const LEASH = 5

/** Makes a tick from one that needs the place of the guard's target. It gives `otherwise` if the target is gone. */
function withTarget(
  world: World,
  otherwise: LeafResult,
  tick: (e: number, targetX: number, targetZ: number, target: number) => LeafResult,
): (e: number) => LeafResult {
  const { x, z } = world.store(Position)
  const mind = world.store(Mind)
  return (e) => {
    const target = world.resolve(mind.target[e])
    return target === undefined ? otherwise : tick(e, x[target], z[target], target)
  }
}

function walkTo(world: World, toX: Float32Array, toZ: Float32Array): LeafHooks {
  const { angleTo, turn, walk, stop } = movesIn(world)
  return {
    onTick(e) {
      if (walk(e, toX[e], toZ[e], 0.01)) return 'success'
      turn(e, angleTo(e, toX[e], toZ[e]))
      return 'running'
    },
    onHalt: stop,
  }
}

export const faceHomeDirection = action('face home direction', (world) => {
  const { heading, homeHeading } = world.store(Sentry)
  const { turn } = movesIn(world)
  return (e) => {
    turn(e, wrapped(homeHeading[e] - heading[e]))
    return 'running'
  }
})

/** Runs until an intruder is near, in front, and not behind anything solid. */
export const seeIntruder = condition('see intruder', (world) => {
  const intruders = grid(world, world.query(Intruder), { cellSize: SIGHT.range, plane: 'xz' })
  const solids = world.use(Raycaster)
  const { x, y, z } = world.store(Position)
  const { target } = world.store(Mind)
  const { angleTo, distanceTo } = movesIn(world)
  const ray = { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: 0 }, distance: 0 }
  const hit = { entity: 0, distance: 0, point: { x: 0, y: 0, z: 0 }, normal: { x: 0, y: 0, z: 0 } }
  function isHidden(e: number, other: number): boolean {
    ray.origin.x = x[e]
    ray.origin.y = y[e]
    ray.origin.z = z[e]
    ray.direction.x = x[other] - x[e]
    ray.direction.z = z[other] - z[e]
    ray.distance = distanceTo(e, x[other], z[other])
    return ray.distance > 0 && solids.cast(ray, hit)
  }
  return (e) => {
    for (const other of intruders.within(e, SIGHT.range)) {
      if (Math.abs(angleTo(e, x[other], z[other])) > SIGHT.angle || isHidden(e, other)) continue
      target[e] = world.ref(other)
      return 'success'
    }
    return 'running'
  }
})

/** Runs until the guard is hit. Hits from before it began to watch do not count. */
export const wasShot = condition('was shot', (world) => {
  const { shotBy } = world.store(Sentry)
  const { sniped, target } = world.store(Mind)
  return {
    onStart(e) {
      shotBy[e] = 0
    },
    onTick(e) {
      if (shotBy[e] === 0) return 'running'
      sniped[e] = 1
      target[e] = shotBy[e]
      return 'success'
    },
  }
})

/** Walks to the cover on the right, ahead or on the left, by the target's bearing from the guard's right hand. */
export const moveToCover = action('move to cover', (world) => {
  const { homeX, homeZ, homeHeading } = world.store(Sentry)
  const { coverX, coverZ } = world.store(Mind)
  const { angleTo } = movesIn(world)
  const { x, z } = world.store(Position)
  const pillars = pillarsIn(world)
  const cover = { x: 0, z: 0 }
  const standOff = CLEARANCE + 0.05
  const chooseCover = withTarget(world, undefined, (e, targetX, targetZ) => {
    const bearing = 90 + angleTo(e, targetX, targetZ) / DEGREE
    const side = homeHeading[e] + (bearing < 75 ? -60 : bearing < 105 ? 0 : 60) * DEGREE
    cover.x = homeX[e] - COVER_DISTANCE * math.sin(side)
    cover.z = homeZ[e] - COVER_DISTANCE * math.cos(side)
    for (const pillar of pillars.within(cover, standOff)) {
      const outward = math.atan2(cover.z - z[pillar], cover.x - x[pillar])
      cover.x = x[pillar] + standOff * math.cos(outward)
      cover.z = z[pillar] + standOff * math.sin(outward)
    }
    coverX[e] = cover.x
    coverZ[e] = cover.z
  })
  return { ...walkTo(world, coverX, coverZ), onStart: chooseCover }
})

export const moveToTarget = action('move to target', (world) => {
  const { walk, stop } = movesIn(world)
  return {
    onTick: withTarget(world, 'failure', (e, targetX, targetZ) => walk(e, targetX, targetZ, 1) || 'running'),
    onEnd: stop,
    onHalt: stop,
  }
})

export const moveHome = action('move home', (world) => {
  const { homeX, homeZ } = world.store(Sentry)
  return walkTo(world, homeX, homeZ)
})

export const aim = action('aim', (world) => {
  const { angleTo, turn } = movesIn(world)
  return withTarget(world, 'failure', (e, targetX, targetZ) => {
    return Math.abs(turn(e, angleTo(e, targetX, targetZ))) <= DEGREE || 'running'
  })
})

/** Always succeeds: it is the weapon that keeps the interval. */
export const fire = action(
  'fire',
  (world) => {
    const { loadedAt } = world.store(Sentry)
    const bullets = world.use(Bullets)
    return withTarget(world, 'success', (e, _x, _z, target) => {
      if (world.time + world.dt / 2 < loadedAt[e]) return
      loadedAt[e] = world.time + RELOAD_SECONDS
      bullets.fire(GuardShot, { from: e, target })
    })
  },
  { uses: [GuardShot] },
)

export const targetIsFar = condition('target is far or gone', (world) => {
  const { distanceTo } = movesIn(world)
  return withTarget(
    world,
    true,
    (e, targetX, targetZ) => distanceTo(e, targetX, targetZ) > GIVE_UP_DISTANCE || 'running',
  )
})

export const homeIsFar = condition('home is far', (world) => {
  const { homeX, homeZ } = world.store(Sentry)
  const { distanceTo } = movesIn(world)
  return (e) => distanceTo(e, homeX[e], homeZ[e]) > LEASH || 'running'
})
