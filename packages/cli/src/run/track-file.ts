import type { Crowd } from '@murmura/crowd'
import { MurmuraError } from '@murmura/ecs-core'
import { writeOutput } from '../io/files.ts'

/** The flags of `murmura run` that have to do with tracks. */
export interface TrackFlags {
  readonly tracks?: string
  readonly tracksEvery?: number
}

/** Starts recording, if tracks are asked for, and returns the function that writes them. */
export function startTracks(crowd: Crowd | undefined, { tracks: file, tracksEvery = 0.1 }: TrackFlags): () => void {
  if (file === undefined) return () => {}
  if (crowd === undefined) throw new MurmuraError('--tracks follows walkers, but this scenario has no crowd().')
  const tracks = crowd.recordTracks({ every: tracksEvery })
  return () => writeOutput(file, Buffer.concat(Array.from(tracks.pedPyFrames(), (text) => Buffer.from(text))))
}
