import {
  child,
  component,
  diffSnapshots,
  type Entity,
  event,
  f32,
  grid,
  Lifetime,
  loadWorld,
  motion,
  named,
  Position,
  pool,
  prefab,
  recordWorld,
  rollback,
  saveWorld,
  system,
  tag,
  Velocity,
  type World,
} from 'murmura'
import { type Case, flat, linear, type Open, times, unique } from './sweep.ts'

export const Mark = tag('Mark')
const Ping = event('Ping', { value: f32() })
const Mote = prefab('Mote', Position, Velocity)
const nothing = (): void => {}

/** Spawns, changes and despawns some entities, one at a time. */
export function churn(world: World): void {
  for (const id of times(200, () => world.spawn(Position({ x: 1 })))) {
    world.add(id, Mark)
    world.set(id, Position, { y: world.get(id, Position).x })
    world.remove(id, Mark)
    world.despawn(id)
  }
}

export async function crowded(size: number, open: Open): Promise<World> {
  const world = await open({ capacity: size + 2000, plugins: [motion()] })
  const { x, z } = world.store(Position)
  for (const id of world.spawnMany(size, Mote)) [x[id], z[id]] = [id % Math.sqrt(size), id / Math.sqrt(size)]
  return world
}

export async function withDefinitions(size: number, open: Open): Promise<World> {
  const world = await open({ capacity: 30_000 })
  for (const each of times(size, () => component(unique(), { value: f32() }))) {
    world.onRemove(each, nothing)
    world.spawn(each)
  }
  return world
}

async function withNames(size: number, open: Open): Promise<World> {
  const world = await open()
  for (let index = 0; index < size; index++) world.spawn(named(`e${index}`))
  return world
}

function family(world: World, size: number, isDeep: boolean): Entity {
  const ids = world.spawnMany(size, Position)
  for (let index = 1; index < size; index++) world.setParent(ids[index], ids[isDeep ? index - 1 : 0])
  return ids[0]
}

/** A case on a world that `make` builds. */
export const on =
  (
    make: (size: number, open: Open) => Promise<World>,
    operate: (world: World, size: number) => unknown,
  ): Case['build'] =>
  async (size, open) => {
    const world = await make(size, open)
    return () => operate(world, size)
  }

export const step = (world: World): void => world.step()
export const rewind = (world: World): void => world.restore(world.snapshot())
export const empty = (_: number, open: Open): Promise<World> => open()

/** A case that makes a world, uses it once and disposes of it. */
export const inNewWorld =
  (use: (size: number, open: Open) => Promise<World>): Case['build'] =>
  async (size, open) =>
  async () =>
    (await use(size, open)).dispose()

