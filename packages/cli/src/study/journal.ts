import { appendFileSync, createReadStream, existsSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import * as v from 'valibot'
import { checkWritable, writeAtomically } from '../io/files.ts'
import { OUTCOME, type Outcome } from './job.ts'

const ENTRY = v.pipe(v.string(), v.parseJson(), v.tuple([v.string(), OUTCOME]))
const USUAL_FOLDER = join('.murmura', 'studies')

/** The outcomes of one scenario's code, a line each. Lines are only added, so a kill can tear none but the last. */
export class Journal {
  private readonly file: string

  constructor(folder: string | undefined, scenario: string, code: string) {
    this.file = join(folder ?? USUAL_FOLDER, `${scenario.replace(/[^\w-]+/g, '-').slice(0, 60)}-${code}.jsonl`)
    checkWritable(this.file)
    const ignoreFile = join(dirname(this.file), '.gitignore')
    if (folder === undefined && !existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n')
  }

  /** What has been kept of the wanted runs. One whose line is damaged counts as not done. */
  async read(wanted: { has(key: string): boolean }): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>()
    if (!existsSync(this.file)) return outcomes
    for await (const line of createInterface(createReadStream(this.file))) {
      const entry = v.safeParse(ENTRY, line)
      if (entry.success && wanted.has(entry.output[0])) outcomes.set(...entry.output)
    }
    return outcomes
  }

  /** Sets all that has been kept aside, so that not even an interrupted study goes back to it. */
  restart(): void {
    if (existsSync(this.file)) renameSync(this.file, `${this.file}.old`)
  }

  add(key: string, outcome: Outcome): void {
    try {
      // The line break comes first, which parts this line from a torn one.
      appendFileSync(this.file, `\n${JSON.stringify([key, outcome])}`)
    } catch (error) {
      throw new MurmuraError(`Cannot keep a result in ${this.file}: ${messageOf(error)}`, { cause: error })
    }
  }
}
