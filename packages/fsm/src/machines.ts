import { type AnyComponent, type Plugin, plugin, service, system, type World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { type Kit, kitOf, Registry } from '@murmura/ecs-core/kit'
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
export class MachineRegistry {
  private readonly runtimes = new Registry<Runtime>()
  private readonly handles = new Map<AnyComponent, Reader>()
  private readonly kit: Kit
  private readonly workspace: Workspace

  constructor(world: World) {
    const kit = kitOf(world)
    this.kit = kit
    this.workspace = { ids: kit.lister(), selected: new Marks(kit), moved: new Marks(kit) }
  }

  of(definition: AnyComponent): Reader {
    if (definition?.kind === 'machine' || definition?.kind === 'state set') this.kit.members(definition)
    const handle = this.handles.get(definition)
    if (handle !== undefined) return handle
    throw new MurmuraError(`Machines.of takes a machine or a state set, but got ${show(definition)}.`)
  }

  install(blueprint: Blueprint): void {
    const { chart, component } = blueprint
    const { world } = this.kit
    const runtime = new Runtime(world, blueprint, this.workspace)
    this.handles.set(component, chart.set ? new Switcher(runtime) : new Sender(runtime))
    if (chart.context !== undefined) runtime.records.context = chart.context(world)
    this.runtimes.add(component, runtime.records.configuration.table.key, runtime)
  }

  update(): void {
    for (const runtime of this.runtimes.inOrder) runtime.delivery.collect()
    // The list is read afresh, so that a machine that a hook is the first to use is updated as any other would be.
    for (let at = 0; at < this.runtimes.inOrder.length; at++) {
      const runtime = this.runtimes.inOrder[at]
      try {
        runtime.update()
      } catch (error) {
        this.kit.fail(error)
      }
      if (this.runtimes.inOrder[at] !== runtime) at = this.runtimes.inOrder.indexOf(runtime)
    }
  }
}

/** The registry behind a world's `Machines`. */
export function registryOf(world: World): MachineRegistry {
  return world.use(Machines) as unknown as MachineRegistry
}

const updateMachines = system('stateMachines', (world) => {
  const registry = registryOf(world)
  return () => registry.update()
})

/** The plugin that updates machines and state sets, in the `update` phase and in the order of their names. */
export function stateMachines(): Plugin {
  return plugin('stateMachines', {
    setup: (world) => world.provide(Machines, new MachineRegistry(world) as unknown as Machines),
    systems: [updateMachines],
  })
}
