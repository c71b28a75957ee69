import type { Input } from '../../api/input.ts'
import type { Snapshot } from '../../api/snapshot.ts'
import type { World } from '../../api/world.ts'
import { checkNumber, checkOptions, MurmuraError, show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { InputChange } from '../input.ts'
import { inputOf } from '../input.ts'
import { replaceInput, waitingInput } from './input-log.ts'

/** Options of `rollback`. */
export interface RollbackOptions {
  /** How many ticks back a correction can reach. Each costs the memory of a snapshot. Default: 8. */
  readonly ticks?: number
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
  /** Stops keeping the past. */
  stop(): void
}

/** The world just before a tick, and the input of that tick. */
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
      hooks.beforeTick.add(() => {
        const slot = world.tick % length
        this.frames[slot] = { snapshot: world.snapshot(this.frames[slot]?.snapshot), input: waitingInput(engine) }
      }),
      world.onRestore(() => {
        if (!this.resimulating) this.firstTick = world.tick
      }),
    ]
  }

  get oldestTick(): number {
    const { tick } = this.engine.clock
    return Math.min(tick, Math.max(this.firstTick, tick - this.length))
  }

  correct(tick: number, feed: (input: Input) => void, options: { readonly replace?: boolean } = {}): void {
    checkOptions('rollback.correct', options, ['replace'])
    this.checkCorrectable(tick, feed)
    const { engine } = this
    const { world } = engine
    const input = inputOf(world)
    const frames = Array.from({ length: world.tick - tick }, (_, later) => this.frames[(tick + later) % this.length])
    const waiting = waitingInput(engine)
    const { script } = input
    this.present = world.snapshot(this.present)
    let hasStepped = false
    this.resimulating = true
    input.script = undefined
    try {
      world.restore(frames[0].snapshot)
      if (options.replace) replaceInput(engine, [])
      feed(input)
      hasStepped = true
      world.step()
      for (const frame of frames.slice(1)) {
        replaceInput(engine, frame.input)
        world.step()
      }
      replaceInput(engine, waiting)
    } catch (error) {
      world.restore(this.present)
      // The frames that were written over belong to a past that was given up.
      if (hasStepped) this.firstTick = world.tick
      throw error
    } finally {
      this.resimulating = false
      input.script = script
    }
  }

  stop(): void {
    for (const stop of this.stops) stop()
    this.frames = []
    this.present = undefined
    this.firstTick = Infinity
  }

  private checkCorrectable(tick: number, feed: unknown): void {
    const { clock } = this.engine
    checkNumber('rollback.correct: "tick"', tick, { integer: true })
    const refuse = (why: string): MurmuraError => new MurmuraError(`rollback.correct: ${why}`)
    if (typeof feed !== 'function') throw refuse(`"feed" must be a function, but got ${show(feed)}.`)
    if (clock.inTick || this.resimulating)
      throw refuse('it cannot run inside a tick or a correction. Call it between steps.')
    if (this.firstTick === Infinity) throw refuse('this rollback has been stopped. Make a new one.')
    if (tick >= clock.tick) throw refuse(`tick ${tick} has not run yet. Feed world.input when world.tick is ${tick}.`)
    if (tick < this.oldestTick) {
      throw refuse(
        `tick ${tick} is too long ago: the oldest is ${this.oldestTick}. Raise the "ticks" option of rollback.`,
      )
    }
  }
}

/** Keeps a snapshot and the input of each recent tick, so that input which arrives late can be put in its place. */
export function rollback(world: World, options: RollbackOptions = {}): Rollback {
  checkOptions('rollback', options, ['ticks'])
  return new History(engineOf(world), checkNumber('rollback: "ticks"', options.ticks ?? 8, { integer: true, min: 1 }))
}
