import { addEntity, query, removeEntity } from 'bitecs'
import {
  Cells,
  cells,
  changed,
  command,
  component,
  entity,
  f32,
  list,
  loadWorld,
  Position,
  relation,
  reloadScenario,
  rollback,
  type Scenario,
  saveWorld,
  scenario,
  startScenario,
  system,
  type World,
} from 'murmura'
import { churn, crowded, empty, Mark, on, rewind, step, withDefinitions } from './core.ts'
import { type Case, flat, linear, type Open, times, unique } from './sweep.ts'

const Owns = relation('Owns', { fields: { amount: f32() } })
const Serves = relation('Serves', { exclusive: true, onTargetGone: 'despawn' })
const Recalls = relation('Recalls', { onTargetGone: 'keep' })
const Order = command('Order', { units: list(entity()) })

/** Each entity serves the one before it, and owns and recalls itself. */
async function chain(size: number, open: Open): Promise<World> {
  const world = await open({ capacity: size + 2000 })
  for (const id of world.spawnMany(size)) world.add(id, Owns(id), Recalls(id), id > 1 ? Serves(id - 1) : [])
  return world
}

async function withRelations(size: number, open: Open): Promise<World> {
  const world = await open({ capacity: 30_000 })
  for (const each of times(size, () => relation(unique()))) world.spawn(each(world.spawn()))
  return world
}

function relate(world: World): void {
  times(100, () => {
    const target = world.spawn()
    const source = world.spawn(Serves(target), Owns(target))
    world.query(Serves(target)).ids()
    world.targets(source, Owns)
    world.despawn(target)
  })
}

const withSystems =
  (setup: Parameters<typeof system>[1]) =>
  async (size: number, open: Open): Promise<World> => {
    const world = await open({ capacity: 2000, systems: times(size, (index) => system(`s${index}`, setup)) })
    world.spawnMany(100, Position)
    world.step()
    return world
  }

const watchers = withSystems((world) => () => void world.query(changed(Position)).ids())

function rawChurn({ bitecs }: World): void {
  times(100, () => {
    removeEntity(bitecs, addEntity(bitecs, Mark))
    query(bitecs, [Mark])
  })
}

async function lattice(size: number, open: Open): Promise<World> {
  const world = await open({ plugins: [cells({ columns: 100, rows: size / 100 })] })
  for (const id of world.spawnMany(size - 10)) world.use(Cells).put(id, id - 1)
  return world
}

export const COMPOSING: Case[] = [
  flat('relating and despawning, by pairs', 2000, on(chain, relate)),
  flat('relating and despawning, by relations', 100, on(withRelations, relate)),
  linear('snapshot and restore, by pairs', 1000, on(chain, rewind)),
  linear('snapshot and restore, by relations', 100, on(withRelations, rewind)),
  linear(
    'save and load, by pairs',
    500,
    on(chain, (world) => loadWorld(world, saveWorld(world))),
  ),
  linear('a cascade of despawns, by depth', 500, async (size, open) => {
    const world = await chain(size, open)
    const start = world.snapshot()
    return () => [world.despawn(1), world.restore(start)]
  }),
  ...[Owns, Serves].map((each) =>
    linear(
      `a target that goes, by sources of ${each.name}`,
      1000,
      on(empty, (world, size) => {
        const target = world.spawn()
        world.spawnMany(size, each(target))
        world.despawn(target)
        world.clear()
      }),
    ),
  ),
  linear(
    'an inventory filled, read and emptied, by targets',
    1000,
    on(empty, (world, size) => {
      const chest = world.spawn()
      for (const item of world.spawnMany(size)) world.add(chest, Owns(item))
      for (const item of world.targets(chest, Owns)) world.despawn(item + world.get(chest, Owns(item)).amount)
      world.despawn(chest)
    }),
  ),
  linear('regrouping and querying each squad in a system, by targets', 500, async (size, open) => {
    const regroup = system('regroup', (world) => () => {
      for (let squad = 1; squad <= size; squad++) {
        for (const unit of world.query(Serves(squad)).ids()) world.add(unit, Serves((squad % size) + 1))
      }
    })
    const world = await open({ systems: [regroup] })
    for (const squad of Array.from(world.spawnMany(size))) world.spawnMany(2, Serves(squad))
    return () => world.step()
  }),

  linear(
    'changed, by entities',
    20_000,
    on(crowded, (world) => [world.step(), world.query(changed(Position)).ids()]),
  ),
  linear('changed, by systems', 10, on(watchers, step)),
  linear('snapshot and restore, by systems that ask what changed', 10, on(watchers, rewind)),

  flat('bitecs calls, by entities', 2000, on(crowded, rawChurn)),
  flat('bitecs calls, by components', 100, on(withDefinitions, rawChurn)),
  flat(
    'churn and a bitecs query, by entities',
    2000,
    on(crowded, (world) => [churn(world), query(world.bitecs, [Mark])]),
  ),
  flat('churn, by queries', 100, async (size, open) => {
    const world = await empty(size, open)
    times(size, () => world.query(Position, component(unique(), {})).ids())
    return () => churn(world)
  }),
  linear(
    'hash, by components',
    100,
    on(withDefinitions, (world) => world.hash()),
  ),

  linear(
    'sending and reading, by commands',
    1000,
    on(empty, (world, size) => {
      times(size, (index) => world.input.send(Order, { units: [] }, { player: index % 4 }))
      world.step()
      world.input.commands(Order)
    }),
  ),
  linear('a correction, by late ticks', 20, async (size, open) => {
    const world = await crowded(100, open)
    const history = rollback(world, { ticks: size })
    world.step(size)
    return () => history.correct(times(size, (tick) => ({ tick, feed: (input) => input.press('KeyA') })))
  }),
  linear(
    'adding and removing a system, by systems',
    30,
    on(
      withSystems(() => () => {}),
      async (world) => {
        await world.addSystem(system('extra', () => () => {}))
        world.removeSystem('extra')
      },
    ),
  ),
  linear('an edit, by components', 30, async (size) => {
    const names = times(size, unique)
    const edition = (): Scenario => {
      const parts = names.map((name) => component(name, { value: f32() }))
      return scenario('edited', {
        world: { capacity: 1000 },
        setup: (world) => void parts.map((each) => world.spawn(each)),
      })
    }
    const world = await startScenario(edition())
    const edited = edition()
    return async () => (await reloadScenario(world, edited)).world.dispose()
  }),

  flat(
    'moving to an empty cell, by cells',
    2000,
    on(lattice, (world) => {
      const space = world.use(Cells)
      times(100, (index) => [space.put(index + 1, space.randomEmpty(world.random())), space.neighbors(index + 1)])
    }),
  ),
]