export const CORE: Case[] = [
  flat('spawn, add, get, set, remove and despawn, by entities', 20_000, on(crowded, churn)),
  linear('a tick, by entities', 20_000, on(crowded, step)),
  linear('snapshot and restore, by entities', 10_000, on(crowded, rewind)),
  linear(
    'hash, by entities',
    10_000,
    on(crowded, (world) => world.hash()),
  ),
  linear(
    'save and load, by entities',
    2000,
    on(crowded, (world) => loadWorld(world, saveWorld(world))),
  ),
  linear(
    'diff, by entities',
    2000,
    on(crowded, (world) => diffSnapshots(world.snapshot(), world.snapshot())),
  ),
  linear(
    'spawnMany and clear, by entities',
    2000,
    on(empty, (world, size) => [world.spawnMany(size, Mote), world.clear()]),
  ),
  linear(
    'lifetimes running out, by entities',
    2000,
    on(empty, (world, size) => [world.spawnMany(size, Lifetime({ seconds: 0.001 })), world.step(2)]),
  ),
  linear(
    'a query after a change, by entities',
    20_000,
    on(crowded, (world) => [world.despawn(world.spawn(Mote)), world.query(Position).ids()]),
  ),
  flat('a pool that recycles, by its size', 5000, async (size, open) => {
    const motes = (await open()).pool(pool(unique(), Mote, { size, overflow: 'recycle' }))
    motes.spawnMany(size)
    return () => [motes.spawnMany(100), times(100, () => motes.spawn())]
  }),
  linear('grid searches from each entity, by entities', 1000, async (size, open) => {
    const search = system('search', (world) => {
      const all = world.query(Position)
      const near = grid(world, all, { cellSize: 2, plane: 'xz' })
      return () => {
        for (const id of all.ids()) near.nearest(id, near.within(id, 2).length)
      }
    })
    const world = await crowded(size, (options) => open({ ...options, systems: [search] }))
    world.spawn(Position({ x: 1e9 }))
    return () => world.step()
  }),
  linear(
    'emitting and reading, by events',
    1000,
    on(empty, (world, size) => [times(size, () => world.events(Ping).emit()), world.step(), world.events(Ping).read()]),
  ),
  linear(
    'finding each entity, by names',
    500,
    on(withNames, (world, size) => times(size, (index) => world.find(`e${index}`))),
  ),
  linear(
    'finding entities as they come and go, by names',
    500,
    on(withNames, (world, size) =>
      times(size, (index) => [
        world.despawn(world.find(`e${index}`) as Entity),
        world.find(`e${index}`),
        world.spawn(named(`e${index}`)),
      ]),
    ),
  ),
  flat('a recorded tick, by the ticks before it', 2000, async (size, open) => {
    const world = await open()
    recordWorld(world)
    const play = (ticks: number): unknown =>
      times(ticks, (tick) => [world.input[tick % 2 ? 'release' : 'press']('KeyA'), world.step()])
    play(size)
    return () => play(50)
  }),
  flat('a tick with rollback, by its window', 30, async (size, open) => {
    const world = await crowded(1000, open)
    rollback(world, { ticks: size })
    world.step(size)
    return () => world.step(10)
  }),

  flat('spawn, add, get, set, remove and despawn, by components', 100, on(withDefinitions, churn)),
  flat(
    'a batch of despawns, by components',
    100,
    on(withDefinitions, (world) => [world.spawnMany(20_000, Lifetime({ seconds: 0.001 })), world.step(2)]),
  ),
  flat(
    'componentsOf, by components',
    100,
    on(withDefinitions, (world) => times(100, () => world.componentsOf(1))),
  ),
  flat(
    'a tick, by components',
    100,
    on(withDefinitions, (world) => world.step(100)),
  ),
  linear('first use, by components', 100, inNewWorld(withDefinitions)),
  linear('snapshot and restore, by components', 100, on(withDefinitions, rewind)),
  linear(
    'save and load, by components',
    100,
    on(withDefinitions, (world) => loadWorld(world, saveWorld(world))),
  ),
  linear(
    'snapshot and restore, by pools',
    100,
    on(async (size, open) => {
      const world = await open()
      times(size, () => world.pool(pool(unique(), Mote, { size: 10 })).spawn())
      return world
    }, rewind),
  ),
  linear(
    'making a world, by systems',
    50,
    inNewWorld((size, open) =>
      open({
        capacity: 10,
        systems: times(size, (index) =>
          system(`s${index}`, () => nothing, { after: index % 10 > 0 ? `s${index - 1}` : [] }),
        ),
      }),
    ),
  ),

  ...[false, true].flatMap((isDeep) => {
    const axis = isDeep ? 'depth' : 'children'
    return [
      linear(
        `setParent and despawn, by ${axis}`,
        500,
        on(empty, (world, size) => world.despawn(family(world, size, isDeep))),
      ),
      linear(`a tick, by ${axis}`, 500, async (size, open) => {
        const world = await open()
        family(world, size, isDeep)
        return () => world.step()
      }),
    ]
  }),
  linear(
    'spawning a family, by children',
    200,
    on(empty, (world, size) => world.despawn(world.spawn(times(size, () => child(Position))))),
  ),

  linear(
    'subscribing, hearing and leaving, by listeners',
    500,
    on(empty, (world, size) => {
      const stops = times(size, () => [
        world.onAdd(Mark, () => {}),
        world.onRemove(Mark, () => {}),
        world.onTick(() => {}),
        world.events(Ping).listen(() => {}),
      ])
      world.despawn(world.spawn(Mark))
      world.events(Ping).emit()
      world.step()
      for (const stop of stops.flat()) stop()
    }),
  ),
]
