import type { Snapshot } from '../../api/snapshot.ts'
import { MurmuraError, show } from '../../base/errors.ts'
import type { Engine } from '../engine.ts'
import { ByteStore } from './byte-store.ts'
import { captureImage } from './capture.ts'
import { hashImage } from './hash.ts'
import type { Image } from './image.ts'

/** A snapshot with the buffers that it can fill again. */
export class ImageSnapshot implements Snapshot {
  private readonly store = new ByteStore()
  private captured: Image | undefined = undefined

  get image(): Image {
    if (this.captured !== undefined) return this.captured
    throw new MurmuraError('This snapshot is empty, because the last attempt to fill it failed. Take a new one.')
  }

  get tick(): number {
    return this.image.tick
  }

  hash(): string {
    return hashImage(this.image)
  }

  capture(engine: Engine, forHash: boolean): this {
    const previous = this.captured
    this.captured = undefined
    this.captured = captureImage(engine, this.store, previous, forHash)
    return this
  }
}

/** Refuses anything but a snapshot. `place` starts the error. */
export function asImageSnapshot(place: string, snapshot: Snapshot): ImageSnapshot {
  if (snapshot instanceof ImageSnapshot) return snapshot
  throw new MurmuraError(`${place}: ${show(snapshot)} is not a snapshot. Take one with world.snapshot().`)
}
