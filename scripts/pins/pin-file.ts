import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../checkout.ts'

const FILE = join(root, 'test', 'pinned-hashes.json')

/** Hashes at the pinned tick, by name. */
export interface Pins {
  /** Of each bundled scenario, run from its start. */
  readonly scenarios: Record<string, string>
  /** Of each save without walkers, loaded and run on. */
  readonly saves: Record<string, string>
}

/** The committed pins. */
export function readPins(): Pins {
  return JSON.parse(readFileSync(FILE, 'utf8'))
}

/** Replaces the pins. */
export function writePins(pins: Pins): void {
  writeFileSync(FILE, `${JSON.stringify(pins, undefined, 2)}\n`)
}
