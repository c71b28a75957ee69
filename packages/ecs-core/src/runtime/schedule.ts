import type { Step, System } from '../api/system.ts'
import type { World } from '../api/world.ts'
import { MurmuraError, messageOf } from '../base/errors.ts'
import { FirstError } from '../base/first-error.ts'
import type { Bitsets } from '../memory/member-set.ts'
import type { Entities } from '../storage/entities.ts'
import type { Tables } from '../storage/tables.ts'
import type { Clock } from './clock.ts'
import { phaseNameOf } from './order.ts'
import { type Samples, TickProfiler } from './profiler.ts'

/** A system threw. It lost the rest of its turn, but the tick went on to its end, and counts. */
export class SystemError extends MurmuraError {
  override name = 'SystemError'
  /** The name of the system. */
  readonly system: string
  /** The tick on which it threw, or `undefined` if its set-up did. */
  readonly tick: number | undefined

  constructor(system: string, tick: number | undefined, cause: unknown) {
    const when = tick === undefined ? 'in its set-up' : `at tick ${tick}`
    super(`System "${system}" failed ${when}: ${messageOf(cause)}`, { cause })
    this.system = system
    this.tick = tick
  }
}

/** A system that every world has and most do not need. Reading the clock for it would be much of a small tick. */
export interface CoreSystem extends System {
  /** While this says no, the system is skipped, and counted as taking no time. */
  readonly hasWork?: (tables: Tables) => boolean
}

interface Slot {
  readonly system: System
  readonly step: Step
  readonly hasWork: CoreSystem['hasWork']
  readonly every: number
  readonly offset: number
  readonly samples: Samples
  readonly context: { dt: number; tick: number; time: number }
}

/** A world's systems, in running order. */
export class Schedule {
  readonly profiler = new TickProfiler()
  private slots: readonly Slot[] = []
  private deferred: (() => void)[] = []
  private readonly closing: (() => void)[] = []
  private failure = new FirstError()
  private readonly world: World
  private readonly clock: Clock
  private readonly bitsets: Bitsets
  private readonly entities: Entities
  private readonly tables: Tables

  constructor(world: World, clock: Clock, bitsets: Bitsets, entities: Entities, tables: Tables) {
    this.world = world
    this.clock = clock
    this.bitsets = bitsets
    this.entities = entities
    this.tables = tables
  }

  /** Within this many ticks every system has a turn. */
  get longestEvery(): number {
    return Math.max(...this.slots.map(({ every }) => every))
  }

  /** Makes these the systems, in running order. */
  arrange(systems: readonly { readonly system: CoreSystem; readonly step: Step }[]): void {
    const samples = this.profiler.watch(
      systems.map(({ system }) => ({ name: system.name, phase: phaseNameOf(system) })),
    )
    this.slots = systems.map(({ system, step }, place) => {
      const { every = 1, offset = 0 } = system.options
      const context = { dt: this.clock.dt * every, tick: 0, time: 0 }
      return { system, step, hasWork: system.hasWork, every, offset, samples: samples[place], context }
    })
  }

  /** Runs a function at the end of this tick, outside any system, where freed ids can be reused at once. */
  defer(action: () => void): void {
    if (this.clock.inTick) this.deferred.push(action)
    else action()
  }

  /** Runs a function when the running system's step has returned and its view of the world is no longer frozen. */
  afterSystem(action: () => void): void {
    if (this.bitsets.inSystem) this.closing.push(action)
    else action()
  }

  /** Has the running tick throw an error at its end. Between ticks, throws it now. */
  fail(error: unknown): void {
    const { inTick, system, tick } = this.clock
    if (!inTick) throw error
    if (!this.failure.isSet) this.failure.keep(system === undefined ? error : new SystemError(system, tick, error))
  }

  /** Runs each system whose turn it is, then what they have deferred. The first error is left in `failure`. */
  runSystems(failure: FirstError): void {
    const { clock, tables } = this
    this.failure = failure
    let now = this.profiler.now()
    for (const slot of this.slots) {
      if (slot.every > 1 && clock.tick % slot.every !== slot.offset) continue
      if (slot.hasWork === undefined || slot.hasWork(tables)) now = this.run(slot, now)
      else this.record(slot, now, now)
    }
    for (const action of this.deferred) failure.attempt(action)
    if (this.deferred.length > 0) this.deferred = []
  }

  private run(slot: Slot, start: number): number {
    const { system, step, every, context } = slot
    const { clock, bitsets, entities, world } = this
    clock.system = system.name
    clock.every = every
    clock.runs++
    bitsets.epoch++
    bitsets.inSystem = true
    try {
      if (system.options.when !== undefined && !system.options.when(world)) return this.profiler.now()
      context.tick = clock.tick
      context.time = clock.tick / clock.tickRate
      step(context)
    } catch (error) {
      this.fail(error)
    } finally {
      if (this.closing.length > 0) this.close()
      clock.system = undefined
      bitsets.leaveSystem()
      entities.settle()
    }
    const end = this.profiler.now()
    this.record(slot, start, end)
    return end
  }

  private close(): void {
    this.bitsets.leaveSystem()
    for (const action of this.closing) {
      try {
        action()
      } catch (error) {
        this.fail(error)
      }
    }
    this.closing.length = 0
  }

  private record({ system, samples }: Slot, start: number, end: number): void {
    samples.add(end - start)
    this.profiler.onRun?.(system.name, start, end)
  }
}
