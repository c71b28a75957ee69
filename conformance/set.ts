import { readFileSync } from 'node:fs'

/** One recorded trace. It passes unless `run` throws or rejects; use `node:assert` and say where the trace diverged. */
export interface ConformanceCase {
  readonly name: string
  run(): unknown
}

/** The default export of `sets/NAME.ts`. */
export interface ConformanceSet {
  /** The file or folder that holds the set's traces, relative to the folder given on the command line. */
  readonly source: string
  /** Lists the cases. `path` is the absolute path of `source`, which exists. */
  cases(path: string): Iterable<ConformanceCase> | Promise<Iterable<ConformanceCase>>
}

/** Gives a set its type. */
export function conformanceSet(set: ConformanceSet): ConformanceSet {
  return set
}

/** Reads a file of traces. */
export function readJson<Contents>(path: string): Contents {
  return JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''))
}
