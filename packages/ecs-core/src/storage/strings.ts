import { MurmuraError, show } from '../base/errors.ts'

const FIRST_SWEEP = 4096
/** A text counts as one more string for each so many characters, so that a few long ones bring on a sweep too. */
const CHARACTERS_PER_STRING = 256

const weightOf = (text: string): number => 1 + Math.floor(text.length / CHARACTERS_PER_STRING)

/** A world's interned strings. Code 0 is the empty string. Strings that no column holds are swept now and then. */
export class Strings {
  /** Only ever added to: a sweep replaces the array, so a snapshot can keep it without a copy. */
  texts: (string | undefined)[] = ['']
  /** Counts sweeps. After one, a code that no column held may mean something else. */
  sweeps = 0
  private readonly codes = new Map<string, number>([['', 0]])
  private readonly pinned = new Set<number>([0])
  private unused: number[] = []
  private weight = 0
  private sweepAt = FIRST_SWEEP

  /** The code of a text. It stays valid while a column holds it, and at least until the tick ends. */
  intern(text: string): number {
    let code = this.codes.get(text)
    if (code === undefined) {
      code = this.unused.pop() ?? this.texts.length
      this.texts[code] = text
      this.codes.set(text, code)
      this.weight += weightOf(text)
    }
    return code
  }

  /** The code of a text, valid for the life of the world. */
  pin(text: string): number {
    const code = this.intern(text)
    this.pinned.add(code)
    return code
  }

  /** The code of a text, if it has one. */
  find(text: string): number | undefined {
    return this.codes.get(text)
  }

  text(code: number): string {
    const text = this.texts[code]
    if (text !== undefined) return text
    throw new MurmuraError(`${show(code)} is not the code of a string. Get codes from world.intern(text).`)
  }

  get needsSweep(): boolean {
    return this.weight >= this.sweepAt
  }

  /** Drops every string that is neither pinned nor marked. `work` is how many codes were looked at to mark them. */
  sweep(marked: Uint8Array, work: number): void {
    this.sweeps++
    this.unused = []
    this.texts = this.texts.map((text, code) => {
      if (text !== undefined && (marked[code] === 1 || this.pinned.has(code))) return text
      if (text !== undefined && this.codes.delete(text)) this.weight -= weightOf(text)
      this.unused.push(code)
      return undefined
    })
    this.sweepAt = Math.max(FIRST_SWEEP, this.weight * 2, work >>> 2)
  }
}
