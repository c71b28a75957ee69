import type { Input } from '../../api/input.ts'
import type { Snapshot } from '../../api/snapshot.ts'
import type { World } from '../../api/world.ts'
import { checkFunction, checkNumber, checkOptions, MurmuraError } from '../../base/errors.ts'
import { FirstError } from '../../base/first-error.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import type { InputChange } from '../input.ts'
import { inputOf } from '../input.ts'
import { hashWithoutInput, replaceInput, waitingInput, withoutInput } from './input-log.ts'

/** Options of `rollback`. */
export interface RollbackOptions {
  /** How many ticks back a correction can reach. Each costs the memory of a snapshot. Default: 8. */
  readonly ticks?: number
}

/** Input that belongs to a past tick. */
export interface Correction {
  /** What `world.tick` was when it should have been fed in. */
  readonly tick: number
  readonly feed: (input: Input) => void
  /** Whether the tick first loses the input that it had. Default: false. */
  readonly replace?: boolean
}

/** The recent past of a world, whose input can still be corrected. */
export interface Rollback {
  /** The earliest tick that can be corrected. It is `world.tick` while there is none. */
  readonly oldestTick: number
  /** Whether ticks are being run again. Listeners hear those too, so test it before playing a sound. */
  readonly resimulating: boolean
  /**
   * Goes back to when `world.tick` was `tick`, lets `feed` add to the input of that tick (or with `replace`, give all
   * of it), and runs the later ticks again with the input that they had.
   */
  correct(tick: number, feed: (input: Input) => void, options?: { readonly replace?: boolean }): void
  /** Corrects several ticks with one run from the earliest. Corrections of the same tick are fed as listed. */
  correct(corrections: readonly Correction[]): void
  /** The hash on reaching a tick from `oldestTick` to `world.tick`, as corrected so far and without waiting input. */
  hash(tick: number): string
  /** Stops keeping the past. */
  stop(): void
}

/** The world just before a tick, and apart from it, the input of that tick. */
interface PastTick {
  readonly snapshot: Snapshot
  readonly input: readonly InputChange[]
}

class History implements Rollback {
  resimulating = false
  private readonly engine: Engine
  private readonly length: number
  /** A ring, indexed by tick. */
  private frames: PastTick[] = []
  private firstTick: number
  private present: Snapshot | undefined
  private readonly stops: (() => void)[]

  constructor(engine: Engine, length: number) {
    const { world, hooks } = engine
    this.engine = engine
    this.length = length
    this.firstTick = world.tick
    this.stops = [
      hooks.inputReady.add(() => this.remember()),
      world.onRestore(() => {
        if (!this.resimulating) this.firstTick = world.tick
      }),
    ]
  }

  get oldestTick(): number {
    const { tick } = this.engine.clock
    return Math.min(tick, Math.max(this.firstTick, tick - this.length))
  }

  correct(given: number | readonly Correction[], feed?: Correction['feed'], options: { replace?: boolean } = {}): void {
    checkOptions('rollback.correct', options, ['replace'])
    const corrections: readonly Correction[] = Array.isArray(given) ? given : [{ ...options, tick: given, feed }]
    this.checkUsable('correct')
    if (this.resimulating) throw new MurmuraError('rollback.correct: it cannot run inside a correction.')
    for (const correction of corrections) this.checkCorrection(correction)
    if (corrections.length === 0) return
    const { engine } = this
    const { world } = engine
    const input = inputOf(world)
    const first = corrections.reduce((earliest, { tick }) => Math.min(earliest, tick), Infinity)
    const frames = Array.from({ length: world.tick - first }, (_, later) => this.frames[(first + later) % this.length])
    const waiting = waitingInput(engine)
    const { script } = input
    const failure = new FirstError()
    this.present = world.snapshot(this.present)
    this.resimulating = true
    input.script = undefined
    try {
      this.runAgain(frames, corrections, failure)
    } catch (error) {
      // A feed has thrown. Any ticks that ran before it are put back as they were, here and in any recording.
      if (world.tick > first) this.runAgain(frames, [], new FirstError())
      world.restore(this.present)
      throw error
    } finally {
      this.resimulating = false
      input.script = script
    }
    replaceInput(engine, waiting)
    failure.rethrow()
  }

  hash(tick: number): string {
    const { engine } = this
    this.checkUsable('hash')
    this.checkKept('hash', tick)
    if (tick < engine.clock.tick) return this.frames[tick % this.length].snapshot.hash()
    if (tick === engine.clock.tick) return hashWithoutInput(engine, new ImageSnapshot())
    throw new MurmuraError(`rollback.hash: the world has not reached tick ${tick}. It is at ${engine.clock.tick}.`)
  }

  stop(): void {
    for (const stop of this.stops) stop()
    this.frames = []
    this.present = undefined
    this.firstTick = Infinity
  }

  private remember(): void {
    const { engine, frames } = this
    const { world } = engine
    const slot = world.tick % this.length
    try {
      const snapshot = withoutInput(engine, () => world.snapshot(frames[slot]?.snapshot))
      frames[slot] = { snapshot, input: waitingInput(engine) }
    } catch (error) {
      this.firstTick = world.tick + 1
      throw error
    }
  }

  /** Only what a feed throws ends it early. A tick that fails counts, as it does for a peer whose input was on time. */
  private runAgain(frames: readonly PastTick[], corrections: readonly Correction[], failure: FirstError): void {
    const { engine } = this
    const { world } = engine
    failure.attempt(() => world.restore(frames[0].snapshot))
    for (const frame of frames) {
      replaceInput(engine, frame.input)
      for (const { tick, feed, replace } of corrections) {
        if (tick !== world.tick) continue
        if (replace) replaceInput(engine, [])
        feed(world.input)
      }
      failure.attempt(() => world.step())
    }
  }

  private checkUsable(method: string): void {
    if (this.engine.clock.inTick)
      throw new MurmuraError(`rollback.${method}: it cannot run inside a tick. Call it between steps.`)
    if (this.firstTick === Infinity)
      throw new MurmuraError(`rollback.${method}: this rollback has been stopped. Make a new one.`)
  }

  private checkKept(method: string, tick: number): void {
    checkNumber(`rollback.${method}: "tick"`, tick, { integer: true })
    if (tick >= this.oldestTick) return
    throw new MurmuraError(
      `rollback.${method}: tick ${tick} is too long ago: the oldest is ${this.oldestTick}. Raise the "ticks" option of rollback.`,
    )
  }

  private checkCorrection(correction: Correction): void {
    checkOptions('rollback.correct', correction, ['tick', 'feed', 'replace'])
    const { tick, feed } = correction
    this.checkKept('correct', tick)
    checkFunction('rollback.correct: "feed"', feed)
    if (tick < this.engine.clock.tick) return
    throw new MurmuraError(
      `rollback.correct: tick ${tick} has not run yet. Feed world.input when world.tick is ${tick}.`,
    )
  }
}

/** Keeps a snapshot and the input of each recent tick, so that input which arrives late can be put in its place. */
export function rollback(world: World, options: RollbackOptions = {}): Rollback {
  checkOptions('rollback', options, ['ticks'])
  return new History(engineOf(world), checkNumber('rollback: "ticks"', options.ticks ?? 8, { integer: true, min: 1 }))
}
