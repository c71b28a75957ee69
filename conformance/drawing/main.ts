import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { Easel } from './easel.ts'
import { inClips } from './poses.ts'
import type { Backend, Comparison } from './verdict.ts'

const MOST_ROWS = 3

/** Compares a model at rest and in clips from all over its list, and names the clips of each picture. */
async function compareModel(backend: Backend, base64: string): Promise<[string, Comparison][]> {
  const easel = await Easel.create(backend)
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
  const model = await new GLTFLoader().parseAsync(bytes.buffer, '')
  const names = model.animations.map(({ name }) => name)
  const chosen = ['', ...names.filter((_, index) => index % Math.ceil(names.length / (3 * MOST_ROWS - 1)) === 0)]
  const results: [string, Comparison][] = []
  for (let first = 0; first < chosen.length; first += 3) {
    const clips = chosen.slice(first, first + 3)
    results.push([
      clips.map((clip) => clip || 'at rest').join(', '),
      await easel.compare(await inClips(model, 1.4, clips)),
    ])
  }
  return results
}

export type CompareModel = typeof compareModel
Object.assign(globalThis, { compareModel })
