import type { DebugLayer } from '../api/debug-layer.ts'
import type { ExternalState } from '../api/snapshot.ts'
import type { Step, System } from '../api/system.ts'
import type { World } from '../api/world.ts'
import { MurmuraError, show, suggest } from '../base/errors.ts'
import { FirstError } from '../base/first-error.ts'
import { cloneData } from '../base/plain-data.ts'
import type { Channels } from '../storage/channels.ts'
import type { Changes } from '../storage/query/changes.ts'
import type { Clock } from './clock.ts'
import type { Hooks } from './hooks.ts'
import { orderSystems } from './order.ts'
import { type Schedule, SystemError } from './schedule.ts'
import type { SetUps } from './set-ups.ts'
import { carryOver } from './state/carry-over.ts'
import type { Cells } from './state/cells.ts'
import { Tenancy } from './tenancy.ts'

/** The parts of an engine in which a system leaves something. */
interface Parts {
  readonly world: World
  readonly clock: Clock
  readonly schedule: Schedule
  readonly setUps: SetUps
  readonly cells: Cells
  readonly channels: Channels
  readonly changes: Changes
  readonly externals: Map<string, ExternalState>
  readonly debugLayers: DebugLayer[]
  readonly hooks: { readonly systemGone: Hooks<string> }
}

/** A system that has been set up. */
interface Installed {
  readonly system: System
  readonly step: Step
  readonly tenancy: Tenancy
}

/** A world's systems as listed: the core's and the plugins' stay, around the user's own. */
export interface SystemLists {
  readonly leading: readonly System[]
  readonly own: readonly System[]
  readonly trailing: readonly System[]
}

/** The running order of lists, or an error that says what is wrong with them. */
export function runningOrder({ leading, own, trailing }: SystemLists): System[] {
  return orderSystems([...leading, ...own, ...trailing])
}

function checkStep(name: string, step: unknown): void {
  if (typeof step !== 'function') {
    throw new MurmuraError(
      `The set-up of system "${name}" must return its step, ({ dt }) => {…}, but gave ${show(step)}.`,
    )
  }
  if (step.constructor.name === 'AsyncFunction') {
    throw new MurmuraError(`The step of system "${name}" is async, but a tick cannot wait. Await in its set-up.`)
  }
}

/** Sets up a world's systems, and changes them between ticks. */
export class Systems {
  private readonly engine: Parts
  private readonly installed = new Map<string, Installed>()
  private lists: SystemLists = { leading: [], own: [], trailing: [] }

  constructor(engine: Parts) {
    this.engine = engine
  }

  async start(lists: SystemLists, order: readonly System[]): Promise<void> {
    for (const [place, system] of order.entries()) await this.install(system, place, () => {})
    this.arrange(lists, order)
  }

  async add(system: System): Promise<void> {
    this.checkChange('addSystem', system)
    if (this.installed.has(system.name))
      throw new MurmuraError(
        `This world already has a system "${system.name}". Use world.replaceSystem, or rename one.`,
      )
    return this.put(system, [...this.lists.own, system])
  }

  async replace(system: System): Promise<void> {
    this.checkChange('replaceSystem', system)
    const { own } = this.lists
    if (!this.isOwn(system.name)) {
      const hint = suggest(
        system.name,
        own.map(({ name }) => name),
      )
      throw new MurmuraError(
        `This world has no system "${system.name}" to replace. ${hint} To add one, use world.addSystem.`,
      )
    }
    return this.put(
      system,
      own.map((each) => (each.name === system.name ? system : each)),
    )
  }

  remove(system: System | string): boolean {
    this.checkChange('removeSystem', system, true)
    const name = typeof system === 'string' ? system : system.name
    if (!this.isOwn(name)) return false
    const lists = { ...this.lists, own: this.lists.own.filter((each) => each.name !== name) }
    const { tenancy } = this.installed.get(name) as Installed
    const { cells, channels, changes, hooks } = this.engine
    this.arrange(lists, runningOrder(lists))
    this.installed.delete(name)
    for (const key of tenancy.locals.byKey.keys()) cells.byKey.delete(key)
    for (const channel of channels.all) channel.cursors.delete(name)
    changes.forgetSystem(name)
    const failure = new FirstError()
    hooks.systemGone.call(failure, name)
    failure.attempt(() => tenancy.end())
    failure.rethrow()
    return true
  }

