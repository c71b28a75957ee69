import { child, type Entity, type Part, Position, Velocity, type World } from 'murmura'
import { bullet, bullets, emitter, Hurtbox, Upright } from 'murmura/bullets'
import { crowd, pedestrian, WalkTo } from 'murmura/crowd'
import { Body, ball, box, Character, Collider, heightfield, Joint, Physics, physics } from 'murmura/physics'
import { on, rewind, step } from './core.ts'
import { type Case, flat, linear, type Open, times } from './sweep.ts'

/** Places in a square, so far apart. */
function spot(index: number, size: number, spacing: number, y = 0): Part {
  const side = Math.ceil(Math.sqrt(size))
  return Position({ x: (index % side) * spacing, y, z: Math.floor(index / side) * spacing })
}

const Mine = bullet('mine', { speed: 0, lifetime: Infinity, team: 'blue' })
const Seeker = bullet('seeker', { speed: 1, lifetime: 0.01, team: 'blue', homing: { turnRate: 90 } })
const Bow = emitter('bow', {
  bullet: bullet('arrow', { speed: 30, gravity: 9.81, lifetime: 0.05 }),
  rate: 60,
  aim: 'target',
})

async function battlefield(size: number, open: Open, ...extras: Part[]): Promise<World> {
  const world = await open({ plugins: [bullets({ plane: 'xz' })] })
  times(size, (index) => world.spawn(spot(index, size, 4), Upright, Hurtbox({ team: index % 2 ? 'red' : 'blue' })))
  for (const part of extras) world.spawn(part)
  return world
}

const minefield =
  (...extras: Part[]) =>
  async (size: number, open: Open): Promise<World> => {
    const world = await battlefield(size, open, ...extras)
    times(size * 4, (index) => world.spawn(Mine, spot(index, size * 4, 2.01, 9)))
    return world
  }

const ROCK = [Collider({ shape: ball(0.4) })]

const yard =
  (...parts: Part[]) =>
  async (size: number, open: Open): Promise<World> => {
    const world = await open({ capacity: 20_000, plugins: [physics()] })
    world.spawn(Collider({ shape: box(1000, 1, 1000) }), Position({ y: -0.5 }))
    times(size, (index) => world.spawn(parts, spot(index, size, 2, parts.includes(Character) ? 0.91 : 0.4)))
    world.step(2)
    return world
  }

/** Runs an operation on the same state each time. */
const fromStart =
  (
    make: (size: number, open: Open) => Promise<World>,
    operate: (world: World, size: number) => unknown,
  ): Case['build'] =>
  async (size, open) => {
    const world = await make(size, open)
    const start = world.snapshot()
    return () => [world.restore(start), operate(world, size)]
  }

const rays = (world: World): unknown =>
  times(100, (index) =>
    world.use(Physics).raycast({ origin: { x: index / 5, y: 5 }, direction: { y: -1 }, distance: 9 }),
  )

export const SPACE: Case[] = [
  linear('bullets, by targets', 500, on(minefield(), step)),
  linear('bullets with one target parked, by targets', 500, on(minefield([Hurtbox, Position({ x: 1e9 })]), step)),
  linear(
    'bullets with one vast target, by targets',
    500,
    on(minefield([Hurtbox({ radius: 5e4 }), Position({ z: -1e5 })]), step),
  ),
  linear(
    'homing, by targets',
    500,
    on(battlefield, (world, size) => [
      times(size, (index) => world.spawn(Seeker, spot(index, size, 4.1, 9))),
      world.step(),
    ]),
  ),
  linear('archers, by targets', 300, async (size, open) => {
    const world = await battlefield(size, open)
    for (const id of world.query(Hurtbox).ids()) world.add(id, Bow)
    return () => world.step()
  }),
  linear('one bullet through a row, by targets', 500, async (size, open) => {
    const world = await open({ plugins: [bullets()] })
    times(size, (index) => world.spawn(Hurtbox, Position({ x: index + 1 })))
    const Beam = bullet(`beam ${size}`, { speed: 60 * (size + 1), pierce: Infinity, lifetime: 0.01 })
    return () => [world.spawn(Beam), world.step()]
  }),

  flat(
    'spawning and despawning a body, by bodies',
    500,
    on(yard(Body, ROCK), (world) => times(100, () => world.despawn(world.spawn(Body, ROCK, Position({ y: 9 }))))),
  ),
  linear(
    'despawning all that lies on a floor, by bodies',
    500,
    fromStart(yard(Body, ROCK), (world) =>
      world
        .query(Body)
        .ids()
        .forEach((id: Entity) => void world.despawn(id)),
    ),
  ),
  linear('a tick, by bodies', 300, fromStart(yard(Body, ROCK), step)),
  linear(
    'a tick, by joints',
    200,
    fromStart(yard(Body, ROCK, Joint({ type: 'revolute', min: 0, max: 9, motor: 'speed', target: 9 })), step),
  ),
  linear('a tick, by characters', 50, on(yard(Character), step)),
  linear(
    'a tick, by fast triggers',
    200,
    fromStart(yard(Body({ type: 'kinematic' }), Collider({ trigger: true }), Velocity({ x: 60 })), step),
  ),
  linear(
    'a tick, by children with colliders',
    200,
    on(yard(Body({ type: 'kinematic' }), child(ROCK, Position({ y: 1 }))), step),
  ),
  linear('snapshot and restore, by bodies', 300, on(yard(Body, ROCK), rewind)),
  flat('rays, by colliders', 500, on(yard(ROCK), rays)),
  flat('rays, by new colliders', 500, async (size, open) => {
    const world = await yard()(0, open)
    times(size, (index) => world.spawn(ROCK, spot(index, size, 2)))
    return () => rays(world)
  }),
  flat('hash, by the size of a terrain', 10_000, async (size, open) => {
    const world = await yard()(0, open)
    const rows = times(size / 100, (row) => times(100, (column) => (row * column) / 7))
    world.spawn(Collider({ shape: heightfield(rows, { width: 99, depth: 99 }) }))
    return () => world.hash()
  }),

  ...[false, true].map((hasStray) =>
    linear(`a tick${hasStray ? ' with one far away' : ''}, by walkers`, 1000, async (size, open) => {
      const world = await open({ plugins: [crowd()] })
      times(size, (index) => world.spawn(pedestrian(), spot(index, size, 1), WalkTo({ x: 1e4 })))
      if (hasStray) world.spawn(pedestrian(), Position({ x: 9e4, z: 9e4 }))
      return () => world.step()
    }),
  ),
]
