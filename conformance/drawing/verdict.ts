import assert from 'node:assert'
import { mkdirSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

export const BACKENDS = ['WebGLRenderer', 'WebGPU', 'WebGPURenderer on WebGL'] as const
export type Backend = (typeof BACKENDS)[number]

/** How two pictures compare, in pixels. */
export interface Comparison {
  /** Those in which the plain objects or their shadows show. */
  readonly covered: number
  readonly differing: number
  readonly keptHash: boolean
  /** A PNG file: ours on the left, and the plain objects on the right. */
  readonly picture: readonly number[]
}

const FOLDER = fileURLToPath(new URL('../../out/comparisons/', import.meta.url))

/** Throws unless at most a small share of what is to be seen differs. Both pictures are left in out/comparisons. */
export function assertAlike(name: string, { covered, differing, keptHash, picture }: Comparison, share = 0.02): void {
  const file = `${FOLDER}${name.replace(/\W+/g, '-')}.png`
  mkdirSync(FOLDER, { recursive: true })
  writeFileSync(file, new Uint8Array(picture))
  assert(keptHash, 'Drawing changed the hash.')
  assert(covered > 300, `The plain objects cover only ${covered} pixels. See ${file}`)
  assert(differing <= covered * share, `${differing} of ${covered} pixels differ. See ${file}`)
}
