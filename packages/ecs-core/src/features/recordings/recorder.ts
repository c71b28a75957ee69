import type { World } from '../../api/world.ts'
import { checkNumber, checkOptions } from '../../base/errors.ts'
import { engineOf } from '../../runtime/facade.ts'
import { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import { inputOf } from '../input.ts'
import { encodeBody } from '../saves/body.ts'
import { seal } from '../saves/container.ts'
import { MAX_HASH_GAP, Recording } from '../saves/recording.ts'
import { type SaveOptions, takeSave } from '../saves/save-world.ts'
import { condensedInput, hashWithoutInput } from './input-log.ts'

/** Options of `recordWorld`. */
export interface RecordOptions extends SaveOptions {
  /** Ticks between hashes, up to 3,600. Default: 1 for every 10,000 living entities, from 1 to 60. */
  readonly hashEvery?: number
}

/** A recording in the making. */
export interface Recorder {
  /** The bytes of a recording file, up to the present tick. Recording goes on. */
  save(): Uint8Array<ArrayBuffer>
  /** Ends the recording, and returns the same as `save`. */
  stop(): Uint8Array<ArrayBuffer>
}

const ENTITIES_PER_HASHED_TICK = 10_000
const LONGEST_GAP = 60

/**
 * Records a world's input from now on, with its present state. A restore to a recorded tick takes back what came after
 * it, and one to any other tick starts the recording again.
 */
export function recordWorld(world: World, options: RecordOptions = {}): Recorder {
  checkOptions('recordWorld', options, ['version', 'hashEvery'])
  const { hashEvery } = options
  if (hashEvery !== undefined)
    checkNumber('recordWorld: "hashEvery"', hashEvery, { integer: true, min: 1, max: MAX_HASH_GAP })
  const engine = engineOf(world)
  const scratch = new ImageSnapshot()
  const hash = (): string => hashWithoutInput(engine, scratch)
  const begin = (): Recording => {
    const begun = new Recording({ start: takeSave('recordWorld', world, options) })
    begun.putHash(world.tick, hash())
    return begun
  }
  let recording = begin()
  /** The tick that has begun and is still to be recorded. */
  let running: number | undefined
  let restored = false
  let finished: Uint8Array<ArrayBuffer> | undefined

  // Put off until the world moves on, so that a look at the past and a return to the present lose nothing.
  const followRestore = (): void => {
    if (!restored) return
    const { tick } = world
    const recorded = recording.hashAt(tick)
    const isRecorded = tick >= recording.start.state.tick && tick <= recording.lastTick
    if (isRecorded && (recorded === undefined || recorded === hash())) recording.rewind(tick)
    else recording = begin()
    restored = false
  }
  const stops = [
    world.onRestore(() => {
      restored = true
    }),
    engine.hooks.inputReady.add(() => {
      followRestore()
      running = world.tick
      if (inputOf(world).state.queue.length > 0) recording.putInput(running, condensedInput(engine))
    }),
    engine.hooks.tickOver.add((failed) => {
      // A listener may have taken the world elsewhere.
      if (running !== world.tick - 1) return
      if (failed) recording.failures.put(running, [])
      running = undefined
      recording.lastTick = world.tick
      const gap = hashEvery ?? Math.min(LONGEST_GAP, world.entityCount / ENTITIES_PER_HASHED_TICK)
      if (!restored && world.tick - (recording.hashes.lastTick as number) >= gap) recording.putHash(world.tick, hash())
    }),
  ]
  const save = (): Uint8Array<ArrayBuffer> => {
    if (finished !== undefined) return finished
    engine.clock.checkBetweenTicks('snapshot')
    // Inside a listener of the tick, that is not over yet.
    if (running === world.tick - 1) recording.lastTick = world.tick
    followRestore()
    const { lastTick, hashes } = recording
    const hashedAt = hashes.lastTick as number
    try {
      if (hashedAt !== lastTick) recording.putHash(lastTick, hash())
    } catch (error) {
      // What crashed the run may be a state that cannot be hashed, and the run up to there is what is wanted.
      if (lastTick - hashedAt > MAX_HASH_GAP) throw error
    }
    const body = encodeBody(recording.saved)
    hashes.dropFrom(hashedAt + 1)
    return seal('recording', body)
  }
  return {
    save,
    stop() {
      finished = save()
      for (const stop of stops) stop()
      return finished
    },
  }
}
