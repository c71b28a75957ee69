import type { Step, System } from '../api/system.ts'
import { MurmuraError, messageOf, show } from '../base/errors.ts'
import type { Engine } from './engine.ts'
import { Hooks } from './hooks.ts'
import { phaseNameOf } from './order.ts'
import { type Samples, TickProfiler } from './profiler.ts'

/** A system threw. The rest of that tick did not run; restore a snapshot to get back to a whole tick. */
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

interface Slot {
  readonly system: System
  readonly step: Step
  readonly hasWork: ((engine: Engine) => boolean) | undefined
  readonly every: number
  readonly offset: number
  readonly samples: Samples
  readonly context: { dt: number; tick: number; time: number }
}

/** Runs a world's ticks. */
export class Schedule {
  readonly profiler = new TickProfiler()
  /** Called before a tick, once scripted input has been queued and before any is applied. */
  readonly beforeTick = new Hooks()
  /** Called after a tick, when the world is whole again. */
  readonly afterTick = new Hooks()
  private readonly slots: Slot[] = []
  private deferred: (() => void)[] = []
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
  }

  /** Runs a system's set-up and puts it last. While `hasWork` says no, a run is counted as taking no time. */
  async append(system: System, hasWork?: (engine: Engine) => boolean): Promise<void> {
    const { name, setup, options } = system
    const { every = 1, offset = 0 } = options
    const { engine } = this
    let step: Step
    try {
      step = await engine.setUpAs({ key: `system "${name}"`, every, lazy: false }, () => setup(engine.world))
    } catch (error) {
      throw new SystemError(name, undefined, error)
    }
    if (typeof step !== 'function') {
      throw new MurmuraError(
        `The set-up of system "${name}" must return its step, ({ dt }) => {…}, but gave ${show(step)}.`,
      )
    }
    if (step.constructor.name === 'AsyncFunction') {
      throw new MurmuraError(`The step of system "${name}" is async, but a tick cannot wait. Await in its set-up.`)
    }
    const samples = this.profiler.watch(name, phaseNameOf(system))
    this.slots.push({
      system,
      step,
      hasWork,
      every,
      offset,
      samples,
      context: { dt: engine.clock.dt * every, tick: 0, time: 0 },
    })
  }

  /** Runs a function at the end of this tick, outside any system, where freed ids can be reused at once. */
  defer(action: () => void): void {
    if (this.engine.clock.inTick) this.deferred.push(action)
    else action()
  }

  tick(): void {
    const { engine, profiler } = this
    const { clock } = engine
    engine.checkBetweenTicks('step')
    engine.input.script?.()
    this.beforeTick.call()
    const start = profiler.now()
    clock.inTick = true
    try {
      engine.beginTick()
      let now = profiler.now()
      for (const slot of this.slots) {
        if (slot.every > 1 && clock.tick % slot.every !== slot.offset) continue
        if (slot.hasWork === undefined || slot.hasWork(engine)) now = this.run(slot, now)
        else this.record(slot, now, now)
      }
      for (const action of this.deferred) action()
      engine.endTick()
    } finally {
      clock.inTick = false
      if (this.deferred.length > 0) this.deferred = []
    }
    clock.tick++
    clock.runs++
    profiler.ticks.add(profiler.now() - start)
    this.afterTick.call()
  }

  private run(slot: Slot, start: number): number {
    const { system, step, every, context } = slot
    const { clock, frame, entities, world } = this.engine
    clock.system = system.name
    clock.every = every
    clock.runs++
    frame.epoch++
    frame.inSystem = true
    try {
      if (system.options.when !== undefined && !system.options.when(world)) return this.profiler.now()
      context.tick = clock.tick
      context.time = clock.tick / clock.tickRate
      step(context)
    } catch (error) {
      throw new SystemError(system.name, clock.tick, error)
    } finally {
      clock.system = undefined
      frame.leaveSystem()
      entities.settle()
    }
    const end = this.profiler.now()
    this.record(slot, start, end)
    return end
  }

  private record({ system, samples }: Slot, start: number, end: number): void {
    samples.add(end - start)
    this.profiler.onRun?.(system.name, start, end)
  }
}
