import type { Snapshot } from '../../api/snapshot.ts'
import type { World } from '../../api/world.ts'
import { checkNumber, MurmuraError } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import { inputOf } from '../input.ts'
import { applySave, checkLoad, type LoadOptions } from '../saves/load-world.ts'
import { readFile, withFile } from '../saves/read-file.ts'
import type { Recording } from '../saves/recording.ts'
import { hashWithoutInput, replaceInput } from './input-log.ts'

/** Where a replay left its recording. */
export interface Divergence {
  /** The first tick whose hash is not the recorded one. */
  readonly tick: number
  /** The last hashed tick before it, which matched. Unset if the starting state already differs. */
  readonly lastMatch: number | undefined
  readonly expected: string
  readonly actual: string
}

/** A recording in a world. Stepping the world plays it: up to `lastTick`, recorded input replaces all other input. */
export interface Playback {
  readonly firstTick: number
  readonly lastTick: number
  /** The ticks that threw an error when they were recorded. Stepping throws it again; `seek` and `verify` go on. */
  readonly failedTicks: readonly number[]
  /** Brings the world to a recorded tick, forwards or backwards. */
  seek(tick: number): void
  /** Plays from the start, and stops at the first hash that differs. It gives `undefined` if none does. */
  verify(): Divergence | undefined
  /** Hands the world back to live input, where it is. */
  stop(): void
}

const MAX_KEYFRAMES = 16
const SHORTEST_KEYFRAME_GAP = 60

class Player implements Playback {
  readonly firstTick: number
  readonly lastTick: number
  readonly failedTicks: readonly number[]
  private readonly engine: Engine
  private readonly recording: Recording
  /** Snapshots from which to seek, one for each `keyframeGap` ticks that have been played. */
  private readonly keyframes: Snapshot[] = []
  private readonly keyframeGap: number
  private release: (() => void) | undefined

  constructor(engine: Engine, recording: Recording, format: number) {
    const { start, lastTick } = recording
    const { world } = engine
    const input = inputOf(world)
    this.engine = engine
    this.recording = recording
    this.failedTicks = Array.from(recording.failures.saved.ticks)
    this.firstTick = start.state.tick
    this.lastTick = lastTick
    this.keyframeGap = Math.max(SHORTEST_KEYFRAME_GAP, Math.ceil((lastTick - this.firstTick) / MAX_KEYFRAMES))
    replaceInput(engine, [])
    this.keyframes.push(world.snapshot())
    const { script } = input
    input.script = () => {
      const isRecorded = world.tick >= this.firstTick && world.tick < lastTick
      input.keepsOrder = isRecorded && format === 1
      if (!isRecorded) return script?.()
      if (world.tick === this.firstTick + this.keyframes.length * this.keyframeGap) {
        replaceInput(engine, [])
        this.keyframes.push(world.snapshot())
      }
      replaceInput(engine, recording.inputAt(world.tick))
    }
    this.release = () => {
      input.script = script
      input.keepsOrder = false
    }
  }

  seek(tick: number): void {
    this.checkPlaying('seek')
    checkNumber('playback.seek: "tick"', tick, { integer: true, min: this.firstTick, max: this.lastTick })
    const { world } = this.engine
    const keyframe = this.keyframes.findLast((each) => each.tick <= tick) as Snapshot
    if (world.tick > tick || world.tick < keyframe.tick) world.restore(keyframe)
    this.playTo(tick)
  }

  verify(): Divergence | undefined {
    this.checkPlaying('verify')
    const { world } = this.engine
    world.restore(this.keyframes[0])
    const scratch = new ImageSnapshot()
    let lastMatch: number | undefined
    for (const tick of this.recording.hashes.saved.ticks) {
      this.playTo(tick)
      const expected = this.recording.hashAt(tick) as string
      const actual = hashWithoutInput(this.engine, scratch)
      if (actual !== expected) return { tick, lastMatch, expected, actual }
      lastMatch = tick
    }
    this.playTo(this.lastTick)
    return undefined
  }

  stop(): void {
    this.release?.()
    this.release = undefined
    this.keyframes.length = 0
  }

  private playTo(end: number): void {
    const { world } = this.engine
    for (let { tick } = world; tick < end; tick++) {
      try {
        world.step()
      } catch (error) {
        if (world.tick === tick || this.recording.failures.get(tick) === undefined) throw error
      }
    }
  }

  private checkPlaying(method: string): void {
    if (this.release === undefined)
      throw new MurmuraError(`playback.${method}: it has stopped. Call playRecording again.`)
  }
}

const players = new WeakMap<Engine, Player>()

/** Loads the start of a recording into a world, as `loadWorld` would, and plays it in place of any earlier one. */
export function playRecording(world: World, bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Playback {
  checkLoad('playRecording', world, options)
  return withFile(options, () => {
    const { recording, format } = readFile(bytes, options)
    if (recording === undefined) {
      throw new MurmuraError('it is a save, not a recording. Open it with loadWorld or "murmura run --load".')
    }
    applySave(world, recording.start, options.migrate)
    const engine = engineOf(world)
    players.get(engine)?.stop()
    const player = new Player(engine, recording, format)
    players.set(engine, player)
    return player
  })
}