  private checkChange(method: string, system: System | string, takesName = false): void {
    const { clock, setUps } = this.engine
    clock.checkBetweenTicks(method)
    if (setUps.running)
      throw new MurmuraError(`world.${method} cannot run during a set-up. Await the one that is under way.`)
    if (typeof system === 'string' ? takesName : typeof system?.setup === 'function' && system.options) return
    throw new MurmuraError(`world.${method}: ${show(system)} is not a system. Make one with system(name, setup).`)
  }

  private isOwn(name: string): boolean {
    if (this.lists.own.some((each) => each.name === name)) return true
    if (!this.installed.has(name)) return false
    throw new MurmuraError(`The system "${name}" is part of a plugin or of the core, and stays as long as the world.`)
  }

  private put(system: System, own: readonly System[]): Promise<void> {
    const lists = { ...this.lists, own }
    const order = runningOrder(lists)
    // Its listeners go just after those of the system before it.
    const before = this.installed.get(order[order.indexOf(system) - 1]?.name)
    return this.install(system, (before?.tenancy.place ?? -1) + 0.5, () => this.arrange(lists, order))
  }

  /** Waits only for a set-up that is asynchronous. `commit` runs once it has succeeded; a failure leaves nothing behind. */
  private async install(system: System, place: number, commit: () => void): Promise<void> {
    const { world, setUps, debugLayers } = this.engine
    const { name, setup, options } = system
    const predecessor = this.installed.get(name)?.tenancy
    const tenancy = Object.assign(new Tenancy(), { place, predecessor })
    const layers = debugLayers.length
    let step: Step
    try {
      try {
        const owner = { key: `system "${name}"`, every: options.every ?? 1, lazy: false, tenancy }
        const made = setUps.run(owner, () => setup(world))
        step = typeof made === 'function' ? made : await made
      } catch (error) {
        throw new SystemError(name, undefined, error)
      }
      checkStep(name, step)
      this.takeOver(tenancy)
    } catch (error) {
      new FirstError().attempt(() => tenancy.end())
      throw error
    }
    this.installed.set(name, { system, step, tenancy })
    commit()
    if (predecessor === undefined) return
    // Layers are pushed onto a plain list, so only its name tells that one has been made again.
    const renewed = debugLayers.slice(layers).map((layer) => layer.name)
    debugLayers.splice(0, layers, ...debugLayers.slice(0, layers).filter((layer) => !renewed.includes(layer.name)))
    predecessor.end()
  }

  /** Moves a new system's locals into the world, with the values that it held under their keys. */
  private takeOver(tenancy: Tenancy): void {
    const { cells, externals } = this.engine
    for (const { map, value, earlier } of tenancy.claims) {
      if (map === externals && earlier) (value as ExternalState).load((earlier as ExternalState).save())()
    }
    for (const [key, { value, initial }] of tenancy.locals.byKey) {
      const held = cells.byKey.get(key)
      if (held === undefined) continue
      const carried = carryOver(held.value, held.initial ?? held.value, initial, false)
      cloneData(carried, key, value)
    }
    for (const key of tenancy.predecessor?.locals.byKey.keys() ?? []) cells.byKey.delete(key)
    for (const [key, cell] of tenancy.locals.byKey) cells.byKey.set(key, cell)
    tenancy.predecessor = undefined
  }

  private arrange(lists: SystemLists, order: readonly System[]): void {
    const installed = order.map(({ name }) => this.installed.get(name) as Installed)
    for (const [place, { tenancy }] of installed.entries()) tenancy.place = place
    this.engine.schedule.arrange(installed)
    this.lists = lists
  }
}
