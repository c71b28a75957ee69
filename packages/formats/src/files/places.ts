import { countBelow, MurmuraError } from '@murmura/ecs-core/base'

/** Turns offsets in a file's text into lines and columns, both counted from 1. */
export class Places {
  readonly file: string
  private readonly text: string
  private lineStarts: number[] | undefined

  constructor(file: string, text: string) {
    this.file = file
    this.text = text
  }

  lineAt(offset: number): number {
    return countBelow(this.starts(), offset + 1)
  }

  /** `file:line:column`. */
  describe(offset: number): string {
    const line = this.lineAt(offset)
    return `${this.file}:${line}:${offset - this.starts()[line - 1] + 1}`
  }

  error(offset: number, problem: string): MurmuraError {
    return new MurmuraError(`${this.describe(offset)}: ${problem}`)
  }

  private starts(): number[] {
    if (this.lineStarts === undefined) {
      this.lineStarts = [0]
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1)
    }
    return this.lineStarts
  }
}

/** The cause, if `rest` starts with a character that word processors put in place of a plain one. */
export function lookalikeProblem(rest: string): string | undefined {
  if (/^[\u2018-\u201f]/.test(rest)) return `${rest[0]} is a curly quote. Use straight double quotes (").`
  if (/^[\u2010-\u2015\u2212]/.test(rest)) return `${rest[0]} is a typographic dash. Use a plain minus sign (-).`
  if (!/^[\u00a0\u2000-\u200d\u202f\u3000\ufeff]/.test(rest)) return undefined
  const code = rest.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
  return `there is a no-break or other special space (U+${code}). Use an ordinary space.`
}
