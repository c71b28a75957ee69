import { resolvePlugins } from '../api/plugin.ts'
import { type Step, system } from '../api/system.ts'
import type { World } from '../api/world.ts'
import { settleOptions, type WorldOptions } from '../api/world-options.ts'
import { Crew } from '../memory/threads/crew.ts'
import type { Engine } from '../runtime/engine.ts'
import { engineOf, WorldFacade } from '../runtime/facade.ts'
import { orderSystems } from '../runtime/order.ts'
import { Teleported } from './transform/components.ts'
import { serveTeleports } from './transform/teleports.ts'
import { expireLifetimes, Lifetime } from './vocabulary/lifetime.ts'

const transforms = system(
  'core.transforms',
  (world): Step =>
    () => {
      const engine = engineOf(world)
      engine.hierarchy.placeAll()
      serveTeleports(engine)
    },
  { phase: 'collide' },
)
const lifetimes = system(
  'core.lifetimes',
  (world): Step =>
    ({ dt }) =>
      expireLifetimes(engineOf(world), dt),
  { phase: 'late' },
)

/** Most worlds need neither, and reading the clock for them would be much of a small tick. */
const HAS_WORK = new Map([
  [
    transforms,
    ({ hierarchy, tables }: Engine) => hierarchy.table !== undefined || tables.find(Teleported) !== undefined,
  ],
  [lifetimes, ({ tables }: Engine) => tables.find(Lifetime) !== undefined],
])

async function startThreads(engine: Engine, threads: number): Promise<void> {
  const crew = await Crew.hire(engine.memory.wasm, threads)
  if (typeof crew === 'string') {
    engine.threadsNote = `Running on 1 thread instead of ${threads}, because ${crew}.`
    console.warn(`murmura: ${engine.threadsNote}`)
    return
  }
  engine.memory.crew = crew
  engine.beforeDispose.add(() => crew.dismiss())
}

/** Makes a world: sets up its plugins, then its systems in running order. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const settled = settleOptions(options)
  const plugins = resolvePlugins(settled.plugins)
  const systems = orderSystems([
    transforms,
    ...plugins.flatMap((each) => each.systems ?? []),
    ...settled.systems,
    lifetimes,
  ])
  const world = new WorldFacade(settled)
  const { engine } = world
  try {
    if (settled.threads > 1) await startThreads(engine, settled.threads)
    for (const { name } of plugins) engine.pluginNames.add(name)
    for (const definition of [...plugins.flatMap((each) => each.definitions ?? []), ...settled.definitions]) {
      engine.directory.declare(definition)
    }
    for (const { name, setup } of plugins)
      await engine.setUpAs({ key: `plugin "${name}"`, every: 1, lazy: false }, () => setup?.(world))
    for (const each of systems) await engine.schedule.append(each, HAS_WORK.get(each))
    engine.memory.crew?.detach()
  } catch (error) {
    world.dispose()
    throw error
  }
  return world
}
