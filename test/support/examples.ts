/** A program from a Markdown page. Blank lines stand for the prose, so its line numbers are those of the page. */
export interface Example {
  readonly line: number
  readonly inBrowser: boolean
  code: string
  /** The page's `file=NAME` blocks. Of several with one name, the last before the example counts. */
  readonly files: Record<string, string>
}

const FENCE = /^([ \t]*)(`{3,})([^`\n]*)\n([\s\S]*?)^\1\2[ \t]*$/gm

function lineCount(text: string): number {
  return text.split('\n').length
}

export function examplesOf(markdown: string): Example[] {
  const page = markdown.replaceAll('\r\n', '\n')
  const examples: Example[] = []
  const files: Record<string, string> = {}
  for (const { 1: indent, 3: info, 4: indented, index } of page.matchAll(FENCE)) {
    const [language, ...marks] = info.trim().split(/\s+/)
    const body = indented.replace(new RegExp(`^${indent}`, 'gm'), '')
    const line = lineCount(page.slice(0, index))
    const file = marks.find((mark) => mark.startsWith('file='))?.slice('file='.length)
    if (file) {
      files[file] = body
      for (const earlier of examples) earlier.files[file] ??= body
    }
    if (language !== 'ts' && language !== 'typescript') continue
    const unknown = marks.find((mark) => !/^(continued|browser|file=.+)$/.test(mark))
    if (unknown) throw new Error(`Line ${line}: a block can be marked continued, browser or file=NAME, not ${unknown}.`)
    if (!marks.includes('continued')) {
      examples.push({ line, inBrowser: marks.includes('browser'), code: '', files: { ...files } })
    }
    const example = examples.at(-1)
    if (!example) throw new Error(`Line ${line}: there is no block to continue.`)
    example.code += '\n'.repeat(line + 1 - lineCount(example.code)) + body
  }
  return examples
}
