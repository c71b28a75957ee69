import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { isFile, readBytes } from '../io/files.ts'
import { fileOf } from '../loader/load-scenario.ts'
import type { Job } from './job.ts'
import { isCode, ownSources, sourcesOf } from './sources.ts'

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24)
}

function stampOf(file: string): string {
  const status = statSync(file, { throwIfNoEntry: false })
  return `${status?.size} ${status?.mtimeMs}`
}

/** Leaves out the folder and the line ends, which differ between machines that have the same code. */
function digestOfFile(file: string): string {
  const contents = Buffer.from(readBytes(file)).toString('latin1').replaceAll('\r\n', '\n')
  return createHash('sha256')
    .update(`${basename(file)}\n`)
    .update(contents, 'latin1')
    .digest('hex')
}

/** What the results of a scenario depend on besides their settings: its files, and Murmura's. */
export class Code {
  readonly digest: string
  private readonly known = new Map<string, { stamp: string; readonly digest: string }>()
  private readonly data: string[] = []

  private constructor(sources: readonly string[]) {
    this.digest = digestOf(sources.map((file) => this.note(file)).sort())
  }

  static async of(target: string): Promise<Code> {
    const file = fileOf(target)
    readBytes(file)
    return new Code([...(await sourcesOf(file)), ...ownSources()])
  }

  get files(): string[] {
    return [...this.known.keys()]
  }

  /** The digest with the files that one run's settings name. */
  digestFor({ params, load }: Pick<Job, 'params' | 'load'>): string {
    const named = [load, ...Object.values(params)].filter((value) => typeof value === 'string').filter(isFile)
    return named.length === 0 ? this.digest : digestOf([this.digest, ...named.map((file) => this.note(resolve(file)))])
  }

  /** Throws if a run may have read something newer. Every run can read the data; only a new process reads the modules. */
  checkUnchanged(modulesToo: boolean): void {
    for (const file of modulesToo ? this.files : this.data) {
      const known = this.known.get(file)
      const stamp = stampOf(file)
      if (known === undefined || stamp === known.stamp) continue
      if (!isFile(file) || digestOfFile(file) !== known.digest) {
        throw new MurmuraError(
          `${file} has changed since the start, and results of different code must not be mixed. ` +
            'Change it back to go on, or start again with the new code.',
        )
      }
      known.stamp = stamp
    }
  }

  private note(file: string): string {
    let known = this.known.get(file)
    if (known === undefined) {
      known = { stamp: stampOf(file), digest: digestOfFile(file) }
      this.known.set(file, known)
      if (!isCode(file)) this.data.push(file)
    }
    return known.digest
  }
}
