import type { Entity } from '../api/definition.ts'
import type { Input } from '../api/input.ts'
import { resolvePlugins } from '../api/plugin.ts'
import type { World } from '../api/world.ts'
import { settleOptions, type WorldOptions } from '../api/world-options.ts'
import { checkOptions } from '../base/errors.ts'
import { Crew } from '../memory/threads/crew.ts'
import type { Engine } from '../runtime/engine.ts'
import { runningOrder } from '../runtime/systems.ts'
import { BitecsMirror } from './bitecs/mirror.ts'
import { installChanged } from './changed/changed.ts'
import { QueuedInput } from './input.ts'
import { RelatingWorld } from './relations/relating-world.ts'
import { installRelations } from './relations/relations.ts'
import { installTransforms, placing, TransformService } from './transform/transforms.ts'
import { expiring } from './vocabulary/lifetime.ts'
import { installNames } from './vocabulary/name.ts'
import { findByName } from './vocabulary/name-index.ts'

/** The runtime's world, with the features that every world has. */
class FullWorld extends RelatingWorld {
  #mirror: BitecsMirror | undefined
  #input: Input | undefined = new QueuedInput(this.engine)

  constructor(options: Required<WorldOptions>) {
    super(options)
    // As the first plugin would, so that what these rebuild after a restore is there for all others.
    this.engine.setUps.run({ key: 'plugin "core"', every: 1, lazy: false }, () => {
      installRelations(this.engine)
      installChanged(this.engine)
    })
    installNames(this.engine)
    installTransforms(this.engine)
  }

  get input(): Input {
    // Reading the engine refuses a disposed world.
    return this.engine && (this.#input as Input)
  }

  get bitecs(): World['bitecs'] {
    const { engine } = this
    this.#mirror ??= new BitecsMirror(engine)
    return this.#mirror.world
  }

  find(name: string): Entity | undefined {
    return findByName(this, name)
  }

  setParent(entity: Entity, parent: Entity | undefined, options: { readonly relative?: boolean } = {}): void {
    checkOptions('world.setParent', options, ['relative'])
    this.use(TransformService).setParent(entity, parent, options.relative ?? false)
  }

  protected letGo(): void {
    this.#input = this.#mirror = undefined
  }
}

async function startThreads(engine: Engine, threads: number): Promise<void> {
  const crew = await Crew.hire(engine.memory.wasm, threads)
  if (typeof crew === 'string') {
    engine.memory.threadsNote = `Running on 1 thread instead of ${threads}, because ${crew}.`
    console.warn(`murmura: ${engine.memory.threadsNote}`)
    return
  }
  engine.memory.crew = crew
  engine.hooks.beforeDispose.add(() => crew.dismiss())
}

/** Makes a world: sets up its plugins, then its systems in running order. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const settled = settleOptions(options)
  const plugins = resolvePlugins(settled.plugins)
  const leading = [placing, ...plugins.flatMap((each) => each.systems ?? [])]
  const lists = { leading, own: [...settled.systems], trailing: [expiring] }
  const order = runningOrder(lists)
  const world = new FullWorld(settled)
  const { engine } = world
  try {
    if (settled.threads > 1) await startThreads(engine, settled.threads)
    for (const { name } of plugins) engine.pluginNames.add(name)
    for (const definition of [...plugins.flatMap((each) => each.definitions ?? []), ...settled.definitions]) {
      engine.directory.declare(definition)
    }
    for (const { name, setup } of plugins)
      await engine.setUps.run({ key: `plugin "${name}"`, every: 1, lazy: false }, () => setup?.(world))
    await engine.systems.start(lists, order)
    engine.memory.crew?.detach()
  } catch (error) {
    world.dispose()
    throw error
  }
  return world
}
