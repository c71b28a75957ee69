// Runs on workers too, so it imports only what they can load cheaply.
import { lowestId } from '../../base/bits.ts'
import { typeScriptLoader } from '../../base/typescript/index.ts'
import type { RangeJobSource, Run } from './protocol.ts'

type RangeFunction = (stores: unknown, start: number, end: number, tick: unknown) => void

async function importModule(url: string): Promise<{ default?: unknown }> {
  const needsLoader = globalThis.process?.versions?.node !== undefined && /\.[cm]?ts$/.test(new URL(url).pathname)
  if (needsLoader) await import(/* @vite-ignore */ /* webpackIgnore: true */ typeScriptLoader())
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url)
}

/** Loads a user's function, as a job over bitset words that calls it once for each run of members. */
export async function loadRangeJob({ url, stores, members, numbers }: RangeJobSource): Promise<Run> {
  const step = (await importModule(url)).default as RangeFunction
  if (typeof step !== 'function')
    throw new Error('its default export must be a function, (stores, start, end, tick) => {…}')
  const tick = { dt: 0, tick: 0, time: 0, values: numbers.subarray(3) }
  return (firstWord, endWord) => {
    tick.dt = numbers[0]
    tick.tick = numbers[1]
    tick.time = numbers[2]
    let start = -1
    for (let word = firstWord; word < endWord; word++) {
      const bits = members[word]
      for (let edges = bits ^ ((bits << 1) | (start < 0 ? 0 : 1)); edges !== 0; edges &= edges - 1) {
        const edge = lowestId(word, edges)
        if (start >= 0) step(stores, start, edge, tick)
        start = start < 0 ? edge : -1
      }
    }
    if (start >= 0) step(stores, start, endWord << 5, tick)
  }
}
