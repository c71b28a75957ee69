import { Look, math, scenario, system, type World, type WorldOptions } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { behaviorTrees } from 'murmura/behavior-tree'
import { Bullets, bullets } from 'murmura/bullets'
import { physics } from 'murmura/physics'
import { Mind, Sentry } from './components.ts'
import { feelHits, Guard, guardAt } from './guard.ts'
import { faceCourse, Grounds, Prowler, spawnIntruder, woundIntruders } from './intruders.ts'
import { CLEARANCE, pillarAt, skirtPillars } from './pillars.ts'

/** Metres between two posts. */
const SPACING = 7
const GUARDS_PER_INTRUDER = 30
const PILLAR_DISTANCE = 3.4
const COLORS = { watching: 0x3f6fb5, alerted: 0xffd24a, sniped: 0xff8a3c }

const columnsFor = (count: number): number => Math.max(1, Math.ceil(Math.sqrt(count)))

const showMood = system(
  'show mood',
  (world) => {
    const guards = world.query(Sentry, Mind, Look)
    const { sniped, target } = world.store(Mind)
    const { color } = world.store(Look)
    const { rest } = world.store(Animated)
    const [idle, shoot] = [world.intern('Idle'), world.intern('Shoot')]
    return () => {
      for (const e of guards.ids()) {
        color[e] = sniped[e] ? COLORS.sniped : target[e] ? COLORS.alerted : COLORS.watching
        rest[e] = target[e] ? shoot : idle
      }
    }
  },
  { phase: 'late' },
)

/** What a world needs for this many guards. */
export function worldFor(count: number): WorldOptions {
  return {
    capacity: 4 * count + 100,
    plugins: [physics(), bullets({ plane: 'xz' }), behaviorTrees(), animation()],
    systems: [skirtPillars, feelHits, woundIntruders, faceCourse, showMood],
    definitions: [Guard, Prowler, Grounds],
  }
}

function spawnPosts(world: World, count: number): void {
  const random = world.random('posts')
  const columns = columnsFor(count)
  const along = (step: number): number => (step - (columns - 1) / 2) * SPACING + random.range(-1, 1)
  const posts = Array.from({ length: count }, (_, post) => ({
    x: along(post % columns),
    z: along(Math.floor(post / columns)),
    heading: random.range(-Math.PI, Math.PI),
  }))
  for (const { x, z, heading } of posts) world.spawn(guardAt(x, z, heading))
  const pillars: { x: number; z: number }[] = []
  for (const { x, z, heading } of posts.filter(() => random.chance(0.5))) {
    const bearing = heading + random.range(-0.6, 0.6)
    const place = { x: x - PILLAR_DISTANCE * math.sin(bearing), z: z - PILLAR_DISTANCE * math.cos(bearing) }
    // Two pillars without a way between them would trap a walker. Only the last row or so is near enough.
    const nearby = pillars.slice(-columns - 1)
    if (nearby.some((other) => math.hypot(other.x - place.x, other.z - place.z) < 2.2 * CLEARANCE)) continue
    pillars.push(place)
    world.spawn(pillarAt(place.x, place.z))
  }
}

export default scenario('guards', {
  description: 'Guards on one behavior tree watch, take cover, shoot and give chase. Pillars give shelter.',
  params: { count: 3000 },
  world: ({ count }) => worldFor(count),
  setup(world, { count }) {
    world.resource(Grounds).side = columnsFor(count) * SPACING
    spawnPosts(world, count)
    for (let intruder = 0; intruder < count / GUARDS_PER_INTRUDER; intruder++) spawnIntruder(world)
  },
  counters(world) {
    const { target } = world.store(Mind)
    const guards = world.query(Sentry).ids()
    return {
      guards: guards.length,
      alerted: guards.filter((e) => target[e] !== 0).length,
      bullets: world.use(Bullets).count,
      caught: world.resource(Grounds).caught,
    }
  },
  view: ({ count }) => ({ plane: 'xz', size: [columnsFor(count) * SPACING + 8, columnsFor(count) * SPACING + 8] }),
})
