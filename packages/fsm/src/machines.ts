import { type AnyComponent, type Plugin, plugin, service, system, type World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { compareText, type Engine, engineOf, IdList } from '@murmura/ecs-core/internal'
import type { Machine, StateSet } from './definition.ts'
import { type MachineHandle, type Reader, Sender, type StateSetHandle, Switcher } from './handles.ts'
import type { Blueprint } from './runtime/configuration.ts'
import { Marks } from './runtime/marks.ts'
import { Runtime, type Workspace } from './runtime/runtime.ts'

/** The machines and state sets of a world. */
export interface Machines {
  /** The handle with which to send events to a machine and to read its states. It lasts as long as the world. */
  of<State extends string, Event extends string, Fields>(
    machine: Machine<State, Event, Fields>,
  ): MachineHandle<State, Event, Fields>
  /** The handle with which to switch and read the states of a state set. */
  of<State extends string>(set: StateSet<State>): StateSetHandle<State>
}

/** The service of the `stateMachines` plugin: `world.use(Machines)`. */
export const Machines = service<Machines>('Machines', 'stateMachines()')

/** See `Machines`. */
export class Registry {
  /** By name, which is the order in which they are updated. Replaced, never changed, since a hook may add one. */
  private runtimes: readonly Runtime[] = []
  private readonly handles = new Map<AnyComponent, Reader>()
  private readonly engine: Engine
  private readonly workspace: Workspace

  constructor(world: World) {
    const engine = engineOf(world)
    this.engine = engine
    this.workspace = { ids: new IdList(engine.frame), selected: new Marks(engine), moved: new Marks(engine) }
  }

  of(definition: AnyComponent): Reader {
    if (definition?.kind === 'machine' || definition?.kind === 'state set') this.engine.tables.of(definition)
    const handle = this.handles.get(definition)
    if (handle !== undefined) return handle
    throw new MurmuraError(`Machines.of takes a machine or a state set, but got ${show(definition)}.`)
  }

  install(blueprint: Blueprint): void {
    const { chart, component } = blueprint
    const { world, tables } = this.engine
    try {
      const runtime = new Runtime(world, blueprint, this.workspace)
      this.handles.set(component, chart.set ? new Switcher(runtime) : new Sender(runtime))
      if (chart.context !== undefined) runtime.records.context = chart.context(world)
      this.runtimes = [...this.runtimes, runtime].sort((left, right) =>
        compareText(left.records.configuration.table.key, right.records.configuration.table.key),
      )
    } catch (error) {
      // A set-up runs only once, so later uses must be refused here.
      tables.guard(component, () => {
        throw error
      })
      throw error
    }
  }

  update(): void {
    for (const runtime of this.runtimes) runtime.delivery.collect()
    // The list is read afresh, so that a machine that a hook is the first to use is updated as any other would be.
    for (let at = 0; at < this.runtimes.length; at++) {
      const runtime = this.runtimes[at]
      runtime.update()
      if (this.runtimes[at] !== runtime) at = this.runtimes.indexOf(runtime)
    }
  }
}

/** The registry behind a world's `Machines`. */
export function registryOf(world: World): Registry {
  return world.use(Machines) as unknown as Registry
}

const updateMachines = system('stateMachines', (world) => {
  const registry = registryOf(world)
  return () => registry.update()
})

/** The plugin that updates machines and state sets, in the `update` phase and in the order of their names. */
export function stateMachines(): Plugin {
  return plugin('stateMachines', {
    setup: (world) => world.provide(Machines, new Registry(world) as unknown as Machines),
    systems: [updateMachines],
  })
}
