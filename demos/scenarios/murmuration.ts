import { Camera, Look, math, Position, Rotation, resource, scenario, tag, Velocity, type World } from 'murmura'
import { compiledSystem, type FieldsOf } from 'murmura/compile'

/** The middle of the flock, and about how many metres it reaches from there. */
const Flock = resource('Flock', { x: 0, y: 0, z: 0, reach: 1, count: 1 })
const [Starling, Hawk] = [tag('Starling'), tag('Hawk')]

function nudge(vector: FieldsOf<typeof Position>, x: number, y: number, z: number, times: number): void {
  vector.x += x * times
  vector.y += y * times
  vector.z += z * times
}

const stores = { p: Position, v: Velocity }
const birds = { stores, uses: { nudge }, values: (world: World) => world.resource(Flock) }
const near = { mates: { stores, query: [Starling], radius: 2 }, hawks: { stores, query: [Hawk], radius: 25 } }
const totals = { resource: Flock, sum: ['x', 'y', 'z'] } as const

/** A starling matches its neighbours' velocity, keeps its distance from them, and flees the hawk. */
const react = compiledSystem('react', { ...birds, query: [Starling], near }, ({ v }, { dt, near, random, uses }) => {
  for (const { dx, dy, dz, distance, v: theirs } of near.mates) {
    const push = 25 - 50 / (distance + 0.01)
    uses.nudge(v, theirs.x - v.x + dx * push, theirs.y - v.y + dy * push, theirs.z - v.z + dz * push, dt)
  }
  for (const { dx, dy, dz, distance } of near.hawks) uses.nudge(v, dx, dy, dz, (4 - 100 / (distance + 0.01)) * dt)
  uses.nudge(v, random() - 0.5, random() - 0.5, random() - 0.5, 30 * dt)
})

/** It wheels over the roost, in a thin layer that ripples and banks. From the ground, that seems to fold. */
const wheel = compiledSystem('wheel', { ...birds, query: [Starling], totals }, ({ p, v }, scope) => {
  const [flock, { sin, cos }] = [scope.values, scope.math]
  const [x, y, z, t] = [p.x / flock.reach, p.y / flock.reach, p.z / flock.reach, (12 * scope.time) / flock.reach]
  const [outX, outZ] = [x - flock.x / flock.reach, z - flock.z / flock.reach]
  const inward = 9 * (outX ** 2 + outZ ** 2) ** 2 - 2
  const level = 0.3 * sin(2.6 * x + 1.5 * z + 3 * t) + 0.2 * sin(3.4 * z - 1.8 * x - 2.2 * t) + 0.4 * z * sin(t)
  const east = 6 * (sin(3 * z + 2 * t) + sin(4 * y + t)) + 8 * (cos(2 * t) - x + outX) - outX * inward
  const south = 6 * cos(2.5 * x - 1.7 * t) + 8 * (sin(2 * t) - z + outZ) - outZ * inward
  scope.uses.nudge(v, east - v.x, 30 * (level - y) - v.y, south - v.z, scope.dt)
  scope.uses.nudge(p, v.x, v.y, v.z, scope.dt)
  scope.totals.x(p.x / flock.count)
  scope.totals.y(p.y / flock.count)
  scope.totals.z(p.z / flock.count)
})

/** The hawk makes for the middle at 28 metres a second, overshoots, and comes round again. */
const stoop = compiledSystem('stoop', { ...birds, query: [Hawk] }, ({ p, v }, { dt, values: flock, math, uses }) => {
  const [x, y, z] = [flock.x - p.x, flock.y - p.y, flock.z - p.z]
  uses.nudge(v, x, y, z, (9 * dt) / (math.hypot(x, y, z) + 0.01))
  uses.nudge(v, v.x, v.y, v.z, 28 / math.hypot(v.x, v.y, v.z) - 1)
  uses.nudge(p, v.x, v.y, v.z, dt)
})

export default scenario('murmuration', {
  description: 'Starlings at dusk, and a hawk. Each rule is a TypeScript function for one bird, compiled to SIMD.',
  params: { count: 100_000 },
  ticks: 330,
  world: ({ count }) => ({ capacity: count + 3, tickRate: 30, systems: [react, wheel, stoop] }),
  setup(world, { count }) {
    const reach = 3.2 * math.pow(count + 1000, 1 / 3)
    Object.assign(world.resource(Flock), { reach, count })
    const lookingUp = Rotation({ x: math.sin(0.12), w: math.cos(0.12) })
    world.spawn(Camera({ fieldOfView: 0.5, far: 40 * reach }), Position({ y: -reach, z: 5 * reach }), lookingUp)
    world.spawn(Position({ z: -6 * reach }), Look({ shape: 'sphere', color: 0xfff0e6, size: 30 * reach })) // the sky
    world.spawn(Hawk, Position({ x: -2 * reach }), Velocity, Look({ shape: 'dot', color: 0x8c2410, size: 3 }))
    const random = world.random('starlings')
    const look = Look({ shape: 'dot', color: 0x14121c, size: 0.55 })
    for (let bird = 0; bird < count; bird++) {
      const [angle, out] = [random.range(0, 2 * Math.PI), reach * Math.sqrt(random.next())]
      const [x, z] = [out * math.cos(angle), 0.7 * out * math.sin(angle)]
      world.spawn(Starling, Position({ x, y: reach * random.range(-0.1, 0.1), z }), Velocity, look)
    }
  },
})
