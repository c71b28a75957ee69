import type { World } from '../../api/world.ts'
import { checkNumber, checkOptions } from '../../base/errors.ts'
import { engineOf } from '../../runtime/facade.ts'
import { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import { inputOf } from '../input.ts'
import { encodeBody } from '../saves/body.ts'
import { seal } from '../saves/container.ts'
import { type SaveOptions, takeSave } from '../saves/save-world.ts'
import { MAX_HASH_GAP, type Recording } from '../saves/saved-state.ts'
import { hashWithoutInput, waitingInput } from './input-log.ts'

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
  const begin = (): Recording => ({
    start: takeSave('recordWorld', world, options),
    lastTick: world.tick,
    inputs: new Map(),
    hashes: new Map([[world.tick, hashWithoutInput(engine, scratch)]]),
  })
  let recording = begin()
  let hashedAt = world.tick
  let restored = false
  let finished: Uint8Array<ArrayBuffer> | undefined

  // Put off until the world moves on, so that a look at the past and a return to the present lose nothing.
  const followRestore = (): void => {
    if (!restored) return
    restored = false
    const { start, lastTick, inputs, hashes } = recording
    const { tick } = world
    const isRecorded = tick >= start.state.tick && tick <= lastTick
    if (!isRecorded || (hashes.has(tick) && hashes.get(tick) !== hashWithoutInput(engine, scratch))) recording = begin()
    for (let undone = tick; isRecorded && undone < lastTick; undone++) {
      inputs.delete(undone)
      hashes.delete(undone + 1)
    }
    recording.lastTick = tick
    hashedAt = tick
    while (!recording.hashes.has(hashedAt)) hashedAt--
  }
  const stops = [
    world.onRestore(() => {
      restored = true
    }),
    engine.hooks.beforeTick.add(() => {
      followRestore()
      if (inputOf(world).state.queue.length > 0) recording.inputs.set(world.tick, waitingInput(engine))
    }),
    world.onTick(() => {
      if (restored) return
      recording.lastTick = world.tick
      const gap = hashEvery ?? Math.min(LONGEST_GAP, world.entityCount / ENTITIES_PER_HASHED_TICK)
      if (world.tick - hashedAt < gap) return
      hashedAt = world.tick
      recording.hashes.set(world.tick, hashWithoutInput(engine, scratch))
    }),
  ]
  const save = (): Uint8Array<ArrayBuffer> => {
    if (finished !== undefined) return finished
    engine.clock.checkBetweenTicks('snapshot')
    followRestore()
    const { lastTick, hashes } = recording
    const lastHash = hashes.get(lastTick) ?? hashWithoutInput(engine, scratch)
    return seal('recording', encodeBody({ ...recording, hashes: new Map(hashes).set(lastTick, lastHash) }))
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
