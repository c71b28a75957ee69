import { Look, math, Position, resource, scenario, system, type World } from 'murmura'
import { BulletGraze, BulletHit, Bullets, bullet, bullets, type Emitter, emitter, Hurtbox } from 'murmura/bullets'
import { circle, trajectory } from 'murmura/trajectory'
import {
  BULLET_RADIUS,
  DRONE,
  FIELD,
  LIFETIME,
  MARGIN,
  ORBITS,
  rateOf,
  STREAMS,
  type Stream,
  shareOf,
  TURNOVER_SECONDS,
} from './scene.ts'
import { flyFigureOfEight, Player, Ship, steerShip } from './ship.ts'

const Score = resource('Score', { hits: 0, grazes: 0, shipHits: 0, shipGrazes: 0 })
/** One degree per second round a unit circle. Each drone scales it, turns it and sets its pace. */
const OrbitForward = trajectory('orbit', circle({ radius: 1, angularSpeed: 1 }))
const OrbitBackward = trajectory('orbit backward', circle({ radius: 1, angularSpeed: -1 }))

const keepScore = system(
  'keep score',
  (world) => {
    const score = world.resource(Score)
    const hits = world.events(BulletHit)
    const grazes = world.events(BulletGraze)
    const ships = world.query(Player)
    return ({ tick }) => {
      score.hits += hits.count
      score.grazes += grazes.count
      const ship = ships.first()
      // The first tick replays the shots that filled the field, which nobody could dodge.
      if (ship === undefined || tick === 0) return
      const shipRef = world.ref(ship)
      for (const row of hits.rows()) if (hits.columns.target[row] === shipRef) score.shipHits++
      for (const row of grazes.rows()) if (grazes.columns.target[row] === shipRef) score.shipGrazes++
    }
  },
  { phase: 'late' },
)

interface Gun {
  readonly x: number
  readonly y: number
  readonly fires: Emitter
}

function gunsOf(count: number, stream: Stream): Gun[] {
  const { path, color, guns, arms, spin, feather } = stream
  const look = Look({ shape: 'glow', color, size: Math.min(1.6, 0.16 + 70 / Math.sqrt(count)) })
  return guns.flatMap(([x, y], index) => {
    const name = `${stream.name} ${index + 1}`
    const size = Math.floor((shareOf(count, stream) + index) / guns.length)
    if (size === 0) return []
    // A full pool recycles its oldest bullet, which holds the count steady however many are stopped.
    const pool = { size, overflow: 'recycle' } as const
    const kind = bullet(name, { path, radius: BULLET_RADIUS, lifetime: LIFETIME, team: 'enemy', pool }, look)
    const rate = rateOf(count, stream)
    return { x, y, fires: emitter(name, { bullet: kind, rate, count: arms, spin, speed: [1 - feather, 1 + feather] }) }
  })
}

const gunsByCount = new Map<number, Gun[]>()

/** Pool sizes and rates follow from the count, so each count has definitions of its own. */
function gunsFor(count: number): Gun[] {
  const guns = gunsByCount.get(count) ?? STREAMS.flatMap((stream) => gunsOf(count, stream))
  gunsByCount.set(count, guns)
  return guns
}

function spawnDrones(world: World): void {
  for (const { x, y, radius, angle, angularSpeed } of ORBITS) {
    const orbit = angularSpeed > 0 ? OrbitForward : OrbitBackward
    world.spawn(
      Position({ x: x + radius * math.cosDegrees(angle), y: y + radius * math.sinDegrees(angle) }),
      orbit({ scale: radius, heading: angle, timeScale: Math.abs(angularSpeed) }),
      Hurtbox({ ...DRONE, team: 'player' }),
      Look({ shape: 'ring', color: 0xdfe8ff, size: 2 * (DRONE.radius + DRONE.graze) }),
    )
  }
}

export default scenario('bullet-hell', {
  description: 'Bullets on all six types of path, read from trajectory files, against 63 drones and your ship.',
  params: { count: 200_000 },
  controls: { 'Arrow keys or WASD': 'Fly', Shift: 'Fly slowly', 'Hold the pointer': 'Fly towards it' },
  world({ count }) {
    const [right, top] = [FIELD.width / 2 + MARGIN, FIELD.height / 2 + MARGIN]
    return {
      capacity: count + 1000,
      plugins: [bullets({ bounds: { min: [-right, -top], max: [right, top] } })],
      systems: [steerShip, keepScore],
      definitions: gunsFor(count).map((gun) => gun.fires),
    }
  },
  setup(world, { count }) {
    world.spawn(Ship)
    spawnDrones(world)
    // A clock that starts late fires the missed volleys at once, so the field is full from the first tick.
    const time = TURNOVER_SECONDS - 2 * world.dt
    for (const { x, y, fires } of gunsFor(count)) world.spawn(Position({ x, y }), fires({ time }))
  },
  autoplay: flyFigureOfEight,
  counters: (world) => ({ bullets: world.use(Bullets).count, ...world.resource(Score) }),
  view: () => ({ plane: 'xy', size: [FIELD.width, FIELD.height] }),
})
